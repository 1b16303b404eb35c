//! `Scheduler::task()` and `cron()`.

use std::sync::Arc;

use super::duration::{Seconds, timeout};
use crate::job::Work;
use crate::reactor;
use crate::reactor::cron::Cron;
use crate::schedule::{CatchUp, Policy};
use crate::store::Micros;
use crate::store::time::micros;
use crate::timer::{Nanos, nanos_from_seconds};
use crate::worker::{Mode, Scheduler, Task, Timetable};
use crate::zend::{Argument, Array, Call, Class, EnumSlot, Number, Obj, Result, Throw, Value, engine};

pub static CATCH_UP: EnumSlot = EnumSlot::new(&[c"None", c"Latest", c"All"]);

const DEFAULT_DELAYS: [i64; 5] = [1, 10, 60, 600, 3600];

/// A server's worker must not fork.
pub fn worker(call: &Call) -> Result<&Obj<Scheduler>> {
    call.this::<Scheduler>().require_own_connection()?;
    engine::require_cli("A Scheduler's worker").map(|()| call.this())
}

pub fn task(call: &mut Call) -> Result<Obj<Scheduler>> {
    let (name, work) = (call.arg(0)?, call.arg(1)?);
    let Delays(retry_delays) = call.arg_or(2, Delays(DEFAULT_DELAYS.map(Micros::from_seconds).into()))?;
    let (timeout, concurrency, forks) = (timeout(call, 3)?, call.arg_or(4, 1_i64)?, call.arg_or(5, true)?);
    let mode = match (usize::try_from(concurrency), forks) {
        (Err(_) | Ok(0), _) => return Err(call.bad_value(4, "must be greater than 0")),
        (Ok(most), true) => Mode::Forked(most),
        _ if matches!(work, Work::Command(_)) => return Err(call.bad_value(5, "must be true for a Command")),
        _ if timeout.is_some() => return Err(call.bad_value(5, "must be true for a task with a timeout")),
        (Ok(1), false) => Mode::InProcess,
        _ => return Err(call.bad_value(5, "must be true for a concurrency above 1")),
    };
    let mode = with_reuse(call, 8, mode, &work)?;
    let records_success = matches!(mode, Mode::Forked(_));
    let (max_running, per_second) = (max_running(call, 6)?, per_second(call, 7)?);
    let policy = Policy { retry_delays, max_running, per_second, records_success, ..Policy::default() };
    let policy = Arc::new(Policy { catch_up: CatchUp::None, ..policy });
    define(call, Task { name, policy, timeout, mode }, work)
}

pub fn cron(call: &mut Call) -> Result<Obj<Scheduler>> {
    let (name, expression, work) = (call.arg(0)?, call.arg::<String>(1)?, call.arg(2)?);
    let parsed = Cron::new(&expression, call.arg_or(3, None)?, reactor::this_second());
    let (cron, _) = parsed.map_err(|throw| throw.in_argument(1))?;
    let (Delays(retry_delays), timeout) = (call.arg_or(4, Delays(Vec::new()))?, timeout(call, 5)?);
    let policy = Arc::new(Policy {
        retry_delays,
        catch_up: call.arg_or(6, CatchUp::Latest)?,
        jitter: micros(call.arg_or(7, Seconds(Nanos::ZERO))?.0),
        records_success: true,
        ..Policy::default()
    });
    define(call, Task { name, policy, timeout, mode: Mode::Cron(Timetable::new(cron)?) }, work)
}

fn with_reuse(call: &Call, index: u32, mode: Mode, work: &Work) -> Result<Mode> {
    match (usize::try_from(call.arg_or(index, 1_i64)?), mode) {
        (Err(_) | Ok(0), _) => Err(call.bad_value(index, "must be greater than 0")),
        (Ok(1), mode) => Ok(mode),
        _ if matches!(work, Work::Command(_)) => Err(call.bad_value(index, "must be 1 for a Command")),
        (Ok(runs), Mode::Forked(concurrency)) => Ok(Mode::Reused { concurrency, runs }),
        _ => Err(call.bad_value(index, "must be 1 for a task that does not fork")),
    }
}

fn max_running(call: &Call, index: u32) -> Result<Option<usize>> {
    let positive = |most: i64| usize::try_from(most).ok().filter(|&most| most > 0);
    let must = || call.bad_value(index, "must be greater than 0");
    call.arg_or(index, None)?.map(|most| positive(most).ok_or_else(must)).transpose()
}

fn per_second(call: &Call, index: u32) -> Result<Option<f64>> {
    match call.arg_or::<Option<f64>>(index, None)? {
        Some(rate) if !rate.is_finite() || rate <= 0.0 => {
            Err(call.bad_value(index, "must be finite and greater than 0"))
        }
        Some(rate) if nanos_from_seconds(rate.recip()).is_none() => {
            Err(call.bad_value(index, "must allow at least one run in 100 years"))
        }
        rate => Ok(rate),
    }
}

fn define(call: &Call, task: Task, work: Work) -> Result<Obj<Scheduler>> {
    let (scheduler, twice) = (worker(call)?, format!("must be a new name, but \"{}\" is defined already", task.name));
    if scheduler.define(task, work) { Ok(scheduler.clone()) } else { Err(call.bad_value(0, twice)) }
}

struct Delays(Vec<Micros>);

impl Argument<'_> for Delays {
    fn parse(value: &Value, call: &Call, index: u32) -> Result<Option<Self>> {
        let delay = |value: Value| {
            let must = || format!("must hold only integers and floats, {} given", value.type_name());
            let number =
                Number::of(&value).ok_or_else(|| Throw::new(Class::type_error(), must()).in_argument(index))?;
            let nanos = nanos_from_seconds(number.to_float());
            nanos
                .map(micros)
                .ok_or_else(|| call.bad_value(index, "must hold delays between 0 and 100 years, in seconds"))
        };
        value.array().map(|list: &Array| list.values().map(delay).collect::<Result<_>>().map(Self)).transpose()
    }
}

impl Argument<'_> for CatchUp {
    fn parse(value: &Value, _: &Call, _: u32) -> Result<Option<Self>> {
        let is_given = |case: &Self| {
            value.object().is_some_and(|given| given.address() == CATCH_UP.case(*case as usize).address())
        };
        Ok([Self::None, Self::Latest, Self::All].into_iter().find(is_given))
    }
}
