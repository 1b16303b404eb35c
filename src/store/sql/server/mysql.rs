//! A connection to MySQL or MariaDB.

use std::time::{Duration, Instant};

use futures_util::FutureExt;
use mysql_async::prelude::Queryable;
use mysql_async::{Conn, DriverError, Error, IoError, OptsBuilder, Params, Row};

use super::driver::{Driver, Gate};
use super::failure;
use super::settings::{DatabaseUrl, Place, Settings, TlsMode};
use super::tls;
use super::wire::{Fault, Sent, Wire, connect_to_any};
use crate::os;
use crate::store::sql::connection::{Parameter, Value};

/// The server allows 16,382 for all its connections.
const MOST_STATEMENTS: usize = 96;

/// The timeouts end what a client leaves behind that has given up or has been stopped. MySQL has
/// none for a transaction that is idle, so there it is the one for any idle connection.
const SET_UP: [&str; 2] = [
    "SET NAMES binary, autocommit = 1, completion_type = 0, sql_mode = 'STRICT_ALL_TABLES,NO_ENGINE_SUBSTITUTION',
        time_zone = '+00:00', sql_safe_updates = 0, sql_select_limit = 18446744073709551615,
        innodb_lock_wait_timeout = 4, lock_wait_timeout = 4
        /*!80000 , wait_timeout = 30 */ /*M!100300 , idle_transaction_timeout = 10 */",
    "SET SESSION TRANSACTION ISOLATION LEVEL READ COMMITTED",
];

pub struct Mysql {
    connection: Conn,
    driver: Driver,
}

impl Mysql {
    pub fn open(url: &DatabaseUrl, gate: Gate, deadline: Instant) -> Sent<Self> {
        let (driver, settings) = (Driver::new(gate)?, url.settings());
        let tls =
            gate.may_use_tls.then(|| gate.pass(|| settings.tls.for_mysql())).transpose().map_err(Fault::refused)?;
        let log_in = async |options: OptsBuilder| match Conn::new(options.clone().ssl_opts(tls.clone())).await {
            Err(Error::Driver(DriverError::NoClientSslFlagFromServer)) if settings.tls.mode == TlsMode::Prefer => {
                Ok(Conn::new(options).await?)
            }
            other => Ok(other?),
        };
        let connection = match &settings.place {
            Place::Socket(path) => driver.wait(deadline, log_in(options(settings).socket(path.to_str())))?,
            Place::Tcp { host, port } => connect_to_any(url, (host, *port), deadline, |address, deadline| {
                let options = options(settings).ip_or_hostname(host).tcp_port(*port);
                driver.wait(deadline, log_in(options.resolved_ips(Some([address.ip()]))))
            })?,
        };
        Ok(Self { connection, driver })
    }
}

impl Wire for Mysql {
    fn query(&mut self, sql: &str, parameters: &[Parameter], deadline: Instant) -> Sent<Vec<Vec<Value>>> {
        let rows: Vec<Row> =
            self.driver.wait(deadline, async { Ok(self.connection.exec(sql, bound(parameters)).await?) })?;
        Ok(rows.into_iter().map(|row| row.unwrap().into_iter().map(value).collect()).collect())
    }

    fn execute(&mut self, sql: &str, parameters: &[Parameter], deadline: Instant) -> Sent<u64> {
        self.driver.wait(deadline, async { Ok(self.connection.exec_drop(sql, bound(parameters)).await?) })?;
        Ok(self.connection.affected_rows())
    }

    fn run_script(&mut self, sql: &str, deadline: Instant) -> Sent<()> {
        self.driver.wait(deadline, async { Ok(self.connection.query_drop(sql).await?) })
    }

    fn close(self: Box<Self>) {
        _ = self.connection.disconnect().now_or_never();
    }
}

fn options(settings: &Settings) -> OptsBuilder {
    OptsBuilder::default()
        .user(settings.user.as_ref())
        .pass(settings.password.as_ref())
        .db_name(settings.database.as_ref())
        .prefer_socket(false)
        .tcp_keepalive(Some(Duration::from_secs(60)))
        .stmt_cache_size(MOST_STATEMENTS)
        // With these two, it need not ask the server. That still refuses a packet that is too large.
        .max_allowed_packet(Some(1 << 30))
        .wait_timeout(Some(0))
        .init(SET_UP.into())
}

fn bound(parameters: &[Parameter]) -> Params {
    let value = |parameter: &Parameter| match *parameter {
        Parameter::Int(int) => mysql_async::Value::Int(int),
        Parameter::Bytes(bytes) => mysql_async::Value::Bytes(bytes.into()),
    };
    if parameters.is_empty() { Params::Empty } else { Params::Positional(parameters.iter().map(value).collect()) }
}

fn value(value: mysql_async::Value) -> Value {
    match value {
        mysql_async::Value::NULL => Value::Null,
        mysql_async::Value::Int(int) => Value::Int(int),
        mysql_async::Value::Bytes(bytes) => Value::Bytes(bytes),
        other => Value::Bytes(other.as_sql(true).into_bytes()),
    }
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        match error {
            Error::Server(said) if failure::ends_mysql_connection(said.code) => Self::Lost(said.message),
            Error::Server(said) => Self::Failed(failure::of_mysql(said.code, said.message)),
            Error::Io(IoError::Io(error)) if error.raw_os_error().is_some() => Self::Lost(os::describe(&error)),
            Error::Io(IoError::Io(error)) if error.to_string().contains("SSL routines") => {
                tls::explain(&error.to_string())
            }
            Error::Io(IoError::Tls(error)) => tls::explain(&error.to_string()),
            // MySQL's last words on an idle connection come out of order.
            Error::Io(_) | Error::Driver(DriverError::ConnectionClosed | DriverError::PacketOutOfOrder) => {
                Self::closed()
            }
            Error::Driver(DriverError::NoClientSslFlagFromServer) => Self::refused("server does not support TLS"),
            Error::Driver(error) => Self::refused(error.to_string()),
            other => Self::refused(other.to_string()),
        }
    }
}
