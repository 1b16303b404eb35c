//! Reads the command's FILE, and tells which kind it is.

use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use super::arguments::FileArgument;
use super::failure::{Failure, Result};
use crate::os::relaunch;

const LARGEST_CRONTAB: usize = 256 << 10;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

pub enum Contents {
    Php,
    Crontab(Vec<u8>),
}

pub fn read(FileArgument { path, system }: &FileArgument) -> Result<Contents> {
    let (name, mut bytes) = (path.display(), Vec::new());
    File::open(path)
        .and_then(|file| file.take(LARGEST_CRONTAB as u64 + 1).read_to_end(&mut bytes))
        .map_err(Failure::cannot(format!("read {name}")))?;
    let text = bytes.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&bytes);
    if is_php(path, text) {
        return if *system { Err(only_for_crontabs("--system")) } else { Ok(Contents::Php) };
    }
    if bytes.len() > LARGEST_CRONTAB {
        return Err(Failure::new(format!("{name} is too large: a crontab may have {} KiB", LARGEST_CRONTAB >> 10)));
    }
    if text.contains(&0) {
        return Err(Failure::new(format!("{name} has null bytes. If it is text in UTF-16, save it as UTF-8")));
    }
    Ok(Contents::Crontab(text.into()))
}

fn is_php(path: &Path, text: &[u8]) -> bool {
    let first_line = text.split(|&byte| byte == b'\n').find(|line| !line.starts_with(b"#!")).unwrap_or_default();
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("php")) || first_line.starts_with(b"<?php")
}

pub fn only_for_crontabs(option: &str) -> Failure {
    Failure::usage(format!("{option} is for a crontab, and this is a PHP file, which makes its own Scheduler"))
}

/// Symbolic links stay, so that it is the same after a deploy has switched one.
pub fn absolute(path: &Path) -> Result<PathBuf> {
    let start = if path.is_absolute() { Ok(PathBuf::new()) } else { relaunch::working_directory() };
    Ok(start.map_err(Failure::cannot("find the working directory"))?.join(path))
}
