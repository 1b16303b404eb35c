use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex};
use std::time::Duration;

use super::mock::*;
use crate::redis::request::slot;
use crate::redis::{Client, Error, Failure, Request, Url};

/// One for each third of the slots.
const KEYS: [&str; 3] = ["b", "c", "a"];

type Map = Arc<Mutex<[String; 3]>>;

fn slots(map: &Map) -> Reply {
    let range =
        |(last, address): (u16, &String)| format!("*3\r\n:0\r\n:{last}\r\n*2\r\n+{}", address.replace(':', "\r\n:"));
    let ranges: Vec<_> = [5460, 10922, 16383].into_iter().zip(&*map.lock().unwrap()).map(range).collect();
    Reply::Say(format!("*3\r\n{}", ranges.join("\r\n")))
}

/// `answer` gets the node's index, the connection's number, the command and the map. Where it gives
/// nothing, the node answers with its index.
fn cluster(answer: impl Fn(usize, usize, &str, &Map) -> Option<Reply> + Send + Sync + 'static) -> (Url, Vec<Mock>) {
    let nodes = [(); 3].map(|()| Mock::new());
    let (map, answer): (Map, _) =
        (Arc::new(Mutex::new(nodes.each_ref().map(|node| node.address.clone()))), Arc::new(answer));
    let url = url(&format!("redis+cluster://{}", map.lock().unwrap().join(",")));
    let serve = |(index, node): (usize, Mock)| {
        let (map, answer) = (map.clone(), answer.clone());
        node.serve(move |number, command| {
            let usual = || if command == "CLUSTER SLOTS" { slots(&map) } else { say(&format!(":{index}")) };
            answer(index, number, command, &map).unwrap_or_else(usual)
        })
    };
    (url, nodes.into_iter().enumerate().map(serve).collect())
}

fn requests() -> [Request; 3] {
    KEYS.map(get)
}

#[test]
fn only_a_hash_tag_counts_for_a_slot() {
    assert_eq!([&b"123456789"[..], b"b", b"c", b"a"].map(slot), [0x31c3, 3300, 7365, 15495]);
    assert_eq!([&b"x{a}y"[..], b"{a}{b}", b"}{a}"].map(slot), [15495; 3]);
    assert_eq!(slot(b"{{a}}"), slot(b"{a"));
    assert!(slot(b"{}{a}") != 15495 && slot(b"{}{a}") != slot(b""));
}

#[test]
fn each_request_goes_to_its_node_which_the_url_then_knows() {
    let (url, nodes) = cluster(|_, _, _, _| None);
    let mut client = Client::new(&url);
    assert_eq!(url.server_of(b"c"), url.label());
    assert_eq!(client.run_each(&requests(), within(LONG)), [Ok(0), Ok(1), Ok(2)]);
    client.share_map(&url);
    assert_eq!(url.server_of(b"c"), nodes[1].address);
}

#[test]
fn a_slot_that_has_moved_is_looked_up_and_one_that_is_moving_is_asked_for() {
    let (url, nodes) = cluster(|index, _, command, map| {
        let mut map = map.lock().unwrap();
        match (index, command) {
            (0, "GET b") => {
                map[0] = map[2].clone();
                Some(say(&format!("-MOVED 3300 {}", map[2])))
            }
            (1, "GET c") => Some(say(&format!("-ASK 7365 {}", map[2]))),
            _ => None,
        }
    });
    let mut client = Client::new(&url);
    assert_eq!(client.run_each(&requests(), within(LONG)), [Ok(2), Ok(2), Ok(2)]);
    assert!(nodes[2].heard().join(", ").contains("ASKING, GET c"));
    client.share_map(&url);
    assert_eq!([url.server_of(b"b"), url.server_of(b"c")], [&nodes[2].address[..], &nodes[1].address]);
}

/// Whichever node it is, and whether it fails before its first connection or after.
#[test]
fn a_bad_node_fails_only_its_requests_even_if_the_others_need_a_second_round() {
    let faults: [fn() -> Reply; 2] = [|| Reply::Silence, || Reply::HangUp];
    let cases =
        (0..3).flat_map(|bad| faults.into_iter().flat_map(move |fault| [true, false].map(|warm| (bad, fault, warm))));
    let run = |(bad, fault, is_warm): (usize, fn() -> Reply, bool)| {
        let has_begun = Arc::new(AtomicBool::new(!is_warm));
        let (begun, has_broken) = (has_begun.clone(), [(); 3].map(|()| AtomicBool::new(false)));
        let (url, nodes) = cluster(move |index, _, command, _| match begun.load(Relaxed) {
            true if index == bad => Some(fault()),
            true if command.starts_with("GET") && !has_broken[index].swap(true, Relaxed) => Some(Reply::HangUp),
            _ => None,
        });
        let mut client = Client::new(&url);
        assert!(!is_warm || client.run_each::<usize>(&requests(), within(LONG)).iter().all(Result::is_ok));
        has_begun.store(true, Relaxed);
        for (index, answer) in client.run_located(&requests(), within(Duration::from_secs(5))).into_iter().enumerate() {
            match answer {
                Err(Failure { error: Error::Timeout | Error::Unreachable(_), server }) if index == bad => {
                    assert_eq!(server, nodes[bad].address);
                }
                answer => assert!(index != bad && answer == Ok(index), "{index} of {bad}, {is_warm}: {answer:?}"),
            }
        }
    };
    std::thread::scope(|scope| cases.for_each(|case| _ = scope.spawn(move || run(case))));
}
