//! Reads the URL of a server. No message here quotes it: a typo can put the password anywhere.

use redis::{ConnectionInfo, IntoConnectionInfo};

use crate::lock::{Error, Result};

pub fn parse(url: &str) -> Result<ConnectionInfo> {
    let malformed = |cause: &str| Error::Url(cause.into());
    let parsed = redis::parse_redis_url(url.trim())
        .ok_or_else(|| malformed("its scheme, host or port is not valid, or its password is not percent-encoded"))?;
    // In "redis://user:12#34@host" the password would pass for a port, and the user for the host.
    let tail = [Some(parsed.path()), parsed.query(), parsed.fragment()];
    if !parsed.scheme().contains("unix") && tail.into_iter().flatten().any(|part| part.contains('@')) {
        return Err(malformed("a /, ? or # in its password must be percent-encoded"));
    }
    if parsed.fragment().is_some() {
        return Err(malformed("it must have no fragment, so a # must be percent-encoded"));
    }
    let info = parsed.into_connection_info().map_err(|error| {
        let text = error.to_string().to_lowercase();
        malformed(text.split(['-', ':']).next().unwrap_or_default().trim())
    })?;
    // Naming the library would cost a round trip, and double the wait for a server that is silent.
    let settings = info.redis_settings().clone().set_skip_set_lib_name();
    Ok(info.set_redis_settings(settings))
}
