//! What a task gets from its script and its run: the hooks of `Job::onFork()`, and the occurrence.

use std::cell::RefCell;
use std::mem::{self, ManuallyDrop};
use std::sync::Arc;

use super::board::Board;
use super::occurrence::Occurrence;
use crate::zend::{Callback, Result};

thread_local! {
    static CONTEXT: ManuallyDrop<RefCell<Context>> = const { ManuallyDrop::new(RefCell::new(Context::new())) };
}

struct Context {
    hooks: Vec<Callback>,
    is_task: bool,
    occurrence: Option<Occurrence>,
    /// In a task on a leash, and in the jobs that it starts.
    board: Option<Arc<Board>>,
}

impl Context {
    const fn new() -> Self {
        Self { hooks: Vec::new(), is_task: false, occurrence: None, board: None }
    }
}

/// `step` must not run PHP.
fn with<T>(step: impl FnOnce(&mut Context) -> T) -> T {
    CONTEXT.with(|context| step(&mut context.borrow_mut()))
}

pub fn on_fork(hook: Callback) {
    with(|context| context.hooks.push(hook));
}

/// `None` outside a task.
pub fn occurrence() -> Option<Occurrence> {
    with(|context| context.occurrence.clone())
}

/// Runs `body` with this as the occurrence, for a task that is called in the script's own process.
pub fn with_occurrence<T>(occurrence: Option<Occurrence>, body: impl FnOnce() -> T) -> T {
    let before = with(|context| mem::replace(&mut context.occurrence, occurrence));
    let result = body();
    drop(with(|context| mem::replace(&mut context.occurrence, before)));
    result
}

/// The handler has called `Scheduler::complete()`. The outcome of a forked run says so however it ends.
pub fn note_complete() {
    with(|context| context.board.iter().for_each(|board| board.note_complete()));
}

/// Whether this process is part of a run.
pub(super) fn is_task() -> bool {
    with(|context| context.is_task)
}

/// This process becomes a task. Runs the hooks.
pub(super) fn enter(occurrence: Option<Occurrence>, board: Option<Arc<Board>>) -> Result<()> {
    let hooks = with(|context| {
        (context.is_task, context.board) = (true, board.or(context.board.take()));
        mem::forget(mem::replace(&mut context.occurrence, occurrence));
        context.hooks.clone()
    });
    hooks.iter().try_for_each(|hook| hook.call(&[]))
}

/// Returns the PHP values that it held.
pub fn end_request() -> impl Sized {
    with(|context| mem::replace(context, Context::new()))
}
