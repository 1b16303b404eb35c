//! Which page or action a request is for.

use super::actions::Action;
use super::http::{Request, Response};
use super::pages::{self, Visit};
use super::problem::{Halt, Problem};
use super::rows::{Counting, Row};
use super::site::Site;
use super::{assets, guards, health, metrics};
use crate::schedule::Calendars;
use crate::store::EntryState;

type Routed<C> = Result<Response, Halt<<C as Calendars>::Error>>;

/// Whatever is wrong with the request or the store has a page. Only an error of the calendars has none.
pub fn respond<C: Calendars>(site: &Site, calendars: &C, request: &Request) -> Result<Response, C::Error> {
    if let Err(problem) = guards::check_size(request) {
        return Ok(pages::problem(&Visit::new(site, &Request::default()), &problem));
    }
    let mut visit = Visit::new(site, request);
    let page = site.base.page_of(request.path());
    let mut response = match route(&mut visit, page.as_deref(), request, calendars) {
        Ok(response) => response,
        Err(Halt::Problem(problem)) if page.as_deref() == Some("metrics") => Response::text(503, &problem.detail),
        Err(Halt::Problem(problem)) => pages::problem(&visit, &problem),
        Err(Halt::Calendar(error)) => return Err(error),
    };
    if request.is("HEAD") {
        response = Response { body: String::new(), ..response };
    }
    Ok(response)
}

fn route<C: Calendars>(visit: &mut Visit, page: Option<&str>, request: &Request, calendars: &C) -> Routed<C> {
    let Some(page) = page else { return Err(no_such_page(visit).into()) };
    let action = Action::named(page);
    if let Some(action) = action.filter(|_| request.is("POST")) {
        guards::check_origin(request)?;
        guards::check_writable(visit.site.is_read_only)?;
        return Ok(Response::redirect(action.perform(visit, calendars)?.to_string()));
    }
    match action {
        _ if !request.is("GET") && !request.is("HEAD") => {
            Ok(wrong_method(visit, action.map_or("GET, HEAD", |_| "POST")))
        }
        Some(Action::Pause | Action::Resume | Action::Move) => Ok(wrong_method(visit, "POST")),
        Some(action) => {
            guards::check_writable(visit.site.is_read_only)?;
            Ok(pages::question(visit, action)?)
        }
        None => show(visit, page, calendars),
    }
}

fn show<C: Calendars>(visit: &mut Visit, page: &str, calendars: &C) -> Routed<C> {
    let site = visit.site;
    let with_next = |mut rows: Vec<Row>| Row::look_ahead(&mut rows, calendars).map(|()| rows).map_err(Halt::Calendar);
    let all_rows = |counting| with_next(Row::read_all(site.store, site.lineup, site.now, counting)?);
    Ok(match page {
        "" => pages::overview(visit, all_rows(Counting::Quick)?)?,
        "task" => with_next(vec![visit.row()?]).map(|mut rows| pages::task(visit, rows.remove(0)))??,
        "waiting" => pages::entries(visit, EntryState::Waiting)?,
        "failed" => pages::entries(visit, EntryState::Failed)?,
        "history" => pages::history(visit)?,
        "run" => pages::run(visit)?,
        "entry" => pages::entry(visit)?,
        "find" => pages::find(visit)?,
        "metrics" => metrics::respond(site.store, all_rows(Counting::Exact)?)?,
        "healthz" => health::check(site),
        _ => assets::named(page).ok_or_else(|| no_such_page(visit))?,
    })
}

fn no_such_page(visit: &Visit) -> Problem {
    Problem::new(404, "There is no such page", format!("The dashboard is at {}", visit.links.to("")))
}

fn wrong_method(visit: &Visit, allowed: &str) -> Response {
    let problem = Problem::new(405, "That can't be done", format!("This address takes only {allowed}."));
    pages::problem(visit, &problem).with("Allow", allowed)
}
