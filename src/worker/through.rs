//! A `Scheduler` that reaches another's store through the application's PDO.

use std::sync::Arc;

use super::settings::Settings;
use crate::pdo::{self, Borrowed};
use crate::store::Store;
use crate::store::sql::Sql;
use crate::zend::{Class, Object, Result, Throw};

impl Settings {
    /// Refuses a PDO that can't reach the store. One in memory takes any, for users' tests.
    pub fn check_pdo(&self, db: &Object) -> Result<()> {
        let Some(url) = &self.database else {
            let why = "Scheduler::through() needs a store on PostgreSQL or MySQL, \
                       since one on SQLite or Redis can't join the application's transaction";
            return if self.is_in_memory { Ok(()) } else { Err(Throw::new(Class::value_error(), why)) };
        };
        let (wanted, given) = (url.vendor().driver(), pdo::driver_of(db)?);
        let must = || format!("must have the driver {wanted}, as the store has, and not {given}");
        if given == wanted { Ok(()) } else { Err(Throw::new(Class::value_error(), must()).in_argument(0)) }
    }

    /// For one call, so that the PDO has no owner that the cycle collector can't see.
    #[expect(clippy::arc_with_non_send_sync, reason = "the other stores go to threads, and all have one type")]
    pub fn store_through(self, db: Object) -> Arc<dyn Store> {
        match self.database {
            Some(url) => Arc::new(Sql::new(Arc::new(Borrowed::new(db, url)), self.namespace)),
            None => self.store,
        }
    }
}
