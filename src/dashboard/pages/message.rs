//! The page of a problem.

use askama::Template;

use super::visit::{Visit, render};
use crate::dashboard::http::Response;
use crate::dashboard::problem::Problem;
use crate::dashboard::words;

#[derive(Template)]
#[template(path = "message.html")]
struct Page<'a> {
    visit: &'a Visit<'a>,
    problem: &'a Problem,
    detail: String,
}

impl Page<'_> {
    /// Whether asking for the same address again may give more.
    fn may_pass(&self) -> bool {
        self.problem.status == 503 && !self.visit.is_post
    }
}

pub fn problem(visit: &Visit, problem: &Problem) -> Response {
    render(problem.status, &Page { visit, problem, detail: words::block(&problem.detail) })
}
