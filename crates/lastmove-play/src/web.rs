//! The page: a server on loopback that holds nothing but solvers' tables.
//!
//! The page keeps the game in its address, and sends all of it with each question. So a reload, a copied
//! address and a second tab need nothing of the server. `page/api.d.ts` describes the questions and answers.

mod exploring;
mod http;
mod jobs;
mod pictures;
mod playing;
mod site;

use std::{
    fmt,
    io::{self, Write},
    net::{Ipv4Addr, SocketAddr, TcpListener},
    sync::Arc,
    time::Duration,
};

use oxhttp::{ListeningServer, Server};

use self::site::Site;
use crate::{PlayError, Playable, playable::Plan};

const MOST_CONNECTIONS: usize = 64;
/// A connection that sends nothing for so long is closed.
const PATIENCE: Duration = Duration::from_secs(120);

/// A page that is being served, until the process ends. It needs the `web` feature.
pub struct Page {
    address: SocketAddr,
    server: ListeningServer,
}

impl<P> Playable<P> {
    /// Serves a page on which to play and explore the game, prints its address, and waits for Ctrl-C. It
    /// needs the `web` feature.
    ///
    /// ```no_run
    /// use lastmove_games::Domineering;
    /// use lastmove_play::Playable;
    ///
    /// Playable::partisan(Domineering, "4x4".parse()?).with_diagram(Domineering).in_browser()?;
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If no port is free, or the address cannot be printed.
    pub fn in_browser(self) -> Result<(), PlayError> {
        self.serve(0)?.announce_and_wait()
    }

    /// Starts to serve the page on other threads, to this machine only. A `port` of 0 means any free one.
    ///
    /// # Errors
    /// If the port cannot be had.
    pub fn serve(self, port: u16) -> Result<Page, PlayError> {
        Page::new(self.plan, port)
    }
}

impl Page {
    fn new(plan: Plan, port: u16) -> Result<Self, PlayError> {
        let refusal = |error: io::Error| {
            io::Error::new(error.kind(), format!("cannot listen on port {port}: {error}"))
        };
        // The server cannot say which port it was given, so one is found first.
        let address =
            TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(refusal)?.local_addr()?;
        let site = Arc::new(Site::new(plan));
        let server = Server::new(move |request| http::respond(&site, address.port(), request))
            .bind(address)
            .with_global_timeout(PATIENCE)
            .with_max_concurrent_connections(MOST_CONNECTIONS);
        Ok(Self { address, server: server.spawn().map_err(refusal)? })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Prints the address to open, and serves until the process ends.
    ///
    /// # Errors
    /// If the address cannot be printed, or the server fails.
    pub fn announce_and_wait(self) -> Result<(), PlayError> {
        writeln!(io::stdout(), "Open http://{}/ in a browser. Ctrl-C ends it.", self.address)?;
        Ok(self.server.join()?)
    }
}

impl fmt::Debug for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Page").field("address", &self.address).finish_non_exhaustive()
    }
}
