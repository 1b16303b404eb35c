//! The daemon's log, on its standard output. Nothing here waits for whoever reads it.

use super::event::Event;
pub use super::event::Level;
use crate::cli::arguments::Format;
use crate::cli::text;
use crate::os::console::Console;
use crate::os::log_queue::LogQueue;

pub struct Log {
    queue: LogQueue,
    format: Format,
}

impl Log {
    pub fn new(console: Console, format: Format) -> Self {
        let notice = move |count| {
            let message = format!("Dropped {} of this log, which was not read fast enough", text::count(count, "line"));
            render(&Event::message(Level::Warning, &message), format)
        };
        Self { queue: LogQueue::new(move |lines| _ = console.print(lines), notice), format }
    }

    pub fn say(&self, level: Level, message: &str) {
        self.add(&Event::message(level, message));
    }

    pub fn add(&self, event: &Event) {
        self.queue.push(render(event, self.format));
    }

    /// For what may come in floods, and must not crowd out the rest. False if it is dropped.
    pub fn add_minor(&self, event: &Event) -> bool {
        self.queue.push_minor(render(event, self.format))
    }
}

fn render(event: &Event, format: Format) -> Vec<u8> {
    match format {
        Format::Text => event.as_text().into(),
        Format::Json => event.as_json().into(),
    }
}
