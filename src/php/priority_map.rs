//! `mexti\PriorityMap`.

use crate::nodes::{PriorityMap, map_format};
use crate::zend::{Array, Call, ClassBuilder, Result, Startup, Value};

pub fn declare(startup: &Startup) {
    ClassBuilder::new(startup, r"mexti\PriorityMap")
        .sealed()
        .implements("Countable")
        .implements("IteratorAggregate")
        .method("__construct(bool $highestFirst = false)", |call| this(call).set_order(call.arg_or(0, false)?))
        .method("set(int|string $id, int|float $priority, mixed $value = null): void", |call| {
            this(call).set(&call.arg(0)?, call.arg(1)?, call.args().get(2).unwrap_or(&Value::NULL))
        })
        .method("move(int|string $id, int|float $priority): bool", |call| {
            Ok(this(call).move_to(&call.arg(0)?, call.arg(1)?))
        })
        .method("setValue(int|string $id, mixed $value): bool", |call| {
            Ok(this(call).set_value(&call.arg(0)?, &call.args()[1]))
        })
        .method("get(int|string $id): mixed", |call| Ok(this(call).value(&call.arg(0)?)))
        .method("priority(int|string $id): int|float|null", |call| Ok(this(call).priority(&call.arg(0)?)))
        .method("has(int|string $id): bool", |call| Ok(this(call).has(&call.arg(0)?)))
        .method("remove(int|string $id): bool", |call| Ok(this(call).remove(&call.arg(0)?)))
        .method("top(): int|string|null", |call| Ok(this(call).top()))
        .method("topPriority(): int|float|null", |call| Ok(this(call).top_priority()))
        .method("extract(mixed &$value = null, mixed &$priority = null): int|string|null", |call| {
            this(call).extract(call.reference(0), call.reference(1))
        })
        .method("extractUntil(int|float $priority, ?int $limit = null): array", extract_until)
        .method("count(): int", |call| Ok(this(call).len()))
        .method("isEmpty(): bool", |call| Ok(this(call).len() == 0))
        .method("clear(): void", |call| {
            this(call).clear();
            Ok(())
        })
        .method("getIterator(): Iterator", |call| this(call).snapshot().into_iterator())
        .method("__serialize(): array", |call| Ok(map_format::save(this(call))))
        .method("__unserialize(array $data): void", |call| map_format::load(this(call), call.arg(0)?))
        .declare_native::<PriorityMap>();
}

#[inline]
fn this(call: &Call) -> &PriorityMap {
    call.this::<PriorityMap>()
}

fn extract_until(call: &mut Call) -> Result<Array> {
    let (priority, limit) = (call.arg(0)?, call.arg_or(1, None)?.unwrap_or(i64::MAX));
    let limit = usize::try_from(limit).map_err(|_| call.bad_value(1, "must be greater than or equal to 0"))?;
    Ok(this(call).extract_until(priority, limit))
}
