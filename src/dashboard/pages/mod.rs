//! One file for each page, which reads what its template shows.

mod cause;
mod entries;
mod entry;
mod history;
mod lists;
mod message;
mod overview;
mod question;
mod run;
mod task;
mod visit;

pub use entries::entries;
pub use entry::{entry, find};
pub use history::history;
pub use message::problem;
pub use overview::overview;
pub use question::question;
pub use run::run;
pub use task::task;
pub use visit::Visit;
