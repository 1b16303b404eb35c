//! The parts of a run that need no PHP.

use std::io::Write;

use nix::errno::Errno;
use proptest::prelude::*;

use super::board::Board;
use super::capture::{Capture, KEPT};
use super::channel::Channel;
use super::lines::{LineQueue, Lines};
use super::tray::{Cursor, Marks, Tray};
use super::verdict::{Cut, Evidence};
use super::{Body, Outcome, Plan, Remark, Status};
use crate::os::process::Exit;
use crate::os::socket::Socket;
use crate::os::{Nanos, SECOND};

fn captured(bytes: &[u8]) -> Capture {
    let (mut capture, mut writer) = Capture::new(false).unwrap();
    for piece in bytes.chunks(4000) {
        writer.write_all(piece).unwrap();
        capture.read();
    }
    capture
}

fn numbers(length: usize) -> Vec<u8> {
    (0..length).map(|index| (index % 251) as u8).collect()
}

#[test]
fn output_is_whole_up_to_twice_what_is_kept() {
    for length in [0, 1, KEPT, KEPT + 1, 2 * KEPT] {
        let (bytes, mut capture) = (numbers(length), captured(&numbers(length)));
        assert_eq!(capture.tail(), bytes[length.saturating_sub(KEPT)..]);
        assert_eq!(capture.take_output(), bytes);
        assert_eq!(capture.take_output(), b"");
    }
}

#[test]
fn longer_output_loses_its_middle() {
    let (bytes, mut capture) = (numbers(2 * KEPT + 7), captured(&numbers(2 * KEPT + 7)));
    assert_eq!(capture.tail(), bytes[KEPT + 7..]);
    assert_eq!(capture.take_output(), [&bytes[..KEPT], b"\n[... 7 bytes left out ...]\n", &bytes[KEPT + 7..]].concat());
}

fn lines_of<'a>(pieces: impl IntoIterator<Item = &'a [u8]>) -> Lines {
    let mut queue = LineQueue::default();
    pieces.into_iter().for_each(|piece| queue.write(piece));
    queue.finish();
    queue.take()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

    #[test]
    fn lines_do_not_depend_on_how_they_were_written(text in "(a|b|\n|\r\n){0,40}", size in 1..9_usize) {
        let lines = text.lines().map(Into::into).collect();
        prop_assert_eq!(lines_of(text.as_bytes().chunks(size)), Lines { lines, dropped: 0 });
    }
}

#[test]
fn a_long_line_comes_in_pieces() {
    let lengths = |length| lines_of([&vec![b'x'; length][..], b"\n"]).lines.iter().map(Vec::len).collect::<Vec<_>>();
    assert_eq!(lengths(16_384), [16_384]);
    assert_eq!(lengths(40_000), [16_384, 16_384, 7232]);
}

#[test]
fn each_line_of_a_flood_is_kept_or_counted() {
    let Lines { lines, dropped } = lines_of(b"123456\n".repeat(100_000).chunks(1000));
    assert_eq!((lines.len(), dropped), (34_953, 7 * (100_000 - 34_953)));
    assert!(lines.iter().all(|line| line == b"123456"));
}

#[test]
fn lines_go_on_whole_after_a_gap() {
    let mut queue = LineQueue::default();
    b"123456\n".repeat(100_000).chunks(1000).chain([&b"be"[..]]).for_each(|piece| queue.write(piece));
    assert_eq!(queue.take().dropped, 7 * (100_000 - 34_953));
    queue.write(b"gun\n");
    assert_eq!(queue.take(), Lines { lines: vec![b"begun".into()], dropped: 0 });
}

#[test]
fn posting_never_waits_and_keeps_the_order() {
    let (near, far) = Socket::pair().unwrap();
    let (mut sender, mut receiver) =
        (Channel::<Vec<u8>, u8>::new(near), Channel::<u8, Vec<u8>>::new(far.open().unwrap()));
    let messages = [numbers(3 << 20), numbers(3)];
    messages.iter().for_each(|message| sender.post(message));
    assert!(!sender.flush());
    let mut received = Vec::new();
    while received.len() < 2 {
        sender.flush();
        received.extend(receiver.receive());
    }
    assert!(received == messages);
    drop(sender);
    assert!(receiver.wait().is_none() && receiver.descriptor().is_none());
}

#[test]
fn the_board_gives_each_output_once() {
    let board = Board::new().unwrap();
    assert_eq!(board.output_since(0), None);
    board.set_output(&numbers(KEPT));
    let (first, output) = board.output_since(0).unwrap();
    assert_eq!((output, board.output_since(first)), (numbers(KEPT), None));
    board.set_output(b"abc");
    assert_eq!(board.output_since(first).unwrap().1, b"abc");
}

fn loaded(batch: u32, runs: usize) -> Tray {
    let tray = Tray::new().unwrap();
    tray.load(batch, (0..runs).map(numbers));
    tray
}

#[test]
fn a_tray_gives_each_run_its_input_once() {
    let tray = loaded(1, 150);
    for run in 0..100 {
        assert_eq!((tray.begin(SECOND), tray.begin(SECOND), tray.input(run)), (Some(run), None, numbers(run)));
        assert!(tray.end(run, SECOND, Marks::default()));
    }
    assert_eq!(tray.begin(SECOND), None);
}

#[test]
fn closing_spares_the_first_run_and_other_batches() {
    let tray = loaded(7, 5);
    assert_eq!((tray.close(6), tray.cursor().limit), (None, 5));
    assert_eq!((tray.close(7), tray.begin(SECOND)), (Some(1), Some(0)));
    assert!(tray.end(0, SECOND, Marks::default()));
    assert_eq!(tray.begin(SECOND), None);
}

#[test]
fn a_run_is_begun_or_handed_back_and_ends_or_is_stopped() {
    let tray = Tray::new().unwrap();
    for batch in 0..300 {
        tray.load(batch, (0..100).map(numbers));
        let serve = || {
            let runs = std::iter::from_fn(|| tray.begin(SECOND));
            runs.take_while(|&run| tray.end(run, SECOND, Marks::default())).count()
        };
        std::thread::scope(|scope| {
            let child = scope.spawn(serve);
            while u32::from(tray.cursor().begun) < batch % 100 {
                std::thread::yield_now();
            }
            if batch % 2 == 0 {
                assert_eq!(tray.close(batch), Some(child.join().unwrap()));
            } else {
                tray.stop_if(|_| true);
                assert_eq!(Cursor::ended(tray.cursor()), child.join().unwrap());
            }
        });
    }
}

fn verdict(seen: Evidence) -> (Status, String, Option<Remark>) {
    let plan = Plan { timeout: Some(SECOND * 2), grace: SECOND, ..Plan::new(Body::Php(&|| Ok(()))) };
    let Outcome { status, reason, remark, .. } = seen.judge(&plan);
    (status, reason, remark)
}

#[test]
fn the_keepers_cut_outranks_how_the_task_then_ends() {
    let of = |cut| verdict(Evidence { cut, exit: Some(Exit::Status(0)), ..Evidence::default() });
    assert_eq!(of(None), (Status::Completed, String::new(), None));
    assert_eq!(of(Some(Cut::Timeout)), (Status::TimedOut, "Timeout of 2 seconds exceeded".into(), None));
    assert_eq!(of(Some(Cut::TimeoutAndGrace)).1, "Timeout of 2 seconds exceeded; killed after a grace of 1 second");
    let killed = (Status::Failed, "The task was killed on request".into(), Some(Remark::KilledOnRequest));
    assert_eq!(of(Some(Cut::Aborted)), killed);
}

#[test]
fn only_the_first_cut_counts_and_none_after_the_end() {
    let mut seen = Evidence::default();
    [Cut::LeashRanOut, Cut::Timeout].into_iter().for_each(|cut| seen.note_cut(cut));
    seen.exit = Some(Exit::Signal(9));
    assert_eq!(verdict(seen).1, "The lease could not be renewed, so the task was killed");

    let told = Outcome { remark: Some(Remark::RetryAfter(Nanos(5))), ..Outcome::failed("Later") };
    let mut seen = Evidence { told: Some(told), ..Evidence::default() };
    seen.note_cut(Cut::Aborted);
    assert_eq!(verdict(seen), (Status::Failed, "Later".into(), Some(Remark::RetryAfter(Nanos(5)))));
}

#[test]
fn only_a_lack_that_may_pass_is_remarked() {
    let is_lack = |errno| Outcome::not_started(&std::io::Error::from(errno)).remark == Some(Remark::Lacked);
    assert!([Errno::EAGAIN, Errno::EMFILE, Errno::ENFILE, Errno::ENOMEM].into_iter().all(is_lack));
    assert!(![Errno::ENOENT, Errno::EACCES, Errno::E2BIG].into_iter().any(is_lack));
}
