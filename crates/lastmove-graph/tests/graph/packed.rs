//! The labelling of packed positions, against the labelling of a stored graph.

use std::{
    collections::HashSet,
    fs,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
    time::Duration,
};

use lastmove_graph::*;
use proptest::{collection::vec, prelude::*};

const VERDICTS: [Verdict; 3] = [Verdict::Loss, Verdict::Win, Verdict::Draw];

/// What a game says about parents.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Parents {
    NotGiven,
    Exact,
    /// With positions that are no parents, or not even in the game.
    TooMany,
    /// `None` for every third position.
    Sometimes,
    /// All but this one.
    Without(usize),
}

/// A digraph, with two copies of each vertex that are symmetric. A position is a vertex and its copy.
#[derive(Clone, Debug)]
struct Doubled {
    /// Each arc has its target, and whether it changes the copy.
    arcs: Vec<Vec<(usize, bool)>>,
    parents: Parents,
    /// The numbers of the vertices from this one on need more than 64 bits.
    first_wide: usize,
}

type Position = (usize, bool);

const START: Position = (0, true);

impl Game for Doubled {
    type Position = Position;

    fn children(&self, &(vertex, copy): &Position) -> impl Iterator<Item = Position> {
        self.arcs[vertex].iter().map(move |&(target, changes)| (target, copy ^ changes))
    }

    fn ending(&self, &(vertex, _): &Position) -> Verdict {
        VERDICTS[vertex % 5 / 2]
    }

    fn representative(&self, (vertex, _): Position) -> Position {
        (vertex, false)
    }

    fn packed(&self, &(vertex, copy): &Position) -> Option<u128> {
        Some(
            u128::from(vertex >= self.first_wide) << 127 | (vertex as u128) << 1 | u128::from(copy),
        )
    }

    fn unpacked(&self, number: u128) -> Option<Position> {
        Some((number as usize >> 1, number % 2 == 1))
    }

    fn possible_parents(&self, child: &Position) -> Option<impl Iterator<Item = Position>> {
        let all = (0..self.arcs.len()).flat_map(|vertex| [(vertex, false), (vertex, true)]);
        let is_given = move |parent: &Position| match self.parents {
            Parents::Without(vertex) if vertex == parent.0 => false,
            Parents::TooMany if parent.0.is_multiple_of(3) => true,
            _ => self.children(parent).any(|found| found == *child),
        };
        let strangers = (self.parents == Parents::TooMany).then_some((usize::MAX / 4, false));
        match self.parents {
            Parents::NotGiven => None,
            Parents::Sometimes if child.0.is_multiple_of(3) => None,
            _ => Some(all.filter(is_given).chain(strangers)),
        }
    }
}

/// Arcs mostly go a little way forward, so that distances are long and few labels come in each round.
fn games() -> impl Strategy<Value = Doubled> {
    let lawful = prop::sample::select(
        &[Parents::NotGiven, Parents::Exact, Parents::TooMany, Parents::Sometimes][..],
    );
    let arcs = prop_oneof![1 => Just(Vec::new()), 15 => vec((-2..6isize, any::<bool>()), 1..4)];
    (vec(arcs, 1..80), lawful, 0..200usize).prop_map(|(offsets, parents, first_wide)| {
        let last = offsets.len() - 1;
        let arcs = offsets.iter().enumerate().map(|(vertex, offsets)| {
            let arc = |&(offset, changes): &(isize, bool)| {
                (vertex.saturating_add_signed(offset).min(last), changes)
            };
            offsets.iter().filter(|_| vertex != last).map(arc).collect()
        });
        Doubled { arcs: arcs.collect(), parents, first_wide }
    })
}

fn assert_as_stored(game: &Doubled, labelling: &PackedLabelling<&Doubled>) {
    let stored = label(game, &START).unwrap();
    let expected: HashSet<_> = stored.iter().map(|(&position, label)| (position, label)).collect();
    assert_eq!(labelling.iter().collect::<HashSet<_>>(), expected);
    assert_eq!(labelling.position_count(), expected.len() as u64);
    assert_eq!(VERDICTS.map(|it| labelling.count(it)), VERDICTS.map(|it| stored.count(it)));
    assert_eq!(labelling.most_plies(), stored.iter().filter_map(|(_, label)| label.plies()).max());
    for position in (0..game.arcs.len()).flat_map(|vertex| [(vertex, false), (vertex, true)]) {
        assert_eq!(labelling.label(&position), stored.label(&position));
        assert_eq!(labelling.best_move(&position).as_ref(), stored.best_move(&position));
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(100))]

    #[test]
    fn labels_are_those_of_the_stored_graph(game in games()) {
        assert_as_stored(&game, &PackedSolver::new(&game).label(&START)?);
    }

    #[test]
    fn symmetry_changes_only_the_counts(game in games()) {
        let stored = label(&game, &START)?;
        let labelling = PackedSolver::new(&game).with_symmetry().label(&START)?;
        let classes: HashSet<_> = stored.iter().map(|(position, _)| position.0).collect();
        prop_assert_eq!(labelling.position_count(), classes.len() as u64);
        for (position, label) in stored.iter() {
            prop_assert_eq!(labelling.label(position), Some(label));
            prop_assert_eq!(labelling.best_move(position), stored.best_move(position).copied());
        }
    }

    #[test]
    fn a_parent_that_is_left_out_never_gives_a_wrong_label(game in games(), vertex in 0..12usize) {
        let game = Doubled { parents: Parents::Without(vertex), ..game };
        match PackedSolver::new(&game).label(&START) {
            Ok(labelling) => assert_as_stored(&game, &labelling),
            Err(LabelError::MissingParent { number, .. }) => prop_assert_eq!(game.unpacked(number).unwrap().0, vertex),
            Err(error) => panic!("{error}"),
        }
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(20))]

    #[test]
    fn saved_labels_answer_as_before(game in games()) {
        let folder = tempfile::tempdir()?;
        let path = folder.path().join("labels");
        let labelling = PackedSolver::new(&game).with_symmetry().label(&START)?;
        labelling.save(&path, "doubled")?;
        let saved = SavedPackedLabelling::open(&game, &path, "doubled")?;
        prop_assert_eq!(VERDICTS.map(|it| saved.count(it)), VERDICTS.map(|it| labelling.count(it)));
        prop_assert_eq!(saved.most_plies(), labelling.most_plies());
        for position in (0..game.arcs.len()).map(|vertex| (vertex, true)) {
            prop_assert_eq!(saved.label(&position)?, labelling.label(&position));
            prop_assert_eq!(saved.best_move(&position)?, labelling.best_move(&position));
        }
    }

    /// Each run is cancelled a few stages after it has begun, wherever in a step it next looks.
    #[test]
    fn a_run_that_is_stopped_again_and_again_still_ends(game in games(), stages in 3..9u32) {
        let folder = tempfile::tempdir()?;
        let attempt = || {
            let token = CancelToken::new();
            let seen = AtomicU32::new(0);
            PackedSolver::new(&game)
                .with_budget(Budget::default().with_cancel_token(token.clone()))
                .with_checkpoint(folder.path().join("checkpoint"), "doubled", Duration::MAX)
                .with_progress(move |_| {
                    if seen.fetch_add(1, Relaxed) + 1 == stages {
                        token.cancel();
                    }
                })
                .label(&START)
        };
        let ended = (0..1000).map(|_| attempt()).find(|result| !matches!(result, Err(LabelError::Budget(_))));
        assert_as_stored(&game, &ended.unwrap()?);
    }
}

/// Take 1, 2 or 3 counters from one of two heaps, or if both are odd swap them.
#[derive(Clone, Copy, Debug)]
struct Heaps {
    /// Who wins when there is no move.
    ending: Verdict,
}

const HEAPS: Heaps = Heaps { ending: Verdict::Loss };

impl Game for Heaps {
    type Position = [u16; 2];

    fn children(&self, &[a, b]: &[u16; 2]) -> impl Iterator<Item = [u16; 2]> {
        let from_a = (1..=a.min(3)).map(move |taken| [a - taken, b]);
        let from_b = (1..=b.min(3)).map(move |taken| [a, b - taken]);
        from_a.chain(from_b).chain((a * b % 2 == 1).then_some([b, a]))
    }

    fn ending(&self, _: &[u16; 2]) -> Verdict {
        self.ending
    }

    fn packed(&self, &[a, b]: &[u16; 2]) -> Option<u128> {
        Some(u128::from(a) << 16 | u128::from(b))
    }

    fn unpacked(&self, number: u128) -> Option<[u16; 2]> {
        Some([(number >> 16) as u16, number as u16])
    }
}

fn assert_heaps_as_stored(labelling: &PackedLabelling<Heaps>, start: [u16; 2]) {
    let stored = label(&HEAPS, &start).unwrap();
    assert_eq!(labelling.position_count(), stored.graph().position_count() as u64);
    assert!(stored.iter().all(|(position, label)| labelling.label(position) == Some(label)));
}

/// The limits fall inside steps of both phases, with several threads at work.
#[test]
fn a_spent_budget_loses_no_whole_step() {
    let folder = tempfile::tempdir().unwrap();
    let attempt = |budget: &Budget| {
        let solver = PackedSolver::new(HEAPS).with_budget(budget.clone());
        solver
            .with_checkpoint(folder.path().join("checkpoint"), "heaps", Duration::MAX)
            .label(&[120, 120])
    };
    let few_positions = Budget::default().with_positions(5000);
    let few_steps = Budget::default().with_steps(200_000);
    let budgets = [&few_positions; 2].into_iter().chain([&few_steps; 200]);
    let (attempts, ended) =
        budgets.map(attempt).enumerate().find(|(_, result)| result.is_ok()).unwrap();
    assert!(attempts > 3);
    assert_heaps_as_stored(&ended.unwrap(), [120, 120]);
    // A finished checkpoint needs no more work, and is a saved labelling.
    assert!(attempt(&few_steps.with_positions(0)).is_ok());
    assert!(SavedPackedLabelling::open(HEAPS, folder.path().join("checkpoint"), "heaps").is_ok());
}

#[test]
fn distances_take_more_bytes_as_they_grow() {
    let chain = Doubled {
        arcs: (1..=601)
            .map(|next| Vec::from_iter((next <= 600).then_some((next, false))))
            .collect(),
        parents: Parents::Exact,
        first_wide: usize::MAX,
    };
    let rounds = Arc::new(AtomicU32::new(0));
    let last_round = rounds.clone();
    let solver = PackedSolver::new(&chain).with_progress(move |stage| {
        if let PackedStage::Labelling { plies, .. } = stage {
            last_round.store(plies, Relaxed);
        }
    });
    let labelling = solver.label(&START).unwrap();
    assert_eq!(labelling.label(&START), Some(Label::Lost { plies: 600 }));
    assert_eq!(rounds.load(Relaxed), 601);
    assert_as_stored(&chain, &labelling);

    // A checkpoint that a faulty hook has touched still serves a sound one.
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("checkpoint");
    let run =
        |game| PackedSolver::new(game).with_checkpoint(&path, "chain", Duration::MAX).label(&START);
    let forgetful = Doubled { parents: Parents::Without(300), ..chain.clone() };
    let error = run(&forgetful).unwrap_err();
    assert!(matches!(error, LabelError::MissingParent { number: 601, .. }), "{error}");
    assert_as_stored(&chain, &run(&chain).unwrap());
}

#[test]
fn a_position_that_does_not_pack_is_an_error() {
    /// Counts down. It packs a heap modulo `modulus`, and none below `least`.
    struct Careless {
        modulus: u32,
        least: u32,
    }

    impl Game for Careless {
        type Position = u32;

        fn children(&self, heap: &u32) -> impl Iterator<Item = u32> {
            heap.checked_sub(1).into_iter()
        }

        fn packed(&self, &heap: &u32) -> Option<u128> {
            (heap >= self.least).then_some((heap % self.modulus).into())
        }

        fn unpacked(&self, number: u128) -> Option<u32> {
            Some(number as u32 + 1000 / self.modulus * self.modulus)
        }
    }

    let error = |modulus, least| {
        PackedSolver::new(Careless { modulus, least }).label(&1000).unwrap_err().to_string()
    };
    assert_eq!(error(2000, 1001), "`packed` gives no number for the start, or for a child of it");
    assert_eq!(error(2000, 5), "`packed` gives no number for a child of the position packed as 5");
    let labelling = PackedSolver::new(Careless { modulus: 2000, least: 0 }).label(&1000).unwrap();
    assert_eq!([5, 2005].map(|heap| labelling.label(&heap).is_some()), [true, false]);
    assert_eq!(error(400, 0), "a position packs as 399, which does not unpack to it");
}

#[test]
fn a_position_with_endless_children_spends_the_budget() {
    struct Endless;

    impl Game for Endless {
        type Position = u64;

        fn children(&self, &at: &u64) -> impl Iterator<Item = u64> {
            (at + 1..).take(if at < 500 { 1 } else { usize::MAX })
        }

        fn packed(&self, &at: &u64) -> Option<u128> {
            Some(at.into())
        }

        fn unpacked(&self, number: u128) -> Option<u64> {
            number.try_into().ok()
        }
    }

    for start in [0, 499, 500] {
        let result = PackedSolver::new(Endless)
            .with_budget(Budget::default().with_memory(4 << 20))
            .label(&start);
        assert!(
            matches!(result, Err(LabelError::Budget(error)) if error.spent() == Spent::Memory(4 << 20))
        );
    }
}

fn fixture(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name)).unwrap()
}

#[test]
fn files_that_version_1_wrote_still_open() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let stored = label(&HEAPS, &[30, 30]).unwrap();
    fs::write(&path, fixture("heaps-v1.packed")).unwrap();
    let saved = SavedPackedLabelling::open(HEAPS, &path, "heaps").unwrap();
    assert!(stored.iter().all(|(position, label)| saved.label(position).unwrap() == Some(label)));

    for name in ["heaps-exploring-v1.packed", "heaps-labelling-v1.packed"] {
        fs::write(&path, fixture(name)).unwrap();
        let error = SavedPackedLabelling::open(HEAPS, &path, "heaps").unwrap_err();
        assert!(error.to_string().starts_with("this is a checkpoint of unfinished work"));
        // From nothing it would store 961.
        let solver = PackedSolver::new(HEAPS).with_budget(Budget::default().with_positions(700));
        let resumed = solver.with_checkpoint(&path, "heaps", Duration::MAX).label(&[30, 30]);
        assert_heaps_as_stored(&resumed.unwrap(), [30, 30]);
    }

    let wide = Doubled {
        arcs: vec![vec![(1, false), (2, true)], vec![], vec![]],
        parents: Parents::Exact,
        first_wide: 2,
    };
    fs::write(&path, fixture("wide-v1.packed")).unwrap();
    let saved = SavedPackedLabelling::open(&wide, &path, "wide").unwrap();
    assert_eq!(saved.label(&START).unwrap(), Some(Label::Won { plies: 1 }));
    assert_eq!(saved.label(&(2, false)).unwrap(), Some(Label::Won { plies: 0 }));
}

#[test]
fn a_file_for_other_work_is_refused_and_kept() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    fs::write(&path, fixture("heaps-labelling-v1.packed")).unwrap();
    let refusal = |solver: PackedSolver<Heaps>, rules, start| {
        solver.with_checkpoint(&path, rules, Duration::ZERO).label(&start).unwrap_err().to_string()
    };
    let misere = Heaps { ending: Verdict::Win };
    assert!(refusal(PackedSolver::new(HEAPS), "other", [30, 30]).ends_with("it labels \"heaps\""));
    assert!(refusal(PackedSolver::new(HEAPS), "heaps", [30, 31]).ends_with("it has another start"));
    assert!(
        refusal(PackedSolver::new(HEAPS).with_symmetry(), "heaps", [30, 30])
            .ends_with("without symmetry")
    );
    assert!(
        refusal(PackedSolver::new(misere), "heaps", [30, 30]).ends_with("packed numbers differ")
    );
    assert_eq!(fs::read(&path).unwrap(), fixture("heaps-labelling-v1.packed"));

    fs::write(&path, fixture("heaps-v1.packed")).unwrap();
    assert!(matches!(
        SavedPackedLabelling::open(misere, &path, "heaps"),
        Err(FileError::OtherGame { .. })
    ));
    let nowhere =
        PackedSolver::new(HEAPS).with_checkpoint(path.join("below"), "heaps", Duration::MAX);
    assert!(matches!(
        nowhere.label(&[3, 3]),
        Err(LabelError::Checkpoint { cause: FileError::Io(_), .. })
    ));
}

#[test]
fn a_damaged_file_never_gives_a_wrong_label() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("file");
    let stored = label(&HEAPS, &[30, 30]).unwrap();
    let whole = fixture("heaps-v1.packed");
    for place in (0..whole.len()).step_by(97) {
        let mut changed = whole.clone();
        changed[place] ^= 4;
        for bytes in [&changed, &whole[..place]] {
            fs::write(&path, bytes).unwrap();
            let read_all = SavedPackedLabelling::open(HEAPS, &path, "heaps").and_then(|saved| {
                // These are enough to meet every shard.
                (0..60).flat_map(|a| (0..60).map(move |b| [a, b])).try_for_each(|position| {
                    assert_eq!(saved.label(&position)?, stored.label(&position));
                    Ok(())
                })
            });
            assert!(read_all.is_err(), "byte {place}");
        }
    }
}
