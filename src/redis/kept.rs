//! The clients that a thread keeps from call to call, and so from one web request to the next.

use std::cell::RefCell;
use std::ops::{Deref, DerefMut};

use super::client::Client;
use super::settings::Url;

/// A process that serves many tenants, each with a URL, must not run out of descriptors.
const MOST: usize = 16;

thread_local! {
    /// The one that was used last is last.
    static IDLE: RefCell<Vec<Client>> = const { RefCell::new(Vec::new()) };
}

/// This thread's client for a URL, which goes back when this is dropped.
pub struct Kept(Option<Client>);

impl Kept {
    pub fn client(url: &Url) -> Self {
        let idle = IDLE.try_with(|idle| {
            let mut idle = idle.borrow_mut();
            idle.iter().rposition(|client| client.url() == url).map(|index| idle.remove(index))
        });
        Self(Some(idle.ok().flatten().unwrap_or_else(|| Client::new(url))))
    }
}

impl Drop for Kept {
    fn drop(&mut self) {
        _ = IDLE.try_with(|idle| {
            let mut idle = idle.borrow_mut();
            if idle.len() == MOST {
                idle.remove(0);
            }
            idle.extend(self.0.take());
        });
    }
}

impl Deref for Kept {
    type Target = Client;

    fn deref(&self) -> &Client {
        self.0.as_ref().expect("not dropped")
    }
}

impl DerefMut for Kept {
    fn deref_mut(&mut self) -> &mut Client {
        self.0.as_mut().expect("not dropped")
    }
}
