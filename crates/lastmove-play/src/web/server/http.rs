//! As much of HTTP/1.1 as the page needs: a thread for each connection, and one request on it.

use std::{
    collections::VecDeque,
    io::{self, BufRead, BufReader, Read, Write},
    net::{Shutdown, TcpListener, TcpStream},
    sync::{Arc, Weak},
    thread,
    time::Duration,
};

/// Beyond so many open connections, the oldest is no longer waited for. So idle ones never keep a new one out.
const MOST_CONNECTIONS: usize = 128;
/// A connection that sends nothing for so long is closed.
const PATIENCE: Duration = Duration::from_secs(120);
/// How long to wait when the system has no socket to spare.
const PAUSE: Duration = Duration::from_millis(50);
/// A browser sends the cookies of every other program on this machine.
const MOST_HEAD_BYTES: u64 = 256 << 10;
const MOST_HEADERS: usize = 100;
const MOST_DISCARDED_BYTES: u64 = 16 << 20;

/// A request whose body has not been read yet.
pub(super) struct Request<'a> {
    head: httparse::Request<'a, 'a>,
    rest: &'a mut dyn Read,
}

pub(super) struct Response {
    /// Such as `200 OK`.
    pub(super) status: &'static str,
    pub(super) headers: Vec<(&'static str, &'static str)>,
    pub(super) body: String,
}

impl<'a> Request<'a> {
    pub(super) fn method(&self) -> &'a str {
        self.head.method.unwrap_or_default()
    }

    /// Without any query.
    pub(super) fn path(&self) -> &'a str {
        self.head.path.and_then(|target| target.split('?').next()).unwrap_or_default()
    }

    /// A value that is not UTF-8 counts as empty.
    pub(super) fn header(&self, name: &str) -> Option<&'a str> {
        let header = self.head.headers.iter().find(|it| it.name.eq_ignore_ascii_case(name))?;
        Some(str::from_utf8(header.value).unwrap_or_default())
    }

    /// It is `None` if it is longer than `most_bytes`.
    pub(super) fn body(self, most_bytes: usize) -> io::Result<Option<Vec<u8>>> {
        let length = self.header("Content-Length").and_then(|length| length.parse().ok());
        let length = length.ok_or_else(|| io::Error::other("the request must give its length"))?;
        if length > most_bytes {
            return Ok(None);
        }
        let mut body = vec![0; length];
        self.rest.read_exact(&mut body)?;
        Ok(Some(body))
    }
}

/// Answers requests for ever.
pub(super) fn serve(listener: &TcpListener, respond: impl Fn(Request<'_>) -> Response + Sync) {
    let mut open: VecDeque<Weak<TcpStream>> = VecDeque::new();
    let respond = &respond;
    thread::scope(|scope| {
        for socket in listener.incoming() {
            open.retain(|socket| socket.strong_count() > 0);
            if (socket.is_err() || open.len() >= MOST_CONNECTIONS)
                && let Some(oldest) = open.pop_front().and_then(|socket| socket.upgrade())
            {
                // If its request has come, it still gets its response.
                let _ = oldest.shutdown(Shutdown::Read);
            }
            let Ok(socket) = socket.map(Arc::new) else {
                thread::sleep(PAUSE);
                continue;
            };
            open.push_back(Arc::downgrade(&socket));
            // If no thread can be had, or the other end goes, the connection just closes.
            let _ = thread::Builder::new().spawn_scoped(scope, move || answer(&socket, respond));
        }
    });
}

fn answer(mut socket: &TcpStream, respond: impl Fn(Request<'_>) -> Response) -> io::Result<()> {
    socket.set_read_timeout(Some(PATIENCE))?;
    socket.set_write_timeout(Some(PATIENCE))?;
    let mut reader = BufReader::new(socket);
    let text = read_head(&mut reader)?;
    let mut headers = [httparse::EMPTY_HEADER; MOST_HEADERS];
    let mut head = httparse::Request::new(&mut headers);
    let response = match head.parse(&text) {
        _ if text.is_empty() => return Ok(()),
        Ok(status) if status.is_complete() => respond(Request { head, rest: &mut reader }),
        _ => Response { status: "400 Bad Request", headers: Vec::new(), body: String::new() },
    };
    socket.write_all(response.into_text().as_bytes())?;
    socket.shutdown(Shutdown::Write)?;
    // Closing a socket with unread data would reset it, and could lose the response.
    io::copy(&mut reader.take(MOST_DISCARDED_BYTES), &mut io::sink()).map(drop)
}

/// Reads up to the first blank line.
fn read_head(reader: impl BufRead) -> io::Result<Vec<u8>> {
    let mut reader = reader.take(MOST_HEAD_BYTES);
    let mut text = Vec::new();
    while reader.read_until(b'\n', &mut text)? > "\r\n".len() {}
    Ok(text)
}

impl Response {
    fn into_text(self) -> String {
        let Self { status, headers, body } = self;
        let headers = headers.iter().map(|(name, value)| format!("{name}: {value}\r\n"));
        format!(
            "HTTP/1.1 {status}\r\n{}Content-Length: {}\r\nConnection: close\r\n\r\n{body}",
            String::from_iter(headers),
            body.len()
        )
    }
}
