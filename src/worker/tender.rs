//! How a worker's leases are renewed: all that are due in one call to the store.

use std::sync::{Arc, Weak};
use std::time::Duration;

use super::tenure::Tenure;
use crate::lease::{Answer, Backend, Visit};
use crate::store::time::micros;
use crate::store::{SharedStore, Store};

pub struct Tender(pub SharedStore);

impl Backend for Tender {
    type Item = Weak<Tenure>;

    fn visit(&self, visits: &[Visit<Self::Item>], patience: Duration) -> Vec<Answer> {
        let tenures: Vec<_> = visits.iter().map(|visit| Some((visit.item.upgrade()?, visit.renews))).collect();
        let alive: Vec<_> = tenures.iter().flatten().cloned().collect();
        let mut answers = tend(&*self.0.with_patience(patience), &alive).into_iter();
        tenures.iter().map(|tenure| tenure.as_ref().and_then(|_| answers.next()).unwrap_or(Answer::Gone)).collect()
    }
}

/// Each comes with whether it is to be renewed.
pub fn tend(store: &dyn Store, tenures: &[(Arc<Tenure>, bool)]) -> Vec<Answer> {
    let ask = |(tenure, renews): &(Arc<Tenure>, bool)| tenure.tending(renews.then(|| micros(tenure.lease.length())));
    let answers = store.tend(&tenures.iter().map(ask).collect::<Vec<_>>());
    let take = |((tenure, _), answer): (&(Arc<Tenure>, bool), _)| {
        tenure.take_answer(&answer);
        answer.map_or(Answer::Unknown, |tended| if tended.is_held { Answer::Held } else { Answer::Gone })
    };
    tenures.iter().zip(answers).map(take).collect()
}
