//! A real process 0 of 2 on loopback, and a stand-in for process 1 that does what no real one would.

use std::{
    io::{self, Read, Write},
    iter,
    net::{Shutdown, TcpListener, TcpStream},
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use lastmove_graph::{Game, Label, PackedSolver};
use tempfile::TempDir;

use crate::{
    Cluster, ClusterError,
    encrypted::EncryptedStream,
    handshake::{Greeting, Other, Role, shake_hands},
    key::Key,
};

const VERSION: &str = env!("CARGO_PKG_VERSION");
const SHORT: Duration = Duration::from_secs(2);
const RULES: &str = "take one counter at a time";

struct TakeOne;

impl Game for TakeOne {
    type Position = u8;

    fn children(&self, heap: &u8) -> impl Iterator<Item = u8> {
        heap.checked_sub(1).into_iter()
    }

    fn packed(&self, &heap: &u8) -> Option<u128> {
        Some(heap.into())
    }

    fn unpacked(&self, number: u128) -> Option<u8> {
        number.try_into().ok()
    }
}

fn label(cluster: Cluster) -> Result<Label, ClusterError> {
    Ok(cluster.label(&PackedSolver::new(TakeOne), &3, RULES)?.start_label())
}

fn greeting(version: &str, processes: usize) -> Greeting {
    Greeting { version: version.into(), process: 1, processes }
}

/// A free address. Its port is below those that systems hand out for outgoing connections.
fn free_address() -> String {
    static TRIED: AtomicU32 = AtomicU32::new(0);
    let port = || 30_000 + (std::process::id() % 20 * 100 + TRIED.fetch_add(1, Relaxed)) % 2000;
    let mut addresses = iter::repeat_with(|| format!("127.0.0.1:{}", port()));
    addresses.find(|address| TcpListener::bind(address).is_ok()).unwrap()
}

struct Pair {
    addresses: [String; 2],
    keys: TempDir,
}

impl Pair {
    fn new() -> Self {
        Self { addresses: [free_address(), free_address()], keys: TempDir::new().unwrap() }
    }

    fn cluster(&self, process: usize, key: &str) -> Cluster {
        let cluster = Cluster::new(process, 2).unwrap().with_hosts(&self.addresses.join("\n"));
        cluster.unwrap().with_key_file(self.keys.path().join(key))
    }

    /// A socket to process 0, once it listens.
    fn call(&self) -> TcpStream {
        let attempts = iter::repeat_with(|| TcpStream::connect(&self.addresses[0]));
        let wait = |_| thread::sleep(Duration::from_millis(5));
        attempts.filter_map(|attempt| attempt.map_err(wait).ok()).next().unwrap()
    }

    fn shake_hands(&self, own: &Greeting, key: &str) -> Option<Box<EncryptedStream>> {
        let key = Key::open(Some(&self.keys.path().join(key))).unwrap();
        match shake_hands(Arc::new(self.call()), Role::Caller, own, &key) {
            Other::Proven(_, stream) => Some(stream),
            _ => None,
        }
    }

    fn join(&self) -> Box<EncryptedStream> {
        self.shake_hands(&greeting(VERSION, 2), "key").unwrap()
    }

    /// The error of process 0, with `other` in place of process 1.
    fn error_beside(other: impl FnOnce(&Self) + Send) -> String {
        let pair = Self::new();
        thread::scope(|scope| {
            scope.spawn(|| other(&pair));
            label(pair.cluster(0, "key").with_patience(SHORT)).unwrap_err().to_string()
        })
    }

    /// Labels with a relay between the two, and gives all that process 1 sent.
    fn record(&self) -> Vec<u8> {
        let relay = TcpListener::bind("127.0.0.1:0").unwrap();
        let hosts = format!("{}\n{}", relay.local_addr().unwrap(), self.addresses[1]);
        let second = self.cluster(1, "key").with_hosts(&hosts).unwrap();
        thread::scope(|scope| {
            for cluster in [self.cluster(0, "key"), second] {
                scope.spawn(|| assert_eq!(label(cluster).unwrap(), Label::Won { plies: 3 }));
            }
            let [first, second] = [self.call(), relay.accept().unwrap().0].map(Arc::new);
            let (from, to) = (first.clone(), second.clone());
            scope.spawn(move || pass_on(&from, &to));
            pass_on(&second, &first)
        })
    }
}

/// Copies until the end, and gives what was copied.
fn pass_on(mut from: &TcpStream, mut to: &TcpStream) -> Vec<u8> {
    let (mut all, mut buffer) = (Vec::new(), [0; 4096]);
    while let Ok(length @ 1..) = from.read(&mut buffer) {
        all.extend(&buffer[..length]);
        let _ = to.write_all(&buffer[..length]);
    }
    let _ = to.shutdown(Shutdown::Write);
    all
}

fn wait_for_the_end(mut socket: &TcpStream) {
    let _ = io::copy(&mut socket, &mut io::sink());
}

#[test]
fn callers_that_fail_are_dropped_and_the_cluster_still_forms() {
    let pair = Pair::new();
    let recording = pair.record();
    assert!(!recording.windows(RULES.len()).any(|bytes| bytes == RULES.as_bytes()));
    thread::scope(|scope| {
        let first = scope.spawn(|| label(pair.cluster(0, "key")));
        // One after another, these would outlast the patience.
        let _silent = Vec::from_iter((0..50).map(|_| pair.call()));
        for (version, processes) in [(VERSION, 2), (VERSION, 3), ("9.9.9", 2)] {
            assert!(pair.shake_hands(&greeting(version, processes), "another").is_none());
        }
        for bytes in [&[b'?'; 200][..], &recording] {
            let mut socket = pair.call();
            let _ = socket.write_all(bytes);
            wait_for_the_end(&socket);
        }
        assert_eq!(label(pair.cluster(1, "key")).unwrap(), Label::Won { plies: 3 });
        assert_eq!(first.join().unwrap().unwrap(), Label::Won { plies: 3 });
    });
}

#[test]
fn a_silent_caller_is_cut_off() {
    let pair = Pair::new();
    thread::scope(|scope| {
        let first = scope.spawn(|| label(pair.cluster(0, "key")));
        wait_for_the_end(&pair.call());
        assert!(label(pair.cluster(1, "key")).is_ok() && first.join().unwrap().is_ok());
    });
}

#[test]
fn processes_with_different_keys_both_say_so() {
    let said = |message: &str, key: &str| {
        message.contains("did not arrive within 2s; one at 127.0.0.1 that claimed to be it")
            && message.ends_with(&format!("{key}, which every machine needs"))
    };
    let message = Pair::error_beside(|pair| {
        let error = label(pair.cluster(1, "another").with_patience(SHORT)).unwrap_err();
        assert!(said(&error.to_string(), "another"), "{error}");
    });
    assert!(said(&message, "key"), "{message}");
}

#[test]
fn a_version_that_has_no_handshake_is_named() {
    let message = Pair::error_beside(|pair| {
        let mut socket = pair.call();
        socket.write_all(greeting("0.1\u{1b}", 2).text().as_bytes()).unwrap();
        socket.read_exact(&mut [0; 96]).unwrap();
    });
    assert!(message.ends_with(&format!(r"lastmove is 0.1\u{{1b}} and not {VERSION}")), "{message}");
}

#[test]
fn another_version_or_number_of_processes_is_refused() {
    let refusal = |own| Pair::error_beside(|pair| drop(pair.shake_hands(&own, "key")));
    assert!(refusal(greeting("9.9.9", 2)).contains("version of lastmove, which is 9.9.9 and not"));
    assert!(refusal(greeting(VERSION, 3)).ends_with("number of processes, which is 3 and not 2"));
}

#[test]
fn a_process_that_breaks_off_falls_silent_or_is_garbled_is_lost() {
    let breaks_off = |pair: &Pair| (&*pair.join()).write_all(&[0; 20]).unwrap();
    assert_eq!(Pair::error_beside(breaks_off), "process 1 was lost: its connection has closed");
    assert_eq!(
        Pair::error_beside(|pair| wait_for_the_end(pair.join().socket())),
        "process 1 was lost: it has given no sign of life for 2s"
    );
    for length in [0, 64] {
        let is_garbled = |pair: &Pair| {
            let stream = pair.join();
            stream.socket().write_all(&[&[0, length][..], &[0; 64]].concat()).unwrap();
            wait_for_the_end(stream.socket());
        };
        assert_eq!(
            Pair::error_beside(is_garbled),
            "process 1 was lost: a message from it was changed on the way"
        );
    }
}
