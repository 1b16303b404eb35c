//! The one keeper of leases, for locks and workers. It knows no PHP and no store.
//!
//! A [`Renewer`] has a thread that does nothing but renew, so no other work delays that. Whatever
//! else has to happen while PHP is busy goes to [`Errands`], which has another. Times are on the boot
//! clock. A forked child may drop all of this, and must not use it otherwise: the mutexes are std's,
//! and may be stuck there.

mod agenda;
mod clock;
mod errands;
mod mutex;
mod renewer;
mod term;
#[cfg(test)]
mod tests;

pub use agenda::{Answer, Backend, Visit};
pub use errands::{Errand, Errands};
pub use mutex::lock;
pub use renewer::{Renewal, Renewer};
pub use term::Lease;
