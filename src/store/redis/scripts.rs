//! The scripts. Each names only the keys that it uses, since those add up in a pipeline, and comes
//! behind the parts of lua/lib that it needs.

use crate::redis::Script;

pub struct TaskScript {
    pub lua: Script,
    /// The ends of its keys' names.
    pub keys: &'static [&'static str],
    /// Whether it takes the arguments of lua/lib/write.lua.
    pub writes: bool,
}

#[cfg(not(test))]
macro_rules! in_tests {
    ($file:literal) => {
        ""
    };
}

#[cfg(test)]
macro_rules! in_tests {
    ($file:literal) => {
        include_str!($file)
    };
}

/// The key `clock` is `dial` in Lua, where a function has that name.
macro_rules! key {
    (dial) => {
        "clock"
    };
    ($key:ident) => {
        stringify!($key)
    };
}

macro_rules! writes {
    (write $($rest:ident)*) => {
        true
    };
    ($($other:ident)*) => {
        false
    };
}

macro_rules! scripts {
    ($($name:ident: $file:ident($($key:ident)*) $($part:ident)*;)*) => {$(
        pub static $name: TaskScript = TaskScript {
            lua: Script::new(concat!(
                in_tests!("../../redis/strict.lua"),
                "local task", $(", ", stringify!($key),)* " = unpack(KEYS)\n",
                include_str!("lua/lib/task.lua"),
                include_str!("lua/lib/clock.lua"),
                in_tests!("lua/lib/test.lua"),
                $(include_str!(concat!("lua/lib/", stringify!($part), ".lua")),)*
                include_str!(concat!("lua/", stringify!($file), ".lua")),
            )),
            keys: &["task", $(key!($key)),*],
            writes: writes!($($part)*),
        };
    )*};
}

scripts! {
    CHECK: check();
    NOW: now(dial);

    PUT: put(queue entries failed held changed errors series) write;
    ADD: add(queue entries failed held changed errors series) write;
    PUSH: push(queue entries failed held changed errors series dial) write;
    RESCHEDULE: reschedule(queue entries failed held changed errors series) write;
    HASTEN: hasten(queue entries failed held changed errors series dial) write entry;
    SWAP: swap(queue entries failed held changed errors series workers dial) write entry state;
    CANCEL: cancel(queue entries failed held changed errors series) write;
    CLEAR: clear(queue entries failed held changed errors series);
    REVIVE: revive(queue entries failed errors dial) write;
    TIME_OF: time_of(entries failed);
    READ: read(queue entries failed errors series) entry;
    PAGE: page(queue entries failed errors series) entry;
    HELD: held(held);

    PEEK: peek(queue leases dial) state;
    READ_TASK: read_task(queue entries failed changed leases claims workers dial) state;
    CHECK_IN: check_in(queue entries failed changed leases claims notes workers dial) state;
    WRITE_TASK: write_task(queue entries failed held changed errors series) write state;
    SUMMARY: summary(queue entries failed held leases workers dial) state;
    PAUSE: pause(dial) write;
    FORGET: forget(queue entries failed held changed errors series leases claims notes workers runs failures counts dial)
        write;
    RECORD: record(runs failures) write history;
    HISTORY: history(runs failures);
    LAST_RUN: last_run(runs);
    ADD_COUNTS: add_counts(counts);
    COUNTS: counts(counts);

    CLAIM: claim(queue entries held series leases claims notes dial) entry state claim;
    TEND: tend(leases notes dial) claim;
    SETTLE: settle(queue entries failed held changed errors series leases claims notes runs failures dial)
        write entry history;
    LEASES: leases(entries held series leases claims notes dial) entry state claim;
    KILL: kill(held leases notes dial) claim;
}

/// Its one key is the list of a namespace.
pub static LIST: Script = Script::new(include_str!("lua/list.lua"));
