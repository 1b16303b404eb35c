use super::mock::*;
use crate::redis::{Client, Error};

/// What a client is told by a server that has one answer to everything.
fn error_of(answer: &'static str, login: &str, database: &str) -> Error {
    let server = Mock::new().serve(move |_, _| say(answer));
    let mut client = Client::new(&url(&format!("redis://{login}{}{database}", server.address)));
    client.run_until::<u8>(&get("a"), within(LONG)).unwrap_err()
}

/// The first command is PING, AUTH and SELECT.
const WAYS_IN: [(&str, &str); 3] = [("", ""), (":secret@", ""), ("", "/2")];

#[test]
fn a_refusal_that_passes_is_an_outage_at_each_step_of_connecting() {
    let answers = [
        "-ERR max number of clients reached",
        "-ERR max number of clients + cluster connections reached",
        "-LOADING Redis is loading the dataset in memory",
        "-BUSY Redis is busy running a script",
        "-MISCONF Errors writing to the AOF file",
        "-MASTERDOWN Link with MASTER is down",
    ];
    for (answer, (login, database)) in answers.into_iter().flat_map(|answer| WAYS_IN.map(|way| (answer, way))) {
        let error = error_of(answer, login, database);
        assert!(!error.needs_a_person() && (error == Error::Crowded) == answer.contains("max"), "{answer}: {error}");
    }
}

#[test]
fn a_refused_login_needs_a_person_and_never_shows_the_password() {
    for answer in
        ["-WRONGPASS secret", "-ERR unknown command 'AUTH', with args 'secret'", "-DENIED secret", "-NEW secret"]
    {
        let error = error_of(answer, ":secret@", "");
        assert!(error.needs_a_person() && !error.to_string().contains("secret"), "{answer}: {error}");
    }
    assert!(!error_of("-BUSY secret", ":secret@", "").to_string().contains("secret"));
    assert!(error_of("-NOAUTH Authentication required.", "", "").needs_a_person());
}

#[test]
fn an_error_in_a_script_counts_as_itself_in_the_words_of_redis_6() {
    let wrapped =
        |text| Error::from_server("ERR", &format!("Error running script (call to f_1): @user_script:9: {text}"));
    assert!(!wrapped("-OOM command not allowed").needs_a_person() && !wrapped("-READONLY You can't").needs_a_person());
    assert!(wrapped("WRONGTYPE Operation against a key").is_about("WRONGTYPE"));
    assert!(wrapped("The user executing the script can't run this command").needs_a_person());
}
