//! php-tests/redis has the locks' behaviour. Here their scripts run behind redis/strict.lua.

use super::RedisBackend;
use crate::lock::Backend;
use crate::os::SECOND;
use crate::redis::test_server::TestServer;

#[test]
fn no_script_gives_a_large_number_to_a_command() {
    let server = TestServer::start();
    for (user, right) in [("with", "+time"), ("without", "-time")] {
        server.run::<()>("ACL", ("SETUSER", user, "on", ">secret", "~*", "+@all", right));
        // A last token that is far ahead makes the state's expiry large too.
        server.run::<()>("HSET", (format!("mexti:{{{user}}}:state"), "token", 8_000_000_000_000_000_i64));
        let lock = RedisBackend::new(server.url(&format!("{user}:secret@")), user.as_bytes(), SECOND * 100_000);
        let mut hold = lock.try_acquire(1).unwrap().unwrap();
        assert_eq!((hold.token(), hold.claim(1_800_000_000_000_000).unwrap()), (8_000_000_000_000_001, true));
        assert!(lock.holder().unwrap().unwrap().since > Some(1_600_000_000));
    }
}
