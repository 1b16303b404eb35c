//! Has the leases on each server renewed, and repeats releases that did not get through.

use std::cell::RefCell;
use std::io;
use std::sync::{Arc, Weak};
use std::time::{Duration, Instant};

use crate::lease::{Answer, Backend, Lease, Renewal, Renewer, Visit};
use crate::lock::backend::Release;
use crate::os::clock::Clock;
use crate::redis::{Kept, Request, Url};

/// A program that keeps trying during an outage must not pile up releases without end.
const MOST_RELEASES: usize = 10_000;

thread_local! {
    static RENEWERS: RefCell<Vec<Weak<Renewer<Server>>>> = const { RefCell::new(Vec::new()) };
}

pub struct Server(Url);

/// Each answers whether the lease was still ours.
pub enum Chore {
    Renew(Request),
    Release(Request),
}

impl Backend for Server {
    type Item = Chore;

    fn visit(&self, visits: &[Visit<Chore>], patience: Duration) -> Vec<Answer> {
        let requests = visits.iter().map(|visit| match &*visit.item {
            Chore::Renew(request) | Chore::Release(request) => request,
        });
        let answers = Kept::client(&self.0).run_each(requests, Instant::now() + patience);
        let read = |(visit, answer): (&Visit<Chore>, _)| match (&*visit.item, answer) {
            (_, Err(_)) => Answer::Unknown,
            (Chore::Renew(_), Ok(true)) => Answer::Held,
            _ => Answer::Gone,
        };
        visits.iter().zip(answers).map(read).collect()
    }
}

pub fn keep(url: &Url, lease: Arc<Lease>, renewal: Request) -> io::Result<Renewal<Server>> {
    renewer(url).keep(lease, Chore::Renew(renewal), None)
}

/// If this fails too, the lease runs out by itself.
pub fn release_later(Release { url, request, ttl }: Release) {
    let renewer = renewer(&url);
    if renewer.count() < MOST_RELEASES {
        _ = renewer.repeat(Lease::strict(ttl, Clock::Boot.now()), Chore::Release(request));
    }
}

fn renewer(url: &Url) -> Arc<Renewer<Server>> {
    RENEWERS.with_borrow_mut(|all| {
        all.retain(|renewer| renewer.upgrade().is_some_and(|renewer| renewer.is_ours()));
        all.iter().filter_map(Weak::upgrade).find(|renewer| renewer.backend().0 == *url).unwrap_or_else(|| {
            // The kept client's copy of the URL knows the server's address already.
            let renewer = Renewer::on_demand(Server(Kept::client(url).url().clone()));
            all.push(Arc::downgrade(&renewer));
            renewer
        })
    })
}
