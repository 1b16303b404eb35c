//! Hears PostgreSQL's notifications. Where there are none, it has the workers look ten times a second.

use std::io;
use std::time::{Duration, Instant};

use super::postgres::Postgres;
use super::session::gate_of;
use super::settings::{DatabaseUrl, Vendor};
use super::wire::{Fault, Sent, Wire};
use crate::os::descriptor::Placeholders;
use crate::store::sql::notice;
use crate::store::thread_bell::{Ringer, ThreadBell};
use crate::store::{Bell, Name};

const LOOK: Duration = Duration::from_millis(100);

/// A write sends no notice for an entry that is far ahead.
const ROUND: Duration = Duration::from_secs(10);

const PATIENCE: Duration = Duration::from_secs(5);

/// Before connecting again.
const LOOKS_AFTER_A_FAULT: usize = 10;

pub fn start(url: DatabaseUrl, namespace: Name) -> io::Result<Box<dyn Bell>> {
    let bell = ThreadBell::start(move |ringer| {
        while url.vendor() == Vendor::Postgres && listen(&url, &namespace, ringer).is_err() {
            ring_often(ringer, LOOKS_AFTER_A_FAULT);
            if ringer.is_stopped(Duration::ZERO) {
                return;
            }
        }
        ring_often(ringer, usize::MAX);
    });
    Ok(Box::new(bell?))
}

fn ring_often(ringer: &Ringer, times: usize) {
    (0..times).take_while(|_| !ringer.is_stopped(LOOK)).for_each(|_| ringer.ring(None));
}

/// Returns when the bell is stopped, or at once behind a pooler.
fn listen(url: &DatabaseUrl, namespace: &Name, ringer: &Ringer) -> Sent<()> {
    let (gate, placeholders) = (gate_of(url), Placeholders::new()?);
    let mut server = Box::new(Postgres::open(url, gate, Instant::now() + PATIENCE)?);
    drop(placeholders);
    let ended = if server.has_session { hear(&mut server, namespace, ringer) } else { Ok(()) };
    gate.pass(|| server.close());
    ended
}

fn hear(server: &mut Postgres, namespace: &Name, ringer: &Ringer) -> Sent<()> {
    let ring = |notice: &str| notice::task_of(notice, namespace).into_iter().for_each(|task| ringer.ring(Some(task)));
    loop {
        // After the first time, this shows that the connection is alive.
        server.run_script(&format!("LISTEN {}", notice::CHANNEL), Instant::now() + PATIENCE)?;
        ringer.ring(None);
        match server.listen(ringer.stop(), Instant::now() + ROUND, ring) {
            Err(Fault::Silent) => {}
            ended => return ended,
        }
    }
}
