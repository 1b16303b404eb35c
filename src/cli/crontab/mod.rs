//! Reads a crontab as Debian's cron, cronie and supercronic have it. It is bytes, since a command need not be UTF-8.

mod command;
mod doubts;
mod job;
mod mail;
mod name;
mod note;
mod options;
mod posix_zone;
mod reader;
mod seconds;
mod settings;
mod users;
mod zone;

pub use doubts::doubts_about_schedule;
pub use job::Sequels;
pub use note::Note;
pub use reader::{Crontab, read};
pub use zone::system_zone;
