//! The state of an object that is one Rust value, which its constructor or factory sets.

use std::cell::RefCell;
use std::rc::Rc;

pub struct Shared<T>(RefCell<Option<Rc<T>>>);

impl<T> Default for Shared<T> {
    fn default() -> Self {
        Self(RefCell::new(None))
    }
}

impl<T> Shared<T> {
    /// A reference of its own, which lasts even if PHP code sets another value meanwhile.
    pub fn get(&self) -> Option<Rc<T>> {
        self.0.borrow().clone()
    }

    pub fn set(&self, value: Option<Rc<T>>) {
        drop(self.0.replace(value));
    }
}
