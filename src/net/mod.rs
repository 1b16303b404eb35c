//! What the clients of Redis and of the SQL servers share.

pub mod deadline;
pub mod lookup;
pub mod options;
