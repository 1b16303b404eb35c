//! The style sheet, the script and the icon. Their addresses have no extension, which web servers keep for files.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::sync::LazyLock;

use super::http::Response;

const ASSETS: [(&str, &str, &str); 3] = [
    ("style", "text/css; charset=utf-8", include_str!("../../templates/style.css")),
    ("script", "text/javascript; charset=utf-8", include_str!("../../templates/script.js")),
    ("icon", "image/svg+xml", include_str!("../../templates/icon.svg")),
];

/// Goes into their addresses, so that a browser may keep them.
pub static EDITION: LazyLock<u32> = LazyLock::new(|| {
    let mut hasher = DefaultHasher::new();
    ASSETS.hash(&mut hasher);
    hasher.finish() as u32
});

pub fn named(name: &str) -> Option<Response> {
    let (_, kind, body) = ASSETS.into_iter().find(|(known, ..)| *known == name)?;
    Some(Response::new(200, kind, body.into()).with("Cache-Control", "private, max-age=604800"))
}
