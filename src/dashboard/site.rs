//! What the pages are made from.

use super::links::Base;
use super::rows::Lineup;
use crate::store::{Micros, Name, Store};
use crate::timer::Zone;

#[derive(Clone, Copy)]
pub struct Site<'a> {
    pub store: &'a dyn Store,
    pub namespace: &'a Name,
    /// `None` where no file says which tasks there should be.
    pub lineup: Option<&'a Lineup>,
    pub base: &'a Base,
    pub is_read_only: bool,
    /// For the times on the pages.
    pub zone: &'a dyn Zone,
    pub zone_name: &'a str,
    /// By this host's clock. A page that has asked the store goes by the store's.
    pub now: Micros,
}
