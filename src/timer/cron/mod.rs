//! Cron expressions, with the meaning that they have in a crontab. Times are Unix seconds.
//!
//! croner does the searching. What people bring from other schedulers and croner does not know is
//! first rewritten into forms that it does.

mod error;
mod expression;
mod field;
mod pattern;
mod tilde;

pub use error::Error;
pub use expression::{Expression, is_weekdays, split_zone};
pub use field::name_weekdays;
pub use tilde::{check_ranges, draw_ranges};
