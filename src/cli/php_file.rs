//! Loads a PHP file that returns a `Scheduler`.

use std::path::Path;

use super::failure::{Failure, Result};
use super::file;
use crate::worker::{self, Scheduler};
use crate::zend::{Callback, Obj, eval};

/// Makes the exit status 1 if the script ends, by a fatal error or `exit()`, before its result is called.
const GUARD: &str = r#"(static function () {
    $isLoading = true;
    register_shutdown_function(static function () use (&$isLoading) {
        $isLoading && register_shutdown_function(static function () {
            fwrite(STDERR, "mexti: The PHP file ended before it had returned a mexti\\Scheduler\n");
            exit(1);
        });
    });
    return static function () use (&$isLoading) {
        $isLoading = false;
    };
})()"#;

pub fn load(path: &Path) -> Result<Obj<Scheduler>> {
    let (name, path) = (path.display(), file::absolute(path)?);
    let end_guard = Callback::resolve(&eval::evaluate(GUARD.as_bytes())?)?.map_err(Failure::new)?;
    let returned = match worker::while_loading(|| eval::require(&path)) {
        Ok(value) => Ok(value),
        Err(throw) => Err(Failure::new(Failure::Php(throw).into_message()?)),
    };
    end_guard.call(&[])?;
    let returned = returned?;
    returned.object().and_then(Obj::downcast).cloned().ok_or_else(|| {
        // That is what a file without a return statement gives.
        let given = if returned.int() == Some(1) { "nothing".into() } else { returned.type_name() };
        Failure::new(format!("{name} must return a mexti\\Scheduler, but returns {given}"))
    })
}
