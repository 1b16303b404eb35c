//! A redis-server of a test's own, on loopback.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::{Child, Command, Stdio};

use super::{FromRedisValue, Kept, Request, ToRedisArgs, Url, cmd};

pub struct TestServer {
    process: Child,
    pub port: u16,
}

impl TestServer {
    /// Another test may take the free port first.
    pub fn start() -> Self {
        (0..5).find_map(|_| Self::try_start()).expect("redis-server starts")
    }

    fn try_start() -> Option<Self> {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let arguments = ["--bind", "127.0.0.1", "--port", &port.to_string(), "--save", ""];
        let process = Command::new("redis-server").args(arguments).stdout(Stdio::piped()).spawn().unwrap();
        let mut server = Self { process, port };
        let mut log = BufReader::new(server.process.stdout.as_mut().unwrap()).lines();
        log.any(|line| line.unwrap().contains("eady to accept connections")).then_some(server)
    }

    /// `login` is empty, or ends with its `@`.
    pub fn url(&self, login: &str) -> Url {
        Url::parse(&format!("redis://{login}127.0.0.1:{}", self.port), &Default::default()).unwrap()
    }

    /// With all rights.
    pub fn run<T: FromRedisValue>(&self, command: &str, arguments: impl ToRedisArgs) -> T {
        Kept::client(&self.url("")).run(&Request::new(b"", cmd(command).arg(arguments).take())).unwrap()
    }
}

impl Drop for TestServer {
    fn drop(&mut self) {
        _ = self.process.kill();
        _ = self.process.wait();
    }
}
