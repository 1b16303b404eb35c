//! The users that a crontab has to do with. Each is looked up once, since that may ask a server.

use std::cell::{OnceCell, RefCell};
use std::collections::HashMap;

use crate::os::process;
use crate::os::user::User;

#[derive(Default)]
pub struct Users {
    current: OnceCell<Option<User>>,
    named: RefCell<HashMap<Vec<u8>, Option<User>>>,
}

impl Users {
    pub fn current(&self) -> Option<&User> {
        self.current.get_or_init(User::current).as_ref()
    }

    /// Its number, if it has no name.
    pub fn current_name(&self) -> String {
        self.current().map_or_else(|| process::this_user().to_string(), |user| user.name.clone())
    }

    pub fn named(&self, name: &[u8]) -> Option<User> {
        let look_up = || str::from_utf8(name).ok().and_then(User::named);
        self.named.borrow_mut().entry(name.into()).or_insert_with(look_up).clone()
    }

    /// Users such as mail, man and sync share their names with programs.
    pub fn is_likely_meant(&self, word: &[u8]) -> bool {
        matches!(word, b"root" | b"www-data")
            || !word.contains(&b'/') && self.named(word).is_some_and(|user| user.home.starts_with("/home"))
    }
}
