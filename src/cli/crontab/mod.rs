//! Reads a crontab as crontab(5) has it. It is bytes, since a command need not be UTF-8.

mod command;
mod doubts;
mod job;
mod mail;
mod name;
mod note;
mod options;
mod reader;
mod settings;
mod zone;

pub use doubts::doubts_about_schedule;
pub use mail::Mail;
pub use note::Note;
pub use reader::{Crontab, read};
