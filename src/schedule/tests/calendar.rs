//! Intervals against a model that walks the calendar a day at a time, and counting against listing.

use chrono::{DateTime, Datelike, NaiveDate, NaiveDateTime};

use super::world::{DAY, Europe, HOUR, Plain};
use crate::schedule::*;
use crate::store::Micros;
use crate::timer::Zone;

fn utc(text: &str) -> Micros {
    Micros::from_seconds(NaiveDateTime::parse_from_str(text, "%F %R").unwrap().and_utc().timestamp())
}

fn local(time: Micros) -> NaiveDateTime {
    let seconds = time.whole_seconds();
    DateTime::from_timestamp(seconds + Europe.offset_at(seconds).unwrap(), 0).unwrap().naive_utc()
}

/// The first half hour at which the clocks show that time, or else an hour more.
fn first_showing(shown: NaiveDateTime) -> Micros {
    let near = (-6..6).map(|step| Micros::from_seconds(shown.and_utc().timestamp() + step * 1800));
    let showing = |shown| near.clone().find(|&time| local(time) == shown);
    showing(shown).or_else(|| showing(shown + chrono::Duration::hours(1))).unwrap()
}

fn months_later(start: NaiveDate, months: i64) -> NaiveDate {
    let month_of = |date: NaiveDate| i64::from(date.year()) * 12 + i64::from(date.month());
    let in_month = start.iter_days().skip_while(|&date| month_of(date) < month_of(start) + months);
    let early = |date: &NaiveDate| month_of(*date) == month_of(start) + months && date.day() <= start.day();
    in_month.take_while(early).last().unwrap()
}

#[test]
fn an_interval_follows_the_calendar() {
    // Month ends, a leap day, and 02:30 on the days of both changes of the clocks.
    let starts = ["2027-01-31 09:00", "2028-02-29 22:30", "2027-02-28 01:30", "2027-08-31 00:30", "2027-03-27 01:30"];
    for from in starts.map(utc) {
        for (months, days, count) in [(1, 0, 30), (12, 0, 9), (3, 1, 12), (0, 1, 400), (0, 7, 60)] {
            let interval = Interval { every: Every::new(months, days, Micros::ZERO).unwrap(), from };
            let mut last = from - DAY * 999;
            for index in 0..count {
                let date = months_later(local(from).date(), months * index).iter_days().nth((days * index) as usize);
                let expected = first_showing(date.unwrap().and_time(local(from).time()));
                assert_eq!(interval.next(last, &Europe), Some(expected), "{interval:?} {index}");
                assert_eq!(interval.previous(expected, &Europe), Some(expected));
                assert_eq!(interval.previous(expected - Micros(1), &Europe), (index > 0).then_some(last));
                last = expected;
            }
        }
    }
}

#[test]
fn a_day_that_a_month_lacks_is_its_last() {
    let interval = Interval { every: Every::new(1, 0, Micros::ZERO).unwrap(), from: utc("2027-01-31 09:00") };
    let next = |after| interval.next(utc(after), &Europe);
    assert_eq!(next("2027-01-31 09:00"), Some(utc("2027-02-28 09:00")));
    assert_eq!(next("2027-02-28 09:00"), Some(utc("2027-03-31 08:00")));
    assert_eq!(next("2028-02-01 00:00"), Some(utc("2028-02-29 09:00")));
}

#[test]
fn hours_are_elapsed_time() {
    let interval = Interval { every: Every::new(0, 0, HOUR * 24).unwrap(), from: utc("2027-03-27 12:00") };
    assert_eq!(interval.next(interval.from, &Europe), Some(utc("2027-03-28 12:00")));
    assert_eq!(interval.count_until(interval.from + DAY * 36_500, &Europe), Some(36_501));
}

#[test]
fn an_interval_has_limits_and_a_text() {
    for (months, days, time) in [(0, 0, 999_999), (-1, 40, 0), (1, -1, 0), (0, 1, -1), (1201, 0, 0), (i64::MAX, 0, 0)] {
        assert_eq!(Every::new(months, days, Micros(time)), None);
    }
    let text = |months, days, time| Every::new(months, days, Micros(time)).unwrap().to_string();
    assert_eq!(
        [text(14, 3, 0), text(0, 0, 5_401_500_000), text(1, 0, 60_000_000)],
        ["P1Y2M3D", "PT1H30M1.5S", "P1MT1M"]
    );
}

#[test]
fn counting_gives_what_listing_does() {
    let expressions =
        ["*/20 * * * *", "30 2 * * *", "10,40 15,45 1-3 * * *", "*/30 0-1 * * * sun", "0 */2 L * *", "0,30 2,3 * * *"];
    for expression in expressions {
        let calendar = Plain.open(&format!("Europe {expression}")).unwrap().unwrap();
        for (after, until) in [("2027-03-20 11:07", "2027-04-05 01:20"), ("2027-10-27 00:00", "2027-11-03 00:30")] {
            let listed = std::iter::successors(Some(utc(after)), |&time| calendar.next(time).unwrap());
            let listed = listed.skip(1).take_while(|&time| time <= utc(until)).count();
            assert_eq!(calendar.count(utc(after), utc(until)), Ok(listed as i64), "{expression} after {after}");
        }
    }
    let each_second = Plain.open("Europe * * * * * *").unwrap().unwrap();
    assert_eq!(each_second.count(utc("2027-01-01 00:00"), utc("2030-01-01 00:00")), Ok(1096 * 86_400));
}
