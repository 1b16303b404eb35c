//! What an action has done. It travels in the next page's address as a key, so no link can make a page say more.

use super::http::Fields;
use super::links::Link;
use super::words;

#[derive(Clone, Copy, PartialEq)]
pub enum Notice {
    Triggered,
    NotTriggered,
    Paused,
    Resumed,
    RetriedAll,
    RetriedSome,
    Retried,
    Moved,
    Cancelled,
    Changed,
    Gone,
    Underway,
    Killed,
    Ended,
}

/// Its key, whether the action was carried out, and its words. `{id}` and `{count}` come from the address.
const WORDING: [(Notice, &str, bool, &str); 14] = [
    (Notice::Triggered, "triggered", true, "Triggered. It runs once more, as soon as a worker can take it."),
    (Notice::NotTriggered, "not-triggered", false, "Nothing was triggered: no worker has defined this cron task."),
    (Notice::Paused, "paused", true, "Paused. Runs that are under way go on, and no new one starts."),
    (Notice::Resumed, "resumed", true, "Resumed."),
    (Notice::RetriedAll, "retried-all", true, "{count} due again."),
    (Notice::RetriedSome, "retried-some", true, "{count} due again. More are left: retry all again for those."),
    (Notice::Retried, "retried", true, "Entry {id} is due now."),
    (Notice::Moved, "moved", true, "Entry {id} was moved."),
    (Notice::Cancelled, "cancelled", true, "Entry {id} was cancelled."),
    (
        Notice::Changed,
        "changed",
        false,
        "Nothing was done, since entry {id} had changed meanwhile. This is how it is now.",
    ),
    (Notice::Gone, "gone", false, "Nothing was done, since entry {id} had run or been cancelled meanwhile."),
    (Notice::Underway, "underway", false, "Nothing was done, since entry {id} is running."),
    (Notice::Killed, "killed", true, "The run was told to end, which takes up to 2 seconds. It is not retried."),
    (Notice::Ended, "ended", false, "Nothing was killed, since the run had ended meanwhile."),
];

pub struct Said {
    pub is_done: bool,
    pub text: String,
}

impl Notice {
    pub fn on(self, link: Link) -> Link {
        link.with_some("said", WORDING.iter().find(|(notice, ..)| *notice == self).map(|(_, key, ..)| key))
    }
}

impl Said {
    pub fn read(fields: &Fields) -> Option<Self> {
        let (_, _, is_done, text) = WORDING.into_iter().find(|(_, key, ..)| *key == fields.text("said"))?;
        let count = words::count(fields.number::<i64>("count").unwrap_or(0), "failed entry is", "failed entries are");
        Some(Self { is_done, text: text.replace("{count}", &count).replace("{id}", &words::id(&fields.id().ok()?)) })
    }
}
