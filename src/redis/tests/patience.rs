use std::time::{Duration, Instant};

use super::mock::{LONG, within};
use crate::redis::Error;
use crate::redis::patience::first_that_works;

/// Gives the result, the order afterwards, and for each try its candidate and whether it got all the time.
fn try_all(mut candidates: [&str; 3]) -> (Result<(), Error>, String, String) {
    let (deadline, mut tries) = (within(LONG), Vec::new());
    let result = first_that_works(&mut candidates, deadline, |name, until| {
        assert!(until == deadline || until <= Instant::now() + Duration::from_secs(1));
        tries.push(if until == deadline { name.to_uppercase() } else { name.to_string() });
        match *name {
            "slow" if until != deadline => Err(Error::Timeout),
            "down" => Err(Error::closed()),
            "wrong" => Err(Error::Unusable("wrong".into())),
            _ => Ok(()),
        }
    });
    (result, candidates.join(" "), tries.join(" "))
}

#[test]
fn the_one_that_works_comes_first_next_time() {
    assert_eq!(try_all(["slow", "good", "down"]), (Ok(()), "good down slow".into(), "slow good".into()));
}

#[test]
fn the_last_hope_gets_all_the_time() {
    assert_eq!(try_all(["down", "down", "slow"]).2, "down down SLOW");
    assert_eq!(try_all(["slow", "down", "slow"]), (Ok(()), "slow down slow".into(), "slow down slow SLOW".into()));
}

#[test]
fn what_needs_a_person_is_reported_before_what_may_pass() {
    assert_eq!(try_all(["down", "wrong", "slow"]).2, "down wrong SLOW");
    assert_eq!(try_all(["slow", "down", "wrong"]).0, Err(Error::Unusable("wrong".into())));
    assert_eq!(try_all(["down"; 3]).0, Err(Error::closed()));
}
