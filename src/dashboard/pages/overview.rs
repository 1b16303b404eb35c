//! Is anything wrong?

use askama::Template;

use super::cause::cause_of;
use super::lists::{schedule_of, status_tone, status_word};
use super::visit::{Visit, render};
use crate::dashboard::chart::{Charts, Window};
use crate::dashboard::condition::Condition;
use crate::dashboard::http::Response;
use crate::dashboard::links::Link;
use crate::dashboard::problem::Result;
use crate::dashboard::rows::{Kind, Row};
use crate::dashboard::words::{self, Amount};
use crate::text;

const TASKS_ON_PAGE: usize = 100;

/// So many troubled tasks are explained above the table, at a call to the store each.
const EXPLAINED: usize = 5;

#[derive(Template)]
#[template(path = "overview.html")]
struct Page<'a> {
    visit: &'a Visit<'a>,
    verdict: Verdict,
    troubles: Vec<Trouble<'a>>,
    charts: Charts,
    window: Window,
    filter: String,
    /// Those that pass the filter.
    matching: usize,
    first: usize,
    tasks: Vec<&'a (Condition, Row)>,
}

struct Verdict {
    tasks: usize,
    troubled: usize,
    tone: &'static str,
    headline: String,
    detail: String,
}

struct Trouble<'a> {
    condition: Condition,
    row: &'a Row,
    cause: Option<(String, Link)>,
}

pub fn overview(visit: &mut Visit, rows: Vec<Row>) -> Result<Response> {
    if let Some(error) = rows.first().and_then(|row| row.error.clone())
        && rows.iter().all(|row| row.error.is_some())
    {
        return Err(error.into());
    }
    visit.clock.now = rows.iter().find(|row| row.error.is_none()).map_or(visit.clock.now, |row| row.summary.now);
    let mut all: Vec<_> = rows.into_iter().map(|row| (Condition::of(&row), row)).collect();
    // The others keep their order, so that no row moves when a run starts.
    all.sort_by_key(|&(condition, _)| (condition == Condition::Retired, condition.min(Condition::Running)));

    let (filter, window) = (text::printable(visit.fields.text("filter")), Window::named(&visit.fields.text("last")));
    let wanted = filter.to_lowercase();
    let matching: Vec<_> = all.iter().filter(|(_, row)| row.label().to_lowercase().contains(&wanted)).collect();
    let first = visit.fields.number("from").filter(|&first| first < matching.len()).unwrap_or(0);
    let troubled = all.iter().take_while(|(condition, _)| condition.is_trouble()).take(EXPLAINED);
    let link = visit.links.to("").with_some("filter", Some(&filter).filter(|it| !it.is_empty()));
    let page = Page {
        visit,
        verdict: Verdict::on(&all),
        troubles: troubled
            .map(|(condition, row)| Trouble {
                condition: *condition,
                row,
                cause: cause_of(visit, &row.name, *condition),
            })
            .collect(),
        charts: Charts::read(visit.site.store, &None, window, &visit.clock, link)?,
        window,
        filter,
        matching: matching.len(),
        first,
        tasks: matching.into_iter().skip(first).take(TASKS_ON_PAGE).collect(),
    };
    Ok(render(200, &page))
}

impl Page<'_> {
    fn earlier(&self) -> Option<Link> {
        (self.first > 0).then(|| self.starting_at(self.first.saturating_sub(TASKS_ON_PAGE)))
    }

    fn later(&self) -> Option<Link> {
        Some(self.first + TASKS_ON_PAGE).filter(|&next| next < self.matching).map(|next| self.starting_at(next))
    }

    fn starting_at(&self, first: usize) -> Link {
        self.visit.links.to("").with("filter", &self.filter).with("last", self.window.name).with_number("from", first)
    }

    fn extent(&self) -> String {
        let [first, last, all] =
            [self.first + 1, self.first + self.tasks.len(), self.matching].map(|it| words::number(it as i64));
        format!("{first} to {last} of {all}")
    }
}

impl Verdict {
    fn on(all: &[(Condition, Row)]) -> Self {
        let troubled = all.iter().filter(|(condition, _)| condition.is_trouble()).count();
        let (tone, headline) = match all.first() {
            None => ("quiet", "There are no tasks yet".into()),
            Some(_) if troubled == 0 => ("good", "All is well".into()),
            Some((worst, _)) => {
                (worst.tone(), words::count(troubled as i64, "task needs", "tasks need") + " attention")
            }
        };
        let rows = || all.iter().filter(|(condition, _)| *condition != Condition::Retired).map(|(_, row)| row);
        let sum = |part: fn(&Row) -> Amount| rows().map(part).fold(Amount::default(), Amount::plus);
        let parts = [
            (sum(|row| i64::from(row.summary.paused).into()), "paused task", "paused tasks"),
            (sum(|row| row.summary.running.into()), "entry running", "entries running"),
            (
                sum(|row| if row.kind == Kind::Entries { row.waiting() } else { Amount::default() }),
                "waiting",
                "waiting",
            ),
            (sum(Row::failed), "failed", "failed"),
        ];
        let workers = if rows().all(|row| row.summary.workers == 0) { " · no worker is alive" } else { "" };
        let mut detail = words::count(rows().count() as i64, "task", "tasks");
        detail.extend(
            parts.iter().filter(|it| it.0.counted > 0).map(|it| format!(" · {}", words::count(it.0, it.1, it.2))),
        );
        Self { tasks: all.len(), troubled, tone, headline, detail: detail + workers }
    }
}
