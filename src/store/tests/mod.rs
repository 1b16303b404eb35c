//! What each kind of store must do.

mod packed;
pub mod rig;
