//! Frees many leases in the time of one: a pipeline for each server, and all servers at once.

use std::thread::{self, Builder};
use std::time::Instant;

use super::renewal::release_later;
use crate::lock::backend::Release;
use crate::os::signal::Blocked;
use crate::redis::{Client, Kept, TIMEOUT};

/// The releases for one server. Those that are left afterwards did not get through.
struct Batch {
    client: Kept,
    releases: Vec<Release>,
}

pub fn release_all(releases: impl IntoIterator<Item = Release>) {
    let mut batches: Vec<Batch> = Vec::new();
    for release in releases {
        match batches.iter_mut().find(|batch| *batch.client.url() == release.url) {
            Some(batch) => batch.releases.push(release),
            None => batches.push(Batch { client: Kept::client(&release.url), releases: vec![release] }),
        }
    }
    let Some((first, others)) = batches.split_first_mut() else { return };
    let deadline = Instant::now() + TIMEOUT;
    thread::scope(|scope| {
        for Batch { client, releases } in others {
            let _inherited_by_the_thread = Blocked::all();
            _ = Builder::new().spawn_scoped(scope, move || send(client, releases, deadline));
        }
        send(&mut first.client, &mut first.releases, deadline);
    });
    batches.into_iter().flat_map(|batch| batch.releases).for_each(release_later);
}

fn send(client: &mut Client, releases: &mut Vec<Release>, deadline: Instant) {
    let mut answers = client.run_each::<bool>(releases.iter().map(|release| &release.request), deadline).into_iter();
    releases.retain(|_| answers.next().is_some_and(|answer| answer.is_err()));
}
