//! `mexti\Dashboard`.

use std::cell::RefCell;

use crate::dashboard::{self, Base, Request, Response, Site};
use crate::reactor::date::TimeZone;
use crate::reactor::{self, Error};
use crate::store::time::micros;
use crate::worker::{self, PhpCalendars, Scheduler};
use crate::zend::{
    Array, Call, Class, ClassBuilder, Handle, Native, NativeClass, Obj, Result, Startup, Throw, Tracer, Value,
};

#[derive(Clone)]
struct Mounting {
    scheduler: Obj<Scheduler>,
    base: Base,
    is_read_only: bool,
}

#[derive(Default)]
struct State(RefCell<Option<Mounting>>);

pub fn declare(startup: &Startup) {
    ClassBuilder::new(startup, r"mexti\Dashboard")
        .sealed()
        .not_serializable()
        .method(r"__construct(mexti\Scheduler $scheduler, string $base = '/', bool $readOnly = false)", construct)
        .method("respond(string $method, string $uri, array $headers = [], string $body = ''): array", respond)
        .declare_native::<State>();
}

fn construct(call: &mut Call) -> Result<()> {
    let scheduler = call.arg::<&Obj<Scheduler>>(0)?.clone();
    let base =
        Base::new(&call.arg_or(1, Vec::new())?).ok_or_else(|| call.bad_value(1, "must be a path, such as /mexti"))?;
    let mounting = Mounting { scheduler, base, is_read_only: call.arg_or(2, false)? };
    drop(call.this::<State>().0.replace(Some(mounting)));
    Ok(())
}

fn respond(call: &mut Call) -> Result<Array> {
    let (method, uri) = (call.arg(0)?, call.arg(1)?);
    let headers = headers(call.arg_or(2, &Array::list::<Value>([]))?)?;
    let request = Request { method, uri, headers, body: call.arg_or(3, Vec::new())? };
    let mounting = call.this::<State>().0.borrow().clone().ok_or(Error::NotConstructed("Dashboard"))?;
    let Response { status, headers, body } = mounting.answer(&request)?;
    let headers = Array::map(headers.iter().map(|(name, value)| (name, value.as_str().into())));
    Ok(Array::list::<Value>([i64::from(status).into(), headers.into(), body.as_str().into()]))
}

/// A name has a value, as from `getallheaders()`, or a list of them, as frameworks have it.
fn headers(given: &Array) -> Result<Vec<(String, String)>> {
    let mut headers = Vec::new();
    for (name, value) in given.entries() {
        // A header that is named by digits has an integer for its key, and is none of ours.
        let Some(name) = name.bytes().map(String::from_utf8_lossy) else { continue };
        for value in value.array().map_or(vec![value.clone()], |list| list.values().collect()) {
            let must = || format!("must hold only strings and lists of strings, {} given", value.type_name());
            match value.bytes() {
                Some(bytes) => headers.push((name.to_string(), String::from_utf8_lossy(bytes).into())),
                None if value.is_null() || value.int().is_some() => {}
                None => return Err(Throw::new(Class::type_error(), must()).in_argument(2)),
            }
        }
    }
    Ok(headers)
}

impl Mounting {
    fn answer(&self, request: &Request) -> Result<Response> {
        let (zone, namespace) = (TimeZone::of_script()?, &self.scheduler.namespace()?);
        let (zone_name, now) = (&worker::zone_name(&zone)?, micros(reactor::now().wall));
        let Self { base, is_read_only, .. } = self;
        self.scheduler.change(|store| {
            Ok(zone.search(|zone| {
                let site =
                    Site { store, namespace, lineup: None, base, is_read_only: *is_read_only, zone, zone_name, now };
                dashboard::respond(&site, &PhpCalendars::default(), request)
            }))
        })??
    }
}

impl Native for State {
    fn native_class() -> &'static NativeClass<Self> {
        static CLASS: NativeClass<State> = NativeClass::new();
        &CLASS
    }

    fn release(&self, _: Handle<Self>) {
        drop(self.0.take());
    }

    fn trace(&self, tracer: &mut Tracer) {
        tracer.field(&self.0, |mounting, owned| mounting.iter_mut().for_each(|it| owned.object(&mut it.scheduler)));
    }

    fn fields(&self) -> Vec<(&'static str, Value)> {
        let Some(Mounting { base, is_read_only, .. }) = self.0.borrow().clone() else { return Vec::new() };
        vec![("base", base.to_string().as_str().into()), ("readOnly", is_read_only.into())]
    }
}
