//! Which store a crontab has.

use std::env;
use std::ffi::OsString;
use std::fs::DirBuilder;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::DirBuilderExt;
use std::path::{Component, Path, PathBuf};

use super::arguments::Target;
use super::failure::{Failure, Result};
use super::{file, text};
use crate::job::locks;
use crate::store::{Address, LONGEST_NAME, Name};
use crate::worker::Scheduler;
use crate::zend::{self, Obj};

/// Only a worker makes the default store. Anyone else who misses it is looking in the wrong place.
pub fn scheduler_for(target: &Target, is_worker: bool) -> Result<Obj<Scheduler>> {
    let too_long = || Failure::usage(format!("the namespace must have 1 to {LONGEST_NAME} bytes"));
    let namespace = given(&target.namespace, "MEXTI_NAMESPACE");
    let namespace = namespace.map(|name| Name::new(name.as_bytes()).ok_or_else(too_long)).transpose()?;
    let address = match given(&target.store, "MEXTI_STORE") {
        Some(url) => Address::parse(url.as_bytes(), &locks::surroundings())
            .map_err(|error| Failure::usage(format!("the store {error}")))?,
        None => Address::File(default_file(&target.file.path, is_worker)?),
    };
    Ok(new_scheduler(address, namespace)?)
}

pub fn scheduler_in_memory() -> zend::Result<Obj<Scheduler>> {
    new_scheduler(Address::Memory, None)
}

fn new_scheduler(address: Address, namespace: Option<Name>) -> zend::Result<Obj<Scheduler>> {
    let scheduler = Obj::<Scheduler>::create()?;
    scheduler.open(address, namespace, None).map(|()| scheduler)
}

fn given(option: &Option<OsString>, variable: &str) -> Option<OsString> {
    option.clone().or_else(|| env::var_os(variable).filter(|value| !value.is_empty()))
}

fn default_file(crontab: &Path, is_worker: bool) -> Result<PathBuf> {
    const ADVICE: &str = "Name a store with --store or MEXTI_STORE";
    let state = env::var_os("XDG_STATE_HOME").map(PathBuf::from).filter(|path| path.is_absolute());
    let state = state.or_else(|| env::home_dir().map(|home| home.join(".local/state")));
    let folder = state.ok_or_else(|| Failure::new(format!("This user has no home. {ADVICE}")))?.join("mexti");
    let crontab = without_dots(&file::absolute(crontab)?);
    let name = crontab.file_name().unwrap_or_default().to_string_lossy();
    let path = folder.join(format!("{name:.40}-{}.db", text::digest(crontab.as_os_str().as_bytes(), 8)));
    if is_worker {
        // History holds what jobs have printed.
        DirBuilder::new().recursive(true).mode(0o700).create(&folder).map_err(|error| {
            Failure::new(format!("Cannot create {}: {}. {ADVICE}", folder.display(), crate::os::describe(&error)))
        })?;
    } else if !path.exists() {
        let (crontab, path) = (crontab.display(), path.display());
        return Err(Failure::new(format!(
            "This user has not run {crontab} yet: there is no {path}\n\
             If it runs as another user or with another store, name that with --store or MEXTI_STORE"
        )));
    }
    Ok(path)
}

fn without_dots(path: &Path) -> PathBuf {
    path.components().fold(PathBuf::new(), |mut path, component| {
        if component == Component::ParentDir {
            _ = path.pop()
        } else {
            path.push(component)
        }
        path
    })
}
