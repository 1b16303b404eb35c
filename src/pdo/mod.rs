//! The application's PDO, as a connection of the SQL store.
//!
//! - It is used only through its methods, as PHP code would. A subclass may override them, to
//!   connect late or to log, so each call may do anything.
//! - Its attributes are the application's. Each statement says for itself what it needs.

mod borrowed;
mod cause;
mod statement;

pub use borrowed::{Borrowed, driver_of};
pub use cause::{forget_cause, with_cause};
