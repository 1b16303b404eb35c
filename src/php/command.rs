//! `mexti\Command`.

use std::ffi::OsString;
use std::os::unix::ffi::OsStringExt;
use std::rc::Rc;

use super::shared::Shared;
use crate::job::{Program, Work};
use crate::reactor::Error;
use crate::zend::{
    Argument, Array, Call, Callback, Class, ClassBuilder, Handle, Native, NativeClass, Result, Startup, Throw, Value,
};

pub fn declare(startup: &Startup) {
    ClassBuilder::new(startup, r"mexti\Command")
        .sealed()
        .not_serializable()
        .method(
            "__construct(string|array $command, array $env = [], ?string $cwd = null, string $input = '')",
            |call| {
                let arguments = arguments(call)?;
                let environment = environment(call, call.arg_or(1, &Array::list::<Value>([]))?)?;
                let directory = call.arg_or(2, None)?.map(|path| name(call, 2, path)).transpose()?.map(Into::into);
                let input = call.arg_or(3, Vec::new())?;
                call.this::<State>().set(Some(Rc::new(Program {
                    arguments,
                    environment,
                    directory,
                    input,
                    login: None,
                })));
                Ok(())
            },
        )
        .declare_native::<State>();
}

fn arguments(call: &Call) -> Result<Vec<OsString>> {
    let Some(list) = call.args()[0].array() else {
        return Ok(Program::shell_arguments("/bin/sh".into(), name(call, 0, call.arg(0)?)?));
    };
    let mut words = list.values().map(|word| element(0, &word));
    let program = name(call, 0, words.next().transpose()?.unwrap_or_default())?;
    [Ok(program)].into_iter().chain(words.map(|word| text(call, 0, word?))).collect()
}

fn environment(call: &Call, variables: &Array) -> Result<Vec<(OsString, OsString)>> {
    let variable = |(name, value): (Value, Value)| match name.bytes() {
        Some(name) if !name.is_empty() && !name.contains(&b'=') => {
            Ok((text(call, 1, name.into())?, text(call, 1, element(1, &value)?)?))
        }
        _ => Err(call.bad_value(1, "must have the variables' names as its keys, with no = in them")),
    };
    variables.entries().map(variable).collect()
}

/// An element of the array at `index`. Numbers are taken as PHP prints them.
fn element(index: u32, value: &Value) -> Result<Vec<u8>> {
    match (value.bytes(), value.int(), value.float()) {
        (Some(bytes), ..) => Ok(bytes.into()),
        (_, Some(int), _) => Ok(int.to_string().into()),
        (.., Some(float)) => Ok(float.to_string().into()),
        _ => {
            let message = format!("must hold only strings and numbers, {} given", value.type_name());
            Err(Throw::new(Class::type_error(), message).in_argument(index))
        }
    }
}

/// Text that may not be blank.
fn name(call: &Call, index: u32, bytes: Vec<u8>) -> Result<OsString> {
    if bytes.trim_ascii().is_empty() { Err(call.bad_value(index, "cannot be empty")) } else { text(call, index, bytes) }
}

fn text(call: &Call, index: u32, bytes: Vec<u8>) -> Result<OsString> {
    if bytes.contains(&0) {
        Err(call.bad_value(index, "must not contain any null bytes"))
    } else {
        Ok(OsString::from_vec(bytes))
    }
}

/// `callable|Command`.
impl Argument<'_> for Work {
    fn parse(value: &Value, call: &Call, index: u32) -> Result<Option<Self>> {
        match value.object().and_then(|object| object.downcast::<State>()) {
            Some(command) => Ok(Some(Self::Command(command.get().ok_or(Error::NotConstructed("Command"))?))),
            None => Ok(Callback::parse(value, call, index)?.map(Self::Php)),
        }
    }
}

type State = Shared<Program>;

impl Native for State {
    const CLONE: Option<fn(&Self, &Self)> = Some(|from, to| to.set(from.get()));

    fn native_class() -> &'static NativeClass<Self> {
        static CLASS: NativeClass<State> = NativeClass::new();
        &CLASS
    }

    fn release(&self, _: Handle<Self>) {
        self.set(None);
    }

    fn fields(&self) -> Vec<(&'static str, Value)> {
        self.get().map(|program| ("command", program.to_string().as_str().into())).into_iter().collect()
    }
}
