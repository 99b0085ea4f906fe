//! A wrapper that hides the failures of a socket from timely.
//!
//! timely's threads panic when a socket does. This wrapper notes the failure for us to report, and gives timely its
//! end-of-stream marker (a *goodbye*) instead. So that the marker falls between messages, it passes on only whole ones.

use std::{
    io::{self, Cursor, ErrorKind, Read, Write},
    net::Shutdown,
    sync::{
        Arc, OnceLock,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use timely::communication::{allocator::zero_copy::stream::Stream, networking::MessageHeader};

use crate::encrypted::EncryptedStream;

/// After saying goodbye, a process reads on for this long at most. Closing a socket with unread data would reset it, and
/// could lose the last message that was sent.
const LINGER: Duration = Duration::from_secs(2);

/// timely's mark for the end of a stream.
const GOODBYE: MessageHeader =
    MessageHeader { channel: 0, source: 0, target_lower: 0, target_upper: 0, length: 0, seqno: 0 };

/// Why nothing more will come from a process.
#[derive(Clone, Debug)]
pub(crate) enum End {
    Goodbye,
    Failure(String),
}

/// The stream to one other process.
#[derive(Debug)]
pub(crate) struct Peer {
    stream: EncryptedStream,
    patience: Duration,
    /// Set only once timely has been given every message that came before.
    pub(crate) end: OnceLock<End>,
    /// When this process said goodbye.
    left: OnceLock<Instant>,
    pub(crate) bytes_sent: AtomicU64,
}

impl Peer {
    pub(crate) fn new(stream: EncryptedStream, patience: Duration) -> io::Result<Self> {
        stream.socket().set_read_timeout(Some(patience))?;
        stream.socket().set_write_timeout(Some(patience))?;
        Ok(Self {
            stream,
            patience,
            end: OnceLock::new(),
            left: OnceLock::new(),
            bytes_sent: 0.into(),
        })
    }

    /// Reads a message with its header into `bytes`, or says why there is none.
    fn receive(&self, bytes: &mut Vec<u8>) -> Result<(), End> {
        if self.left.get().is_some_and(|left| left.elapsed() > LINGER) {
            return Err(End::Goodbye);
        }
        let mut read = |count: u64| match (&self.stream).take(count).read_to_end(bytes) {
            Ok(read) if read as u64 == count => Ok(bytes.last_chunk::<16>().copied()),
            Ok(_) => Err(self.failure(&ErrorKind::UnexpectedEof.into())),
            Err(error) => Err(self.failure(&error)),
        };
        // A header ends with the message's length and its number, in eight bytes each.
        let ending = read(GOODBYE.header_bytes() as u64)?.map_or(0, u128::from_be_bytes);
        match (ending >> 64) as u64 {
            0 => Err(End::Goodbye),
            length => read(length).map(drop),
        }
    }

    fn failure(&self, error: &io::Error) -> End {
        // This frees a thread that is waiting to write.
        let _ = self.stream.socket().shutdown(Shutdown::Both);
        End::Failure(match error.kind() {
            // Systems differ in which of the two a timeout gives.
            ErrorKind::WouldBlock | ErrorKind::TimedOut => {
                format!("it has given no sign of life for {:?}", self.patience)
            }
            ErrorKind::UnexpectedEof | ErrorKind::ConnectionReset => {
                "its connection has closed".into()
            }
            _ => error.to_string(),
        })
    }
}

/// timely reads through one copy of this, and writes through another.
pub(crate) struct Connection {
    peer: Arc<Peer>,
    /// The message that timely is reading.
    message: Cursor<Vec<u8>>,
}

impl Connection {
    pub(crate) fn to(peer: Arc<Peer>) -> Self {
        Self { peer, message: Cursor::default() }
    }
}

impl Read for Connection {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let is_used_up = self.message.position() == self.message.get_ref().len() as u64;
        if is_used_up && self.peer.end.get().is_none() {
            self.message.set_position(0);
            let bytes = self.message.get_mut();
            bytes.clear();
            if let Err(end) = self.peer.receive(bytes) {
                self.peer.end.get_or_init(|| end);
                bytes.clear();
                GOODBYE.write_to(bytes)?;
            }
        }
        self.message.read(buffer)
    }
}

impl Write for Connection {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        match (&self.peer.stream).write_all(bytes) {
            Ok(()) => {
                self.peer.bytes_sent.fetch_add(bytes.len() as u64, Relaxed);
            }
            // The reader then meets the end of the stream, and reports it.
            Err(_) => {
                let _ = self.peer.stream.socket().shutdown(Shutdown::Both);
            }
        }
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Stream for Connection {
    fn try_clone(&self) -> io::Result<Self> {
        Ok(Self::to(self.peer.clone()))
    }

    /// timely only asks for blocking, which the socket has.
    fn set_nonblocking(&self, _: bool) -> io::Result<()> {
        Ok(())
    }

    fn shutdown(&self, how: Shutdown) -> io::Result<()> {
        self.peer.left.get_or_init(Instant::now);
        let _ = self.peer.stream.socket().shutdown(how);
        Ok(())
    }
}
