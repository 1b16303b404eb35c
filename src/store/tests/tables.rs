//! Making a server's tables, and refusing those that are not ours.

use std::{slice, thread};

use super::hosts::{self, ServerHost};
use super::servers::{TestDatabase, unique_name};
use super::shop::Shop;
use super::steps::*;
use crate::store::sql::connection::Value;
use crate::store::sql::{Dialect, Sql, schema};
use crate::store::time::SECOND;
use crate::store::*;

fn on_each_empty_database(test: impl Fn(&Shop, &TestDatabase)) {
    for database in hosts::empty_databases() {
        test(&Shop::new(ServerHost::new(database.clone()), "REPEATABLE READ"), &database);
    }
}

fn count_tables(database: &TestDatabase) -> Value {
    let schema = if database.kind == "pgsql" { "current_schema" } else { "DATABASE()" };
    let (query, mut count) =
        (format!("SELECT count(*) FROM information_schema.tables WHERE table_schema = {schema}"), Value::Null);
    database.connected(|connection| count = connection.query(&query, &[]).unwrap().remove(0).remove(0));
    count
}

#[track_caller]
fn assert_refused(store: &dyn Store, words: &str) {
    let task = name("a");
    for result in
        [store.put(&task, &[new_entry("a", SECOND)]), store.cancel(&task, &id("a")).map(drop), store.tasks().map(drop)]
    {
        assert!(matches!(&result, Err(Error::Refused { cause, .. }) if cause.contains(words)), "{result:?}");
    }
}

#[test]
fn only_a_write_over_our_own_connection_makes_the_tables() {
    on_each_empty_database(|shop, database| {
        let rig = &shop.rig;
        assert_eq!((rig.store.tasks(), rig.find("a"), rig.outlook().is_defined), (Ok(vec![]), None, false));
        assert_eq!(rig.store.summaries(slice::from_ref(&rig.task)), [Ok(None)]);
        // Each call would fail otherwise, had the one before it spoilt the transaction.
        shop.commit(|store| assert_refused(store, &format!("`mexti schema {}` prints", database.kind)));
        assert_eq!(count_tables(database), Value::Int(0));

        let put = |number: u8| {
            Sql::new(database.server(), name("own")).put(&name("a"), &[new_entry(&number.to_string(), SECOND)])
        };
        thread::scope(|scope| (0..4).for_each(|number| _ = scope.spawn(move || put(number).unwrap())));
        assert_eq!(Sql::new(database.server(), name("own")).clear_some(&name("a")), Ok((4, false)));
    });
}

#[test]
fn a_user_without_the_right_to_make_tables_works_with_those_of_a_migration() {
    on_each_empty_database(|shop, database| {
        let (is_postgres, to_write) = (shop.is_postgres(), "SELECT, INSERT, UPDATE, DELETE");
        let with_rights = |rights| {
            let (user, tables) = (unique_name(), if is_postgres { "ALL TABLES IN SCHEMA public" } else { "*" });
            database.run(&format!("CREATE USER {user}"));
            database.run(&format!("GRANT {rights} ON {tables} TO {user}"));
            let limited = TestDatabase { url: database.url.replace("test@", &format!("{user}@")), ..*database };
            Shop::new(ServerHost::new(limited), "").rig
        };
        let refusal = |rights| {
            let rig = with_rights(rights);
            rig.store.put(&rig.task, &[new_entry("a", SECOND)]).unwrap_err().to_string()
        };
        let message = refusal(to_write);
        assert!(message.contains("cannot make its tables: ") && message.contains("`mexti schema "), "{message}");

        let script = schema(if is_postgres { Dialect::Postgres } else { Dialect::Mysql });
        script.repeat(2).split_terminator(";\n").for_each(|statement| database.run(statement));
        let message = refusal("SELECT");
        assert!(message.contains("denied"), "{message}");
        let rig = with_rights(to_write);
        rig.fill(&["a"]);
        let claim = rig.take(1);
        let records = vec![rig.run_record("a", Status::Completed)];
        assert!(rig.settle(&Settlement { records, ..settlement(&claim, &[("a", Fate::Remove)]) }));
    });
}

#[test]
fn tables_that_are_foreign_newer_or_incomplete_are_refused_and_left_alone() {
    on_each_empty_database(|shop, database| {
        let rig = &shop.rig;
        for table in ["mexti_entries", "mexti_format"] {
            database.run(&format!("CREATE TABLE {table} (id integer)"));
            assert_refused(&*rig.store, "which are not mexti's");
            assert_eq!(count_tables(database), Value::Int(1));
            database.run(&format!("DROP TABLE {table}"));
        }
        rig.store.put(&name("a"), &[new_entry("a", SECOND * 2)]).unwrap();
        database.run("UPDATE mexti_format SET version = 2");
        assert_refused(&*rig.store, "its format has version 2, which needs a newer mexti");
        shop.commit(|store| assert_refused(store, "its format has version 2"));
        database.run("UPDATE mexti_format SET version = 1");
        assert_eq!(rig.store.time_of(&name("a"), &id("a")), Ok(Some(SECOND * 2)));
        database.run("DROP TABLE mexti_entries");
        assert_refused(&*rig.store, "mexti_entries");
    });
}

#[test]
fn a_store_goes_by_its_servers_clock() {
    for host in hosts::servers() {
        let (store, task) = (Sql::new(host.database.server(), name(&unique_name())), name("a"));
        let wall = || time::micros(crate::os::clock::Clock::Wall.now());
        let before = wall();
        store.push(&task, &id("a"), SECOND, b"").unwrap();
        let times =
            [before, store.time_of(&task, &id("a")).unwrap().unwrap() - SECOND, store.now(&task).unwrap(), wall()];
        assert!(times.is_sorted(), "{times:?}");
    }
}
