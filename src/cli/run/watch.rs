//! Notices when FILE has other content.
//!
//! It reads the file by its name twice a second. Unlike inotify, that also sees a link that is swapped
//! anywhere on the way, and a change that another host makes on a network file system.

use std::fs;
use std::path::PathBuf;

use crate::os::clock::Clock;
use crate::timer::Nanos;

const INTERVAL: Nanos = Nanos::from_millis(500);

pub struct Watch {
    path: PathBuf,
    loaded: Option<Vec<u8>>,
    seen: Option<Vec<u8>>,
    /// On the steady clock.
    pub next_look: Nanos,
}

impl Watch {
    pub fn new(path: PathBuf) -> Self {
        Self { path, loaded: None, seen: None, next_look: Clock::Steady.now() }
    }

    /// A worker is about to read it.
    pub fn note_loading(&mut self) {
        self.loaded = self.read();
    }

    /// New content counts once two looks have found it, so that a file is not read half written.
    pub fn has_changed(&mut self) -> bool {
        if Clock::Steady.now() < self.next_look {
            return false;
        }
        let content = self.read();
        let has_changed = content.is_some() && content == self.seen && content != self.loaded;
        (self.seen, self.next_look) = (content, Clock::Steady.now() + INTERVAL);
        has_changed
    }

    fn read(&self) -> Option<Vec<u8>> {
        self.path.is_file().then(|| fs::read(&self.path).ok())?
    }
}
