//! Which run in this process `complete()` has been called for, here or in any process forked from here.

use std::cell::{Cell, OnceCell, RefCell};
use std::rc::Rc;

use crate::job::context;
use crate::os::fork;
use crate::os::shared_memory::SharedMemory;
use crate::store::{Id, Name};

thread_local! {
    /// A child keeps those of its parent, whatever it drops.
    static WATCHING: RefCell<Vec<Rc<State>>> = const { RefCell::new(Vec::new()) };
}

/// It watches one run at a time, and costs nothing until the first.
#[derive(Default)]
pub struct Witness(OnceCell<Rc<State>>);

struct State {
    /// Its task, its token and its id.
    run: RefCell<Option<(Name, i64, Id)>>,
    /// How many runs it has watched.
    number: Cell<u64>,
    has_seen: Cell<bool>,
    /// Where a child leaves the number of the run. `None` for lack of memory.
    word: Option<SharedMemory>,
    generation: u32,
}

/// `complete()` is about to be called for that run. One that nobody watches is a run in a child.
pub fn note_completing(task: &Name, token: i64, id: &Id) {
    let is_of_run = |state: &&Rc<State>| {
        state.run.borrow().as_ref().is_some_and(|run| (&run.0, run.1, &run.2) == (task, token, id))
    };
    match WATCHING.with_borrow(|all| all.iter().find(is_of_run).cloned()) {
        Some(state) => {
            state.has_seen.set(true);
            state.word.iter().for_each(|word| word.set(0, state.number.get()));
        }
        None => context::note_complete(),
    }
}

impl Witness {
    pub fn watch(&self, task: &Name, token: i64, id: &Id) {
        let state = self.0.get_or_init(|| {
            let (run, number, has_seen) = Default::default();
            let (word, generation) = (SharedMemory::new(1).ok(), fork::generation());
            let state = Rc::new(State { run, number, has_seen, word, generation });
            WATCHING.with_borrow_mut(|all| all.push(state.clone()));
            state
        });
        state.run.replace(Some((task.clone(), token, id.clone())));
        state.number.set(state.number.get() + 1);
        state.has_seen.set(false);
    }

    /// Whether `complete()` has been called for the run that it watches.
    pub fn has_seen(&self) -> bool {
        let Some(state) = self.0.get().filter(|state| state.run.borrow().is_some()) else { return false };
        state.has_seen.get() || state.word.as_ref().is_some_and(|word| word.get(0) == state.number.get())
    }

    /// Ends the watch, and says what it has [seen](Self::has_seen).
    pub fn finish(&self) -> bool {
        let has_seen = self.has_seen();
        self.0.get().inspect(|state| drop(state.run.take()));
        has_seen
    }
}

impl Drop for Witness {
    fn drop(&mut self) {
        if let Some(own) = self.0.get().filter(|state| state.generation == fork::generation()) {
            _ = WATCHING.try_with(|all| all.borrow_mut().retain(|state| !Rc::ptr_eq(state, own)));
        }
    }
}
