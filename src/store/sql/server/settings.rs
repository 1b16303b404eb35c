//! What the URL of a database says. Nothing here implements `Debug`, which would print the password.

use std::fmt;
use std::net::SocketAddr;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::{Duration, Instant};

use openssl::ssl::SslConnector;

use crate::os::fork_gate::Gated;
use crate::store::sql::connection::Dialect;

/// After this long the certificates are read again, so that renewed ones are picked up.
const CONNECTOR_LIFE: Duration = Duration::from_secs(60);

/// A parsed URL. Two are equal if they mean the same, however they were written.
#[derive(Clone)]
pub struct DatabaseUrl(Arc<Shared>);

/// What one connection has found out makes the next quick. The mutexes are only ever tried, never
/// waited for: a fork may leave them locked.
struct Shared {
    settings: Settings,
    last_address: Mutex<Option<SocketAddr>>,
    /// With the time at which it was made.
    connector: Mutex<Option<(Instant, Gated<SslConnector>)>>,
}

/// MariaDB counts as MySQL.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Vendor {
    Postgres,
    Mysql,
}

#[derive(PartialEq)]
pub(super) struct Settings {
    pub vendor: Vendor,
    pub place: Place,
    pub user: Option<String>,
    pub password: Option<String>,
    pub database: Option<String>,
    pub tls: Tls,
    /// For PostgreSQL, in the form of its server's command line.
    pub options: Option<String>,
    pub application_name: Option<String>,
    pub requires_channel_binding: bool,
}

#[derive(Debug, PartialEq)]
pub(super) enum Place {
    Tcp { host: String, port: u16 },
    Socket(PathBuf),
}

#[derive(Default, PartialEq)]
pub(super) struct Tls {
    pub mode: TlsMode,
    /// Without one, those of the system are trusted.
    pub authority: Option<PathBuf>,
    pub certificate: Option<PathBuf>,
    /// Without one, it is in the certificate's file.
    pub key: Option<PathBuf>,
    pub passphrase: Option<String>,
}

/// Each asks for more than the one before.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(super) enum TlsMode {
    #[default]
    Disable,
    Prefer,
    Require,
    VerifyAuthority,
    VerifyHost,
}

impl Vendor {
    pub fn dialect(self) -> Dialect {
        match self {
            Self::Postgres => Dialect::Postgres,
            Self::Mysql => Dialect::Mysql,
        }
    }

    /// Its name in PDO, and in the first of its URL schemes.
    pub fn driver(self) -> &'static str {
        match self {
            Self::Postgres => "pgsql",
            Self::Mysql => "mysql",
        }
    }
}

impl DatabaseUrl {
    pub(super) fn new(settings: Settings) -> Self {
        Self(Arc::new(Shared { settings, last_address: Mutex::default(), connector: Mutex::default() }))
    }

    pub fn vendor(&self) -> Vendor {
        self.settings().vendor
    }

    /// Where the database is, for people. It holds no password.
    pub fn label(&self) -> String {
        let Settings { vendor, place, database, .. } = self.settings();
        let (driver, database) = (vendor.driver(), database.as_deref().unwrap_or_default());
        match place {
            Place::Tcp { .. } => format!("{driver}://{place}/{database}"),
            Place::Socket(_) => format!("{driver}:///{database} at {place}"),
        }
    }

    pub(super) fn settings(&self) -> &Settings {
        &self.0.settings
    }

    pub(super) fn last_address(&self) -> Option<SocketAddr> {
        *self.0.last_address.try_lock().ok()?
    }

    pub(super) fn set_last_address(&self, address: Option<SocketAddr>) {
        if let Ok(mut last) = self.0.last_address.try_lock() {
            *last = address;
        }
    }

    pub(super) fn recent_connector(&self) -> Option<SslConnector> {
        let mut kept = self.0.connector.try_lock().ok()?;
        kept.as_mut().filter(|(made, _)| made.elapsed() < CONNECTOR_LIFE).map(|(_, it)| it.get().clone())
    }

    pub(super) fn keep_connector(&self, connector: &SslConnector) {
        if let Ok(mut kept) = self.0.connector.try_lock() {
            *kept = Some((Instant::now(), Gated::new(connector.clone())));
        }
    }
}

impl PartialEq for DatabaseUrl {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.settings() == other.settings()
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Tcp { host, port } if host.contains(':') => write!(f, "[{host}]:{port}"),
            Self::Tcp { host, port } => write!(f, "{host}:{port}"),
            Self::Socket(path) => path.display().fmt(f),
        }
    }
}
