//! Asks before an action that can't be undone.

use askama::Template;

use super::visit::{Visit, render};
use crate::dashboard::actions::Action;
use crate::dashboard::http::Response;
use crate::dashboard::links::Link;
use crate::dashboard::problem::Result;
use crate::dashboard::words;

#[derive(Template)]
#[template(path = "question.html")]
struct Page<'a> {
    visit: &'a Visit<'a>,
    question: String,
    consequence: &'static str,
    button: &'static str,
    destroys: bool,
    yes: Link,
    no: Link,
}

pub fn question(visit: &Visit, action: Action) -> Result<Response> {
    let (row, links) = (visit.row()?, &visit.links);
    let (task, name) = (&row.name, row.label());
    let trigger = Page {
        visit,
        question: format!("Run {name} now?"),
        consequence: "It runs once, besides its schedule.",
        button: "Run it now",
        destroys: false,
        yes: links.of_task("trigger", task),
        no: links.of_task("task", task),
    };
    let page = match action {
        Action::RetryAll => Page {
            question: format!("Retry {} of {name}?", words::count(row.failed(), "failed entry", "failed entries")),
            consequence: "Each is due at once, and has all its attempts again.",
            button: "Retry all",
            yes: links.of_task("retry-all", task),
            ..trigger
        },
        Action::Retry => {
            let id = visit.entry_id()?;
            Page {
                question: format!("Run entry {} of {name} now?", words::id(&id)),
                consequence: "It runs ahead of its time, and not again when that comes.",
                yes: links.of_entry("retry", task, &id).with_some("seen", visit.fields.bytes("seen")),
                no: links.of_entry("entry", task, &id),
                ..trigger
            }
        }
        Action::Cancel => {
            let id = visit.entry_id()?;
            Page {
                question: format!("Cancel entry {} of {name}?", words::id(&id)),
                consequence: "It is deleted with its payload, and does not run or repeat. A run that is under way goes on.",
                button: "Cancel the entry",
                destroys: true,
                yes: links.of_entry("cancel", task, &id).with_some("seen", visit.fields.bytes("seen")),
                no: links.of_entry("entry", task, &id),
                visit,
            }
        }
        Action::Kill => {
            let run = visit.wanted_run()?;
            Page {
                question: format!("Kill this run of {name}?"),
                consequence: "It ends as at a timeout, is recorded as failed, and is not retried.",
                button: "Kill the run",
                destroys: true,
                yes: links.of_run("kill", task, &run.attempt, run.started_at).with("lease", visit.fields.text("lease")),
                no: links.of_run("run", task, &run.attempt, run.started_at),
                visit,
            }
        }
        _ => trigger,
    };
    Ok(render(200, &page))
}
