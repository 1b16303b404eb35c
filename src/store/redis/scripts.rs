//! The scripts, each behind what they all share.

use crate::redis::Script;

#[cfg(not(test))]
macro_rules! clock {
    () => {
        include_str!("lua/clock.lua")
    };
}

/// The model test sets the time.
#[cfg(test)]
macro_rules! clock {
    () => {
        "local function clock() return tonumber(redis.call('GET', 'now')) end\n"
    };
}

macro_rules! scripts {
    ($($name:ident: $file:literal,)*) => {$(
        pub static $name: Script =
            Script::new(concat!(clock!(), include_str!("lua/common.lua"), include_str!(concat!("lua/", $file, ".lua"))));
    )*};
}

scripts! {
    ATTEND: "attend",
    CANCEL: "cancel",
    CLAIM: "claim",
    CRON: "cron",
    DEFINE: "define",
    FORGET: "forget",
    HISTORY: "history",
    NOW: "now",
    PAUSE: "pause",
    PUT: "put",
    RENEW: "renew",
    REVIVE: "revive",
    SETTLE: "settle",
    SHIFT: "shift",
    SUMMARY: "summary",
    TIME_OF: "time_of",
    TRIGGER: "trigger",
}
