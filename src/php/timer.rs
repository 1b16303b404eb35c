//! `mexti\Timer`.

use super::duration::{Millis, Seconds, Time, positive};
use crate::reactor::cron::Cron;
use crate::reactor::date::Instant;
use crate::reactor::drivers::{event_loop, polling, signal};
use crate::reactor::{self, Action, Info, Reactor, When, change_timers, read_timers, with};
use crate::timer::{Id, MILLISECOND, Nanos, seconds_from_nanos};
use crate::zend::{Argument, Array, Call, Callback, Class, ClassBuilder, Object, Result, Startup, Value};

/// The frozen clock stays within 1970 to 2150, so that any delay from it can still be counted.
const FROZEN_TIMES: std::ops::Range<Nanos> = Nanos::ZERO..Nanos(5_680_281_600_000_000_000);

pub fn declare(startup: &Startup) {
    let _ = ClassBuilder::new(startup, r"mexti\Timer")
        .method(
            "static add(int|float|null $interval, callable|array $func, array $argv = [], bool $persist = false): ?int",
            add,
        )
        .method("static run(int|float|null $time = null): void", |call| {
            let gap = call.arg_or(0, None)?.map_or(Nanos::ZERO, |Seconds(gap)| gap);
            with(|reactor| signal::run(reactor, gap))
        })
        .method("static dellAll(): void", |_| {
            clear_all();
            Ok(())
        })
        .method("static task(): void", |_| with(Reactor::dispatch).map(drop))
        .method("static installHandler(): void", |_| with(signal::install_handler))
        .uncounted_method("static signalHandler(): void", |call| with(|reactor| signal::handle(reactor, call.args())))
        .method("static tick(int $ms, callable $callback, mixed ...$params): int", |call| {
            let interval = positive(call.arg::<Millis>(0)?.0, call, 0)?;
            after(interval, Action::with_id(call.arg(1)?, &call.args()[2..]), true)
        })
        .method("static after(int $ms, callable $callback, mixed ...$params): int", |call| {
            after(call.arg::<Millis>(0)?.0, Action::new(call.arg(1)?, &call.args()[2..]), false)
        })
        .method("static clear(int $id): bool", |call| {
            Ok(id(call)?.is_some_and(|id| change_timers(|timers, _| timers.clear(id))))
        })
        .method("static clearAll(): bool", |_| {
            clear_all();
            Ok(true)
        })
        .method("static exists(int $id): bool", |call| {
            Ok(id(call)?.is_some_and(|id| read_timers(|timers, _| timers.exists(id))))
        })
        .method("static info(int $id): ?array", |call| {
            Ok(id(call)?.and_then(|id| read_timers(|timers, clock| timers.info(clock, id))).map(describe))
        })
        .method("static list(): Iterator", |_| Array::list(read_timers(|timers, _| timers.ids())).into_iterator())
        .method("static stats(): array", |_| {
            Ok(Array::map([
                ("initialized", true.into()),
                ("num", read_timers(|timers, _| timers.count()).into()),
                ("round", with(Reactor::rounds).into()),
            ]))
        })
        .method("static reset(int $id, DateTimeInterface|int|null $when = null): bool", |call| {
            let (id, when) = (id(call)?, call.arg_or(1, When::OwnDelay)?);
            id.map_or(Ok(false), |id| change_timers(|timers, clock| timers.reset(clock, id, when)))
        })
        .method("static at(DateTimeInterface|int|float $time, callable $callback, mixed ...$params): int", |call| {
            at(call.arg::<Time>(0)?.0, Action::new(call.arg(1)?, &call.args()[2..]))
        })
        .method(
            "static cron(string $expression, callable $callback, DateTimeZone|string|null $timezone = null): int",
            |call| {
                let (expression, callback) = (call.arg::<String>(0)?, call.arg(1)?);
                let (cron, first) = Cron::new(&expression, call.arg_or(2, None)?, reactor::this_second())?;
                at(Nanos::from_seconds(first), Action::with_occurrence(callback, cron))
            },
        )
        .method("static onError(?callable $handler): void", |call| {
            call.arg(0).and_then(|handler| with(|reactor| reactor.on_error(handler)))
        })
        .method("static loop(): void", |_| with(|reactor| event_loop::run(reactor, || false)))
        .method("static stop(): void", |_| {
            if !with(event_loop::stop) {
                with(signal::stop);
            }
            Ok(())
        })
        .method("static dispatch(): int", |_| with(Reactor::dispatch))
        .method("static nextDelay(): ?float", |_| Ok(with(polling::next_delay).map(seconds_from_nanos)))
        .method("static stream()", |_| with(polling::stream))
        .method("static now(): float", |_| Ok(seconds_from_nanos(with(|reactor| reactor.clock.wall()))))
        .method("static freeze(?DateTimeInterface $at = null): void", freeze)
        .method("static advance(float $seconds): int", advance)
        .method("static unfreeze(): void", |_| {
            with(Reactor::unfreeze);
            Ok(())
        })
        .declare();
}

/// `None` for a number that no timer can have.
#[inline]
fn id(call: &Call) -> Result<Option<Id>> {
    Ok(u64::try_from(call.arg::<i64>(0)?).ok().and_then(Id::new))
}

#[inline]
fn after(delay: Nanos, action: Action, repeats: bool) -> Result<Id> {
    change_timers(|timers, clock| timers.after(clock, delay, action, repeats))
}

fn at(time: Nanos, action: Action) -> Result<Id> {
    change_timers(|timers, clock| timers.at(clock, time, action))
}

fn clear_all() {
    drop(change_timers(|timers, _| timers.take_all()));
}

fn add(call: &mut Call) -> Result<Option<Id>> {
    let interval = call.arg::<Option<Seconds>>(0)?;
    let arguments: Vec<Value> = call.arg_or(2, &Array::list::<Value>([]))?.values().collect();
    let persist = call.arg_or(3, false)?;
    let Some(Seconds(interval)) = interval else { return Ok(None) };
    if persist {
        positive(interval, call, 0)?;
    }
    let callback = match on_new_instance(&call.args()[1])? {
        Some(method) => Callback::parse(&method, call, 1)?.expect("a callback or an error"),
        None => call.arg(1)?,
    };
    after(interval, Action::new(callback, &arguments), persist).map(Some)
}

/// PHP 5 took `['Class', 'method']` for an instance method. This gives `[new Class, 'method']`.
fn on_new_instance(callable: &Value) -> Result<Option<Value>> {
    let pair = callable.array().filter(|array| array.len() == 2).map(|array| array.values().collect::<Vec<_>>());
    let Some([class, method]) = pair.as_deref() else { return Ok(None) };
    if Callback::resolve(callable)?.is_ok() {
        return Ok(None);
    }
    let name = String::from_utf8_lossy(method.bytes().unwrap_or_default());
    let Some(class) = Class::load(class)?.filter(|class| class.has_instance_method(&name)) else { return Ok(None) };
    Ok(Some(Array::list([Object::new(class, &[])?.into(), method.clone()]).into()))
}

fn describe(info: Info) -> Array {
    let millis = |nanos: Nanos| Value::from(nanos.0.cast_unsigned().div_ceil(MILLISECOND.0 as u64) as i64);
    Array::map([
        ("exec_msec", millis(info.remaining)),
        ("exec_count", (info.runs as i64).into()),
        ("interval", millis(info.interval)),
        ("removed", false.into()),
    ])
}

fn freeze(call: &mut Call) -> Result<()> {
    let wall = call.arg_or(0, None)?.map(Instant::nanos);
    if wall.is_some_and(|wall| !FROZEN_TIMES.contains(&wall)) {
        return Err(call.bad_value(0, "must be in the years 1970 to 2149"));
    }
    with(|reactor| reactor.freeze(wall))
}

fn advance(call: &mut Call) -> Result<usize> {
    let Seconds(by) = call.arg(0)?;
    let then = reactor::now().plus(by);
    if then.steady.max(then.wall) >= FROZEN_TIMES.end {
        return Err(call.bad_value(0, "must not take the clock past the year 2149, or 180 years on in all"));
    }
    with(|reactor| polling::advance(reactor, by))
}

impl Argument<'_> for When {
    #[inline]
    fn parse(value: &Value, call: &Call, index: u32) -> Result<Option<Self>> {
        Ok(if value.is_null() {
            Some(Self::OwnDelay)
        } else if value.object().is_some() {
            Time::parse(value, call, index)?.map(|Time(time)| Self::At(time))
        } else {
            Millis::parse(value, call, index)?.map(|Millis(delay)| Self::After(delay))
        })
    }
}

impl From<Id> for Value {
    #[inline]
    fn from(id: Id) -> Self {
        (id.get() as i64).into()
    }
}
