//! Runs a test on each server, beside an application that has transactions of its own.

use std::rc::Rc;
use std::sync::Arc;

use super::hosts::{self, ServerHost};
use super::rig::Rig;
use super::servers::Application;
use crate::store::Store;
use crate::store::sql::Dialect;

pub struct Shop {
    pub rig: Rig,
    pub host: ServerHost,
    pub isolation: &'static str,
}

pub fn at_each_isolation(test: impl Fn(&Shop)) {
    for database in hosts::empty_databases() {
        for isolation in ["READ COMMITTED", "REPEATABLE READ", "SERIALIZABLE"] {
            println!("at {isolation}");
            test(&Shop::new(ServerHost::new(database.clone()), isolation));
        }
    }
}

impl Shop {
    pub fn new(host: ServerHost, isolation: &'static str) -> Self {
        Self { rig: Rig::new(Rc::new(host.clone()), 1), host, isolation }
    }

    pub fn is_postgres(&self) -> bool {
        self.host.database.kind == "pgsql"
    }

    /// `body` gets the store through a transaction, which `ending` ends. All runs on one thread, so a
    /// call that waits for that transaction fails.
    pub fn within(&self, ending: &str, body: impl Fn(&dyn Store)) {
        self.host.database.connected(|connection| {
            let (dialect, begin) = match self.is_postgres() {
                true => (Dialect::Postgres, vec![format!("BEGIN ISOLATION LEVEL {}", self.isolation)]),
                false => (
                    Dialect::Mysql,
                    vec![format!("SET TRANSACTION ISOLATION LEVEL {}", self.isolation), "BEGIN".into()],
                ),
            };
            begin.iter().for_each(|sql| connection.run_script(sql).unwrap());
            #[expect(clippy::arc_with_non_send_sync)]
            body(&self.host.over(Arc::new(Application(connection, dialect)), &self.rig.namespace));
            connection.run_script(ending).unwrap();
        });
    }

    pub fn commit(&self, body: impl Fn(&dyn Store)) {
        self.within("COMMIT", body);
    }

    pub fn roll_back(&self, body: impl Fn(&dyn Store)) {
        self.within("ROLLBACK", body);
    }
}
