//! How a keeper passes on output while the run goes on. Times are on the boot clock.

use super::board::Board;
use super::capture::Capture;
use super::messages::{News, ToScript};
use crate::os::Nanos;
use crate::os::clock::Clock;

/// From a change until the board shows it. A short run is over before that.
const BOARD_DELAY: Nanos = Nanos::from_millis(250);

/// Between two messages of lines, each of which wakes the script.
const LINES_GAP: Nanos = Nanos::from_millis(20);

#[derive(Default)]
pub(super) struct Relay {
    show_at: Option<Nanos>,
    next_lines_at: Nanos,
}

impl Relay {
    /// It never waits. Returns when it has more to do.
    pub fn pass_on(&mut self, capture: &mut Capture, board: Option<&Board>, script: &mut ToScript) -> Option<Nanos> {
        let now = Clock::Boot.now();
        if capture.take_change() && board.is_some() {
            self.show_at.get_or_insert(now + BOARD_DELAY);
        }
        if self.show_at.take_if(|at| *at <= now).is_some() {
            board.inspect(|board| board.set_output(&capture.tail()));
        }
        if script.flush()
            && now >= self.next_lines_at
            && let Some(lines) = capture.take_lines()
        {
            script.post(&News::Lines(lines));
            self.next_lines_at = now + LINES_GAP;
        }
        let send_at = (capture.has_lines() || !script.flush()).then_some(now + LINES_GAP);
        self.show_at.into_iter().chain(send_at).min()
    }
}
