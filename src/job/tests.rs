//! The parts of a run that need no PHP.

use std::io::Write;

use proptest::prelude::*;

use super::board::Board;
use super::capture::{Capture, KEPT};
use super::channel::Channel;
use super::lines::{LineQueue, Lines};
use crate::os::socket::Socket;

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
    assert_eq!((lines.len(), dropped), (34_953, 100_000 - 34_953));
    assert!(lines.iter().all(|line| line == b"123456"));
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
