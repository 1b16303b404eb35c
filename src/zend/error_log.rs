//! PHP's error log, for a process that must not wait for its reader.

use std::ffi::{OsString, c_int};
use std::os::unix::ffi::OsStringExt;
use std::path::PathBuf;

use super::throw::c_string;
use super::{ffi, ini};
use crate::os::stream_log::{self, Stream};

/// A file or syslog is PHP's to write. What goes to a pipe or a terminal goes through a queue.
pub fn log(message: &str) {
    const LOG_WARNING: c_int = 4;
    match stream() {
        Some(stream) => stream_log::write(stream, &c_string(message).to_string_lossy()),
        // SAFETY: the engine only reads the message.
        None => unsafe { ffi::php_log_err_with_severity(c_string(message).as_ptr(), LOG_WARNING) },
    }
}

fn stream() -> Option<Stream> {
    let is_cli = ffi::sapi_name() == c"cli";
    let setting = is_cli.then(|| ini::get("error_log")).filter(|setting| setting != b"syslog")?;
    let path = PathBuf::from(OsString::from_vec(setting));
    match path.metadata() {
        Ok(file) if file.is_file() => None,
        Ok(file) if !file.is_dir() => Some(Stream::Named(path)),
        Err(_) if path.parent().is_some_and(|parent| parent.as_os_str().is_empty() || parent.is_dir()) => None,
        // So does PHP where it has no file, as with "php://stderr".
        _ => Some(Stream::StandardError),
    }
}
