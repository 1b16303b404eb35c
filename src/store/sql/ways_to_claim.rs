//! The cheapest way to a claim, which differs between a file and a server.

use std::time::Instant;

use super::claiming::{Claiming, has_limits};
use super::connection::Database;
use super::transaction::{Scope, Sql};
use crate::store::{ClaimRequest, Look, Name, Result};

impl<D: Database + ?Sized> Sql<D> {
    /// A file has one writer at a time, so a claim that finds nothing must not be one.
    pub(super) fn claim_in_file(&self, name: &Name, request: &ClaimRequest) -> Result<Look> {
        match self.call(Scope::Read, |session| Claiming::new(session, name, request, false)?.foresee())? {
            None => Ok(Look { now: self.time()?, ..Look::default() }),
            Some(Some(look)) => Ok(look),
            Some(None) => self.claim_from_head(name, request),
        }
    }

    pub(super) fn claim_on_server(&self, name: &Name, request: &ClaimRequest) -> Result<Look> {
        if let Some(bookmark) = self.backlogs.bookmark(name).filter(|_| request.limit > 0 && !has_limits(request))
            && let Some(Some(look)) =
                self.call(Scope::Transaction, |session| session.claim_from(name, &bookmark, request))?
        {
            self.backlogs.note_claim(name, &look, None);
            return Ok(look);
        }
        let began = Instant::now();
        let look = self.claim_from_head(name, request)?;
        if !has_limits(request) {
            self.backlogs.note_claim(name, &look, Some(began.elapsed()));
        }
        Ok(look)
    }

    fn claim_from_head(&self, name: &Name, request: &ClaimRequest) -> Result<Look> {
        Ok(self
            .call(Scope::Transaction, |session| Claiming::new(session, name, request, true)?.claim())?
            .unwrap_or_default())
    }
}
