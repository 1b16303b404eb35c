//! Reads the URL of a database, in the forms that libpq, MySQL's clients, Doctrine and Laravel have taught people.
//!
//! Options that mean nothing to the store, such as `serverVersion` and `charset`, are passed over.

use std::net::Ipv6Addr;
use std::path::Path;

use percent_encoding::percent_decode_str;

use super::settings::{DatabaseUrl, Place, Settings, Tls, TlsMode, Vendor};
use crate::net::options::{Options, Parsed, agreed};

const BAD_SERVER: &str = "its host or port is not valid, or its password is not percent-encoded";

/// Where Debian, Red Hat and PostgreSQL's own image have the socket.
const POSTGRES_SOCKETS: &str = "/var/run/postgresql";

// The numbers are those of PDO's MYSQL_ATTR_SSL_ constants.
const MODE: &[&str] = &["sslmode", "ssl-mode", "ssl_mode"];
const SWITCH: &[&str] = &["ssl", "usessl"];
const AUTHORITY: &[&str] = &["sslrootcert", "sslca", "ssl-ca", "ssl_ca", "options[1009]", "driveroptions[1009]"];
const CERTIFICATE: &[&str] = &["sslcert", "ssl-cert", "ssl_cert", "options[1008]", "driveroptions[1008]"];
const KEY: &[&str] = &["sslkey", "ssl-key", "ssl_key", "options[1007]", "driveroptions[1007]"];
const PASSPHRASE: &[&str] = &["sslpassword"];
const VERIFY: &[&str] = &["ssl_verify_server_cert", "ssl-verify-server-cert", "options[1014]", "driveroptions[1014]"];
const HARMLESS: &[&str] = &["sslcompression", "sslsni", "sslnegotiation"];

/// `scheme://userinfo@server/path?options`, still percent-encoded.
struct Parts<'a> {
    vendor: Vendor,
    userinfo: &'a str,
    server: &'a str,
    path: &'a str,
    options: Options,
}

impl Vendor {
    pub fn of_scheme(scheme: &[u8]) -> Option<Self> {
        let scheme = scheme.trim_ascii().to_ascii_lowercase();
        match scheme.strip_prefix(b"pdo-").or(scheme.strip_prefix(b"pdo_")).unwrap_or(&scheme) {
            b"pgsql" | b"postgres" | b"postgresql" => Some(Self::Postgres),
            b"mysql" | b"mariadb" | b"mysqli" | b"mysql2" => Some(Self::Mysql),
            _ => None,
        }
    }
}

impl DatabaseUrl {
    /// Relative paths start at `directory`. The error says what the URL "must" be, and never quotes it.
    pub fn parse(text: &str, directory: &Path) -> Parsed<Self> {
        let text = text.trim().replace(['\t', '\r', '\n'], "");
        let (scheme, rest) = text.split_once(':').unwrap_or_default();
        let vendor = Vendor::of_scheme(scheme.as_bytes()).ok_or("must be a pgsql:// or mysql:// URL")?;
        Parts::split(vendor, rest)
            .and_then(|parts| parts.settings(directory))
            .map(Self::new)
            .map_err(|why| format!("must be a URL such as {}://user:password@host/database: {why}", vendor.driver()))
    }
}

impl<'a> Parts<'a> {
    fn split(vendor: Vendor, text: &'a str) -> Parsed<Self> {
        let rest = text.trim_start().strip_prefix("//").ok_or("it has no //, and a DSN for PDO is no URL")?;
        let (authority, tail) = rest.split_at(rest.find(['/', '?', '#']).unwrap_or(rest.len()));
        let (userinfo, server) = authority.rsplit_once('@').unwrap_or(("", authority));
        let (path, query) = tail.split_once('?').unwrap_or((tail, ""));
        // In "pgsql://user:12/34@host" the password would pass for a port, and the user for the host.
        let mut names = query.split('&').map(|option| option.split('=').next().unwrap_or_default());
        let is_cut_short = userinfo.is_empty() && server.contains(':') && query.contains('@');
        if path.contains('@') || names.any(|name| name.contains('@')) || is_cut_short {
            return Err("a /, ? or # in its password must be percent-encoded".into());
        }
        if tail.contains('#') {
            return Err("it must have no fragment, so a # must be percent-encoded".into());
        }
        Ok(Self { vendor, userinfo, server: server.trim(), path, options: Options::parse(query) })
    }

    fn settings(&self, directory: &Path) -> Parsed<Settings> {
        let (user, password) = self.userinfo.split_once(':').unwrap_or((self.userinfo, ""));
        let database = self.given(self.path.trim().trim_matches('/').trim(), &["dbname", "database"], "databases")?;
        if database.is_none() && self.vendor == Vendor::Mysql {
            return Err("it names no database".into());
        }
        let place = self.place()?;
        let binding = self.options.text(&["channel_binding"])?;
        Ok(Settings {
            vendor: self.vendor,
            user: self.given(user.trim(), &["user", "username"], "users")?,
            password: self.given(password, &["password"], "passwords")?,
            database,
            // Neither server has TLS on a socket.
            tls: if matches!(place, Place::Tcp { .. }) { self.tls(directory)? } else { Tls::default() },
            place,
            options: self.server_options()?,
            application_name: self.options.text(&["application_name"])?,
            requires_channel_binding: binding.is_some_and(|it| it.trim().eq_ignore_ascii_case("require")),
        })
    }

    /// What may stand in its place in the URL, or in an option.
    fn given(&self, in_place: &str, names: &[&str], plural: &str) -> Parsed<Option<String>> {
        let mut values = Vec::from_iter(self.options.text(names)?);
        values.extend(Some(decode(in_place)?).filter(|value| !value.is_empty()));
        agreed(values, plural)
    }

    /// An option overrides the host, which Doctrine demands even beside a socket.
    fn place(&self) -> Parsed<Place> {
        if self.server.contains(',') {
            return Err("it must have only one host".into());
        }
        let (host, port) =
            self.server.rsplit_once(':').filter(|_| !self.server.ends_with(']')).unwrap_or((self.server, ""));
        let port = match (self.given(port.trim(), &["port"], "ports")?, self.vendor) {
            (Some(port), _) => port.trim().parse().ok().filter(|&port| port > 0).ok_or(BAD_SERVER)?,
            (None, Vendor::Postgres) => 5432,
            (None, Vendor::Mysql) => 3306,
        };
        let socket = self.options.text(&["unix_socket", "socket"])?;
        if socket.as_ref().is_some_and(|path| !path.trim().starts_with('/')) {
            return Err("the path of its socket must begin with /".into());
        }
        let host = socket.or(self.options.text(&["host"])?).map_or_else(|| decode(host), Ok)?;
        let in_folder = |folder: &str| Place::Socket(Path::new(folder).join(format!(".s.PGSQL.{port}")));
        Ok(match (host.trim(), self.vendor) {
            ("", Vendor::Postgres) => in_folder(POSTGRES_SOCKETS),
            ("", Vendor::Mysql) => Place::Tcp { host: "localhost".into(), port },
            (path, Vendor::Postgres) if path.starts_with('/') && !path.contains("/.s.PGSQL.") => in_folder(path),
            (path, _) if path.starts_with('/') => Place::Socket(path.into()),
            (host, _) => Place::Tcp { host: read_host(host).ok_or(BAD_SERVER)?, port },
        })
    }

    /// The tables must be where the application's own connection finds them.
    fn server_options(&self) -> Parsed<Option<String>> {
        let schemas = self.options.text(&["search_path", "schema", "currentschema"])?;
        // A pooler may refuse all options, so the usual schema is not sent.
        let search_path = schemas.filter(|schemas| schemas.trim() != "public").map(|schemas| {
            format!("-c search_path={}", schemas.trim().replace('\\', "\\\\").replace(char::is_whitespace, "\\ "))
        });
        Ok(self.options.text(&["options"])?.into_iter().chain(search_path).reduce(|all, next| format!("{all} {next}")))
    }

    fn tls(&self, directory: &Path) -> Parsed<Tls> {
        let known = [MODE, SWITCH, AUTHORITY, CERTIFICATE, KEY, PASSPHRASE, VERIFY, HARMLESS].concat();
        // To pass over one of these would give less safety than was asked for.
        if self
            .options
            .names()
            .any(|name| (name.starts_with("ssl") || name.starts_with("tls")) && !known.contains(&name))
        {
            return Err("its TLS options can only be sslmode, sslrootcert, sslcert, sslkey and sslpassword".into());
        }
        let path = |names| Parsed::Ok(self.options.text(names)?.map(|path| directory.join(path.trim())));
        let trusts_system = self.options.text(AUTHORITY)?.is_some_and(|it| it.trim().eq_ignore_ascii_case("system"));
        let (authority, certificate) = (path(AUTHORITY)?.filter(|_| !trusts_system), path(CERTIFICATE)?);
        let mode = match (self.stated_mode()?, self.options.flag(VERIFY)?, self.vendor) {
            (Some(TlsMode::Require), Some(true), _) | (None, Some(true), _) => TlsMode::VerifyHost,
            (Some(TlsMode::Require) | None, None, _) if trusts_system => TlsMode::VerifyHost,
            (None, None, Vendor::Mysql) if authority.is_some() => TlsMode::VerifyHost,
            (Some(TlsMode::Require) | None, None, _) if authority.is_some() => TlsMode::VerifyAuthority,
            (Some(mode), ..) => mode,
            (None, ..) if authority.is_some() || certificate.is_some() => TlsMode::Require,
            // As PDO's two drivers do.
            (None, _, Vendor::Postgres) => TlsMode::Prefer,
            (None, _, Vendor::Mysql) => TlsMode::Disable,
        };
        Ok(Tls { mode, authority, certificate, key: path(KEY)?, passphrase: self.options.text(PASSPHRASE)? })
    }

    fn stated_mode(&self) -> Parsed<Option<TlsMode>> {
        let Some(mode) = self.options.text(MODE)? else {
            return Ok(self.options.flag(SWITCH)?.map(|is_on| if is_on { TlsMode::Require } else { TlsMode::Disable }));
        };
        Ok(Some(match mode.trim().to_lowercase().replace('_', "-").as_str() {
            "disable" | "disabled" => TlsMode::Disable,
            "allow" | "prefer" | "preferred" => TlsMode::Prefer,
            "require" | "required" => TlsMode::Require,
            "verify-ca" => TlsMode::VerifyAuthority,
            "verify-full" | "verify-identity" => TlsMode::VerifyHost,
            _ => return Err("sslmode must be disable, prefer, require, verify-ca or verify-full".into()),
        }))
    }
}

fn read_host(host: &str) -> Option<String> {
    if host.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-._".contains(&byte)) {
        return Some(host.to_lowercase());
    }
    let address = host.strip_prefix('[').and_then(|host| host.strip_suffix(']')).unwrap_or(host);
    Some(address.parse::<Ipv6Addr>().ok()?.to_string())
}

fn decode(text: &str) -> Parsed<String> {
    let text = percent_decode_str(text).decode_utf8().or(Err("it is not valid UTF-8 once it is decoded"))?;
    if text.contains('\0') { Err("it must not contain a null byte".into()) } else { Ok(text.into()) }
}
