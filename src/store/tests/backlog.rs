//! A long backlog, in which a claim on a server does not begin at the head.

use super::rig::on_each_store;
use super::steps::*;
use crate::store::*;

#[test]
fn a_long_backlog_is_claimed_in_order_and_leaves_nothing_behind() {
    on_each_store(1, |rig| {
        let all: Vec<_> = (0..3000).map(|number| format!("{number:04}")).collect();
        rig.fill(&[]);
        for (part, time) in all.chunks(500).zip([2, 2, 2, 2, 2, 3]) {
            rig.store.put(&rig.task, &Vec::from_iter(part.iter().map(|given| new_entry(given, Micros(time))))).unwrap();
        }
        let mut ended = Vec::new();
        while let Some(claim) = rig.claim(&rig.new_lease(), 100, false).claim {
            let repeated = rig.claim(&claim.lease, 100, false).claim.unwrap();
            assert_eq!((repeated.origin, repeated.token), (Origin::Repeated, claim.token));
            let mut fates: Vec<_> = claim.entries.iter().map(|entry| (entry.id.clone(), Fate::Remove)).collect();
            if ended.len() == 2200 {
                fates[50..].iter_mut().for_each(|fate| fate.1 = wait(Micros(2), 0));
            } else if ended.len() == 2650 {
                rig.set("earlier", Micros(1));
            }
            ended.extend(ids(&claim.entries[..fates.iter().filter(|fate| fate.1 == Fate::Remove).count()]));
            assert!(rig.settle(&Settlement { fates, ..settlement(&claim, &[]) }));
        }
        ended.remove(ended.iter().position(|given| given == "earlier").unwrap());
        assert_eq!((ended, rig.outlook().next_entry), (all, None));
    });
}
