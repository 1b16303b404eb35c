//! `mexti\Deadline`.

use super::duration::{Seconds, positive};
use crate::job::deadline::{self, Allowance};
use crate::timer::{Nanos, seconds_from_nanos};
use crate::zend::{ClassBuilder, Result, Startup, engine};

pub const DEFAULT_GRACE: Seconds = Seconds(Nanos::from_millis(5000));

pub fn declare(startup: &Startup) {
    let _ = ClassBuilder::new(startup, r"mexti\Deadline")
        .sealed()
        .not_serializable()
        .method("private __construct()", |_| Ok(()))
        .method("static set(float $seconds, float $grace = 5.0): void", |call| {
            require_cli()?;
            let time = positive(call.arg::<Seconds>(0)?.0, call, 0)?;
            deadline::set(Allowance { time, grace: call.arg_or(1, DEFAULT_GRACE)?.0 })
        })
        .method("static clear(): void", |_| require_cli().map(|()| deadline::clear()))
        .method("static remaining(): ?float", |_| require_cli().map(|()| deadline::remaining().map(seconds_from_nanos)))
        .declare();
}

/// It ends the whole process, which in a server is not the script's to end.
fn require_cli() -> Result<()> {
    engine::require_cli("Deadline")
}
