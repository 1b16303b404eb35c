//! Reads a URL, in the forms that Symfony, Laravel, Predis and phpredis have taught people.
//!
//! A general URL parser would refuse a list of hosts, and can't tell `secret@` from `user:@`.

use std::net::Ipv6Addr;
use std::path::PathBuf;

use percent_encoding::percent_decode_str;

use super::settings::{Deployment, Login, Node, Settings, Tls, Url};
use crate::net::options::{Options, Parsed, agreed};

const BAD_SERVER: &str = "its scheme, host or port is not valid, or its password is not percent-encoded";

#[derive(Debug, thiserror::Error)]
#[error("must be a redis://, rediss:// or unix:// URL: {0}")]
pub struct BadUrl(String);

#[derive(Clone, Copy, PartialEq)]
enum Kind {
    Plain,
    Unix,
    Sentinel,
    Cluster,
}

/// `scheme://userinfo@hosts/path?options`, still percent-encoded.
struct Parts<'a> {
    kind: Kind,
    tls: bool,
    userinfo: &'a str,
    hosts: &'a str,
    path: &'a str,
    options: Options,
}

/// What a URL takes from the script that gives it.
#[derive(Default)]
pub struct Surroundings {
    /// PHP's setting `openssl.cafile`, which may be empty.
    pub default_cafile: Vec<u8>,
    /// Where relative paths start. They are fixed now, so that `chdir()` does not change them.
    pub directory: PathBuf,
}

impl Url {
    pub fn parse(text: &str, surroundings: &Surroundings) -> Result<Self, BadUrl> {
        let text = text.trim().replace(['\t', '\r', '\n'], "");
        Parts::split(&text).and_then(|parts| parts.settings(surroundings)).map(Self::new).map_err(BadUrl)
    }
}

impl<'a> Parts<'a> {
    fn split(text: &'a str) -> Parsed<Self> {
        let (scheme, rest) = text.split_once(':').ok_or(BAD_SERVER)?;
        let (kind, tls) = read_scheme(scheme).ok_or(BAD_SERVER)?;
        let rest = rest.strip_prefix("//").unwrap_or(rest);
        let (authority, tail) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
        let (userinfo, hosts) = authority.rsplit_once('@').unwrap_or(("", authority));
        let (path, query) = tail.split_once('?').unwrap_or((tail, ""));
        // In "redis://user:12?34@host" the password would pass for a port, and the user for the host.
        let mut names = query.split('&').map(|option| option.split('=').next().unwrap_or_default());
        let stray = |part: &str| part.contains('@');
        if kind != Kind::Unix && !hosts.is_empty() && (stray(path) || names.any(stray)) {
            return Err("a /, ? or # in its password must be percent-encoded".into());
        }
        if tail.contains('#') {
            return Err("it must have no fragment, so a # must be percent-encoded".into());
        }
        Ok(Self { kind, tls, userinfo, hosts, path, options: Options::parse(query) })
    }

    fn settings(&self, surroundings: &Surroundings) -> Parsed<Settings> {
        if !self.options.all(&["host", "port", "path", "socket"]).is_empty() {
            return Err("its server must stand before the ?, not in an option".into());
        }
        let path = decode(self.path)?;
        let mut segments: Vec<&str> = path.split('/').filter(|segment| !segment.is_empty()).collect();
        let deployment = self.deployment(&mut segments)?;
        let nodes = match self.kind == Kind::Unix || self.hosts.is_empty() && self.options.hosts().next().is_none() {
            true => vec![self.socket(&mut segments)?],
            false => self.nodes(if matches!(deployment, Deployment::Sentinel { .. }) { 26379 } else { 6379 })?,
        };
        let login = Login { database: self.database(&segments)?, ..self.login()? };
        match deployment {
            Deployment::Single if nodes.len() > 1 => {
                Err("with several hosts it must begin with redis+sentinel:// or redis+cluster://".into())
            }
            Deployment::Cluster if login.database != 0 => Err("a cluster has only database 0".into()),
            _ => Ok(Settings { nodes, deployment, login, tls: self.tls(surroundings)? }),
        }
    }

    /// Takes the master's name from the path, if it is there.
    fn deployment(&self, segments: &mut Vec<&str>) -> Parsed<Deployment> {
        let mut masters = self.options.all(&["redis_sentinel", "sentinel_master"]);
        if self.kind == Kind::Sentinel && segments.first().is_some_and(|first| masters.is_empty() || !is_number(first))
        {
            masters.push(segments.remove(0).into());
        }
        let is_cluster = self.kind == Kind::Cluster || self.options.flag(&["redis_cluster"])? == Some(true);
        match agreed(masters, "names for the master")? {
            Some(_) if is_cluster => Err("it can't name both sentinels and a cluster".into()),
            Some(master) => {
                let user = self.options.text(&["sentinel_username"])?;
                let password = self.options.text(&["sentinel_password"])?;
                Ok(Deployment::Sentinel { master, login: Login { user, password, ..Login::default() } })
            }
            None if self.kind == Kind::Sentinel => {
                Err("the master's name must follow the sentinels, as in redis+sentinel://a,b/mymaster".into())
            }
            None => Ok(if is_cluster { Deployment::Cluster } else { Deployment::Single }),
        }
    }

    /// Takes the socket from the path. After `redis://`, a number at its end is the database.
    fn socket(&self, segments: &mut Vec<&str>) -> Parsed<Node> {
        let database = segments.pop_if(|last| self.kind != Kind::Unix && is_number(last));
        let path = format!("/{}", segments.join("/"));
        let is_local = self.hosts.is_empty() || self.hosts.eq_ignore_ascii_case("localhost");
        if segments.is_empty() || !is_local || self.tls || path.contains('\0') || !self.path.starts_with('/') {
            return Err(BAD_SERVER.into());
        }
        *segments = Vec::from_iter(database);
        Ok(Node::Unix(path))
    }

    fn nodes(&self, default_port: u16) -> Parsed<Vec<Node>> {
        let hosts = self.hosts.split(',').chain(self.options.hosts()).map(str::trim).filter(|host| !host.is_empty());
        let nodes: Option<Vec<Node>> = hosts.map(|host| read_node(host, default_port)).collect();
        Ok(nodes.filter(|nodes| !nodes.is_empty()).ok_or(BAD_SERVER)?)
    }

    fn database(&self, segments: &[&str]) -> Parsed<u32> {
        let mut texts = self.options.all(&["database", "db", "dbindex"]);
        texts.extend((!segments.is_empty()).then(|| segments.join("/")));
        let numbers: Result<Vec<u32>, _> = texts.iter().map(|text| text.trim().parse()).collect();
        Ok(agreed(numbers.or(Err("invalid database number"))?, "database numbers")?.unwrap_or(0))
    }

    fn login(&self) -> Parsed<Login> {
        let mut users = self.options.all(&["username", "user", "auth[user]"]);
        let mut passwords = self.options.all(&["password", "pass", "auth", "auth[pass]"]);
        let mut listed = self.options.all(&["auth[]", "auth[0]", "auth[1]"]);
        passwords.extend(listed.pop());
        users.extend(listed);
        let is_guess = passwords.is_empty() && !self.userinfo.is_empty() && !self.userinfo.contains(':');
        let alone = if is_guess { ("", self.userinfo) } else { (self.userinfo, "") };
        let (user, password) = self.userinfo.split_once(':').unwrap_or(alone);
        users.push(decode(user)?);
        passwords.push(decode(password)?);
        // Laravel writes "null" for no user.
        users.retain(|user| !user.is_empty() && user != "null");
        passwords.retain(|password| !password.is_empty());
        Ok(Login { user: agreed(users, "users")?, password: agreed(passwords, "passwords")?, is_guess, database: 0 })
    }

    fn tls(&self, surroundings: &Surroundings) -> Parsed<Option<Tls>> {
        let options = &self.options;
        let by_scheme = options.text(&["scheme"])?.and_then(|scheme| read_scheme(&scheme)).is_some_and(|(_, tls)| tls);
        if !(self.tls || by_scheme || options.flag(&["ssl", "tls"])? == Some(true)) {
            return Ok(None);
        }
        let Surroundings { default_cafile, directory } = surroundings;
        let path = |name| Parsed::Ok(options.text(&[name])?.map(|path| directory.join(path).to_string_lossy().into()));
        Ok(Some(Tls {
            cafile: path("ssl[cafile]")?,
            capath: path("ssl[capath]")?,
            default_cafile: (!default_cafile.is_empty()).then(|| String::from_utf8_lossy(default_cafile).into()),
            local_cert: path("ssl[local_cert]")?,
            local_pk: path("ssl[local_pk]")?,
            passphrase: options.text(&["ssl[passphrase]"])?,
            peer_name: options.text(&["ssl[peer_name]"])?,
            verify_peer: options.flag(&["ssl[verify_peer]"])?.unwrap_or(true),
            verify_peer_name: options.flag(&["ssl[verify_peer_name]"])?.unwrap_or(true),
        }))
    }
}

/// Also says whether it asks for TLS.
fn read_scheme(scheme: &str) -> Option<(Kind, bool)> {
    let scheme = scheme.to_lowercase();
    let (base, suffix) = scheme.split_once('+').unwrap_or((&scheme, ""));
    let tls = match base {
        "unix" if suffix.is_empty() => return Some((Kind::Unix, false)),
        "redis" | "valkey" | "tcp" => false,
        "rediss" | "valkeys" | "tls" | "ssl" => true,
        _ => return None,
    };
    let kinds = [("", Kind::Plain), ("unix", Kind::Unix), ("sentinel", Kind::Sentinel), ("cluster", Kind::Cluster)];
    kinds.into_iter().find(|(name, _)| *name == suffix).map(|(_, kind)| (kind, tls))
}

fn read_node(text: &str, default_port: u16) -> Option<Node> {
    let (host, port) = text.rsplit_once(':').filter(|_| !text.ends_with(']')).unwrap_or((text, ""));
    let port = if port.is_empty() { default_port } else { port.parse().ok()? };
    let is_name = !host.is_empty() && host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte));
    let host = match is_name {
        true => host.to_lowercase(),
        false => host.strip_prefix('[')?.strip_suffix(']')?.parse::<Ipv6Addr>().ok()?.to_string(),
    };
    Some(Node::Tcp { host, port })
}

fn is_number(text: &str) -> bool {
    text.bytes().all(|byte| byte.is_ascii_digit())
}

fn decode(text: &str) -> Parsed<String> {
    Ok(percent_decode_str(text).decode_utf8().or(Err("it is not valid UTF-8 once it is decoded"))?.into())
}
