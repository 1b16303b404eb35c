//! The thread that speaks HTTP.

use std::collections::VecDeque;
use std::convert::Infallible;
use std::io;
use std::pin::pin;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::Duration;

use futures_util::future::{Either, select};
use http_body_util::{BodyExt, LengthLimitError, Limited};
use hyper::body::{Body, Incoming};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::{oneshot, watch};
use tokio::task::JoinHandle;
use tokio::time::{sleep, timeout};

use super::gate::Gate;
use crate::dashboard::{LARGEST_BODY, Request, Response};
use crate::os;

/// One more closes the oldest that is not waiting for its answer, so idle connections keep nobody out.
const MOST_CONNECTIONS: usize = 256;
const LARGEST_HEAD: usize = 32 << 10;

/// For a request's head, and again for its body.
const LONGEST_SENDING: Duration = Duration::from_secs(10);
const LONGEST_ANSWERING: Duration = Duration::from_secs(30);
const LONGEST_CLOSING: Duration = Duration::from_secs(2);

type Asked = (Request, oneshot::Sender<Response>);

pub struct Connections {
    requests: Receiver<Asked>,
    /// Dropping it closes them.
    open: Option<watch::Sender<()>>,
}

/// What each connection has of the server.
#[derive(Clone)]
struct Desk {
    gate: Arc<Gate>,
    requests: Sender<Asked>,
    open: watch::Receiver<()>,
}

struct Connection {
    task: JoinHandle<()>,
    /// Has a second owner while the connection waits for an answer.
    waiting: std::sync::Weak<()>,
}

impl Connections {
    pub fn open(listener: std::net::TcpListener, gate: Gate) -> io::Result<Self> {
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        listener.set_nonblocking(true)?;
        let listener = runtime.block_on(async { TcpListener::from_std(listener) })?;
        let ((asker, requests), (open, watched)) = (mpsc::channel(), watch::channel(()));
        let desk = Desk { gate: Arc::new(gate), requests: asker, open: watched };
        os::spawn("mexti-http", move || runtime.block_on(desk.accept(listener)))?;
        Ok(Self { requests, open: Some(open) })
    }

    /// Takes no new connection. Once the others have ended, there is no next request.
    pub fn close(&mut self) {
        self.open = None;
    }

    pub fn next_request(&self, wait: Duration) -> Result<Asked, RecvTimeoutError> {
        self.requests.recv_timeout(wait)
    }
}

impl Desk {
    async fn accept(self, listener: TcpListener) {
        let (mut connections, mut open) = (VecDeque::<Connection>::new(), self.open.clone());
        while let Either::Right((accepted, _)) = select(pin!(open.changed()), pin!(listener.accept())).await {
            connections.retain(|connection| !connection.task.is_finished());
            // An error is a lack of descriptors, as a rule.
            if connections.len() >= MOST_CONNECTIONS || accepted.is_err() {
                let idle = connections.iter().position(|connection| connection.waiting.strong_count() < 2);
                idle.and_then(|index| connections.remove(index)).inspect(|connection| connection.task.abort());
            }
            match accepted {
                Ok((stream, _)) if connections.len() < MOST_CONNECTIONS => connections.push_back(self.attend(stream)),
                Ok(_) => {}
                Err(_) => sleep(Duration::from_millis(1)).await,
            }
        }
        drop(listener);
        let all_ended = async {
            for connection in connections {
                _ = connection.task.await;
            }
        };
        _ = timeout(LONGEST_CLOSING, all_ended).await;
    }

    fn attend(&self, stream: TcpStream) -> Connection {
        let (desk, token) = (self.clone(), Arc::new(()));
        let waiting = Arc::downgrade(&token);
        _ = stream.set_nodelay(true);
        let task = tokio::spawn(async move {
            let mut open = desk.open.clone();
            let mut builder = http1::Builder::new();
            builder.timer(TokioTimer::new()).header_read_timeout(LONGEST_SENDING).max_buf_size(LARGEST_HEAD);
            let service =
                service_fn(|request| async { Ok::<_, Infallible>(to_hyper(desk.answer(request, &token).await)) });
            let mut connection = pin!(builder.serve_connection(TokioIo::new(stream), service));
            if let Either::Right(_) = select(connection.as_mut(), pin!(open.changed())).await {
                connection.as_mut().graceful_shutdown();
                _ = connection.await;
            }
        });
        Connection { task, waiting }
    }

    async fn answer(&self, request: hyper::Request<Incoming>, token: &Arc<()>) -> Response {
        let (head, body) = request.into_parts();
        let header = |(name, value): (_, &hyper::header::HeaderValue)| {
            (ToString::to_string(name), String::from_utf8_lossy(value.as_bytes()).into())
        };
        let mut request = Request {
            // hyper leaves out the body itself, and gives its length.
            method: if head.method == "HEAD" { "GET".into() } else { head.method.to_string() },
            uri: head.uri.path_and_query().map_or("/", |it| it.as_str()).into(),
            headers: head.headers.iter().map(header).collect(),
            body: Vec::new(),
        };
        if let Some(refusal) = self.gate.refusal(&request) {
            return refusal;
        }
        request.body = match read(body).await {
            Ok(body) => body,
            Err(refusal) => return refusal,
        };
        let (_waiting, (reply, answer)) = (token.clone(), oneshot::channel());
        _ = self.requests.send((request, reply));
        let answer = timeout(LONGEST_ANSWERING, answer).await.ok().and_then(Result::ok);
        answer.unwrap_or_else(|| Response::text(503, "The dashboard had no answer in time. Its store may be slow."))
    }
}

async fn read(body: Incoming) -> Result<Vec<u8>, Response> {
    let too_large = || Response::text(413, "The request is too large. Its body may have up to 16 KiB.");
    if body.size_hint().lower() > LARGEST_BODY as u64 {
        return Err(too_large());
    }
    match timeout(LONGEST_SENDING, Limited::new(body, LARGEST_BODY).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes().into()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_large()),
        Ok(Err(_)) => Err(Response::text(400, "The request's body is broken.")),
        Err(_) => Err(Response::text(408, "The request's body did not come in time.")),
    }
}

fn to_hyper(Response { status, headers, body }: Response) -> hyper::Response<String> {
    let head = headers.into_iter().fold(hyper::Response::builder(), |head, (name, value)| head.header(name, value));
    head.status(status).body(body).expect("the dashboard's headers are ASCII")
}
