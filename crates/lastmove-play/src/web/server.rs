//! The host on loopback. It holds nothing but solvers' tables.

mod access;
mod http;
mod jobs;
mod routes;

use std::{
    fmt,
    io::{self, Write},
    net::{Ipv4Addr, SocketAddr, TcpListener},
    sync::Arc,
    thread,
};

use self::{
    access::{Access, Secret},
    jobs::Jobs,
    routes::Host,
};
use super::site::Site;
use crate::{PlayError, Playable, playable::Plan};

/// A page that is being served, until the process ends. It needs the `web` feature.
///
/// It answers only a browser that has opened its [`link`](Self::link), so other accounts on the machine cannot use it.
pub struct Page {
    address: SocketAddr,
    access: Arc<Access>,
}

impl<P> Playable<P> {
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
        let listener = TcpListener::bind((Ipv4Addr::LOCALHOST, port)).map_err(refusal)?;
        let address = listener.local_addr()?;
        let access = Arc::new(Access::new()?);
        let page = Self { address, access: access.clone() };
        let host =
            Host { site: Site::new(plan), jobs: Jobs::default(), access, port: address.port() };
        thread::Builder::new().name("lastmove-page".into()).spawn(move || {
            http::serve(&listener, |request| host.respond(request));
        })?;
        Ok(page)
    }

    /// The address to open. It holds a random ticket, which lets one browser in for as long as the page is served.
    /// Once it has been opened, this gives a new one, for another browser.
    pub fn link(&self) -> String {
        self.link_with(self.access.ticket())
    }

    fn link_with(&self, ticket: Secret) -> String {
        format!("http://{}/#ticket={}", self.address, ticket.text())
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Prints the [`link`](Self::link), and the next whenever one is used. It serves until the process ends.
    ///
    /// # Errors
    /// If the first link cannot be printed.
    pub fn announce_and_wait(self) -> Result<(), PlayError> {
        let mut ticket = self.access.ticket();
        writeln!(io::stdout(), "Open {} in a browser. Ctrl-C ends it.", self.link_with(ticket))?;
        loop {
            ticket = self.access.ticket_after(ticket);
            let link = self.link_with(ticket);
            // The game goes on even if nobody reads this.
            let _ = writeln!(io::stdout(), "A browser has joined. For another, open {link}");
        }
    }
}

impl fmt::Debug for Page {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Page").field("address", &self.address).finish_non_exhaustive()
    }
}
