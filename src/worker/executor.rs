//! How a lane has its attempts carried out. There is one executor for each mode of a task.

use std::any::Any;
use std::io;
use std::os::fd::BorrowedFd;
use std::sync::Arc;

use super::desk::Desk;
use super::fault::Step;
use super::shared::Shared;
use super::tenure::Tenure;
use super::turn::Turn;
use crate::store::Micros;

/// It holds no borrow across a call into PHP. Each attempt that it begins, it ends at the desk.
pub trait Executor {
    /// How many entries to claim now: none, if it has no room.
    fn appetite(&self) -> usize;

    /// Whether its runs are in children, and so can be killed.
    fn forks(&self) -> bool;

    /// Whether the next claim would take a new child, which the worker may lack the means for.
    fn needs_child(&self) -> bool {
        self.forks()
    }

    /// Takes over a claim, which may have nothing to run. It hands back what it does not begin.
    fn take(&self, turn: &Turn, tenure: Arc<Tenure>) -> Step;

    /// Opens each turn of its lane.
    fn go_on(&self, turn: &Turn) -> Step;

    /// When it needs a turn, on this host's clock.
    fn due(&self, shared: &Shared, desk: &Desk) -> Option<Micros>;

    /// Whether it has given way in the middle of a claim. The round then goes on until that is done.
    fn is_midway(&self) -> bool {
        false
    }

    /// While it has any, it is asked to [collect](Self::collect) in each round, and the worker does not end.
    fn children(&self) -> usize {
        0
    }

    /// Takes in what its children have said, and tells whether that may need a turn. It runs no PHP.
    fn collect(&self, _shared: &Shared, _desk: &Desk) -> bool {
        false
    }

    /// Readable when there is something to collect.
    fn descriptors(&self, _each: &mut dyn FnMut(BorrowedFd) -> io::Result<()>) -> io::Result<()> {
        Ok(())
    }

    /// A worker that is stopping has been told again.
    fn kill(&self) {}

    /// The worker ends, and its children with it. It runs no PHP, and hands over the PHP values that it has.
    fn close(&self, shared: &Shared, desk: &Desk) -> Box<dyn Any>;
}
