//! Which storage a `Labeller` chooses, and that the answers do not depend on it.

use std::time::Duration;

use lastmove_core::FileError;
use lastmove_graph::*;

const SIZE: i8 = 20;

/// A token steps towards zero by one or three, or away from it by four. Its sign is a symmetry.
#[derive(Clone, Copy)]
struct Line {
    /// Only positions at least this far from zero pack.
    packs_from: i8,
}

const PACKED: Line = Line { packs_from: 0 };
const UNPACKED: Line = Line { packs_from: i8::MAX };

impl Game for Line {
    type Position = i8;

    fn children(&self, &at: &i8) -> impl Iterator<Item = i8> {
        let distances = [-1, -3, 4].map(|step| at.abs() + step).into_iter();
        distances.filter(move |to| at != 0 && (0..=SIZE).contains(to)).flat_map(|to| [to, -to])
    }

    fn representative(&self, at: i8) -> i8 {
        at.abs()
    }

    fn packed(&self, &at: &i8) -> Option<u128> {
        (at.abs() >= self.packs_from).then_some((at + SIZE) as u128)
    }

    fn unpacked(&self, number: u128) -> Option<i8> {
        Some(number as i8 - SIZE)
    }
}

impl Indexed for Line {
    fn rules_name(&self) -> String {
        "line".into()
    }

    fn index_count(&self) -> u64 {
        2 * SIZE as u64 + 1
    }

    fn index(&self, &at: &i8) -> Option<u64> {
        (at.abs() <= SIZE).then_some((at + SIZE) as u64)
    }

    fn position(&self, index: u64) -> Option<i8> {
        Some(index as i8 - SIZE)
    }
}

fn assert_as_stored(labels: &dyn Labels<i8>, position_count: i8) {
    let stored = label(&PACKED, &-9).unwrap();
    for (position, label) in stored.iter() {
        assert_eq!(labels.label(position).unwrap(), Some(label));
        assert_eq!(labels.verdict(position).unwrap(), Some(label.verdict()));
        assert_eq!(labels.best_move(position).unwrap().as_ref(), stored.best_move(position));
    }
    assert_eq!(labels.most_plies(), stored.most_plies());
    assert_eq!(labels.position_count(), position_count as u64);
}

#[test]
fn every_storage_gives_the_same_answers() {
    for (labeller, count) in
        [(Labeller::new(), 2 * SIZE + 1), (Labeller::new().with_symmetry(), SIZE + 1)]
    {
        for game in [PACKED, UNPACKED, Line { packs_from: 2 }] {
            assert_as_stored(&*labeller.label(game, &-9).unwrap(), count);
        }
        assert_as_stored(&*labeller.label_indexed(PACKED, &-9).unwrap(), count);
    }
}

#[test]
fn arcs_are_stored_only_if_they_are_needed_or_wanted() {
    let has_arcs = |labeller: Labeller, game| labeller.label(game, &9).unwrap().graph().is_some();
    assert!(!has_arcs(Labeller::new(), PACKED));
    assert!(has_arcs(Labeller::new().with_arcs(), PACKED));
    assert!(has_arcs(Labeller::new(), UNPACKED));
    assert!(has_arcs(Labeller::new(), Line { packs_from: 2 }));
}

#[test]
fn a_spent_budget_is_an_error_in_every_storage() {
    let labeller = Labeller::new().with_budget(Budget::default().with_steps(5));
    for labeller in [labeller.clone(), labeller.with_symmetry()] {
        let by_index = labeller.label_indexed(PACKED, &9);
        for result in [labeller.label(PACKED, &9), labeller.label(UNPACKED, &9), by_index] {
            assert!(matches!(result, Err(LabelError::Budget(_))));
        }
    }
}

#[test]
fn saved_labels_of_either_kind_open() {
    let folder = tempfile::tempdir().unwrap();
    let [by_index, packed] = ["indexed", "packed"].map(|name| folder.path().join(name));
    let plain = Labeller::new();
    let resuming = Labeller::new().with_checkpoint(&packed, "line", Duration::MAX);
    plain.label_indexed(PACKED, &9).unwrap().save(&by_index, "line").unwrap();
    assert!(!resuming.label_indexed(PACKED, &9).unwrap().has_every_position());

    for (path, is_indexed) in [(&by_index, true), (&packed, false)] {
        let labels = Labeller::open_indexed(PACKED, path, "line").unwrap();
        assert_as_stored(&*labels, 2 * SIZE + 1);
        assert_eq!(labels.has_every_position(), is_indexed);
        assert_eq!(plain.is_saved_in_indexed(&PACKED, path, "line"), is_indexed);
        assert_eq!(resuming.is_saved_in_indexed(&PACKED, path, "line"), !is_indexed);
        assert_eq!(Labeller::open(PACKED, path, "line").is_ok(), !is_indexed);
    }
}

#[test]
fn saving_replaces_only_an_empty_file_or_the_same_labels() {
    let folder = tempfile::tempdir().unwrap();
    let [by_index, packed, notes] = ["indexed", "packed", "notes"].map(|it| folder.path().join(it));
    let indexed_labels = Labeller::new().label_indexed(PACKED, &9).unwrap();
    let packed_labels = Labeller::new().label(PACKED, &9).unwrap();
    std::fs::write(&notes, "a year's notes").unwrap();
    std::fs::write(&packed, "").unwrap();
    for _ in 0..2 {
        indexed_labels.save(&by_index, "line").unwrap();
        packed_labels.save(&packed, "line").unwrap();
    }

    for (labels, path, rules) in [
        (&indexed_labels, &notes, "line"),
        (&indexed_labels, &packed, "line"),
        (&packed_labels, &notes, "line"),
        (&packed_labels, &by_index, "line"),
        (&packed_labels, &packed, "other rules"),
    ] {
        let before = std::fs::read(path).unwrap();
        assert!(matches!(labels.save(path, rules), Err(FileError::OtherKind { .. })));
        assert_eq!(std::fs::read(path).unwrap(), before);
    }
}

#[test]
fn labels_that_could_not_be_saved_are_refused_at_once() {
    let result = Labeller::new().for_saving().label(UNPACKED, &9);
    assert!(matches!(result, Err(LabelError::NotPacked { .. })));
}

#[test]
fn a_wrong_symmetry_is_caught_with_stored_arcs() {
    struct Halved;

    impl Game for Halved {
        type Position = u8;

        fn children(&self, &heap: &u8) -> impl Iterator<Item = u8> {
            heap.saturating_sub(2)..heap
        }

        fn representative(&self, heap: u8) -> u8 {
            heap / 2 * 2
        }
    }

    let result = Labeller::new().with_symmetry().label(Halved, &21);
    assert!(matches!(result, Err(LabelError::WrongRepresentative { .. })));
}
