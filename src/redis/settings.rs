//! What a URL says. Nothing here implements `Debug`, which would print the passwords.

use std::collections::BTreeMap;
use std::fmt;
use std::net::SocketAddr;
use std::sync::Arc;
use std::time::{Duration, Instant};

use openssl::ssl::SslContext;
use parking_lot::{Mutex, RwLock};

use super::request::slot;
use crate::os::fork_gate::Gated;

/// After this long the certificates are read again, so that renewed ones are picked up.
const CONTEXT_LIFE: Duration = Duration::from_secs(60);

/// A parsed URL. Two are equal if they mean the same, however they were written.
#[derive(Clone)]
pub struct Url(Arc<Shared>);

/// What one connection has found out makes the next quick, as the first renewal of a short lease
/// needs. The locks are only ever tried, never waited for: a fork may leave them locked.
struct Shared {
    settings: Settings,
    /// The address at which each node last answered.
    addresses: Mutex<BTreeMap<Node, SocketAddr>>,
    /// With the time at which it was made.
    context: Mutex<Option<(Instant, Gated<SslContext>)>>,
    masters: RwLock<Masters>,
}

/// The master of each range of a cluster's slots, by the range's last slot.
pub(super) type Masters = BTreeMap<u16, Node>;

#[derive(PartialEq)]
pub(super) struct Settings {
    /// The server, the sentinels, or some nodes of the cluster. Never empty.
    pub nodes: Vec<Node>,
    pub deployment: Deployment,
    pub login: Login,
    pub tls: Option<Tls>,
}

#[derive(PartialEq)]
pub(super) enum Deployment {
    Single,
    Sentinel { master: String, login: Login },
    Cluster,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Node {
    Tcp { host: String, port: u16 },
    Unix(String),
}

#[derive(Clone, Default, PartialEq)]
pub(super) struct Login {
    pub user: Option<String>,
    pub password: Option<String>,
    /// The password stood alone before the `@`, so it may have been meant as a user's name.
    pub is_guess: bool,
    pub database: u32,
}

/// The fields are named after PHP's SSL context options.
#[derive(PartialEq)]
pub(super) struct Tls {
    pub cafile: Option<String>,
    pub capath: Option<String>,
    /// PHP's `openssl.cafile`.
    pub default_cafile: Option<String>,
    pub local_cert: Option<String>,
    pub local_pk: Option<String>,
    pub passphrase: Option<String>,
    pub peer_name: Option<String>,
    pub verify_peer: bool,
    pub verify_peer_name: bool,
}

impl Url {
    pub(super) fn new(settings: Settings) -> Self {
        Self(Arc::new(Shared {
            settings,
            addresses: Mutex::default(),
            context: Mutex::default(),
            masters: RwLock::default(),
        }))
    }

    /// Where the server is, for people. It holds no password.
    pub fn label(&self) -> String {
        let nodes = self.settings().nodes.iter().map(Node::to_string).collect::<Vec<_>>().join(",");
        match &self.settings().deployment {
            Deployment::Sentinel { master, .. } => format!("{nodes}/{master}"),
            _ => nodes,
        }
    }

    /// Names the server that has a key, as far as a client has found out.
    pub fn server_of(&self, key: &[u8]) -> String {
        let masters = self.0.masters.try_read();
        self.name(masters.as_ref().and_then(|masters| Some(masters.range(slot(key)..).next()?.1)))
    }

    /// Names one of its servers for people, or all of them.
    pub(super) fn name(&self, node: Option<&Node>) -> String {
        match (node, &self.settings().deployment) {
            (Some(node), Deployment::Cluster) => node.to_string(),
            (Some(node), Deployment::Sentinel { .. }) => format!("{} (master {node})", self.label()),
            _ => self.label(),
        }
    }

    pub(super) fn set_masters(&self, masters: &Masters) {
        let is_news = !masters.is_empty() && self.0.masters.try_read().is_some_and(|known| *known != *masters);
        if is_news && let Some(mut known) = self.0.masters.try_write() {
            known.clone_from(masters);
        }
    }

    pub fn is_cluster(&self) -> bool {
        self.settings().deployment == Deployment::Cluster
    }

    pub(super) fn settings(&self) -> &Settings {
        &self.0.settings
    }

    pub(super) fn last_address(&self, node: &Node) -> Option<SocketAddr> {
        self.0.addresses.try_lock()?.get(node).copied()
    }

    pub(super) fn recent_context(&self) -> Option<SslContext> {
        let mut kept = self.0.context.try_lock()?;
        kept.as_mut().filter(|(made, _)| made.elapsed() < CONTEXT_LIFE).map(|(_, context)| context.get().clone())
    }

    pub(super) fn keep_context(&self, context: Option<SslContext>) {
        if let Some(mut kept) = self.0.context.try_lock() {
            *kept = context.map(|context| (Instant::now(), Gated::new(context)));
        }
    }

    pub(super) fn set_last_address(&self, node: &Node, address: Option<SocketAddr>) {
        let Some(mut addresses) = self.0.addresses.try_lock() else { return };
        match address {
            Some(address) => addresses.insert(node.clone(), address),
            None => addresses.remove(node),
        };
    }
}

impl PartialEq for Url {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0) || self.settings() == other.settings()
    }
}

impl Node {
    /// A node as `by` names it. One that has no host of its own shares that of `by`.
    pub fn announced(host: &str, port: u16, by: &Self) -> Self {
        match by {
            Self::Tcp { host: same, .. } if matches!(host, "" | "?") => Self::Tcp { host: same.clone(), port },
            _ => Self::Tcp { host: host.into(), port },
        }
    }
}

impl fmt::Display for Node {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::Tcp { host, port } if host.contains(':') => write!(f, "[{host}]:{port}"),
            Self::Tcp { host, port } => write!(f, "{host}:{port}"),
            Self::Unix(path) => f.write_str(path),
        }
    }
}
