//! `mexti\Lock`.

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::rc::Rc;

use super::duration::Seconds;
use super::shared::Shared;
use crate::job::locks::{Holder, Lock};
use crate::reactor::Error;
use crate::timer::Nanos;
use crate::zend::{Array, Call, ClassBuilder, Handle, Native, NativeClass, Obj, Result, Startup, Value};

const DEFAULT_TTL: Seconds = Seconds(Nanos::from_millis(30_000));
const SHORTEST_TTL: Nanos = Nanos::from_millis(100);
const LONGEST_NAME: usize = 1024;

pub fn declare(startup: &Startup) {
    ClassBuilder::new(startup, r"mexti\Lock")
        .sealed()
        .not_serializable()
        .method("private __construct()", |_| Ok(()))
        .method(r"static file(string $path): mexti\Lock", file)
        .uncounted_method(r"static redis(string $url, string $name, float $ttl = 30.0): mexti\Lock", redis)
        .secret("redis", 0)
        .method("acquire(float $wait = 0.0): bool", |call| this(call)?.acquire(call.arg_or(0, Seconds(Nanos::ZERO))?.0))
        .method("run(callable $work, float $wait = 0.0): bool", |call| {
            this(call)?.run(&call.arg(0)?, call.arg_or(1, Seconds(Nanos::ZERO))?.0)
        })
        .method("release(): void", |call| this(call).map(|lock| lock.release()))
        .method("isHeld(): bool", |call| Ok(this(call)?.token().is_some()))
        .method("holder(): ?array", |call| Ok(this(call)?.holder()?.map(describe)))
        .method("token(): ?int", |call| Ok(this(call)?.token()))
        .declare_native::<State>();
}

fn this(call: &Call) -> Result<Rc<Lock>> {
    call.this::<State>().lock()
}

fn file(call: &mut Call) -> Result<Obj<State>> {
    match call.arg::<Vec<u8>>(0)? {
        path if path.is_empty() => Err(call.bad_value(0, "cannot be empty")),
        path if path.contains(&0) => Err(call.bad_value(0, "must not contain any null bytes")),
        path => wrap(Lock::file(OsStr::from_bytes(&path).as_ref())?),
    }
}

fn redis(call: &mut Call) -> Result<Obj<State>> {
    // Before anything can throw, the count of arguments included.
    let url = call.take_secret(0)?;
    call.check_count()?;
    let (name, Seconds(ttl)) = (call.arg::<Vec<u8>>(1)?, call.arg_or(2, DEFAULT_TTL)?);
    if !(1..=LONGEST_NAME).contains(&name.len()) {
        return Err(call.bad_value(1, format!("must have 1 to {LONGEST_NAME} bytes")));
    }
    if ttl < SHORTEST_TTL {
        return Err(call.bad_value(2, "must be at least 0.1"));
    }
    wrap(Lock::redis(&String::from_utf8_lossy(&url), &name, ttl)?)
}

fn wrap(lock: Lock) -> Result<Obj<State>> {
    let object = Obj::<State>::create()?;
    object.set(Some(Rc::new(lock)));
    Ok(object)
}

fn describe(Holder { host, pid, since }: Holder) -> Array {
    Array::map([("host", host.as_deref().into()), ("pid", pid.into()), ("since", since.into())])
}

pub type State = Shared<Lock>;

impl State {
    pub fn lock(&self) -> Result<Rc<Lock>> {
        Ok(self.get().ok_or(Error::NotConstructed("Lock"))?)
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

    fn fields(&self) -> Vec<(&'static str, Value)> {
        let fields = |lock: Rc<Lock>| vec![("name", lock.name().as_str().into()), ("token", lock.token().into())];
        self.lock().map(fields).unwrap_or_default()
    }
}
