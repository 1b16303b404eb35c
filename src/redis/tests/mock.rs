//! A server on loopback that answers as a test tells it to.

use std::io::Write;
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::{Duration, Instant};

use redis::Parser;

use crate::redis::{Request, Url, cmd};

pub const SHORT: Duration = Duration::from_secs(2);
pub const LONG: Duration = Duration::from_secs(20);

pub enum Reply {
    /// Without its last line end.
    Say(String),
    Silence,
    HangUp,
}

pub struct Mock {
    pub address: String,
    listener: TcpListener,
    heard: Arc<Mutex<Vec<String>>>,
}

pub fn say(text: &str) -> Reply {
    Reply::Say(text.into())
}

pub fn url(text: &str) -> Url {
    Url::parse(text, &Default::default()).unwrap()
}

pub fn get(key: &str) -> Request {
    Request::new(key.as_bytes(), cmd("GET").arg(key).take())
}

pub fn within(patience: Duration) -> Instant {
    Instant::now() + patience
}

impl Mock {
    /// Until it serves, it takes connections and is silent.
    pub fn new() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        Self { address: listener.local_addr().unwrap().to_string(), listener, heard: Arc::default() }
    }

    /// `answer` gets the number of the connection, and the command's words.
    pub fn serve(self, answer: impl Fn(usize, &str) -> Reply + Send + Sync + 'static) -> Self {
        let (listener, heard, answer) = (self.listener.try_clone().unwrap(), self.heard.clone(), Arc::new(answer));
        thread::spawn(move || {
            for (number, stream) in listener.incoming().flatten().enumerate() {
                let (heard, answer) = (heard.clone(), answer.clone());
                thread::spawn(move || converse(stream, &heard, |command| answer(number, command)));
            }
        });
        self
    }

    pub fn url(&self, login: &str) -> Url {
        url(&format!("redis://{login}{}", self.address))
    }

    /// All but PING.
    pub fn heard(&self) -> Vec<String> {
        self.heard.lock().unwrap().iter().filter(|command| *command != "PING").cloned().collect()
    }
}

fn converse(mut stream: TcpStream, heard: &Mutex<Vec<String>>, answer: impl Fn(&str) -> Reply) {
    let mut parser = Parser::new();
    while let Ok(value) = parser.parse_value(&mut stream) {
        let command = redis::from_redis_value::<Vec<String>>(value).unwrap().join(" ");
        heard.lock().unwrap().push(command.clone());
        match answer(&command) {
            Reply::Say(text) => _ = stream.write_all(format!("{text}\r\n").as_bytes()),
            Reply::Silence => {}
            Reply::HangUp => return,
        }
    }
}
