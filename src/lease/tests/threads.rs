use std::sync::Arc;
use std::sync::mpsc::{RecvTimeoutError, Sender, channel};
use std::time::Duration;

use crate::lease::clock::now;
use crate::lease::{Answer, Backend, Errands, Lease, Renewer, Visit};
use crate::os::{MILLISECOND, Nanos, SECOND};

const LONG: Duration = Duration::from_secs(20);

struct Reporter(Sender<u8>);

impl Backend for Reporter {
    type Item = u8;

    fn visit(&self, visits: &[Visit<u8>], _patience: Duration) -> Vec<Answer> {
        visits.iter().map(|visit| self.0.send(*visit.item).map_or(Answer::Gone, |()| Answer::Held)).collect()
    }
}

#[test]
fn a_short_lease_wakes_the_thread_which_ends_with_the_last() {
    let (sender, visited) = channel();
    let renewer = Renewer::on_demand(Reporter(sender));
    let long = renewer.keep(Arc::new(Lease::lenient(SECOND * 3600, now())), 1, None).unwrap();
    let short = renewer.keep(Arc::new(Lease::lenient(MILLISECOND * 30, now())), 2, None).unwrap();
    assert_eq!([(); 2].map(|()| visited.recv_timeout(LONG)), [Ok(2), Ok(2)]);
    drop((long, short, renewer));
    let mut rest = std::iter::repeat_with(|| visited.recv_timeout(LONG));
    assert_eq!(rest.find(Result::is_err), Some(Err(RecvTimeoutError::Disconnected)));
}

#[test]
fn a_renewer_that_was_started_lets_go_of_its_backend_when_it_is_closed() {
    let (sender, visited) = channel();
    Renewer::start(Reporter(sender)).unwrap().close(LONG);
    assert_eq!(visited.recv_timeout(LONG), Err(RecvTimeoutError::Disconnected));
}

#[test]
fn errands_run_in_the_order_of_their_times_unless_they_are_cancelled() {
    let (errands, (sender, done)) = (Errands::new("test"), channel());
    let add = |due, name: &'static str| {
        let sender = sender.clone();
        errands.add(due, move || sender.send(name).err().map(|_| Nanos::MAX)).unwrap()
    };
    let [first, cancelled, second] = ["first", "cancelled", "second"].map(|name| add(Nanos::MAX, name));
    drop(cancelled);
    assert!(first.bring_forward(now()) && second.bring_forward(now() + MILLISECOND * 20));
    assert_eq!([(); 2].map(|()| done.recv_timeout(LONG)), [Ok("first"), Ok("second")]);
    assert!(!first.bring_forward(now()));
    let _never = add(Nanos::MAX, "never");
    errands.close(LONG, move || sender.send("last").unwrap());
    assert_eq!(done.iter().collect::<Vec<_>>(), ["last"]);
}

#[test]
fn an_errand_that_is_asked_for_while_it_runs_runs_again() {
    let (errands, (began, running), (go, may_end)) = (Errands::new("test"), channel(), channel::<()>());
    let errand = errands.add(now(), move || began.send(()).ok().and(may_end.recv().ok()).and(None)).unwrap();
    running.recv_timeout(LONG).unwrap();
    assert!(errand.bring_forward(now()));
    drop(go);
    assert_eq!(running.iter().count(), 1);
}
