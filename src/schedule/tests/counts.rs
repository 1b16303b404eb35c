//! From a worker's runs to the charts and histograms.

use crate::schedule::tally::Counts;
use crate::schedule::*;
use crate::store::tests::rig::{Rig, on_each_store};
use crate::store::time::{MILLISECOND, SECOND};
use crate::store::*;

fn note(rig: &Rig, tally: &Tally, status: Status, duration: Micros, lateness: Micros) {
    let mut counts = Counts::default();
    counts.add(&Ending { duration, ..rig.ending(status) }, rig.now() - lateness);
    tally.add(&rig.task, counts);
}

/// The runs of each of so many periods, up to the present one.
fn runs(rig: &Rig, task: &Counted, grain: Grain, periods: i64) -> Vec<i64> {
    let end = grain.period_at(rig.now()) + 1;
    rig.store.activity(task, grain, end - periods..end).unwrap().iter().map(|activity| activity.runs).collect()
}

#[test]
fn runs_are_counted_by_the_minute_for_a_day_and_by_the_hour_for_a_week() {
    on_each_store(1, |rig| {
        let (tally, task) = (Tally::default(), Some(rig.task.clone()));
        let run_and_wait = |seconds| {
            note(rig, &tally, Status::Completed, Micros::ZERO, Micros::ZERO);
            tally.write(&*rig.store);
            rig.advance(SECOND * seconds);
        };
        rig.set("a", SECOND);
        // The first is a minute before the last slot of the day.
        rig.advance(SECOND * (86_400 - 120 - rig.now().whole_seconds() % 86_400));
        [0, 120, 60].into_iter().for_each(run_and_wait);
        for counted in [&task, &None] {
            assert_eq!(runs(rig, counted, Grain::Minute, 5), [0, 2, 0, 1, 0]);
            assert_eq!(runs(rig, counted, Grain::Hour, 3), [0, 2, 1]);
        }
        rig.advance(SECOND * (86_400 - 180));
        run_and_wait(0);
        let day = runs(rig, &task, Grain::Minute, 1440);
        assert_eq!((day[1], day[1439], day.iter().sum::<i64>()), (1, 1, 2));
        assert_eq!(runs(rig, &task, Grain::Hour, 168).iter().sum::<i64>(), 4);
        rig.advance(SECOND * (7 * 86_400));
        assert_eq!(runs(rig, &task, Grain::Hour, 168), [0; 168]);
    });
}

#[test]
fn each_run_is_in_one_bucket_of_each_histogram() {
    on_each_store(1, |rig| {
        let tally = Tally::default();
        rig.set("a", SECOND);
        note(rig, &tally, Status::Completed, MILLISECOND * 10, -SECOND);
        note(rig, &tally, Status::Failed, MILLISECOND * 10 + Micros(1), SECOND * 2);
        note(rig, &tally, Status::TimedOut, SECOND, rig.now());
        (0..2).for_each(|_| tally.write(&*rig.store));
        let Histograms { duration, lateness } = rig.store.histograms(std::slice::from_ref(&rig.task)).unwrap()[0];
        assert_eq!(duration, Histogram { buckets: [1, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0], milliseconds: 1020 });
        assert_eq!(lateness, Histogram { buckets: [1, 0, 0, 0, 1, 0, 0, 0, 0, 0, 1], milliseconds: 86_402_000 });
        let hour = Grain::Hour.period_at(rig.now());
        let sum = Activity { runs: 3, failures: 2, duration: MILLISECOND * 1020, lateness: SECOND * 86_402 };
        assert_eq!(rig.store.activity(&None, Grain::Hour, hour..hour + 1), Ok(vec![sum]));
    });
}
