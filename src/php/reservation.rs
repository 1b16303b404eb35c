//! `mexti\Reservation` and `Scheduler::reserve()`.

use std::rc::Rc;

use super::duration::Seconds;
use super::shared::Shared;
use crate::store::Name;
use crate::store::time::micros;
use crate::timer::Nanos;
use crate::worker::{Disposal, Reservation, Scheduler, payload};
use crate::zend::{
    Argument, Call, Class, ClassBuilder, Handle, Native, NativeClass, Obj, Result, Startup, Throw, Value,
};

type State = Shared<Reservation>;

pub fn declare(startup: &Startup) {
    ClassBuilder::new(startup, r"mexti\Reservation")
        .sealed()
        .not_serializable()
        .method("private __construct()", |_| Ok(()))
        .readonly(r"mexti\Run $run")
        .method("complete(string $output = ''): bool", |call| {
            end(call, Disposal::Complete { output: call.arg_or(0, Vec::new())? })
        })
        .method("isHeld(): bool", |call| Ok(call.this::<State>().get().is_some_and(|it| it.is_held())))
        .method("release(float $delay = 0.0, ?string $reason = null, mixed $payload = null): bool", release)
        .method("fail(string $reason, bool $keep = true): bool", |call| {
            end(call, Disposal::Fail { reason: call.arg(0)?, keeps: call.arg_or(1, true)? })
        })
        .declare_native::<State>();
}

pub fn reserve(call: &mut Call) -> Result<Option<Obj<State>>> {
    let (Tasks(tasks), Seconds(wait)) = (call.arg(0)?, call.arg_or(1, Seconds(Nanos::ZERO))?);
    let Some((reservation, run)) = call.this::<Scheduler>().reserve(&tasks, wait)? else { return Ok(None) };
    let object = Obj::<State>::create()?;
    object.set(Some(Rc::new(reservation)));
    object.assign(State::native_class().class.get(), b"run", &run.into())?;
    Ok(Some(object))
}

fn release(call: &mut Call) -> Result<bool> {
    let (Seconds(delay), reason) = (call.arg_or(0, Seconds(Nanos::ZERO))?, call.arg_or(1, None)?);
    let payload = call.args().get(2).filter(|payload| !payload.is_null()).map(payload::pack).transpose();
    end(
        call,
        Disposal::Release { delay: micros(delay), reason, payload: payload.map_err(|throw| throw.in_argument(2))? },
    )
}

fn end(call: &Call, disposal: Disposal) -> Result<bool> {
    Ok(call.this::<State>().get().map_or(Ok(false), |reservation| reservation.end(disposal))?)
}

struct Tasks(Vec<Name>);

impl Argument<'_> for Tasks {
    fn parse(value: &Value, call: &Call, index: u32) -> Result<Option<Self>> {
        let Some(list) = value.array() else {
            return Ok(Name::parse(value, call, index)?.map(|name| Self(vec![name])));
        };
        let name = |value: Value| {
            let must = || format!("must hold only strings, {} given", value.type_name());
            let name = value.bytes().map(|_| Name::parse(&value, call, index)).transpose()?.flatten();
            name.ok_or_else(|| Throw::new(Class::type_error(), must()).in_argument(index))
        };
        match list.values().map(name).collect::<Result<Vec<_>>>()? {
            names if names.is_empty() => Err(call.bad_value(index, "must not be empty")),
            names => Ok(Some(Self(names))),
        }
    }
}

impl Native for State {
    fn native_class() -> &'static NativeClass<Self> {
        static CLASS: NativeClass<State> = NativeClass::new();
        &CLASS
    }

    fn release(&self, _: Handle<Self>) {
        self.set(None);
    }
}
