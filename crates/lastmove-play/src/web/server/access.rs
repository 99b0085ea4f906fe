//! Who may put questions to the server.
//!
//! Every question needs the server's random *key*. The key is never in an address, since other accounts can read the
//! command line that starts a browser. The address that is printed holds a *ticket*, which the page exchanges for the
//! key, and which works once.

use std::{
    io,
    sync::{Condvar, Mutex, PoisonError},
};

use crate::web::table::lock;

pub(super) struct Access {
    key: Secret,
    ticket: Mutex<Secret>,
    ticket_used: Condvar,
}

/// A number, and not text, so that the time of a comparison does not tell how many digits were right.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Secret(u128);

impl Secret {
    fn random() -> io::Result<Self> {
        let mut bytes = [0; 16];
        getrandom::fill(&mut bytes).map_err(io::Error::other)?;
        Ok(Self(u128::from_le_bytes(bytes)))
    }

    pub(super) fn from_text(text: &str) -> Option<Self> {
        u128::from_str_radix(text, 16).ok().map(Self)
    }

    pub(super) fn text(self) -> String {
        format!("{:032x}", self.0)
    }
}

impl Access {
    pub(super) fn new() -> io::Result<Self> {
        let (key, ticket) = (Secret::random()?, Secret::random()?);
        Ok(Self { key, ticket: Mutex::new(ticket), ticket_used: Condvar::new() })
    }

    pub(super) fn is_key(&self, shown: Secret) -> bool {
        shown == self.key
    }

    pub(super) fn ticket(&self) -> Secret {
        *lock(&self.ticket)
    }

    /// The key, if `shown` is the ticket. A new ticket then takes its place.
    pub(super) fn redeem(&self, shown: Secret) -> Option<Secret> {
        let mut ticket = lock(&self.ticket);
        if shown != *ticket {
            return None;
        }
        *ticket = Secret::random().ok()?;
        self.ticket_used.notify_all();
        Some(self.key)
    }

    /// Waits until `old` has been used, and gives the new ticket.
    pub(super) fn ticket_after(&self, old: Secret) -> Secret {
        let waited = self.ticket_used.wait_while(lock(&self.ticket), |ticket| *ticket == old);
        *waited.unwrap_or_else(PoisonError::into_inner)
    }
}
