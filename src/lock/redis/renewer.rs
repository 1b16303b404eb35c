//! The thread that renews the leases on one server, and repeats releases that did not get through.
//!
//! All that is due goes in one pipeline, so a round takes one round trip however many leases there
//! are. The thread has a connection of its own, and ends when it wakes to find no work.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::io;
use std::sync::{Arc, Condvar, Mutex, MutexGuard, PoisonError, Weak};
use std::time::{Duration, Instant};

use super::lease::Lease;
use crate::lock::backend::Release;
use crate::os::Nanos;
use crate::os::clock::Clock;
use crate::os::{self, fork};
use crate::redis::{self, Client, Kept, Request, TIMEOUT, Url};

/// In nanoseconds, between two tries.
const LONGEST_PAUSE: Nanos = Nanos::from_millis(250);

/// A round must have time to connect, however short the leases are.
const SHORTEST_ROUND: Duration = Duration::from_millis(250);

/// A program that keeps trying during an outage must not pile up releases without end.
const MOST_RELEASES: usize = 10_000;

thread_local! {
    static RENEWERS: RefCell<Vec<Weak<Renewer>>> = const { RefCell::new(Vec::new()) };
}

pub struct Renewer {
    url: Url,
    generation: u32,
    agenda: Mutex<Agenda>,
    changed: Condvar,
}

/// Times are on the boot clock.
#[derive(Default)]
struct Agenda {
    /// By number, each with the time at which it is due.
    chores: BTreeMap<u64, (Nanos, Chore)>,
    last_number: u64,
    /// When the thread next looks at the chores. `None` if there is no thread.
    wakes_at: Option<Nanos>,
}

#[derive(Clone)]
enum Chore {
    Renew(Arc<Lease>),
    Release { request: Arc<Request>, ttl: Nanos, until: Nanos },
}

/// A lease's place on the agenda.
pub struct Renewal(Arc<Renewer>, u64);

impl Renewal {
    pub fn cancel(self) {
        self.0.agenda().chores.remove(&self.1);
    }
}

impl Renewer {
    pub fn keep(url: &Url, lease: Arc<Lease>) -> io::Result<Renewal> {
        let renewer = Self::of(url);
        let number = renewer.add(lease.renew_at(), Chore::Renew(lease))?;
        Ok(Renewal(renewer, number))
    }

    /// If this fails too, the lease runs out by itself.
    pub fn release_later(Release { url, request, ttl }: Release) {
        let (renewer, now) = (Self::of(&url), Clock::Boot.now());
        if renewer.agenda().chores.len() < MOST_RELEASES {
            _ = renewer.add(now + LONGEST_PAUSE, Chore::Release { request: Arc::new(request), ttl, until: now + ttl });
        }
    }

    /// One that a child has inherited has no thread, and its mutex may be stuck.
    fn of(url: &Url) -> Arc<Self> {
        let generation = fork::generation();
        RENEWERS.with_borrow_mut(|all| {
            all.retain(|renewer| renewer.upgrade().is_some_and(|renewer| renewer.generation == generation));
            all.iter().filter_map(Weak::upgrade).find(|renewer| renewer.url == *url).unwrap_or_else(|| {
                let (agenda, changed) = Default::default();
                // The kept client's copy of the URL knows the server's address already.
                let renewer = Arc::new(Self { url: Kept::client(url).url().clone(), generation, agenda, changed });
                all.push(Arc::downgrade(&renewer));
                renewer
            })
        })
    }

    fn add(self: &Arc<Self>, due: Nanos, chore: Chore) -> io::Result<u64> {
        let mut agenda = self.agenda();
        match agenda.wakes_at {
            Some(wakes_at) if wakes_at <= due => {}
            Some(_) => self.changed.notify_one(),
            None => {
                let renewer = self.clone();
                os::spawn("mexti-lease", move || renewer.serve())?;
            }
        }
        agenda.wakes_at = Some(agenda.wakes_at.map_or(due, |wakes_at| wakes_at.min(due)));
        agenda.last_number += 1;
        let number = agenda.last_number;
        agenda.chores.insert(number, (due, chore));
        Ok(number)
    }

    fn serve(&self) {
        let mut client = Client::new(&self.url);
        while let Some((chores, timeout)) = self.next_round() {
            let asked = Clock::Boot.now();
            let answers = client.run_each(chores.iter().map(|(_, chore)| chore.request()), Instant::now() + timeout);
            for ((number, chore), answer) in chores.into_iter().zip(answers) {
                let next = chore.conclude(answer, asked);
                let mut agenda = self.agenda();
                match (next, agenda.chores.get_mut(&number)) {
                    (Some(next), Some((due, _))) => *due = next,
                    _ => _ = agenda.chores.remove(&number),
                }
            }
        }
    }

    /// Sleeps until chores are due, and gives them and the time that they may take. `None` when
    /// none are left.
    fn next_round(&self) -> Option<(Vec<(u64, Chore)>, Duration)> {
        let mut agenda = self.agenda();
        loop {
            let now = Clock::Boot.now();
            // It sleeps on after a lock is released, so that a run of short locks starts one thread.
            if let Some(wakes_at) = agenda.wakes_at.filter(|&wakes_at| wakes_at > now) {
                let woken = self.changed.wait_timeout(agenda, (wakes_at - now).duration());
                agenda = woken.unwrap_or_else(PoisonError::into_inner).0;
                continue;
            }
            agenda.chores.retain(|_, (_, chore)| chore.is_wanted(now));
            agenda.wakes_at = agenda.chores.values().map(|(due, _)| *due).min();
            if agenda.wakes_at? <= now {
                return Some((agenda.due_soon(now), agenda.timeout()));
            }
        }
    }

    fn agenda(&self) -> MutexGuard<'_, Agenda> {
        self.agenda.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Agenda {
    /// Taking some early gathers leases that were taken one by one into few rounds.
    fn due_soon(&self, now: Nanos) -> Vec<(u64, Chore)> {
        let soon = self.chores.iter().filter(|(_, (due, chore))| *due <= now + chore.ttl() / 12);
        soon.map(|(number, (_, chore))| (*number, chore.clone())).collect()
    }

    /// A connection may have died unnoticed, and finding that out must not use up any lease.
    fn timeout(&self) -> Duration {
        let shortest = self.chores.values().map(|(_, chore)| chore.ttl()).min().unwrap_or(Nanos::ZERO);
        (shortest / 4).duration().clamp(SHORTEST_ROUND, TIMEOUT)
    }
}

impl Chore {
    fn request(&self) -> &Request {
        match self {
            Self::Renew(lease) => &lease.renewal,
            Self::Release { request, .. } => request,
        }
    }

    fn ttl(&self) -> Nanos {
        match self {
            Self::Renew(lease) => lease.ttl,
            Self::Release { ttl, .. } => *ttl,
        }
    }

    fn is_wanted(&self, now: Nanos) -> bool {
        match self {
            Self::Renew(lease) => lease.is_valid(),
            Self::Release { until, .. } => now < *until,
        }
    }

    /// Takes the answer to whether the lease was still ours. Gives the time of the next try, if any.
    fn conclude(&self, answer: redis::Result<bool>, asked: Nanos) -> Option<Nanos> {
        match (self, answer) {
            (_, Err(_)) => return Some(Clock::Boot.now() + LONGEST_PAUSE.min(self.ttl() / 20)),
            (Self::Renew(lease), Ok(true)) => {
                lease.renewed(asked);
                return Some(lease.renew_at());
            }
            (Self::Renew(lease), Ok(false)) => lease.lost(),
            (Self::Release { .. }, Ok(_)) => {}
        }
        None
    }
}
