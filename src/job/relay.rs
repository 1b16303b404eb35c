//! How a keeper passes on output while the run goes on. Times are on the boot clock.

use super::lines::Lines;
use super::messages::{BatchNews, News, ToScript};
use super::ward::Ward;
use crate::os::Nanos;
use crate::os::clock::Clock;

/// From a change until the board shows it. A short run is over before that.
const BOARD_DELAY: Nanos = Nanos::from_millis(250);

/// Between two messages of lines, each of which wakes the script.
const LINES_GAP: Nanos = Nanos::from_millis(20);

#[derive(Default)]
pub(super) struct Relay {
    show_at: Option<Nanos>,
    has_shown: bool,
    next_lines_at: Nanos,
}

/// A reused child must learn that its run has printed, though the pipe is empty again.
pub(super) fn read(task: &mut Ward) {
    let (Some(capture), tray) = (&mut task.capture, task.plan.tray()) else { return };
    tray.inspect(|tray| tray.set_has_output(true));
    capture.read();
    tray.inspect(|tray| tray.set_has_output(capture.has_output()));
}

impl Relay {
    /// It never waits. Returns when it has more to do.
    pub fn pass_on(&mut self, task: &mut Ward, script: &mut ToScript) -> Option<Nanos> {
        let (capture, now) = (task.capture.as_mut()?, Clock::Boot.now());
        if capture.take_change() && task.board.is_some() {
            self.show_at.get_or_insert(now + BOARD_DELAY);
        }
        if self.show_at.take_if(|at| *at <= now).is_some() {
            task.board.inspect(|board| board.set_output(&capture.tail()));
            self.has_shown = true;
        }
        let lines = (script.flush() && now >= self.next_lines_at).then(|| capture.take_lines()).flatten();
        let has_more = capture.has_lines();
        if let Some(lines) = lines {
            post(lines, task, script);
            self.next_lines_at = now + LINES_GAP;
        }
        let send_at = (has_more || !script.flush()).then_some(now + LINES_GAP);
        self.show_at.into_iter().chain(send_at).min()
    }

    /// Passes on the run's last lines, and gives its output, if that is captured.
    pub fn end_run(&mut self, task: &mut Ward, script: &mut ToScript) -> Option<Vec<u8>> {
        let capture = task.capture.as_mut()?;
        let (output, lines) = (capture.take_output(), capture.take_lines());
        lines.into_iter().for_each(|lines| post(lines, task, script));
        if let Some(tray) = task.plan.tray() {
            tray.set_has_output(false);
            task.board.filter(|_| self.has_shown).inspect(|board| board.set_output(&[]));
        }
        (self.show_at, self.has_shown) = (None, false);
        Some(output)
    }
}

/// What a reused child prints as it shuts down belongs to no run.
fn post(lines: Lines, task: &Ward, script: &mut ToScript) {
    match task.plan.tray().map(|tray| tray.cursor().running()) {
        None => script.post(&News::Lines(lines)),
        Some(Some(run)) => script.post(&News::Batch(BatchNews::Lines(run, lines))),
        Some(None) => {}
    }
}
