//! `mexti\Run`.

use crate::worker::{RUN_CLASS, fill_run};
use crate::zend::{Argument, ArrayKey, Call, ClassBuilder, Result, Startup, Value};

pub fn declare(startup: &Startup) {
    let class = ClassBuilder::new(startup, r"mexti\Run")
        .sealed()
        .method(
            "__construct(string $task, int|string|null $id, mixed $payload, DateTimeImmutable $due, int $attempt = 1, \
             int $token = 0)",
            |call| {
                let (task, id) = (call.arg::<Vec<u8>>(0)?, call.arg::<Option<ArrayKey>>(1)?);
                let (Due(due), attempt, token) = (call.arg(3)?, call.arg_or(4, 1_i64)?, call.arg_or(5, 0_i64)?);
                let (id, payload) = (id.map(|id| id.to_value()), call.args()[2].clone());
                fill_run(call.this_object(), [task[..].into(), id.into(), payload, due, attempt.into(), token.into()])
            },
        )
        .readonly("string $task")
        .readonly("int|string|null $id")
        .readonly("mixed $payload")
        .readonly("DateTimeImmutable $due")
        .readonly("int $attempt")
        .readonly("int $token");
    RUN_CLASS.set(startup, class.declare());
}

struct Due(Value);

impl Argument<'_> for Due {
    fn parse(value: &Value, _: &Call, _: u32) -> Result<Option<Self>> {
        Ok(value.instance_of("DateTimeImmutable").map(|_| Self(value.clone())))
    }
}
