//! Loading, saving, and several runs that share a file.

use std::{fs, time::Duration};

use lastmove::{
    FileError,
    graph::{LabelError, PackedSolver},
    impartial::{
        GrundySolver,
        heap::{HeapError, HeapSolver},
        misere::MisereSolver,
    },
    partisan::ValueSolver,
    prelude::*,
    search::{MarginSolver, OutcomeSolver, VerdictSolver},
};
use serde::{Deserialize, Serialize};

use crate::{Checked, Take, new_file, take};

const GAME: Take = take(&[1, 2]);

#[test]
fn a_search_s_table_loads_whole_and_a_small_one_shrinks_no_file() -> Checked {
    for game in [GAME, Take { is_packed: true, ..GAME }] {
        let (_folder, path) = new_file();
        let mut solver = VerdictSolver::new(game);
        solver.verdict(&30_000)?;
        solver.save(&path, "take")?;

        let mut small = VerdictSolver::new(game).with_table_size(1);
        small.load(&path, "take")?;
        assert!(small.positions_stored() < solver.positions_stored() / 10);
        small.save(&path, "take")?;

        let mut later = VerdictSolver::new(game);
        later.load(&path, "take")?;
        assert_eq!(later.positions_stored(), solver.positions_stored());
    }
    let (_folder, path) = new_file();
    let mut solver = MarginSolver::new(GAME);
    solver.margin(&3000)?;
    solver.save(&path, "take")?;
    let mut later = MarginSolver::new(GAME);
    later.load(&path, "take")?;
    assert_eq!(later.positions_stored(), solver.positions_stored());
    Ok(())
}

#[test]
fn a_load_that_runs_out_of_budget_changes_nothing() -> Checked {
    let (_folder, path) = new_file();
    let mut solver = VerdictSolver::new(GAME);
    solver.verdict(&500)?;
    solver.save(&path, "take")?;
    let mut later = VerdictSolver::new(GAME).with_budget(Budget::default().with_positions(100));
    assert!(matches!(later.load(&path, "take"), Err(FileError::Budget(_))));
    assert_eq!(later.positions_stored(), 0);
    Ok(())
}

#[test]
fn runs_that_share_a_file_keep_each_other_s_work() -> Checked {
    let (_folder, path) = new_file();
    let game = take(&[4]);
    std::thread::scope(|scope| {
        for start in 100..104 {
            let path = &path;
            scope.spawn(move || {
                let mut solver = GrundySolver::new(game);
                solver.grundy(&start).unwrap();
                solver.save(path, "take 4").unwrap();
                solver.save(path, &format!("from {start}")).unwrap();
            });
        }
    });
    for (rules, count) in [("take 4", 104), ("from 100", 26), ("from 103", 26)] {
        let mut later = GrundySolver::new(game);
        later.load(&path, rules)?;
        assert_eq!(later.positions_stored(), count);
    }
    Ok(())
}

/// Files that a save must refuse, given a `whole` one: someone else's, one cut short, one with a changed byte,
/// and one from a later release.
fn spoilt(whole: &[u8]) -> [Vec<u8>; 4] {
    let changed = |place: usize| {
        let mut bytes = whole.to_vec();
        bytes[place] ^= 64;
        bytes
    };
    let version = whole.iter().position(|&byte| byte == b'\n').unwrap() + 1;
    [
        b"my thesis".into(),
        whole[..whole.len() - 5].into(),
        changed(whole.len() - 1),
        changed(version),
    ]
}

#[test]
fn no_solver_saves_over_a_file_that_is_damaged_or_is_not_ours() -> Checked {
    let (folder, path) = new_file();
    let saves: [&dyn Fn() -> Result<(), FileError>; 7] = [
        &|| GrundySolver::new(GAME).save(&path, "take"),
        &|| MisereSolver::new(GAME).save(&path, "take"),
        &|| ValueSolver::new(AsPartisan(GAME)).save(&path, "take"),
        &|| VerdictSolver::new(GAME).save(&path, "take"),
        &|| OutcomeSolver::new(AsPartisan(GAME)).save(&path, "take"),
        &|| MarginSolver::new(GAME).save(&path, "take"),
        &|| label(&GAME, &9).unwrap().save(&path, "take"),
    ];
    for save in saves {
        // An empty file has nothing to lose.
        fs::write(&path, "").unwrap();
        save()?;
        for bytes in spoilt(&fs::read(&path).unwrap()) {
            fs::write(&path, &bytes).unwrap();
            let error = save().unwrap_err();
            assert!(!matches!(error, FileError::Io(_)), "{error}");
            assert_eq!(fs::read(&path).unwrap(), bytes);
            assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
        }
    }
    Ok(())
}

#[test]
fn a_table_whose_positions_cannot_be_read_is_not_saved_over() -> Checked {
    let (_folder, path) = new_file();
    let mut solver = GrundySolver::new(GAME);
    solver.grundy(&500)?;
    solver.save(&path, "take")?;
    let before = fs::read(&path).unwrap();
    let other = GrundySolver::new(from_fn(|_: &bool| None));
    assert!(matches!(other.save(&path, "take"), Err(FileError::Damaged { .. })));
    assert_eq!(fs::read(&path).unwrap(), before);
    Ok(())
}

#[test]
fn a_heap_checkpoint_that_is_spoilt_during_the_work_is_not_saved_over() -> Checked {
    let (_folder, path) = new_file();
    let mut solver = HeapSolver::new(GAME).with_checkpoint(&path, Duration::ZERO)?;
    solver.grundy(10)?;
    for (bytes, heap) in spoilt(&fs::read(&path).unwrap()).into_iter().zip(11..) {
        fs::write(&path, &bytes).unwrap();
        assert!(matches!(solver.grundy(heap), Err(HeapError::Checkpoint(_))));
        assert_eq!(fs::read(&path).unwrap(), bytes);
    }
    Ok(())
}

#[test]
fn a_shorter_run_does_not_cut_a_heap_checkpoint_back() -> Checked {
    let (_folder, path) = new_file();
    let resumed = || HeapSolver::new(GAME).with_checkpoint(&path, Duration::ZERO);
    let (mut short, mut long) = (resumed()?, resumed()?);
    long.grundy(500)?;
    short.grundy(20)?;
    assert_eq!(resumed()?.positions_stored(), long.positions_stored());
    Ok(())
}

#[test]
fn a_second_labelling_is_refused_a_checkpoint_that_is_in_use() -> Checked {
    let (folder, path) = new_file();
    let solver = move || {
        PackedSolver::new(Take { is_packed: true, ..GAME }).with_checkpoint(
            &path,
            "take",
            Duration::MAX,
        )
    };
    let (sender, refusals) = std::sync::mpsc::channel();
    let first = solver().with_progress(move |_| {
        sender.send(matches!(solver().label(&5), Err(LabelError::Checkpoint { .. }))).unwrap();
    });
    first.label(&5)?;
    assert_eq!(refusals.try_iter().min(), Some(true));
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    Ok(())
}

#[test]
fn a_position_that_would_not_read_back_is_not_saved() -> Checked {
    #[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
    struct Heap {
        counters: u32,
        #[serde(skip)]
        is_marked: bool,
    }
    let game = from_fn(|heap: &Heap| {
        heap.counters.checked_sub(1).map(|counters| Heap { counters, is_marked: counters == 7 })
    });
    let (_folder, path) = new_file();
    let mut solver = GrundySolver::new(game);
    solver.grundy(&Heap { counters: 500, is_marked: false })?;
    assert!(matches!(solver.save(&path, "marked"), Err(FileError::Unstorable { .. })));

    struct OneWay;
    impl Game for OneWay {
        type Position = u32;

        fn children(&self, heap: &u32) -> impl Iterator<Item = u32> {
            heap.checked_sub(1).into_iter()
        }

        fn packed(&self, &heap: &u32) -> Option<u128> {
            Some(heap.into())
        }
    }
    let mut solver = VerdictSolver::new(OneWay);
    solver.verdict(&9)?;
    assert!(matches!(solver.save(&path, "one way"), Err(FileError::Unstorable { .. })));
    assert!(!path.exists());
    Ok(())
}

#[cfg(feature = "catalogue")]
#[test]
fn a_problem_says_when_its_time_has_gone_on_loading() -> Checked {
    use lastmove::catalogue::{Catalogue, Table};

    let (_folder, path) = new_file();
    let budget = Budget::default();
    let table = Table::open(&path, &budget)?;
    let problem = Catalogue::bundled().read("domineering(4x4)", &budget)?.with_table(&table)?;
    problem.value(&budget)?;
    let before = fs::read(&path).unwrap();
    // A clock that moves on by a second whenever it is read.
    let seconds = std::sync::atomic::AtomicU64::new(0);
    let clock =
        move || Duration::from_secs(seconds.fetch_add(1, std::sync::atomic::Ordering::Relaxed));
    let error =
        problem.value(&budget.with_clock(clock).with_time(Duration::from_secs(20))).unwrap_err();
    assert!(error.as_budget().is_some() && error.to_string().contains("loading"), "{error}");
    assert_eq!(fs::read(&path).unwrap(), before);
    Ok(())
}

#[test]
fn two_explorations_that_share_a_file_leave_one_graph() -> Checked {
    use lastmove_core::{internal::saved, solver::Meter};
    use lastmove_graph::{Labelling, internal::Exploration};

    let (_folder, path) = new_file();
    let game = Take { ending: Verdict::Win, ..take(&[4, 6]) };
    let budget = Budget::default();
    for start in [30, 41, 50] {
        let mut exploration = Exploration::new(game);
        exploration.extend([start], &mut Meter::new(&budget))?;
        saved::save(&exploration, &path, "take")?;
    }
    let joined = Labelling::load(&game, &path, "take", &budget)?;
    for start in [30, 41, 50] {
        assert!(
            label(&game, &start)?.iter().all(|(heap, label)| joined.label(heap) == Some(label))
        );
    }
    Ok(())
}
