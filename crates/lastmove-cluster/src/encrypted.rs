//! A stream of bytes that only the two ends of a handshake can read or write.
//!
//! It travels as *records*: a length in two bytes, and a Noise message of that length. A record's nonce is its number in
//! its direction, so one that is changed, repeated, left out or moved fails to decrypt.

use std::{
    io::{self, Cursor, ErrorKind, Read, Write},
    net::TcpStream,
    sync::{Arc, Mutex, PoisonError},
};

use snow::StatelessTransportState;

const TAG_BYTES: usize = 16;
const MOST_PLAIN_BYTES: usize = u16::MAX as usize - TAG_BYTES;

/// One thread may read while another writes. After an error, nothing more is to be done in that direction.
#[derive(Debug)]
pub(crate) struct EncryptedStream {
    socket: Arc<TcpStream>,
    cipher: StatelessTransportState,
    incoming: Mutex<Incoming>,
    outgoing: Mutex<Outgoing>,
}

#[derive(Debug, Default)]
struct Incoming {
    nonce: u64,
    record: Vec<u8>,
    plain: Cursor<Vec<u8>>,
}

#[derive(Debug, Default)]
struct Outgoing {
    nonce: u64,
    record: Vec<u8>,
}

impl EncryptedStream {
    pub(crate) fn new(socket: Arc<TcpStream>, cipher: StatelessTransportState) -> Self {
        Self { socket, cipher, incoming: Mutex::default(), outgoing: Mutex::default() }
    }

    /// For its timeouts, and to shut it down.
    pub(crate) fn socket(&self) -> &TcpStream {
        &self.socket
    }
}

/// The end of the socket is an error, since anyone on the network can fake it.
impl Read for &EncryptedStream {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let mut incoming = self.incoming.lock().unwrap_or_else(PoisonError::into_inner);
        let Incoming { nonce, record, plain } = &mut *incoming;
        while plain.position() == plain.get_ref().len() as u64 {
            let mut length = [0; 2];
            self.socket().read_exact(&mut length)?;
            record.resize(u16::from_be_bytes(length).into(), 0);
            self.socket().read_exact(record)?;
            plain.set_position(0);
            let plain = plain.get_mut();
            plain.resize(record.len(), 0);
            let length = self.cipher.read_message(*nonce, record, plain);
            plain.truncate(*length.as_ref().unwrap_or(&0));
            length.map_err(|_| {
                io::Error::new(ErrorKind::InvalidData, "a message from it was changed on the way")
            })?;
            *nonce += 1;
        }
        plain.read(buffer)
    }
}

impl Write for &EncryptedStream {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        let mut outgoing = self.outgoing.lock().unwrap_or_else(PoisonError::into_inner);
        let Outgoing { nonce, record } = &mut *outgoing;
        let plain = &bytes[..bytes.len().min(MOST_PLAIN_BYTES)];
        let length = (plain.len() + TAG_BYTES) as u16;
        record.resize(2 + usize::from(length), 0);
        let (header, message) = record.split_at_mut(2);
        header.copy_from_slice(&length.to_be_bytes());
        self.cipher.write_message(*nonce, plain, message).map_err(io::Error::other)?;
        *nonce += 1;
        self.socket().write_all(record)?;
        Ok(plain.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
