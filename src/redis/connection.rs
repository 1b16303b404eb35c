//! One connection to one node, logged in and on its database.

use std::io::{self, ErrorKind, Read};
use std::os::fd::BorrowedFd;
use std::time::Instant;

use redis::{Cmd, Parser, Value, cmd};
use socket2::SockAddr;

use super::error::{Error, Result};
use super::patience::first_that_works;
use super::request::{Request, SentScripts};
use super::settings::{Deployment, Login, Node, Url};
use super::socket::Socket;
use super::stream::Stream;
use super::tls::TlsStream;
use crate::net::lookup;

/// After any error but the server's own, its answers may be out of step, and it must be dropped.
pub struct Connection {
    stream: Stream,
    parser: Parser,
    pub scripts: SentScripts,
    pub last_used: Instant,
}

impl Connection {
    pub fn open(url: &Url, node: &Node, login: &Login, deadline: Instant) -> Result<Self> {
        let open = |address: SockAddr, host: &str, deadline| {
            let socket = Socket::connect(&address, deadline)?;
            let stream = match &url.settings().tls {
                Some(tls) => Stream::Tls(TlsStream::connect(socket, host, url, tls, deadline)?),
                None => Stream::Plain(socket),
            };
            let mut new = Self { stream, parser: Parser::new(), scripts: Vec::new(), last_used: Instant::now() };
            match new.log_in(login, deadline) {
                Ok(()) => Ok(new),
                Err(Error::Unreachable(cause)) if url.settings().tls.is_none() => {
                    Err(Error::Unreachable(format!("{cause}; if it expects TLS, begin the URL with rediss")))
                }
                Err(error) => Err(new.diagnose(error, url, deadline)),
            }
        };
        let (host, port) = match node {
            Node::Unix(path) => return open(SockAddr::unix(path)?, "localhost", deadline),
            Node::Tcp { host, port } => (host, *port),
        };
        let mut addresses = lookup::addresses(host, port, url.last_address(node), deadline)?;
        let opened = first_that_works(&mut addresses, deadline, |&address, until| open(address.into(), host, until));
        if matches!(opened, Err(Error::Unusable(_))) {
            // Someone may be mending the certificates.
            url.keep_context(None);
        }
        if opened.as_ref().err() != Some(&Error::Timeout) {
            url.set_last_address(node, addresses.first().copied().filter(|_| opened.is_ok()));
        }
        opened
    }

    /// Always asks something, so that a server that accepts and then is silent is passed over.
    fn log_in(&mut self, login: &Login, deadline: Instant) -> Result<()> {
        match &login.password {
            Some(password) => match self.ask(cmd("AUTH").arg(&login.user).arg(password), deadline) {
                Err(Error::Refused { text, .. }) if login.is_guess && wants_no_password(&text) => {}
                Err(error) if error.code() != "ERR" && error.is_about_a_state() => {
                    return Err(Error::Refused { code: error.code().into(), text: "the server is not ready".into() });
                }
                Err(Error::Refused { code, text }) => return Err(login_refused(&code, &text)),
                other => _ = other?,
            },
            None if login.database == 0 => self.ping(deadline)?,
            None => {}
        }
        if login.database != 0 {
            self.ask(cmd("SELECT").arg(login.database), deadline)?;
        }
        Ok(())
    }

    pub fn ping(&mut self, deadline: Instant) -> Result<()> {
        match self.ask(&cmd("PING"), deadline) {
            Err(error) if !error.is_forbidden() => Err(error),
            _ => Ok(()),
        }
    }

    /// Says so if the reason for an error is that a plain URL points at a sentinel or a cluster.
    pub fn diagnose(&mut self, error: Error, url: &Url, deadline: Instant) -> Error {
        if url.settings().deployment != Deployment::Single {
            return error;
        }
        // Redis and Valkey each have their own words for a SELECT in a cluster.
        let may_be_cluster = error.code() == "ERR";
        if error.is_redirection() || may_be_cluster && self.ask(cmd("CLUSTER").arg("MYID"), deadline).is_ok() {
            return Error::Unusable("the server is part of a cluster; begin the URL with redis+cluster://".into());
        }
        let is_suspect = error.is_unknown_command() || matches!(error, Error::Unusable(_));
        if is_suspect && self.role(deadline).is_ok_and(|role| role == "sentinel") {
            return Error::Unusable("the server is a sentinel; write redis+sentinel://host:port/master-name".into());
        }
        error
    }

    /// "master", "slave" or "sentinel".
    pub fn role(&mut self, deadline: Instant) -> Result<String> {
        let first = self.ask(&cmd("ROLE"), deadline)?.into_sequence().ok().and_then(|parts| parts.into_iter().next());
        first.and_then(|role| redis::from_redis_value(role).ok()).ok_or(Error::Unexpected)
    }

    pub fn ask(&mut self, command: &Cmd, deadline: Instant) -> Result<Value> {
        self.write(&command.get_packed_command(), deadline)?;
        self.receive(None, deadline)
    }

    /// Each request comes with whether it follows an ASK redirection, and then has two answers.
    pub fn send<'a>(&mut self, requests: impl Iterator<Item = (&'a Request, bool)>, deadline: Instant) -> Result<()> {
        let mut bytes = Vec::new();
        for (request, asking) in requests {
            if asking {
                cmd("ASKING").write_packed_command(&mut bytes);
            }
            request.pack(&mut bytes, &mut self.scripts);
        }
        self.write(&bytes, deadline)
    }

    pub fn write(&mut self, bytes: &[u8], deadline: Instant) -> Result<()> {
        self.last_used = Instant::now();
        self.stream.write_all(bytes, deadline).map_err(|error| match error {
            // A server that hangs up may have said why, as it does for a missing certificate.
            Error::Unreachable(_) => match self.receive(None, Instant::now()) {
                Err(reason @ (Error::Unusable(_) | Error::Crowded)) => reason,
                _ => error,
            },
            _ => error,
        })
    }

    /// The next answer. It times out early if `stop` is readable, and can then be called again.
    pub fn receive(&mut self, stop: Option<BorrowedFd>, deadline: Instant) -> Result<Value> {
        let mut reader = Reader { stream: &mut self.stream, stop, deadline, error: None };
        match self.parser.parse_value(&mut reader) {
            Ok(Value::ServerError(error)) => Err(Error::from_server(error.code(), error.details().unwrap_or_default())),
            Ok(value) => Ok(value),
            Err(_) => Err(reader.error.unwrap_or(Error::Unusable("the server does not speak Redis's protocol".into()))),
        }
    }
}

/// Feeds the parser, and keeps the error that stopped it.
struct Reader<'a> {
    stream: &'a mut Stream,
    stop: Option<BorrowedFd<'a>>,
    deadline: Instant,
    error: Option<Error>,
}

impl Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.stream.read(buffer, self.stop, self.deadline).map_err(|error| {
            self.error = Some(error);
            ErrorKind::WouldBlock.into()
        })
    }
}

fn wants_no_password(text: &str) -> bool {
    text.contains("without any password configured") || text.contains("no password is set")
}

/// The server's words are never passed on, since it may quote the command that it refuses.
fn login_refused(code: &str, text: &str) -> Error {
    let cause = match code {
        _ if code == "WRONGPASS" || text.starts_with("invalid password") => {
            "invalid username-password pair, or the user is disabled"
        }
        _ if wants_no_password(text) => "the URL has a password, but the server has none",
        _ if text.starts_with("wrong number of arguments") => {
            "the URL has a user, but the server is older than Redis 6"
        }
        _ if text.starts_with("unknown command") => "the server does not know the command AUTH",
        "DENIED" => "the server is in protected mode",
        _ => "the server refused the login",
    };
    Error::Unusable(cause.into())
}
