use std::collections::BTreeMap;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::cron::Expression;
use super::table::Table;
use super::{Id, Moment, Nanos, Now, Queue, Schedule, Zone};

fn now(steady: i64, wall: i64) -> Now {
    Now { steady: Nanos(steady), wall: Nanos(wall) }
}

fn add(queue: &mut Queue<char>, task: char, first: Moment, interval: Nanos) -> Id {
    queue.reserve(first).unwrap();
    queue.add(task, Schedule { first, delay: interval, repeats: interval > Nanos::ZERO })
}

fn round(queue: &mut Queue<char>, now: Now) -> String {
    queue.begin_round(now);
    let mut ran = String::new();
    while let Some((_, _, &task)) = queue.start_next(|| now.steady) {
        ran.push(task);
        queue.finish();
    }
    ran
}

#[test]
fn the_two_clocks_share_one_order() {
    let mut queue = Queue::new();
    add(&mut queue, 'c', Moment::wall(Nanos(1020)), Nanos::ZERO);
    add(&mut queue, 'd', Moment::steady(Nanos(20)), Nanos::ZERO);
    add(&mut queue, 'b', Moment::steady(Nanos(10)), Nanos::ZERO);
    add(&mut queue, 'a', Moment::wall(Nanos::MIN), Nanos::ZERO);
    assert_eq!(round(&mut queue, now(20, 1020)), "abcd");
}

#[test]
fn a_step_of_the_wall_clock_moves_only_wall_timers() {
    let mut queue = Queue::new();
    add(&mut queue, 'w', Moment::wall(Nanos(1100)), Nanos::ZERO);
    add(&mut queue, 's', Moment::steady(Nanos(100)), Nanos::ZERO);
    assert_eq!(round(&mut queue, now(100, 500)), "s");
    add(&mut queue, 't', Moment::steady(Nanos(200)), Nanos::ZERO);
    assert_eq!(round(&mut queue, now(101, 9000)), "w");
}

#[test]
fn a_repeat_keeps_its_phase_through_a_stall() {
    let mut queue = Queue::new();
    let id = add(&mut queue, 'r', Moment::steady(Nanos(13)), Nanos(10));
    assert_eq!(round(&mut queue, now(58, 0)), "r");
    assert_eq!(queue.due(id), Some(Moment::steady(Nanos(63))));
}

#[test]
fn a_round_takes_only_what_was_due_when_it_began() {
    let mut queue = Queue::new();
    queue.begin_round(now(5, 5));
    add(&mut queue, 'b', Moment::steady(Nanos(5)), Nanos::ZERO);
    add(&mut queue, 'a', Moment::wall(Nanos(1)), Nanos::ZERO);
    assert!(queue.start_next(|| Nanos(5)).is_none());
    assert!(queue.wake().has_come(now(5, 5)));
    assert_eq!(round(&mut queue, now(5, 5)), "ab");
}

#[test]
fn ids_pass_over_timers_that_stay_while_others_come_and_go() {
    let mut table = Table::new();
    let insert = |table: &mut Table<u32>, value| table.reserve().map(|()| table.insert(value)).unwrap();
    let staying: Vec<Id> = (0..5000).map(|value| insert(&mut table, value)).collect();
    assert!(staying.iter().map(|id| id.get()).eq(1..=5000));
    for value in 0..20_000 {
        let id = insert(&mut table, value);
        assert!(id.get() < 5000 + 32 * u64::from(value + 1000));
        assert_eq!(table.remove(id), Some(value));
    }
    assert!(staying.iter().map(|&id| *table.get(id).unwrap()).eq(0..5000));
}

struct Fixed(i64);

impl Zone for Fixed {
    fn offset_at(&self, _: i64) -> Option<i64> {
        Some(self.0)
    }
}

#[test]
fn leap_days_are_found_across_centuries() {
    let leap_day = Expression::parse("0 0 29 2 *").unwrap();
    // From 1 March 2096 to 29 February 2104, and from 28 February 1904 to 29 February 1896.
    assert_eq!(leap_day.next(3_981_398_400, &Fixed(0)), Some(4_233_686_400));
    assert_eq!(leap_day.previous(-2_077_833_600, &Fixed(0)), Some(-2_330_121_600));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_table_agrees_with_a_map_as_it_grows_and_shrinks(
        waves in prop::collection::vec((0..1500usize, 1..200u64), 1..8),
    ) {
        let (mut table, mut model, mut last) = (Table::new(), BTreeMap::new(), None);
        for (count, keep_one_in) in waves {
            for value in 0..count {
                table.reserve().unwrap();
                let id = table.insert(value);
                assert!(last.replace(id) < Some(id));
                *table.index_mut(id) = value as u32;
                model.insert(id, value);
            }
            for id in table.ids().into_iter().filter(|id| id.get() % keep_one_in != 0) {
                assert_eq!(table.remove(id), model.remove(&id));
                assert_eq!(table.get(id), None);
            }
            assert_eq!(table.len(), model.len());
            assert!(table.ids().into_iter().map(|id| (id, *table.get(id).unwrap())).eq(model.clone()));
            assert!(model.iter().all(|(&id, &value)| *table.index_mut(id) == value as u32));
        }
    }

    #[test]
    fn midnights_are_a_day_apart_in_any_year(time in -59e9..92e9, offset in -43_200..50_400i64) {
        let (daily, time) = (Expression::parse("@daily").unwrap(), time as i64);
        let midnight = time - (time + offset).rem_euclid(86_400);
        assert_eq!(daily.previous(time, &Fixed(offset)), Some(midnight));
        assert_eq!(daily.next(time, &Fixed(offset)), Some(midnight + 86_400));
    }
}
