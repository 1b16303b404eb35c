//! Gives a `Scheduler` its store, for a script and for the command alike.

use super::state::Scheduler;
use crate::store::{Address, Error, Name};
use crate::timer::Nanos;
use crate::zend::{Class, Result, Throw, engine};

const DEFAULT_NAMESPACE: &str = "default";
const DEFAULT_LEASE: Nanos = Nanos::from_seconds(30);

impl Scheduler {
    /// It connects at first use.
    pub fn open(&self, mut address: Address, namespace: Option<Name>, lease: Option<Nanos>) -> Result<()> {
        if let Address::File(path) = &mut address {
            *path = engine::working_directory().unwrap_or_default().join(&*path);
            if !engine::may_open(path) {
                let (store, cause) = (format!("sqlite:{}", path.display()), "open_basedir does not allow it".into());
                return Err(Error::Refused { store, cause }.into());
            }
        }
        let namespace = namespace.unwrap_or_else(|| Name::new(DEFAULT_NAMESPACE).expect("a short name"));
        let is_new = self.set_store(address, namespace, lease.unwrap_or(DEFAULT_LEASE));
        if is_new { Ok(()) } else { Err(Throw::new(Class::error(), "The Scheduler has been constructed already")) }
    }
}
