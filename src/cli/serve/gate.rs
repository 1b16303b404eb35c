//! Who may ask the server.

use std::env;
use std::net::IpAddr;
use std::os::unix::ffi::OsStrExt;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use hyper::http::uri::Authority;
use openssl::memcmp;
use openssl::sha::sha256;

use crate::dashboard::{Request, Response};
use crate::os::process;

pub const PASSWORD: &str = "MEXTI_PASSWORD";

pub enum Gate {
    /// Its hash. A browser gives it to no other origin, so the host's name does not matter.
    Password([u8; 32]),
    /// Any site can point a name of its own at loopback, and its pages could then use the dashboard as theirs.
    OwnNames { machine: String },
}

pub fn password() -> Option<Vec<u8>> {
    Some(env::var_os(PASSWORD)?.as_bytes().trim_ascii().to_vec()).filter(|password| !password.is_empty())
}

impl Gate {
    pub fn new() -> Self {
        password().map_or_else(|| Self::OwnNames { machine: process::host_name() }, |it| Self::Password(sha256(&it)))
    }

    pub fn refusal(&self, request: &Request) -> Option<Response> {
        match self {
            Self::Password(_) if request.path() == b"/healthz" => None,
            Self::Password(hash) if given_password(request).is_some_and(|it| memcmp::eq(&sha256(&it), hash)) => None,
            Self::Password(_) => {
                let refusal = Response::text(401, &format!("Give any user name, and the password in {PASSWORD}."));
                Some(refusal.with("WWW-Authenticate", "Basic realm=\"mexti\", charset=\"UTF-8\""))
            }
            Self::OwnNames { machine } if request.header("Host").is_some_and(|host| is_own(host, machine)) => None,
            Self::OwnNames { .. } => {
                let advice = format!("This server answers only to its own host names, unless {PASSWORD} is set.");
                Some(Response::text(403, &advice))
            }
        }
    }
}

fn given_password(request: &Request) -> Option<Vec<u8>> {
    let (scheme, encoded) = request.header("Authorization")?.split_once(' ')?;
    let both = BASE64_STANDARD.decode(encoded.trim()).ok().filter(|_| scheme.eq_ignore_ascii_case("Basic"))?;
    Some(both.splitn(2, |&byte| byte == b':').nth(1)?.trim_ascii().into())
}

/// With any port, which a tunnel may change.
fn is_own(host: &str, machine: &str) -> bool {
    let Ok(authority) = host.to_ascii_lowercase().parse::<Authority>() else { return false };
    let name = authority.host().trim_matches(['[', ']']).trim_end_matches('.');
    let is_loopback = name.parse::<IpAddr>().is_ok_and(|address| address.to_canonical().is_loopback());
    is_loopback || name == "localhost" || name.ends_with(".localhost") || name.eq_ignore_ascii_case(machine)
}
