//! One request, as every page and action needs it.

use askama::Template;
use percent_encoding::{NON_ALPHANUMERIC, percent_encode};

use crate::dashboard::assets::EDITION;
use crate::dashboard::clock::Clock;
use crate::dashboard::http::{Fields, Request, Response};
use crate::dashboard::links::{Link, Links};
use crate::dashboard::notice::Said;
use crate::dashboard::problem::{Problem, Result};
use crate::dashboard::rows::{Counting, Row};
use crate::dashboard::site::Site;
use crate::store::{Attempt, Id, Micros, Name};
use crate::text;

pub struct Visit<'a> {
    pub site: &'a Site<'a>,
    pub fields: Fields,
    pub links: Links,
    pub clock: Clock<'a>,
    /// What the action before this page has done.
    pub said: Option<Said>,
    pub is_post: bool,
}

/// A run as its address names it.
pub struct WantedRun {
    pub attempt: Attempt,
    pub started_at: Micros,
}

impl<'a> Visit<'a> {
    pub fn new(site: &'a Site<'a>, request: &Request) -> Self {
        let (fields, links) = (request.fields(), Links::new(site.base, request));
        let clock = Clock { now: site.now, zone: site.zone, zone_name: site.zone_name };
        Self { site, said: Said::read(&fields), fields, links, clock, is_post: request.is("POST") }
    }

    /// Of the task that the address names.
    pub fn row(&self) -> Result<Row> {
        let (site, name) = (self.site, self.fields.task()?);
        let unknown =
            || format!("The store has no task {}. It may have been forgotten.", text::printable(name.bytes()));
        let row = Row::read(site.store, site.lineup, std::slice::from_ref(&name), site.now, Counting::Quick).pop();
        let mut row = row.ok_or_else(|| Problem::new(404, "There is no such task", unknown()))?;
        row.error.take().map_or(Ok(row), |error| Err(error.into()))
    }

    /// The task that the address names, for a page that needs no counts. Times go by its clock from here on.
    pub fn task(&mut self) -> Result<Name> {
        let task = self.fields.task()?;
        self.clock.now = self.site.store.now(&task)?;
        Ok(task)
    }

    pub fn entry_id(&self) -> Result<Id> {
        let id = Some(self.fields.id()?).filter(|id| id.given().is_some());
        id.ok_or_else(|| Problem::bad_request("The address must name an entry's id."))
    }

    pub fn wanted_run(&self) -> Result<WantedRun> {
        let (id, fields) = (self.fields.id()?, &self.fields);
        let read = || {
            let attempt = Attempt { id, due: Micros(fields.number("due")?), number: fields.number("attempt")? };
            Some(WantedRun { attempt, started_at: Micros(fields.number("at")?) })
        };
        read().ok_or_else(|| Problem::bad_request("The address names no run."))
    }

    pub fn can_act(&self) -> bool {
        !self.site.is_read_only
    }

    pub fn asset(&self, name: &str) -> Link {
        self.links.to(name).with_number("v", *EDITION)
    }

    /// The name and the page of the task that the address names, for the way back.
    pub fn way_back(&self) -> Option<(String, Link)> {
        let task = self.fields.task().ok()?;
        Some((text::printable(task.bytes()), self.links.of_task("task", &task)))
    }

    /// For a form's field, which can't hold every byte of a name.
    pub fn encoded_task(&self) -> String {
        percent_encode(self.fields.bytes("task").unwrap_or_default(), NON_ALPHANUMERIC).to_string()
    }

    pub fn namespace(&self) -> String {
        text::printable(self.site.namespace.bytes())
    }
}

pub fn render(status: u16, page: &impl Template) -> Response {
    Response::new(status, "text/html; charset=utf-8", page.render().expect("writing to a string does not fail"))
}
