use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::thread::sleep;
use std::time::Duration;

use super::mock::*;
use crate::redis::{Client, Error, Script};

#[test]
fn a_request_is_sent_again_if_its_connection_closes() {
    let server = Mock::new().serve(|number, command| match (number, command) {
        (0, "GET b") => Reply::HangUp,
        _ => say(":7"),
    });
    let answers = Client::new(&server.url("")).run_each::<u8>(&[get("a"), get("b")], within(LONG));
    assert_eq!((answers, server.heard().join(", ")), (vec![Ok(7), Ok(7)], "GET a, GET b, GET b".into()));
}

#[test]
fn a_silent_connection_gets_the_undoing_and_is_not_used_again() {
    let server =
        Mock::new().serve(|number, command| if number == 0 && command != "PING" { Reply::Silence } else { say(":7") });
    let mut client = Client::new(&server.url(""));
    assert_eq!(client.run_until::<u8>(&get("a").undone_by(get("undo")), within(SHORT)), Err(Error::Timeout));
    assert_eq!(client.run_until(&get("b"), within(LONG)), Ok(7));
    let deadline = within(LONG);
    while server.heard().len() < 3 && within(Duration::ZERO) < deadline {
        sleep(Duration::from_millis(5));
    }
    let mut heard = server.heard();
    heard.sort();
    assert_eq!(heard, ["GET a", "GET b", "GET undo"]);
}

#[test]
fn a_refusal_or_a_wrong_type_fails_only_its_request() {
    let server = Mock::new().serve(|_, command| match command {
        "GET refused" => say("-ERR no"),
        "GET text" => say("+text"),
        _ => say(":7"),
    });
    let answers = Client::new(&server.url("")).run_each::<u8>(&["refused", "text", "a"].map(get), within(LONG));
    assert_eq!(answers, [Err(Error::Refused { code: "ERR".into(), text: "no".into() }), Err(Error::Unexpected), Ok(7)]);
}

#[test]
fn a_script_is_sent_whole_once_and_again_when_the_server_has_lost_it() {
    static SCRIPT: Script = Script::new("return 7");
    let has_lost_it = AtomicBool::new(true);
    let server =
        Mock::new().serve(move |_, command| match command.starts_with("EVALSHA") && has_lost_it.swap(false, Relaxed) {
            true => say("-NOSCRIPT No matching script"),
            false => say(":7"),
        });
    let mut client = Client::new(&server.url(""));
    (0..3).for_each(|_| assert_eq!(client.run_until(&SCRIPT.request(&["key"], 1), within(LONG)), Ok(7)));
    let verbs: Vec<_> = server.heard().iter().map(|command| command.split(' ').next().unwrap().to_owned()).collect();
    assert_eq!(
        (verbs.join(" "), &server.heard()[0][..]),
        ("EVAL EVALSHA EVAL EVALSHA".into(), "EVAL return 7 1 key 1")
    );
}

#[test]
fn a_sentinels_master_is_named_beside_the_sentinels() {
    let master = Mock::new().serve(|_, command| say(if command == "GET a" { "-OOM full" } else { "*1\r\n+master" }));
    let address = format!("*2\r\n+{}", master.address.replace(':', "\r\n+"));
    let sentinel = Mock::new().serve(move |_, command| say(if command == "PING" { "+PONG" } else { &address }));
    let mut client = Client::new(&url(&format!("redis+sentinel://{}/main", sentinel.address)));
    let failure = client.run_located::<u8>(&[get("a")], within(LONG)).remove(0).unwrap_err();
    assert_eq!(failure.server, format!("{}/main (master {})", sentinel.address, master.address));
}
