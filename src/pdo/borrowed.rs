//! Lends the store the application's PDO.

use std::cell::Cell;
use std::sync::Arc;
use std::time::Duration;

use super::cause::{Cause, replace_cause};
use super::statement::{self, checked};
use crate::store::sql::connection::{Access, Answer, Connection, Database, Dialect, Failure, Parameter, Value};
use crate::store::sql::server::{DatabaseUrl, Vendor, failure};
use crate::store::{self, Bell, Name};
use crate::zend::{self, Class, Object, Throw};

const ATTR_AUTOCOMMIT: i64 = 0;
const ATTR_ERRMODE: i64 = 3;
const ATTR_DRIVER_NAME: i64 = 16;
const ERRMODE_SILENT: i64 = 0;
const ERRMODE_WARNING: i64 = 1;

const MAX_RECURSION: usize = 4;

/// It is made for one call of the `Scheduler`.
pub struct Borrowed {
    pdo: Object,
    url: DatabaseUrl,
}

struct Loan<'a> {
    pdo: &'a Object,
    vendor: Vendor,
    has_transaction: Cell<bool>,
    /// The first that was thrown. Any later one is from the store's rollback.
    exception: Cell<Option<Cause>>,
}

/// Such as "pgsql".
pub fn driver_of(pdo: &Object) -> zend::Result<String> {
    refuse_endless_recursion()?;
    Ok(text(&attribute(pdo, ATTR_DRIVER_NAME)?))
}

/// A subclass that sets an entry for each statement, as to log it, would otherwise overflow the stack.
fn refuse_endless_recursion() -> zend::Result<()> {
    if zend::recursion_depth() <= MAX_RECURSION {
        return Ok(());
    }
    let why = format!("The PDO's methods call the Scheduler that is using them, over {MAX_RECURSION} calls deep");
    Err(Throw::new(Class::error(), why))
}

fn text(value: &zend::Value) -> String {
    String::from_utf8_lossy(value.bytes().unwrap_or_default()).into()
}

/// Its message on one line, or else its class.
fn words_of(exception: &Object) -> zend::Result<String> {
    let words = text(&exception.call("getmessage", &[])?).split_whitespace().collect::<Vec<_>>().join(" ");
    Ok(if words.is_empty() { exception.class().name() } else { words })
}

fn attribute(pdo: &Object, attribute: i64) -> zend::Result<zend::Value> {
    pdo.call("getattribute", &[attribute.into()])
}

impl Borrowed {
    pub fn new(pdo: Object, url: DatabaseUrl) -> Self {
        Self { pdo, url }
    }
}

impl Database for Borrowed {
    fn dialect(&self) -> Dialect {
        self.url.vendor().dialect()
    }

    fn label(&self) -> String {
        self.url.label()
    }

    fn is_borrowed(&self) -> bool {
        true
    }

    fn lend(&self, _: Access, body: &mut dyn FnMut(&dyn Connection) -> Answer<()>) -> Answer<()> {
        let (pdo, vendor) = (&self.pdo, self.url.vendor());
        let loan = Loan { pdo, vendor, has_transaction: false.into(), exception: None.into() };
        let answer = loan.catching(refuse_endless_recursion()).and_then(|()| {
            loan.without_warnings(|| {
                loan.has_transaction.set(loan.catching(loan.is_in_transaction())?);
                body(&loan)
            })
        });
        drop(replace_cause(loan.exception.take().filter(|_| answer.is_err())));
        answer
    }

    fn with_patience(&self, _: Duration) -> Option<Arc<dyn Database + Send + Sync>> {
        None
    }

    fn listen(&self, _: &Name) -> store::Result<Option<Box<dyn Bell>>> {
        Ok(None)
    }
}

impl Loan<'_> {
    /// A warning would reach the application's error handler, and what that throws would hide the cause.
    fn without_warnings(&self, body: impl FnOnce() -> Answer<()>) -> Answer<()> {
        if self.catching(attribute(self.pdo, ATTR_ERRMODE))?.int() != Some(ERRMODE_WARNING) {
            return body();
        }
        let set = |mode: i64| self.catching(self.pdo.call("setattribute", &[ATTR_ERRMODE.into(), mode.into()]));
        set(ERRMODE_SILENT)?;
        let (answer, restored) = (body(), set(ERRMODE_WARNING));
        answer.and(restored.map(drop))
    }

    fn is_in_transaction(&self) -> zend::Result<bool> {
        let is_off = |value: zend::Value| value.bool() == Some(false) || value.int() == Some(0);
        Ok(self.pdo.call("intransaction", &[])?.bool() == Some(true)
            || self.vendor == Vendor::Mysql && is_off(attribute(self.pdo, ATTR_AUTOCOMMIT)?))
    }

    fn catching<T>(&self, result: zend::Result<T>) -> Answer<T> {
        result.map_err(|throw| {
            let described = throw.catch().and_then(|exception| Ok(Cause { words: words_of(&exception)?, exception }));
            // What no `catch` stops stays pending, and the engine refuses each further call.
            let Ok(cause) = described else { return Failure::Refused("the script is ending".into()) };
            let failure = self.failure_of(&cause);
            self.exception.set(self.exception.take().or(Some(cause)));
            failure
        })
    }

    fn failure_of(&self, Cause { exception, words }: &Cause) -> Failure {
        let cause = words.clone();
        let info = exception.properties().get("errorInfo").unwrap_or_default();
        let info: Vec<_> = info.array().map(|info| info.values().take(2).collect()).unwrap_or_default();
        match (self.vendor, &info[..]) {
            // PDO gives this state when libpq has none, since the connection is gone.
            (Vendor::Postgres, [state, ..]) if text(state) == "HY000" => Failure::Outage(cause),
            (Vendor::Postgres, [state, ..]) => failure::of_postgres(&text(state), cause),
            (Vendor::Mysql, [_, number]) => {
                failure::of_mysql(number.int().and_then(|number| number.try_into().ok()).unwrap_or(0), cause)
            }
            _ => Failure::Refused(cause),
        }
    }
}

impl Connection for Loan<'_> {
    fn query(&self, sql: &str, parameters: &[Parameter]) -> Answer<Vec<Vec<Value>>> {
        self.catching(statement::run(self.pdo, self.vendor, sql, parameters).and_then(|done| statement::rows(&done)))
    }

    fn execute(&self, sql: &str, parameters: &[Parameter]) -> Answer<u64> {
        let count = statement::run(self.pdo, self.vendor, sql, parameters).and_then(|done| done.call("rowcount", &[]));
        Ok(self.catching(count)?.int().map_or(0, i64::unsigned_abs))
    }

    fn run_script(&self, sql: &str) -> Answer<()> {
        self.catching(checked(self.pdo, "exec", &[sql.into()])).map(drop)
    }

    fn has_callers_transaction(&self) -> bool {
        self.has_transaction.get()
    }
}
