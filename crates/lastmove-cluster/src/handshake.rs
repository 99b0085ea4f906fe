//! How the two ends of a new socket prove that they have the same key, and agree on a cipher.
//!
//! 1. Each sends a *greeting* in the clear, which says who it is.
//! 2. They run Noise's `NNpsk0` (<https://noiseprotocol.org/noise.html>), with the key as the pre-shared one. The
//!    greetings are its prologue, so it fails if either was changed.
//! 3. The caller sends one encrypted byte, since its message of step 2 could have been a replay.
//!
//! Every version must keep these steps, to be told from the others.

use std::{
    io::{self, Read, Write},
    net::TcpStream,
    sync::Arc,
};

use snow::{Builder, HandshakeState};

use crate::{encrypted::EncryptedStream, key::Key};

const PROTOCOL: &str = "Noise_NNpsk0_25519_AESGCM_SHA256";
/// Either message is an ephemeral public key and a tag.
const MESSAGE_BYTES: usize = 32 + 16;

/// A line of text, padded with spaces to a fixed length.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Greeting {
    pub(crate) version: String,
    pub(crate) process: usize,
    pub(crate) processes: usize,
}

impl Greeting {
    const TITLE: &str = "lastmove-cluster";
    const BYTES: usize = 96;

    pub(crate) fn text(&self) -> String {
        let Self { version, process, processes } = self;
        format!(
            "{:1$}\n",
            format!("{} {version} {process} {processes}", Self::TITLE),
            Self::BYTES - 1
        )
    }

    fn from_text(text: &[u8]) -> Option<Self> {
        let words = Vec::from_iter(str::from_utf8(text).ok()?.split_whitespace());
        let [Self::TITLE, version, process, processes] = words[..] else { return None };
        Some(Self {
            // A stranger's version may be shown in an error.
            version: version.escape_default().to_string(),
            process: process.parse().ok()?,
            processes: processes.parse().ok()?,
        })
    }
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Caller,
    Listener,
}

/// What was at the other end.
pub(crate) enum Other {
    Proven(Greeting, Box<EncryptedStream>),
    /// It greeted, and then failed to show that it has the key.
    Unproven(Greeting),
    /// Some other program.
    Stranger,
}

/// This waits for as long as the other end takes. Shutting the socket down ends it.
pub(crate) fn shake_hands(socket: Arc<TcpStream>, role: Role, own: &Greeting, key: &Key) -> Other {
    // A call to a free port of the same machine can, rarely, be connected to itself.
    if socket.local_addr().ok() == socket.peer_addr().ok() {
        return Other::Stranger;
    }
    let own = own.text();
    let heard = swap_greetings(&socket, own.as_bytes()).unwrap_or_default();
    let Some(other) = Greeting::from_text(&heard) else { return Other::Stranger };
    let prologue = match role {
        Role::Caller => [own.as_bytes(), &heard].concat(),
        Role::Listener => [&heard, own.as_bytes()].concat(),
    };
    match prove(socket, role, &prologue, key) {
        Ok(stream) => Other::Proven(other, Box::new(stream)),
        Err(_) => Other::Unproven(other),
    }
}

fn swap_greetings(mut socket: &TcpStream, own: &[u8]) -> io::Result<Vec<u8>> {
    // On some systems a socket takes after its listener, which does not block.
    socket.set_nonblocking(false)?;
    socket.set_nodelay(true)?;
    socket.write_all(own)?;
    let mut heard = vec![0; Greeting::BYTES];
    socket.read_exact(&mut heard)?;
    Ok(heard)
}

fn prove(
    socket: Arc<TcpStream>,
    role: Role,
    prologue: &[u8],
    key: &Key,
) -> io::Result<EncryptedStream> {
    let mut noise = begin(role, prologue, key).map_err(io::Error::other)?;
    while !noise.is_handshake_finished() {
        let mut message = [0; MESSAGE_BYTES];
        if noise.is_my_turn() {
            noise.write_message(&[], &mut message).map_err(io::Error::other)?;
            (&*socket).write_all(&message)?;
        } else {
            (&*socket).read_exact(&mut message)?;
            noise.read_message(&message, &mut []).map_err(io::Error::other)?;
        }
    }
    let cipher = noise.into_stateless_transport_mode().map_err(io::Error::other)?;
    let stream = EncryptedStream::new(socket, cipher);
    match role {
        Role::Caller => (&stream).write_all(&[0])?,
        Role::Listener => (&stream).read_exact(&mut [0])?,
    }
    Ok(stream)
}

fn begin(role: Role, prologue: &[u8], key: &Key) -> Result<HandshakeState, snow::Error> {
    let builder = Builder::new(PROTOCOL.parse()?).prologue(prologue)?.psk(0, &key.bytes)?;
    match role {
        Role::Caller => builder.build_initiator(),
        Role::Listener => builder.build_responder(),
    }
}
