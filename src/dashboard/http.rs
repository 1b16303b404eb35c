//! A request and its answer, apart from how they travel.

use std::str::FromStr;

use percent_encoding::percent_decode;

use super::problem::{Problem, Result};
use crate::store::{Id, LONGEST_NAME, Name};

const POLICY: &str = "default-src 'none'; style-src 'self'; script-src 'self'; img-src 'self'; connect-src 'self'; \
                      form-action 'self'; base-uri 'none'; frame-ancestors 'none'";

#[derive(Default)]
pub struct Request {
    pub method: String,
    /// The path and the query.
    pub uri: Vec<u8>,
    pub headers: Vec<(String, String)>,
    pub body: Vec<u8>,
}

pub struct Response {
    pub status: u16,
    pub headers: Vec<(&'static str, String)>,
    pub body: String,
}

/// Those of the body, and then those of the query. They are bytes, as names and ids are.
pub(super) struct Fields(Vec<(Vec<u8>, Vec<u8>)>);

impl Request {
    pub fn header(&self, name: &str) -> Option<&str> {
        self.headers.iter().find(|(given, _)| given.eq_ignore_ascii_case(name)).map(|(_, value)| value.trim())
    }

    pub fn path(&self) -> &[u8] {
        self.uri.split(|&byte| byte == b'?').next().unwrap_or_default()
    }

    pub(super) fn is(&self, method: &str) -> bool {
        self.method.trim().eq_ignore_ascii_case(method)
    }

    pub(super) fn fields(&self) -> Fields {
        let decode = |part: Option<&[u8]>| {
            let spaced: Vec<u8> =
                part.unwrap_or_default().iter().map(|&it| if it == b'+' { b' ' } else { it }).collect();
            percent_decode(&spaced).collect()
        };
        let query = self.uri.get(self.path().len() + 1..).unwrap_or_default();
        let pairs = [&self.body, query].into_iter().flat_map(|text| text.split(|&byte| byte == b'&'));
        let halves = pairs.map(|pair| pair.splitn(2, |&byte| byte == b'='));
        Fields(halves.map(|mut halves| (decode(halves.next()), decode(halves.next()))).collect())
    }
}

impl Response {
    /// For a client that may be no browser.
    pub fn text(status: u16, line: &str) -> Self {
        Self::new(status, "text/plain; charset=utf-8", format!("{line}\n"))
    }

    pub(super) fn new(status: u16, kind: &str, body: String) -> Self {
        let headers = [
            ("Content-Type", kind),
            ("Cache-Control", "no-store"),
            ("Content-Security-Policy", POLICY),
            ("X-Content-Type-Options", "nosniff"),
            // With `no-referrer`, a browser would not name the origin of a form either.
            ("Referrer-Policy", "same-origin"),
        ];
        Self { status, headers: headers.map(|(name, value)| (name, value.into())).into(), body }
    }

    pub(super) fn redirect(address: String) -> Self {
        Self::text(303, &format!("See {address}")).with("Location", address)
    }

    pub fn with(mut self, name: &'static str, value: impl Into<String>) -> Self {
        self.headers.retain(|(known, _)| *known != name);
        self.headers.push((name, value.into()));
        self
    }
}

impl Fields {
    pub fn bytes(&self, name: &str) -> Option<&[u8]> {
        self.0.iter().find(|(given, _)| given == name.as_bytes()).map(|(_, value)| &value[..])
    }

    /// Empty if it is missing.
    pub fn text(&self, name: &str) -> String {
        String::from_utf8_lossy(self.bytes(name).unwrap_or_default()).trim().into()
    }

    pub fn number<T: FromStr>(&self, name: &str) -> Option<T> {
        self.text(name).parse().ok()
    }

    pub fn task(&self) -> Result<Name> {
        let complaint = || Problem::bad_request(format!("The address must name a task, of 1 to {LONGEST_NAME} bytes."));
        self.bytes("task").and_then(Name::new).ok_or_else(complaint)
    }

    /// Without one, it is a cron task's own.
    pub fn id(&self) -> Result<Id> {
        let complaint = || Problem::bad_request(format!("An id has at most {LONGEST_NAME} bytes."));
        self.bytes("id").map_or(Some(Id::cron()), Id::new).ok_or_else(complaint)
    }
}
