//! A worker's lanes, kept so that one with nothing to do costs nothing.

use std::cell::{Cell, RefCell};
use std::collections::{BTreeSet, HashMap};
use std::rc::Rc;

use super::lane::Lane;
use super::prospect::Prospect;
use super::rota::Rota;
use super::shared::Shared;
use super::troubles::{Occasion, Troubles};
use crate::store::{Error, Name};

/// Lanes go by their places, which are those of their tasks in the scheduler.
#[derive(Default)]
pub struct Lanes {
    all: RefCell<Vec<Rc<Lane>>>,
    places: RefCell<HashMap<Name, usize>>,
    pub rota: RefCell<Rota>,
    with_children: RefCell<BTreeSet<usize>>,
    midway: RefCell<BTreeSet<usize>>,
    /// Whether a check-in has got through since this was last taken.
    pub has_checked_in: Cell<bool>,
    pub troubles: RefCell<Troubles>,
}

impl Lanes {
    /// For the tasks that the script has defined since the last call.
    pub fn add_new(&self, shared: &Shared) {
        let known = self.all.borrow().len();
        for task in shared.scheduler.tasks_from(known) {
            let lane = Rc::new(Lane::new(task, &shared.access));
            self.places.borrow_mut().insert(lane.desk.task.name.clone(), lane.desk.place);
            self.all.borrow_mut().push(lane.clone());
            self.review(shared, &lane);
        }
    }

    pub fn at(&self, place: usize) -> Rc<Lane> {
        self.all.borrow()[place].clone()
    }

    pub fn named(&self, task: &Name) -> Option<Rc<Lane>> {
        self.places.borrow().get(task).map(|&place| self.at(place))
    }

    pub fn all(&self) -> Vec<Rc<Lane>> {
        self.all.borrow().clone()
    }

    pub fn are_idle(&self) -> bool {
        self.with_children.borrow().is_empty() && self.all.borrow().iter().all(|lane| lane.is_idle())
    }

    pub fn with_children(&self) -> Vec<Rc<Lane>> {
        self.with_children.borrow().iter().map(|&place| self.at(place)).collect()
    }

    pub fn any_midway(&self) -> bool {
        !self.midway.borrow().is_empty()
    }

    /// Has to follow each change of the lane.
    pub fn review(&self, shared: &Shared, lane: &Lane) {
        let place = lane.desk.place;
        let mark = |set: &RefCell<BTreeSet<usize>>, is_in| match is_in {
            true => set.borrow_mut().insert(place),
            false => set.borrow_mut().remove(&place),
        };
        mark(&self.with_children, lane.executor.children() > 0);
        mark(&self.midway, lane.executor.is_midway());
        self.rota.borrow_mut().set(place, lane.due(shared));
    }

    /// The store has failed the lane, which keeps off it for a while.
    pub fn fail(&self, shared: &Shared, lane: &Lane, error: &Error) {
        let task = &lane.desk.task.name;
        lane.desk.claims.update(|prospect| prospect.fail(shared.access.local_now()));
        self.note_trouble(shared, task, Occasion::Turn, error);
        if !lane.is_barred.get() {
            shared.access.note_failure(task, error);
            self.take_answers(shared);
        }
    }

    fn note_trouble(&self, shared: &Shared, task: &Name, occasion: Occasion, error: &Error) {
        self.troubles.borrow_mut().note(task, shared.access.store.server_of(task), occasion, error);
    }

    pub fn succeed(&self, lane: &Lane) {
        if lane.desk.claims.prospect().is_failing() {
            lane.desk.claims.update(Prospect::succeed);
            self.troubles.borrow_mut().clear(&lane.desk.task.name, Occasion::Turn);
        }
    }

    /// Takes in what the roster has found.
    pub fn take_answers(&self, shared: &Shared) {
        for (place, answer) in shared.access.roster.take_answers() {
            let lane = self.at(place);
            lane.is_barred.set(matches!(answer, Err(Error::Outage { .. })));
            match answer {
                Ok(sighting) => {
                    lane.must_define.set(lane.must_define.get() || sighting.must_define);
                    lane.desk.claims.take_outlook(&shared.access, sighting.outlook, sighting.call);
                    self.has_checked_in.set(true);
                    self.troubles.borrow_mut().clear(&lane.desk.task.name, Occasion::CheckIn);
                }
                Err(error) => self.note_trouble(shared, &lane.desk.task.name, Occasion::CheckIn, &error),
            }
            self.review(shared, &lane);
        }
    }
}
