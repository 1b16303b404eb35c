//! Which requests are refused, wherever the dashboard is mounted.

use super::http::Request;
use super::problem::{Problem, Result};

pub const LARGEST_BODY: usize = 16 << 10;
const LONGEST_URI: usize = 8 << 10;

pub fn check_size(request: &Request) -> Result<()> {
    if request.uri.len() > LONGEST_URI {
        return Err(Problem::new(414, "The address is too long", "It may have up to 8 KiB."));
    }
    if request.body.len() > LARGEST_BODY {
        return Err(Problem::new(413, "The request is too large", "Its body may have up to 16 KiB."));
    }
    Ok(())
}

pub fn check_writable(is_read_only: bool) -> Result<()> {
    let refusal = || Problem::new(403, "This dashboard is read-only", "Nothing was changed.");
    if is_read_only { Err(refusal()) } else { Ok(()) }
}

/// A browser sends `Sec-Fetch-Site` only over HTTPS and to loopback, and `Origin` with every POST. No page of another
/// origin can set either, or `X-Forwarded-Host`.
pub fn check_origin(request: &Request) -> Result<()> {
    let cause = match (request.header("Sec-Fetch-Site"), request.header("Origin")) {
        (Some("same-origin"), _) => return Ok(()),
        (None, Some(origin)) if is_own(origin, request) => return Ok(()),
        (None, None) => "The request has neither an Origin nor a Sec-Fetch-Site header.",
        (None, Some(_)) => {
            "Its Origin header is not its Host, which a proxy must pass on, or give as X-Forwarded-Host."
        }
        (Some(_), _) => "It came from another origin.",
    };
    Err(Problem::new(
        403,
        "Only the dashboard's own pages can change anything",
        format!("{cause} Nothing was changed."),
    ))
}

fn is_own(origin: &str, request: &Request) -> bool {
    let Some((scheme, authority)) = origin.split_once("://") else { return false };
    let usual_port = if scheme.eq_ignore_ascii_case("https") { ":443" } else { ":80" };
    let forwarded = request.header("X-Forwarded-Host").and_then(|hosts| hosts.split(',').next());
    let mut hosts = request.header("Host").into_iter().chain(forwarded).map(str::trim);
    hosts.any(|host| host.strip_suffix(usual_port).unwrap_or(host).eq_ignore_ascii_case(authority))
}
