//! How the script and the command hear of a worker's runs.

use super::task::Task;
use crate::job::Outcome;
use crate::schedule::Span;
use crate::store::{Attempt, Id};
use crate::zend::{Callback, Object, Result};

/// It is called on PHP's thread. A skipped occurrence and a lost run only end. A method with no result
/// must not call PHP code that may throw.
pub trait Observer {
    /// It comes again for the same attempt if that had to wait for processes, descriptors or memory.
    fn started(&self, task: &Task, attempt: &Attempt);

    /// Is asked before each run in a child.
    fn wants_lines(&self) -> bool {
        false
    }

    /// One line of a run's output, without its end.
    fn printed(&self, _task: &Task, _attempt: &Attempt, _line: &[u8]) {}

    /// `is_last` says that no retry follows.
    fn ended(&self, task: &Task, attempt: &Attempt, outcome: &Outcome, is_last: bool) -> Result<()>;

    fn missed(&self, task: &Task, id: &Id, gap: &Span) -> Result<()>;
}

#[derive(Clone)]
pub struct OnFinish {
    pub handler: Callback,
    /// Makes the `JobResult` that it gets.
    pub to_result: fn(&Outcome) -> Result<Object>,
}
