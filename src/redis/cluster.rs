//! Which node of a cluster has which keys.

use std::time::Instant;

use redis::{Value, cmd, from_redis_value_ref};

use super::error::{Error, Result};
use super::patience::{briefly, first_that_works};
use super::pool::Pool;
use super::settings::{Masters, Node, Url};

pub struct Cluster {
    /// Whom to ask: the URL's nodes and those that they named, replicas too.
    nodes: Vec<Node>,
    pub masters: Masters,
    is_trusted: bool,
}

/// The last slot of a range, and its nodes with the master first.
type Range = (u16, Vec<Node>);

impl Cluster {
    pub fn new(url: &Url) -> Self {
        Self { nodes: url.settings().nodes.clone(), masters: Masters::new(), is_trusted: false }
    }

    /// For a slot that nobody serves, any node will say so.
    pub fn master(&self, slot: u16) -> &Node {
        self.masters.range(slot..).next().map_or(&self.nodes[0], |(_, node)| node)
    }

    pub fn doubt(&mut self, failed: &Node) {
        self.is_trusted = false;
        self.nodes.sort_by_key(|node| node == failed);
    }

    /// While no node answers, the last map is used.
    pub fn refresh(&mut self, pool: &mut Pool, deadline: Instant) -> Result<()> {
        if self.is_trusted {
            return Ok(());
        }
        let until = if self.masters.is_empty() { deadline } else { briefly(deadline) };
        let ranges = match first_that_works(&mut self.nodes, until, |node, until| ask(pool, node, until)) {
            Ok(ranges) => ranges,
            Err(error) => return if self.masters.is_empty() { Err(error) } else { Ok(()) },
        };
        self.nodes.truncate(1);
        for node in ranges.iter().flat_map(|(_, nodes)| nodes).chain(&pool.url.settings().nodes) {
            if !self.nodes.contains(node) {
                self.nodes.push(node.clone());
            }
        }
        pool.retain(|node| self.nodes.contains(node));
        self.masters = ranges.into_iter().filter_map(|(last, nodes)| Some((last, nodes.into_iter().next()?))).collect();
        self.is_trusted = true;
        Ok(())
    }
}

fn ask(pool: &mut Pool, node: &Node, deadline: Instant) -> Result<Vec<Range>> {
    let not_a_cluster = || Error::Unusable(format!("{node} is not part of a cluster"));
    let answer = pool.ask(node, cmd("CLUSTER").arg("SLOTS"), deadline).map_err(|error| match &error {
        Error::Refused { text, .. } if text.contains("cluster support disabled") => not_a_cluster(),
        _ if error.is_unknown_command() => not_a_cluster(),
        _ => error,
    })?;
    let ranges = answer.as_sequence().and_then(|ranges| ranges.iter().map(|range| read_range(range, node)).collect());
    ranges.ok_or_else(not_a_cluster)
}

/// A range is `[first, last, [host, port, …], …]`.
fn read_range(range: &Value, by: &Node) -> Option<Range> {
    let [_, last, nodes @ ..] = range.as_sequence()? else { return None };
    let read_node = |node: &Value| {
        let [host, port, ..] = node.as_sequence()? else { return None };
        let host: Option<String> = from_redis_value_ref(host).ok()?;
        Some(Node::announced(&host.unwrap_or_default(), from_redis_value_ref(port).ok()?, by))
    };
    Some((from_redis_value_ref(last).ok()?, nodes.iter().map(read_node).collect::<Option<_>>()?))
}

/// The node in the text of a MOVED or ASK error, which reads "3999 host:6381".
pub fn redirection(text: &str, by: &Node) -> Option<Node> {
    let (host, port) = text.split_once(' ')?.1.rsplit_once(':')?;
    Some(Node::announced(host.trim_matches(['[', ']']), port.parse().ok()?, by))
}
