//! The dashboard: a request in, a page out. It knows a store, and neither PHP nor sockets.
//!
//! The pages are the templates in `templates/`, which escape whatever they are given. Names and ids are only ever in
//! an address's query, where any byte is safe. Each page works without its script, which only keeps it fresh.

mod actions;
mod assets;
mod chart;
mod clock;
mod condition;
mod guards;
mod health;
mod http;
mod links;
mod metrics;
mod notice;
mod pages;
mod payload;
mod problem;
mod router;
mod rows;
mod site;
mod words;

pub use guards::LARGEST_BODY;
pub use http::{Request, Response};
pub use links::Base;
pub use metrics::status_metrics;
pub use router::respond;
pub use rows::{Counting, Declared, Kind, Lineup, Row};
pub use site::Site;
