//! Clusters on loopback, with a thread for each process. The binary's tests use real processes, and kill one.

use std::{
    fs,
    net::TcpListener,
    path::Path,
    sync::atomic::{AtomicU32, Ordering::Relaxed},
    thread,
    time::Duration,
};

use lastmove_cluster::{Cluster, ClusterError, LabelledShare};
use lastmove_graph::*;

const VERDICTS: [Verdict; 3] = [Verdict::Win, Verdict::Loss, Verdict::Draw];

/// A pseudo-random digraph. A vertex has up to three children, mostly a little below it.
#[derive(Clone, Copy, Debug)]
struct Scattered {
    seed: u32,
    gives_parents: bool,
    /// The numbers of the vertices below this one need more than 64 bits.
    wide_below: u32,
}

const START: u32 = 3000;
const GAME: Scattered = Scattered { seed: 1, gives_parents: true, wide_below: 0 };
const FURTHEST_DOWN: u32 = 200;
const FURTHEST_UP: u32 = 20;

impl Game for Scattered {
    type Position = u32;

    fn children(&self, &vertex: &u32) -> impl Iterator<Item = u32> {
        let bits =
            (u64::from(vertex) << 32 | u64::from(self.seed)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let bits = (bits ^ bits >> 29).wrapping_mul(0x9E37_79B9_7F4A_7C15) >> 16;
        let count = if vertex > START - FURTHEST_DOWN {
            3
        } else {
            [0, 1, 2, 2, 2, 3, 3, 3][bits as usize % 8]
        };
        let drops = (1..=count)
            .map(move |index| (bits >> (12 * index)) as u32 % (FURTHEST_DOWN + FURTHEST_UP));
        drops
            .filter_map(move |drop| (vertex + FURTHEST_UP).checked_sub(drop))
            .filter(|&child| child <= START)
    }

    fn ending(&self, vertex: &u32) -> Verdict {
        VERDICTS[*vertex as usize % 5 / 2]
    }

    fn packed(&self, &vertex: &u32) -> Option<u128> {
        Some(u128::from(vertex < self.wide_below) << 100 | u128::from(vertex))
    }

    fn unpacked(&self, number: u128) -> Option<u32> {
        Some(number as u32)
    }

    fn possible_parents(&self, &child: &u32) -> Option<impl Iterator<Item = u32>> {
        let near = child.saturating_sub(FURTHEST_UP)..child + FURTHEST_DOWN;
        self.gives_parents
            .then(|| near.filter(move |parent| self.children(parent).any(|found| found == child)))
    }
}

/// Free addresses. Their ports are below those that systems hand out for outgoing connections.
fn hosts(count: usize) -> String {
    static TRIED: AtomicU32 = AtomicU32::new(0);
    let port = || 10_000 + (std::process::id() % 100 * 100 + TRIED.fetch_add(1, Relaxed)) % 10_000;
    let addresses = std::iter::repeat_with(|| format!("127.0.0.1:{}", port()));
    Vec::from_iter(addresses.filter(|address| TcpListener::bind(address).is_ok()).take(count))
        .join("\n")
}

/// The key is kept out of the home folder.
fn member(process: usize, hosts: &str) -> Cluster {
    let cluster = Cluster::new(process, hosts.lines().count()).unwrap().with_hosts(hosts).unwrap();
    cluster.with_key_file(Path::new(env!("CARGO_TARGET_TMPDIR")).join("cluster.key"))
}

/// What each of `processes` makes of `work`.
fn together<T: Send>(processes: usize, work: impl Fn(Cluster) -> T + Sync) -> Vec<T> {
    let hosts = hosts(processes);
    let cluster = |process| member(process, &hosts);
    thread::scope(|scope| {
        let threads = Vec::from_iter(
            (0..processes).map(cluster).map(|cluster| scope.spawn(|| work(cluster))),
        );
        threads.into_iter().map(|thread| thread.join().unwrap()).collect()
    })
}

fn messages(outcomes: Vec<Result<LabelledShare<u32>, ClusterError>>) -> Vec<String> {
    outcomes.into_iter().map(|outcome| outcome.unwrap_err().to_string()).collect()
}

fn assert_as_on_one_machine(
    game: Scattered,
    outcomes: Vec<Result<LabelledShare<u32>, ClusterError>>,
    path: &Path,
) {
    let stored = label(&game, &START).unwrap();
    for share in outcomes.into_iter().map(Result::unwrap) {
        assert_eq!(VERDICTS.map(|it| share.count(it)), VERDICTS.map(|it| stored.count(it)));
        assert_eq!(share.most_plies(), stored.iter().filter_map(|(_, label)| label.plies()).max());
        assert_eq!(Some(share.start_label()), stored.label(&START));
        assert_eq!(share.best_move(), stored.best_move(&START));
        share.save(path).unwrap();
    }
    let saved = SavedPackedLabelling::open(game, path, "scattered").unwrap();
    for vertex in 0..=START {
        assert_eq!(saved.label(&vertex).unwrap(), stored.label(&vertex));
        assert_eq!(saved.best_move(&vertex).unwrap().as_ref(), stored.best_move(&vertex));
    }
}

#[test]
fn labels_are_the_same_for_any_number_of_processes() {
    for seed in 0..10 {
        let folder = tempfile::tempdir().unwrap();
        let game = Scattered {
            seed,
            gives_parents: seed % 2 == 0,
            wide_below: if seed % 3 == 0 { 40 } else { 0 },
        };
        let work = |cluster: Cluster| cluster.label(&PackedSolver::new(game), &START, "scattered");
        assert_as_on_one_machine(
            game,
            together(1 + seed as usize % 5, work),
            &folder.path().join("labels"),
        );
    }
}

#[test]
fn a_labeller_takes_a_cluster() {
    let stored = label(&GAME, &START).unwrap();
    together(2, |cluster| {
        let labeller = Labeller::new().with_cluster(cluster, "scattered");
        let share = labeller.label(GAME, &START).unwrap();
        assert_eq!(share.label(&START).unwrap(), stored.label(&START));
        assert_eq!(share.position_count(), stored.graph().position_count() as u64);
        assert!(share.bytes_sent().is_some() && share.label(&0).is_err());
    });
    together(2, |cluster| {
        let rules = cluster.process().to_string();
        let error = Labeller::new().with_cluster(cluster, &rules).label(GAME, &START).unwrap_err();
        let LabelError::Cluster(cause) = error else { panic!("{error}") };
        assert!(matches!(cause.downcast_ref(), Some(ClusterError::Differs { .. })));
    });
}

#[test]
fn a_missing_or_foreign_share_is_an_error() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    for (name, processes, start) in
        [("three", 3, START), ("two", 2, START), ("lower", 3, START - 1)]
    {
        together(processes, |cluster| {
            let share = cluster.label(&PackedSolver::new(GAME), &start, "scattered").unwrap();
            assert!(share.bytes_sent() > 8 * share.position_count() / 9);
            share.save(path(name)).unwrap();
        });
    }
    let refusal =
        || SavedPackedLabelling::open(GAME, path("three"), "scattered").unwrap_err().to_string();
    let strangers = [
        ("two.1", "process 1 among 2"),
        ("three.2", "process 2 among 3"),
        ("lower.1", "another start"),
    ];
    for (stranger, cause) in strangers {
        fs::copy(path(stranger), path("three.1")).unwrap();
        assert!(
            refusal().contains("three.1 does not belong") && refusal().ends_with(cause),
            "{}",
            refusal()
        );
    }
    fs::remove_file(path("three.1")).unwrap();
    assert!(refusal().contains("three.1: "), "{}", refusal());
    let refusal =
        |name| SavedPackedLabelling::open(GAME, path(name), "scattered").unwrap_err().to_string();
    assert!(["two.0", "two.1"].map(refusal).iter().all(|it| it.contains("leave off its number")));
    PackedSolver::new(GAME).label(&START).unwrap().save(path("two"), "scattered").unwrap();
    assert!(refusal("two").contains("two.0 is there too"));
}

#[test]
fn processes_with_other_work_refuse() {
    type Work = fn(Cluster) -> Result<LabelledShare<u32>, ClusterError>;
    let differences: [(&str, Work); 4] = [
        ("rules", |cluster| cluster.label(&PackedSolver::new(GAME), &START, "other")),
        ("start", |cluster| cluster.label(&PackedSolver::new(GAME), &2999, "scattered")),
        ("use of symmetry", |cluster| {
            cluster.label(&PackedSolver::new(GAME).with_symmetry(), &START, "scattered")
        }),
        ("moves, endings or packed numbers", |cluster| {
            cluster.label(&PackedSolver::new(Scattered { seed: 2, ..GAME }), &START, "scattered")
        }),
    ];
    for (what, other_work) in differences {
        let outcomes = together(3, |cluster| match cluster.process() {
            1 => other_work(cluster),
            _ => cluster.label(&PackedSolver::new(GAME), &START, "scattered"),
        });
        let expected = [1, 0, 1]
            .map(|process| format!("process {process} differs from this one in its {what}"));
        assert_eq!(messages(outcomes), expected);
    }
}

#[test]
fn a_process_that_never_arrives_is_named() {
    let first = member(0, &hosts(2)).with_patience(Duration::ZERO);
    let message = first.label(&PackedSolver::new(GAME), &START, "").unwrap_err().to_string();
    assert!(
        message.starts_with("process 1, at 127.0.0.1:")
            && message.ends_with("did not arrive within 100ms")
    );

    let second = member(1, &hosts(2));
    let solver =
        PackedSolver::new(GAME).with_budget(Budget::default().with_time(Duration::from_millis(50)));
    assert!(matches!(second.label(&solver, &START, ""), Err(ClusterError::Budget(_))));
    let outcome = second.with_patience(Duration::ZERO).label(&PackedSolver::new(GAME), &START, "");
    assert!(matches!(outcome, Err(ClusterError::Absent { process: 0, .. })));
}

#[test]
fn a_busy_process_is_not_lost() {
    let outcomes = together(2, |cluster| {
        let is_slow = cluster.process() == 1;
        let solver = PackedSolver::new(GAME).with_progress(move |stage| {
            if is_slow && matches!(stage, PackedStage::Labelling { plies: 1, .. }) {
                thread::sleep(Duration::from_secs(3));
            }
        });
        cluster.with_patience(Duration::from_secs(2)).label(&solver, &START, "scattered")
    });
    assert!(outcomes.iter().all(Result::is_ok), "{outcomes:?}");
}

fn checkpointed(
    cluster: &Cluster,
    path: &Path,
    interval: Duration,
    budget: Budget,
) -> Result<LabelledShare<u32>, ClusterError> {
    let solver =
        PackedSolver::new(GAME).with_budget(budget).with_checkpoint(path, "scattered", interval);
    cluster.label(&solver, &START, "scattered")
}

#[test]
fn one_spent_budget_stops_all_and_the_next_run_goes_on() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    // The limit on positions falls inside the exploration, and the cancellation mostly inside a round.
    for attempt in 0..200 {
        let outcomes = together(3, |cluster| {
            let token = CancelToken::new();
            let limited = Budget::default().with_positions(300).with_cancel_token(token.clone());
            let stages = AtomicU32::new(0);
            let solver = PackedSolver::new(GAME)
                .with_budget(if cluster.process() == 2 { limited } else { Budget::default() })
                .with_checkpoint(&path, "scattered", Duration::MAX)
                .with_progress(move |stage| {
                    if matches!(stage, PackedStage::Labelling { .. })
                        && stages.fetch_add(1, Relaxed) == 2
                    {
                        token.cancel();
                        // A cancellation is noticed at the next tick of a timer.
                        thread::sleep(Duration::from_millis(50));
                    }
                });
            cluster.label(&solver, &START, "scattered")
        });
        if outcomes.iter().any(Result::is_ok) {
            assert!(attempt > 1);
            return assert_as_on_one_machine(GAME, outcomes, &folder.path().join("labels"));
        }
        let messages = messages(outcomes);
        assert!(messages[2].starts_with(if attempt == 0 { "the budget of" } else { "the " }));
        assert_eq!(messages[..2], [(); 2].map(|()| format!("process 2 stopped: {}", messages[2])));
    }
    panic!("the runs make no progress");
}

#[test]
fn only_a_checkpoint_that_all_have_finished_is_resumed() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let run = |budget: Budget| {
        together(2, |cluster| {
            checkpointed(&cluster, &path("checkpoint"), Duration::MAX, budget.clone())
        })
    };
    let stop_early =
        || assert!(run(Budget::default().with_positions(200)).iter().all(Result::is_err));
    // As if process 1 had been killed before it could write, and then as if before it could rename.
    stop_early();
    fs::remove_file(path("checkpoint.1.next")).unwrap();
    stop_early();
    fs::rename(path("checkpoint.0.next"), path("checkpoint.0")).unwrap();
    assert_as_on_one_machine(GAME, run(Budget::default()), &path("labels"));

    let alone =
        checkpointed(&Cluster::default(), &path("checkpoint"), Duration::MAX, Budget::default());
    assert!(
        alone.unwrap_err().to_string().ends_with("for another number of processes, which is 2")
    );
    fs::remove_file(path("checkpoint.1")).unwrap();
    assert!(
        messages(run(Budget::default()))
            .iter()
            .all(|it| it.ends_with("process 1 has no checkpoint, and others have"))
    );
    let outcomes = together(3, |cluster| {
        checkpointed(&cluster, &path("checkpoint"), Duration::MAX, Budget::default())
    });
    assert!(
        messages(outcomes).iter().all(|it| it.ends_with("it is the share of process 0 among 2"))
    );
}

#[test]
fn a_damaged_new_checkpoint_is_named_and_its_twin_is_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name: &str| folder.path().join(name);
    let run = |budget: Budget| {
        together(2, |cluster| {
            checkpointed(&cluster, &path("checkpoint"), Duration::MAX, budget.clone())
        })
    };
    assert!(run(Budget::default().with_positions(200)).iter().all(Result::is_err));
    let [twin, whole] =
        ["checkpoint.1", "checkpoint.1.next"].map(|name| fs::read(path(name)).unwrap());
    let mut changed = whole.clone();
    *changed.last_mut().unwrap() ^= 1;
    for damaged in [&whole[..whole.len() / 2], &changed] {
        fs::write(path("checkpoint.1.next"), damaged).unwrap();
        let messages = messages(run(Budget::default()));
        assert!(messages.iter().all(|it| it.contains("checkpoint.1.next")), "{messages:?}");
        assert_eq!(fs::read(path("checkpoint.1")).unwrap(), twin);
    }
    fs::remove_file(path("checkpoint.1.next")).unwrap();
    assert_as_on_one_machine(GAME, run(Budget::default()), &path("labels"));
}

#[test]
fn many_children_are_sent_in_steps_that_fit_the_budget() {
    /// Each of 6,000 vertices has 200 children, but for one that has none.
    struct Dense;

    impl Game for Dense {
        type Position = u32;

        fn children(&self, &vertex: &u32) -> impl Iterator<Item = u32> {
            (1..=200)
                .filter(move |_| vertex != 0)
                .map(move |index| (vertex * 7 + index * index) % 6000)
        }

        fn packed(&self, &vertex: &u32) -> Option<u128> {
            Some(vertex.into())
        }

        fn unpacked(&self, number: u128) -> Option<u32> {
            Some(number as u32)
        }
    }

    // One step with every position would send 5 MB.
    let solver = PackedSolver::new(Dense).with_budget(Budget::default().with_memory(4 << 20));
    for share in together(2, |cluster| cluster.label(&solver, &1, "dense")) {
        assert_eq!(share.unwrap().position_count(), 6000);
    }
}

#[test]
fn hosts_are_read_as_people_write_them() {
    let read = |text: &str| {
        Cluster::new(0, 2).unwrap().with_hosts(text).map_err(|error| error.to_string())
    };
    assert_eq!(
        read("\u{FEFF}# nodes\r\n a:1 \r\n\r\n[::1]:2 # second\r\nc:3"),
        read("a:1\n[::1]:2")
    );
    assert_eq!(read("a:1\rb:2\r"), read("a:1\nb:2"));
    assert!(read("a:1\n\nb").unwrap_err().starts_with("line 3 is not a host and a port"));
    assert!(read("a:1 b:2\nc:3").unwrap_err().starts_with("line 1 is not"));
    assert!(read("a:1\na:1").unwrap_err().starts_with("line 2 repeats"));
    assert_eq!(read("a:1").unwrap_err(), "each process needs an address, and there are 1 for 2");
    assert!(
        [(2, 2), (0, 0), (0, usize::MAX)]
            .iter()
            .all(|&(process, count)| Cluster::new(process, count).is_err())
    );
}
