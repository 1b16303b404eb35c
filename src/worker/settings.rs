//! What a `Scheduler` is constructed with.

use crate::os::Nanos;
use crate::store::sql::server::DatabaseUrl;
use crate::store::{Name, SharedStore};

#[derive(Clone)]
pub struct Settings {
    pub store: SharedStore,
    pub namespace: Name,
    pub lease: Nanos,
    pub is_in_memory: bool,
    /// For a store on PostgreSQL or MySQL.
    pub database: Option<DatabaseUrl>,
}
