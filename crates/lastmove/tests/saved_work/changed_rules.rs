//! A file that was saved before the rules were edited.

use std::time::Duration;

use lastmove::{
    AsPartisan, FileError, Indexed, Nimber,
    graph::{
        IndexedLabelling, IndexedSolver, LabelError, Labelling, PackedSolver, SavedPackedLabelling,
    },
    impartial::{
        GrundySolver,
        heap::{HeapError, HeapRule, HeapSolver, Remainder},
        misere::MisereSolver,
    },
    partisan::ValueSolver,
    prelude::*,
    search::{MarginSolver, OutcomeSolver, VerdictSolver},
};

use crate::{Checked, Take, new_file, take};

const OLD: Take = take(&[1, 2]);
const MISERE: Take = Take { ending: Verdict::Win, ..OLD };
const EDITED: [Take; 3] = [take(&[1, 2, 3]), take(&[1]), MISERE];

#[track_caller]
fn assert_refused<T>(loaded: Result<T, FileError>) {
    let error = loaded.err();
    assert!(matches!(error, Some(FileError::OtherGame { .. })), "{error:?}");
}

/// The file loads under the old rules, and under the new ones it is refused and changes nothing.
macro_rules! check {
    ($solver:expr, $question:ident, $start:expr, $old:expr => $edited:expr) => {{
        let (_folder, path) = new_file();
        let mut solver = $solver($old);
        solver.$question(&$start)?;
        solver.save(&path, "take")?;
        let mut same = $solver($old);
        same.load(&path, "take")?;
        assert_eq!(same.positions_stored(), solver.positions_stored());
        for game in $edited {
            let mut later = $solver(game);
            assert_refused(later.load(&path, "take"));
            assert_eq!(later.positions_stored(), 0);
            assert_eq!(later.$question(&$start).ok(), $solver(game).$question(&$start).ok());
        }
    }};
}

#[test]
fn every_solver_refuses_a_table_of_other_moves_or_endings() -> Checked {
    check!(GrundySolver::new, grundy, 9, OLD => EDITED);
    check!(MisereSolver::new, misere_grundy, 9, OLD => EDITED);
    check!(MisereSolver::new, misere_value, 9, OLD => EDITED);
    check!(VerdictSolver::new, verdict, 9, OLD => EDITED);
    check!(|game| VerdictSolver::new(Take { is_packed: true, ..game }), verdict, 9, OLD => EDITED);
    check!(|game| ValueSolver::new(AsPartisan(game)), value, 9, OLD => EDITED);
    check!(MarginSolver::new, margin, 19, OLD => [EDITED[0], EDITED[1]]);
    // Only parts with many moves are in this table.
    let wide = take(&[1, 2, 3, 4]);
    let edited = [take(&[1, 2, 3, 4, 5]), Take { ending: Verdict::Win, ..wide }];
    check!(|game| OutcomeSolver::new(AsPartisan(game)), outcome, 40, wide => edited);
    Ok(())
}

#[test]
fn a_new_move_to_positions_that_the_table_lacks_is_noticed() -> Checked {
    check!(GrundySolver::new, grundy, 20, take(&[2]) => [OLD]);
    check!(VerdictSolver::new, verdict, 20, take(&[2]) => [OLD]);
    check!(|game| ValueSolver::new(AsPartisan(game)), value, 20, take(&[2]) => [OLD]);
    Ok(())
}

#[test]
fn one_new_move_far_from_any_ending_is_noticed() -> Checked {
    let edited = [Take { extra: Some((6000, 3)), ..OLD }];
    check!(GrundySolver::new, grundy, 9000, OLD => edited);
    check!(VerdictSolver::new, verdict, 9000, OLD => edited);
    Ok(())
}

#[test]
fn a_table_too_large_to_check_whole_has_its_ending_and_its_far_end_checked() -> Checked {
    let (_folder, path) = new_file();
    let rules = |from: u32| {
        from_fn(move |&heap: &u32| heap.saturating_sub(if heap < from { 2 } else { 3 })..heap)
    };
    let mut solver = GrundySolver::new(rules(u32::MAX));
    solver.grundy(&200_000)?;
    solver.save(&path, "take")?;
    assert_refused(GrundySolver::new(rules(199_000)).load(&path, "take"));
    assert_refused(GrundySolver::new(MISERE).load(&path, "take"));
    Ok(())
}

#[test]
fn a_table_that_contradicts_the_solver_is_refused() -> Checked {
    let (_folder, path) = new_file();
    let mut solver = GrundySolver::new(OLD);
    solver.grundy(&9)?;
    solver.save(&path, "take")?;
    let mut solver = ValueSolver::new(AsPartisan(OLD));
    solver.value(&9)?;
    solver.save(&path, "take")?;

    let mut nimbers = GrundySolver::new(OLD);
    nimbers.learn(6, Nimber::STAR)?;
    assert_refused(nimbers.load(&path, "take"));
    assert!(nimbers.known().eq([(&6, Nimber::STAR)]));
    let mut values = ValueSolver::new(AsPartisan(OLD));
    values.learn(6, 1.into())?;
    assert_refused(values.load(&path, "take"));
    assert_eq!(values.positions_stored(), 1);
    Ok(())
}

#[test]
fn saving_after_an_edit_replaces_the_stale_table() -> Checked {
    let (_folder, path) = new_file();
    for (game, start) in [(OLD, 50), (EDITED[0], 2)] {
        let mut solver = GrundySolver::new(game);
        solver.grundy(&start)?;
        solver.save(&path, "take")?;
    }
    let mut later = GrundySolver::new(EDITED[0]);
    later.load(&path, "take")?;
    assert_eq!((later.positions_stored(), later.grundy(&9)?), (3, Nimber::STAR));
    Ok(())
}

impl Indexed for Take {
    fn index_count(&self) -> u64 {
        9001
    }

    fn index(&self, &heap: &u32) -> Option<u64> {
        Some(heap.into())
    }

    fn position(&self, index: u64) -> Option<u32> {
        Some(index as u32)
    }

    fn rules_name(&self) -> String {
        "take".into()
    }
}

#[test]
fn every_labelling_is_refused_after_an_edit() -> Checked {
    let (folder, graph) = new_file();
    let [indexed, packed, checkpoint] = ["i", "p", "c"].map(|name| folder.path().join(name));
    let packing = |game| Take { is_packed: true, ..game };
    let resumed = |game| {
        PackedSolver::new(packing(game))
            .with_checkpoint(&checkpoint, "take", Duration::MAX)
            .label(&900)
    };
    label(&OLD, &900)?.save(&graph, "take")?;
    IndexedSolver::new(OLD).label_all()?.save(&indexed)?;
    resumed(OLD)?.save(&packed, "take")?;

    // The plays of a fingerprint reach neither the ending nor heap 60.
    for game in EDITED.into_iter().chain([Take { extra: Some((60, 3)), ..OLD }]) {
        assert_refused(Labelling::load(&game, &graph, "take", &Budget::default()));
        assert_refused(IndexedLabelling::load(game, &indexed));
        assert_refused(SavedPackedLabelling::open(packing(game), &packed, "take"));
        assert!(matches!(resumed(game), Err(LabelError::Checkpoint { .. })));
    }
    assert_eq!(resumed(OLD)?.verdict(&900), Some(Verdict::Loss));
    assert_eq!(
        SavedPackedLabelling::open(packing(OLD), &packed, "take")?.verdict(&900)?,
        Some(Verdict::Loss)
    );
    Ok(())
}

impl HeapRule for Take {
    fn moves(&self, heap: u64) -> impl Iterator<Item = Remainder> {
        self.left(heap as u32).map(|left| Remainder::heap(left.into()))
    }
}

#[test]
fn a_heap_checkpoint_notices_one_new_move() -> Checked {
    let (_folder, path) = new_file();
    let resumed = |game: Take| HeapSolver::new(game).with_checkpoint(&path, Duration::ZERO);
    resumed(OLD)?.grundy(5000)?;
    let error = resumed(Take { extra: Some((600, 3)), ..OLD }).unwrap_err();
    assert!(matches!(error, HeapError::Checkpoint(FileError::OtherGame { .. })), "{error}");
    assert!(resumed(OLD)?.positions_stored() > 600);
    Ok(())
}
