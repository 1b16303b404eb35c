//! `mexti\Cli`.

use std::ffi::{OsStr, OsString};
use std::os::unix::ffi::OsStrExt;

use crate::cli;
use crate::zend::{Array, Class, ClassBuilder, Result, Startup, Throw, Value, engine};

pub fn declare(startup: &Startup) {
    let _ = ClassBuilder::new(startup, r"mexti\Cli")
        .sealed()
        .not_serializable()
        .method("private __construct()", |_| Ok(()))
        .method("static main(array $argv): int", |call| {
            engine::require_cli("The command")?;
            cli::main(call.arg::<&Array>(0)?.values().map(word).collect::<Result<_>>()?).map(i64::from)
        })
        .declare();
}

fn word(value: Value) -> Result<OsString> {
    let must = || format!("must hold only strings, {} given", value.type_name());
    let bytes = value.bytes().ok_or_else(|| Throw::new(Class::type_error(), must()).in_argument(0))?;
    Ok(OsStr::from_bytes(bytes).into())
}
