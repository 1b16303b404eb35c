//! The counts behind the charts, and the ends of tasks' last runs.

use std::ops::Range;

use super::link::Link;
use super::scripts::{self, TaskScript};
use crate::redis::{FromRedisValue, Request, ToRedisArgs};
use crate::store::record::HEAD;
use crate::store::{Counted, Each, Micros, Name, Record, Slot, Status};

pub fn add(link: &Link, counts: &[(Counted, Vec<Slot>)]) -> Each<()> {
    let numbers = |slot: &Slot| (slot.number, slot.period, slot.sums.to_vec());
    let calls =
        counts.iter().map(|(task, slots)| (task, (task.is_none(), slots.iter().map(numbers).collect::<Vec<_>>())));
    run_each(link, &scripts::ADD_COUNTS, calls)
}

pub fn read(link: &Link, tasks: &[Counted], slots: Range<u32>) -> Each<Vec<Slot>> {
    let slot =
        |(number, period, first, second, third, fourth)| Slot { number, period, sums: [first, second, third, fourth] };
    let replies = run_each(link, &scripts::COUNTS, tasks.iter().map(|task| (task, (slots.start, slots.end))));
    replies.into_iter().map(|reply| reply.map(|slots: Vec<_>| slots.into_iter().map(slot).collect())).collect()
}

pub fn last_endings(link: &Link, tasks: &[Name]) -> Each<Option<(Status, Micros)>> {
    let heads = link.run_each(&scripts::LAST_RUN, tasks.iter().map(|task| (task, HEAD)));
    heads.into_iter().map(|head| head.map(|head: Option<Vec<u8>>| Record::end_in(&head?))).collect()
}

fn run_each<'a, T: FromRedisValue, A: ToRedisArgs>(
    link: &Link,
    script: &'static TaskScript,
    calls: impl Iterator<Item = (&'a Counted, A)>,
) -> Each<T> {
    let request = |(task, own): (&Counted, A)| {
        let prefix = task.as_ref().map_or_else(|| link.keys.prefix_of_whole(), |task| link.keys.prefix(task));
        script.lua.request(&script.keys.iter().map(|key| [&prefix, *key].concat()).collect::<Vec<_>>(), own)
    };
    let results = link.send_each(&calls.map(request).collect::<Vec<Request>>(), link.deadline());
    results.into_iter().map(|result| result.map_err(|why| link.explain(why, None))).collect()
}
