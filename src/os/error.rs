//! Errors of the system, for people.

/// The system's words for an error, without Rust's "(os error 2)".
pub fn describe(error: &std::io::Error) -> String {
    match error.raw_os_error() {
        Some(number) => nix::errno::Errno::from_raw(number).desc().into(),
        None => error.to_string(),
    }
}
