//! The most leases of a task, and its pace.

use super::rig::{LEASE, Rig, on_each_store};
use super::steps::*;
use crate::store::time::SECOND;
use crate::store::*;

pub fn limited(rig: &Rig, limit: usize, max_leases: Option<usize>, pace: Option<Pace>) -> Look {
    let lease = &rig.new_lease();
    let request = ClaimRequest { lease, length: LEASE, host: "host", limit, is_cron: false, max_leases, pace };
    rig.store.claim(&rig.task, &request).unwrap()
}

fn count(look: &Look) -> usize {
    look.claim.as_ref().map_or(0, |claim| claim.entries.len())
}

#[test]
fn a_task_gets_no_more_leases_than_it_may_have() {
    on_each_store(1, |rig| {
        rig.fill(&["a", "b", "c", "d", "e"]);
        let [first, second, third] = [(); 3].map(|()| limited(rig, 1, Some(2), None));
        assert_eq!(
            [&first, &second, &third].map(|look| (count(look), look.next_entry.is_some())),
            [(1, true), (1, false), (0, false)]
        );
        assert_eq!((third.next_lapse, rig.outlook().next_entry.is_some()), (Some(rig.now() + LEASE), true));
        rig.end(&first.claim.unwrap(), &[("a", Fate::Remove)]);
        rig.advance(SECOND);
        assert_eq!([(); 2].map(|()| count(&limited(rig, 1, Some(2), None))), [1, 0]);
        rig.advance(LEASE - SECOND);
        let lapsed = limited(rig, 1, Some(2), None).claim.unwrap();
        assert_eq!(lapsed.origin, Origin::Lapsed);
        rig.end(&lapsed, &[("b", Fate::Remove)]);
        assert_eq!([(); 2].map(|()| count(&limited(rig, 1, Some(2), None))), [1, 0]);
    });
}

#[test]
fn a_pace_allows_its_slack_and_then_one_entry_an_interval() {
    on_each_store(1, |rig| {
        let (start, pace) = (rig.now(), Some(Pace { interval: SECOND, slack: SECOND * 2 }));
        rig.fill(&["a", "b", "c", "d", "e", "f", "g", "h", "i"]);
        let [first, second, third] = [2, 9, 9].map(|limit| limited(rig, limit, None, pace));
        assert_eq!([&first, &second, &third].map(count), [2, 1, 0]);
        assert!(first.next_entry.is_some_and(|next| next <= start));
        assert_eq!([second.next_entry, third.next_entry], [Some(start + SECOND); 2]);
        assert_eq!(rig.state().paced_until, Some(start + SECOND * 3));
        rig.advance(SECOND - Micros(1));
        assert_eq!(count(&limited(rig, 9, None, pace)), 0);
        rig.advance(Micros(1));
        assert_eq!(count(&limited(rig, 9, None, pace)), 1);
        rig.advance(SECOND * 20);
        assert_eq!(count(&limited(rig, 9, None, pace)), 3);
    });
}

#[test]
fn a_mark_that_is_too_far_ahead_is_brought_back() {
    on_each_store(1, |rig| {
        rig.fill(&["a", "b"]);
        assert_eq!(count(&limited(rig, 9, None, Some(Pace { interval: LEASE * 99, slack: Micros::ZERO }))), 1);
        let pace = Some(Pace { interval: SECOND, slack: SECOND / 10 });
        assert_eq!(limited(rig, 9, None, pace).next_entry, Some(rig.now() + SECOND));
        rig.advance(SECOND);
        assert_eq!(count(&limited(rig, 9, None, pace)), 1);
    });
}

#[test]
fn no_stretch_of_time_has_more_claims_than_the_pace_allows() {
    on_each_store(3, |rig| {
        let pace = Pace { interval: Micros(1 + rig.below(50_000)), slack: SECOND / 10 };
        rig.fill(&[]);
        rig.store.put(&rig.task, &Vec::from_iter((0..500).map(|index| new_entry(&index.to_string(), SECOND)))).unwrap();
        let mut times = Vec::new();
        for _ in 0..60 {
            rig.advance(rig.time_below(pace.interval * 3));
            times.extend(vec![rig.now(); count(&limited(rig, 1 + rig.below(6) as usize, None, Some(pace)))]);
        }
        for (first, from) in times.iter().enumerate() {
            let allows = |(count, until): (usize, &Micros)| pace.interval * count as i64 <= *until - *from + pace.slack;
            assert!(times[first..].iter().enumerate().all(allows));
        }
        assert!(times.len() > 50);
    });
}
