//! Tells the store of a worker's tasks, in a number of calls that does not grow with them.

use std::rc::Rc;

use chrono::DateTime;

use super::fault::Fault;
use super::lane::Lane;
use super::lanes::Lanes;
use super::shared::Shared;
use crate::schedule::{self, Defined};
use crate::store::{Error, Name};
use crate::zend::{Result, engine};

/// Gives the errors of those that it has failed for.
pub fn define(shared: &Shared, lanes: &Lanes, chosen: &[Rc<Lane>]) -> Result<Vec<Error>> {
    let access = &shared.access;
    let tasks: Vec<_> = chosen.iter().map(|lane| (&*lane.desk.presence, &*lane.desk.task.policy)).collect();
    let results = schedule::define(&*access.store, &tasks, &access.calendars)?;
    let (mut defined, mut errors) = (Vec::new(), Vec::new());
    for (lane, result) in chosen.iter().zip(results) {
        let task = &lane.desk.task.name;
        match result.map_err(|trouble| Fault::of_rules(task, trouble)) {
            Ok(found) => {
                log(task, found);
                lanes.succeed(lane);
                defined.push(lane.desk.place);
            }
            Err(Fault::Store(error)) => {
                lanes.fail(shared, lane, &error);
                errors.push(error);
            }
            Err(Fault::Php(throw)) => return Err(throw),
        }
    }
    access.check_in(&defined);
    lanes.take_answers(shared);
    // Should the check-in want it again, that can wait for the next.
    defined.into_iter().for_each(|place| lanes.at(place).must_define.set(false));
    chosen.iter().for_each(|lane| lanes.review(shared, lane));
    Ok(errors)
}

fn log(task: &Name, Defined { wrong_mark }: Defined) {
    if let Some(mark) = wrong_mark.and_then(|mark| DateTime::from_timestamp(mark.whole_seconds(), 0)) {
        engine::log(&format!(
            "mexti: the task {task} had got as far as {mark}, so a clock has been wrong. It now runs by the clock again"
        ));
    }
}
