//! A connection to PostgreSQL, or to a pooler in front of it.

use std::collections::HashMap;
use std::future::poll_fn;
use std::io;
use std::os::fd::BorrowedFd;
use std::pin::pin;
use std::task::{Context, Poll, Waker, ready};
use std::time::{Duration, Instant};

use postgres_openssl::TlsStream;
use socket2::{SockRef, TcpKeepalive};
use tokio::io::{AsyncRead, AsyncWrite};
use tokio::net::unix::pipe::Receiver;
use tokio::net::{TcpStream, UnixStream};
use tokio_postgres::config::{ChannelBinding, SslMode};
use tokio_postgres::error::Severity;
use tokio_postgres::{AsyncMessage, Client, Config, Connection, Error, Row, Statement};

use super::driver::{Driver, Gate};
use super::failure;
use super::postgres_values::{numbered, typed};
use super::settings::{DatabaseUrl, Place, Settings, TlsMode};
use super::tls::{self, PostgresTls};
use super::wire::{Fault, Sent, Wire, causes, connect_to_any};
use crate::store::sql::connection::{Failure, Parameter, Value};

const MOST_STATEMENTS: usize = 256;

/// Keeps an idle connection in the tables of firewalls and load balancers.
const KEEPALIVE: TcpKeepalive = TcpKeepalive::new().with_time(Duration::from_secs(60));

/// Gives a row, and changes the session, only if that is ours alone: a pooler passes our name on by
/// SET, if at all. The timeouts end what a client leaves behind that has given up or has been stopped.
/// The rest keeps a plan that was made for an empty table from reading all of a full one.
const SET_UP: &str = "SELECT set_config('default_transaction_isolation', 'read committed', false),
        set_config('lock_timeout', '4s', false), set_config('idle_in_transaction_session_timeout', '10s', false),
        set_config('enable_seqscan', 'off', false), set_config('enable_bitmapscan', 'off', false),
        set_config('enable_sort', 'off', false), set_config('jit', 'off', false),
        set_config('plan_cache_mode', 'force_generic_plan', false)
    FROM pg_catalog.pg_settings WHERE name = 'application_name' AND source = 'client'";

trait Socket: AsyncRead + AsyncWrite + Unpin + Send {}

impl<T: AsyncRead + AsyncWrite + Unpin + Send> Socket for T {}

/// Moves the bytes, as long as it is polled.
type Pump = Connection<Box<dyn Socket>, TlsStream<Box<dyn Socket>>>;

pub struct Postgres {
    /// One that has been used only once is not prepared. Nor is any behind a pooler.
    statements: HashMap<String, Option<Statement>>,
    client: Client,
    pump: Pump,
    driver: Driver,
    /// Whether there is no pooler, so that the session lasts from one transaction to the next.
    pub has_session: bool,
}

impl Postgres {
    pub fn open(url: &DatabaseUrl, gate: Gate, deadline: Instant) -> Sent<Self> {
        let (driver, config) = (Driver::new(gate)?, config(url.settings()));
        let log_in = async |socket: Box<dyn Socket>, host: &str| {
            Ok(config.connect_raw(socket, PostgresTls { url: url.clone(), host: host.into() }).await?)
        };
        let (client, pump) = match &url.settings().place {
            Place::Socket(path) => {
                driver.wait(deadline, async { log_in(Box::new(UnixStream::connect(path).await?), "").await })?
            }
            Place::Tcp { host, port } => connect_to_any(url, (host, *port), deadline, |address, deadline| {
                driver.wait(deadline, async {
                    let socket = TcpStream::connect(address).await?;
                    socket.set_nodelay(true)?;
                    SockRef::from(&socket).set_tcp_keepalive(&KEEPALIVE)?;
                    log_in(Box::new(socket), host).await
                })
            })?,
        };
        let mut this = Self { statements: HashMap::new(), client, pump, driver, has_session: false };
        match this.query(SET_UP, &[], deadline) {
            Ok(rows) => Ok(Self { has_session: !rows.is_empty(), ..this }),
            Err(fault) => {
                gate.pass(|| drop(this));
                Err(fault)
            }
        }
    }

    /// Gives each notification to `hear` until the deadline, at which it fails, or until the pipe `stop` is readable.
    pub fn listen(&mut self, stop: BorrowedFd, deadline: Instant, hear: impl Fn(&str)) -> Sent<()> {
        self.driver.wait(deadline, async {
            let stop = Receiver::from_owned_fd(stop.try_clone_to_owned()?)?;
            poll_fn(|context| {
                while stop.poll_read_ready(context).is_pending() {
                    if let AsyncMessage::Notification(notice) = ready!(next_message(&mut self.pump, context))? {
                        hear(notice.payload());
                    }
                }
                Poll::Ready(Ok(()))
            })
            .await
        })
    }

    fn ask<T>(&mut self, deadline: Instant, request: impl AsyncFnOnce(&Client) -> Result<T, Error>) -> Sent<T> {
        let mut request = pin!(request(&self.client));
        let answer = poll_fn(|context| {
            loop {
                if let Poll::Ready(answer) = request.as_mut().poll(context) {
                    return Poll::Ready(Ok(answer?));
                }
                if let Err(fault) = ready!(next_message(&mut self.pump, context)) {
                    // The server's last words may be the answer.
                    let Poll::Ready(answer) = request.as_mut().poll(context) else { return Poll::Ready(Err(fault)) };
                    return Poll::Ready(Ok(answer?));
                }
            }
        });
        self.driver.wait(deadline, answer)
    }

    fn prepared(&mut self, sql: &str, parameters: &[Parameter], deadline: Instant) -> Sent<Option<Statement>> {
        match self.statements.get(sql) {
            Some(Some(statement)) => return Ok(Some(statement.clone())),
            Some(None) if self.has_session => {}
            Some(None) => return Ok(None),
            None => {
                if self.statements.len() == MOST_STATEMENTS {
                    self.statements.clear();
                }
                return Ok(self.statements.entry(sql.into()).or_default().clone());
            }
        }
        let types: Vec<_> = parameters.iter().map(|parameter| typed(parameter).1).collect();
        let statement = self.ask(deadline, async |client| client.prepare_typed(&numbered(sql), &types).await)?;
        self.statements.insert(sql.into(), Some(statement.clone()));
        Ok(Some(statement))
    }
}

impl Wire for Postgres {
    fn query(&mut self, sql: &str, parameters: &[Parameter], deadline: Instant) -> Sent<Vec<Vec<Value>>> {
        let (statement, typed) = (self.prepared(sql, parameters, deadline)?, parameters.iter().map(typed));
        let rows = self.ask(deadline, async |client| match statement {
            Some(statement) => client.query(&statement, &Vec::from_iter(typed.map(|(value, _)| value))).await,
            None => client.query_typed(&numbered(sql), &Vec::from_iter(typed)).await,
        })?;
        let values = |row: &Row| (0..row.len()).map(|column| row.try_get(column)).collect();
        let rows: Result<_, Error> = rows.iter().map(values).collect();
        rows.map_err(|error| Fault::Failed(Failure::Foreign(innermost(&error))))
    }

    fn execute(&mut self, sql: &str, parameters: &[Parameter], deadline: Instant) -> Sent<u64> {
        let (statement, typed) = (self.prepared(sql, parameters, deadline)?, parameters.iter().map(typed));
        self.ask(deadline, async |client| match statement {
            Some(statement) => client.execute_raw(&statement, typed.map(|(value, _)| value)).await,
            None => client.execute_typed(&numbered(sql), &Vec::from_iter(typed)).await,
        })
    }

    fn run_script(&mut self, sql: &str, deadline: Instant) -> Sent<()> {
        self.ask(deadline, async |client| client.batch_execute(sql).await)
    }

    fn close(self: Box<Self>) {
        let Self { statements, client, mut pump, driver, .. } = *self;
        // Without its client, the pump takes its leave.
        drop((client, statements));
        _ = pump.poll_message(&mut Context::from_waker(Waker::noop()));
        drop((pump, driver));
    }
}

fn config(settings: &Settings) -> Config {
    let mut config = Config::new();
    settings.user.iter().for_each(|user| _ = config.user(user));
    settings.password.iter().for_each(|password| _ = config.password(password));
    settings.database.iter().for_each(|database| _ = config.dbname(database));
    settings.options.iter().for_each(|options| _ = config.options(options));
    config.application_name(settings.application_name.as_deref().unwrap_or("mexti"));
    config.ssl_mode(match settings.tls.mode {
        TlsMode::Disable => SslMode::Disable,
        TlsMode::Prefer => SslMode::Prefer,
        _ => SslMode::Require,
    });
    if settings.requires_channel_binding {
        config.channel_binding(ChannelBinding::Require);
    }
    config
}

fn next_message(pump: &mut Pump, context: &mut Context) -> Poll<Sent<AsyncMessage>> {
    pump.poll_message(context).map(|message| Ok(message.ok_or_else(Fault::closed)??))
}

fn innermost(error: &Error) -> String {
    causes(error).last().map(ToString::to_string).unwrap_or_default()
}

impl From<Error> for Fault {
    fn from(error: Error) -> Self {
        if let Some(said) = error.as_db_error() {
            let is_last = matches!(said.parsed_severity(), Some(Severity::Fatal | Severity::Panic));
            return match failure::of_postgres(said.code().code(), said.message().into()) {
                Failure::Outage(cause) if is_last => Self::Lost(cause),
                failure => Self::Failed(failure),
            };
        }
        let mut causes = causes(&error).skip(1);
        let Some(cause) = causes.next() else { return Self::closed() };
        if causes.any(|cause| cause.is::<openssl::ssl::Error>()) || cause.to_string().contains("SSL routines") {
            return tls::explain(&cause.to_string());
        }
        match cause.downcast_ref::<io::Error>() {
            Some(error) if error.raw_os_error().is_some() => Self::Lost(crate::os::describe(error)),
            Some(error) if error.kind() == io::ErrorKind::UnexpectedEof => Self::closed(),
            Some(_) => Self::Lost(format!("what answers is no PostgreSQL server: {cause}")),
            None => Self::refused(cause.to_string()),
        }
    }
}
