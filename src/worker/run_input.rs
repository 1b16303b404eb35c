//! One attempt on its way to a reused child, and what that child does with it.

use borsh::{BorshDeserialize, BorshSerialize};

use super::calendars::PhpCalendars;
use super::payload;
use super::run_object::Shown;
use crate::job::context;
use crate::reactor::date::TimeZone;
use crate::store::{Attempt, Id, Micros, Name};
use crate::zend::{Callback, Result};

/// The payload follows it.
#[derive(BorshSerialize, BorshDeserialize)]
struct Head {
    id: Vec<u8>,
    due: i64,
    number: u32,
    token: i64,
    schedule: Option<String>,
}

pub fn pack(attempt: &Attempt, token: i64, schedule: Option<&str>, payload: &[u8]) -> Vec<u8> {
    let (id, schedule) = (attempt.id.given().unwrap_or_default().into(), schedule.map(String::from));
    let head = Head { id, due: attempt.due.0, number: attempt.number, token, schedule };
    let mut input = Vec::with_capacity(size_of::<Head>() + head.id.len() + payload.len());
    head.serialize(&mut input).expect("room in a vector");
    input.extend(payload);
    input
}

/// Calls the handler. False, with no call, if the payload is damaged.
pub fn serve(
    handler: &Callback,
    task: &Name,
    zone: &TimeZone,
    calendars: &PhpCalendars,
    mut input: &[u8],
) -> Result<bool> {
    let Ok(Head { id, due, number, token, schedule }) = Head::deserialize(&mut input) else { return Ok(false) };
    let Some((id, payload)) = Id::new(id).zip(payload::unpack(input)) else { return Ok(false) };
    let own_zone = schedule.map_or(Ok(None), |schedule| calendars.zone(&schedule))?;
    let attempt = Attempt { id, due: Micros(due), number };
    let Shown { run, occurrence } = Shown::in_zone(own_zone.as_ref().unwrap_or(zone), task, &attempt, token, payload)?;
    context::with_occurrence(Some(occurrence), || handler.call(&[run.into()])).map(|()| true)
}
