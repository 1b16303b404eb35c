//! The dashboard's server, for `mexti serve` and `mexti run --listen`.
//!
//! A thread of its own has the connections. It hands each whole request to PHP's thread, which alone may ask
//! about time zones, and which so never waits for a client.

mod address;
mod connections;
mod gate;

use std::net::TcpListener;
use std::sync::mpsc::RecvTimeoutError;
use std::time::Duration;

pub use address::{listen, url_of};

use crate::cli::app::App;
use crate::cli::arguments::ServeOptions;
use crate::cli::crontab;
use crate::cli::failure::{Failure, Result};
use crate::dashboard::{self, Base, Lineup, Request, Response, Site};
use crate::os::console::Console;
use crate::os::signal::{self, Signal};
use crate::os::trap::Trap;
use crate::reactor;
use crate::reactor::date::TimeZone;
use crate::store::time::micros;
use crate::store::{Name, SharedStore};
use crate::worker::{self, PhpCalendars};
use connections::Connections;
use gate::Gate;

/// With a store that hangs. Other requests wait meanwhile.
const PATIENCE: Duration = Duration::from_secs(3);

/// Between two looks at whether to stop.
const NAP: Duration = Duration::from_millis(200);

pub struct Server {
    store: SharedStore,
    namespace: Name,
    lineup: Lineup,
    zone: TimeZone,
    calendars: PhpCalendars,
    is_read_only: bool,
}

pub fn serve(options: &ServeOptions) -> Result<()> {
    let (console, _diversion) = Console::exclusive().map_err(Failure::cannot("use the standard output"))?;
    let server = Server::new(&App::inspect(&options.target)?, options.read_only)?;
    let listener = listen(&options.listen)?;
    let greeting = format!("The dashboard is at {}\n", url_of(&listener));
    server.run(listener, || _ = console.print(greeting.as_bytes()), || true)
}

impl Server {
    pub fn new(app: &App, is_read_only: bool) -> Result<Self> {
        let zone = if app.is_crontab { crontab::system_zone()? } else { None };
        Ok(Self {
            store: app.scheduler.shared_store()?.with_patience(PATIENCE),
            namespace: app.scheduler.namespace()?,
            lineup: app.lineup()?,
            zone: zone.map_or_else(TimeZone::of_script, Ok)?,
            calendars: PhpCalendars::default(),
            is_read_only,
        })
    }

    /// Until a signal asks it to stop, or it is no longer wanted. It first answers the requests that it has taken.
    pub fn run(&self, listener: TcpListener, greet: impl FnOnce(), is_wanted: impl Fn() -> bool) -> Result<()> {
        let stops = [Signal::SIGTERM, Signal::SIGINT, Signal::SIGQUIT].map(|signal| Trap::set(signal, false));
        signal::unblock_all();
        let mut connections = Connections::open(listener, Gate::new()).map_err(Failure::cannot("start the server"))?;
        greet();
        loop {
            if stops.iter().any(|stop| stop.count() > 0) || !is_wanted() {
                connections.close();
            }
            match connections.next_request(NAP) {
                Ok((request, reply)) if !reply.is_closed() => _ = reply.send(self.answer(&request)?),
                Ok(_) | Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => return Ok(()),
            }
        }
    }

    fn answer(&self, request: &Request) -> Result<Response> {
        let (zone_name, now) = (worker::zone_name(&self.zone)?, micros(reactor::now().wall));
        let answer = self.zone.search(|zone| {
            let site = Site {
                store: &*self.store,
                namespace: &self.namespace,
                lineup: Some(&self.lineup),
                base: &Base::default(),
                is_read_only: self.is_read_only,
                zone,
                zone_name: &zone_name,
                now,
            };
            dashboard::respond(&site, &self.calendars, request)
        });
        Ok(answer??)
    }
}
