//! Chooses the node for a request, on each kind of deployment.

use std::time::Instant;

use super::cluster::Cluster;
use super::error::Result;
use super::pool::Pool;
use super::sentinel::Sentinels;
use super::settings::{Deployment, Masters, Node, Url};

pub enum Router {
    Single(Node),
    Sentinel(Box<Sentinels>),
    Cluster(Cluster),
}

impl Router {
    pub fn new(url: &Url) -> Self {
        match &url.settings().deployment {
            Deployment::Single => Self::Single(url.settings().nodes[0].clone()),
            Deployment::Sentinel { master, login } => Self::Sentinel(Box::new(Sentinels::new(url, master, login))),
            Deployment::Cluster => Self::Cluster(Cluster::new(url)),
        }
    }

    /// Finds the masters, unless they are known.
    pub fn refresh(&mut self, pool: &mut Pool, deadline: Instant) -> Result<()> {
        match self {
            Self::Single(_) => Ok(()),
            Self::Sentinel(sentinels) => sentinels.refresh(pool, deadline),
            Self::Cluster(cluster) => cluster.refresh(pool, deadline),
        }
    }

    /// Only after a refresh has succeeded.
    pub fn node(&self, slot: u16) -> &Node {
        match self {
            Self::Single(node) => node,
            Self::Sentinel(sentinels) => sentinels.master.as_ref().expect("refreshed"),
            Self::Cluster(cluster) => cluster.master(slot),
        }
    }

    pub fn masters(&self) -> Option<&Masters> {
        if let Self::Cluster(cluster) = self { Some(&cluster.masters) } else { None }
    }

    /// The last that sentinels have named.
    pub fn named_master(&self) -> Option<&Node> {
        if let Self::Sentinel(sentinels) = self { sentinels.master.as_ref() } else { None }
    }

    /// The node has failed or pointed elsewhere, so the next refresh asks again.
    pub fn doubt(&mut self, node: &Node) {
        match self {
            Self::Single(_) => {}
            Self::Sentinel(sentinels) => sentinels.doubt(),
            Self::Cluster(cluster) => cluster.doubt(node),
        }
    }

    /// Whether another node may take the place of one that has failed.
    pub fn can_fail_over(&self) -> bool {
        !matches!(self, Self::Single(_))
    }
}
