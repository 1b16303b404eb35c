//! The addresses of the pages.

use std::fmt;

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode, percent_encode};

use super::http::Request;
use crate::store::{Attempt, Id, Micros, Name};

const IN_QUERY: &AsciiSet = &NON_ALPHANUMERIC.remove(b'-').remove(b'_').remove(b'.').remove(b'~');

/// The path under which the dashboard is mounted, as its decoded segments.
#[derive(Clone, Debug, Default)]
pub struct Base(Vec<Vec<u8>>);

/// As the browser sees the base, with a slash at both ends.
#[derive(Clone)]
pub struct Links(String);

#[derive(Clone)]
pub struct Link(String);

impl Base {
    /// `None` unless it is a plain path. A slash at either end makes no difference.
    pub fn new(path: &[u8]) -> Option<Self> {
        let base = Self(segments(path.trim_ascii()).collect());
        let is_address = path.contains(&b'?') || path.contains(&b'#') || path.windows(3).any(|it| it == b"://");
        (!is_address && !base.0.iter().any(|segment| segment == b"." || segment == b"..")).then_some(base)
    }

    /// The name of the page, which is empty for the overview. `None` if the path is no page's.
    pub(super) fn page_of(&self, path: &[u8]) -> Option<String> {
        let given: Vec<_> = segments(path).collect();
        match given.strip_prefix(&self.0[..])? {
            [] => Some(String::new()),
            [page] => String::from_utf8(page.clone()).ok(),
            _ => None,
        }
    }
}

impl fmt::Display for Base {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.iter().try_for_each(|segment| write!(formatter, "/{}", percent_encode(segment, IN_QUERY)))?;
        formatter.write_str("/")
    }
}

fn segments(path: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    path.split(|&byte| byte == b'/').filter(|it| !it.is_empty()).map(|it| percent_decode(it).collect())
}

impl Links {
    /// A proxy that strips a prefix names it in `X-Forwarded-Prefix`.
    pub fn new(base: &Base, request: &Request) -> Self {
        let prefix = request.header("X-Forwarded-Prefix").and_then(|it| Base::new(it.as_bytes())).unwrap_or_default();
        Self(Base([&prefix.0[..], &base.0].concat()).to_string())
    }

    pub fn to(&self, page: &str) -> Link {
        Link(format!("{}{page}", self.0))
    }

    pub fn of_task(&self, page: &str, task: &Name) -> Link {
        self.to(page).with("task", task.bytes())
    }

    pub fn of_entry(&self, page: &str, task: &Name, id: &Id) -> Link {
        self.of_task(page, task).with_some("id", id.given())
    }

    /// `started_at` tells it from a run with the same attempt after a retry by hand.
    pub fn of_run(&self, page: &str, task: &Name, attempt: &Attempt, started_at: Micros) -> Link {
        let link = self.of_entry(page, task, &attempt.id).with_number("due", attempt.due.0);
        link.with_number("attempt", attempt.number).with_number("at", started_at.0)
    }
}

impl Link {
    pub fn with(self, name: &str, value: impl AsRef<[u8]>) -> Self {
        let joint = if self.0.contains('?') { '&' } else { '?' };
        Self(format!("{}{joint}{name}={}", self.0, percent_encode(value.as_ref(), IN_QUERY)))
    }

    pub fn with_some(self, name: &str, value: Option<impl AsRef<[u8]>>) -> Self {
        value.into_iter().fold(self, |link, value| link.with(name, value))
    }

    pub fn with_number(self, name: &str, number: impl fmt::Display) -> Self {
        self.with(name, number.to_string())
    }
}

impl fmt::Display for Link {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(formatter)
    }
}
