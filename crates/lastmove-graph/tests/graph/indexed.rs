//! Labelling by index against labelling a stored graph, and saved labellings.

use std::{fs, path::PathBuf};

use lastmove_graph::*;
use proptest::{collection::vec, prelude::*, sample::select};

/// Two mirror images of a graph, at the indices 3n and 3n + 1. A move crosses from one to the other.
#[derive(Clone, Debug)]
struct Mirrored {
    children: Vec<Vec<u64>>,
    endings: Vec<Verdict>,
    gives_parents: bool,
}

impl Game for Mirrored {
    type Position = u64;

    fn children(&self, &position: &u64) -> impl Iterator<Item = u64> {
        self.children[position as usize / 3].iter().map(move |child| 3 * child + 1 - position % 3)
    }

    fn ending(&self, &position: &u64) -> Verdict {
        self.endings[position as usize / 3]
    }

    /// Lawful, but it merges the images of only some positions.
    fn representative(&self, position: u64) -> u64 {
        if (position / 3).is_multiple_of(2) { position / 3 * 3 } else { position }
    }
}

impl Indexed for Mirrored {
    fn rules_name(&self) -> String {
        "mirrored".into()
    }

    fn index_count(&self) -> u64 {
        3 * self.children.len() as u64
    }

    fn index(&self, &position: &u64) -> Option<u64> {
        self.position(position)
    }

    fn position(&self, index: u64) -> Option<u64> {
        (index < self.index_count() && index % 3 < 2).then_some(index)
    }

    fn parents(&self, &position: &u64) -> Option<impl Iterator<Item = u64>> {
        // The law allows positions with no children too.
        let is_given = move |parent: &u64| {
            self.children(parent).next().is_none()
                || self.children(parent).any(|child| child == position)
        };
        self.gives_parents.then(|| self.all().filter(is_given))
    }
}

impl Mirrored {
    fn all(&self) -> impl Iterator<Item = u64> {
        (0..self.index_count()).filter_map(|index| self.position(index))
    }
}

fn games() -> impl Strategy<Value = Mirrored> {
    let ending = select(&[Verdict::Loss, Verdict::Loss, Verdict::Draw, Verdict::Win][..]);
    (vec((vec(0..1000u64, 0..4), ending), 1..60), any::<bool>()).prop_map(
        |(vertices, gives_parents)| {
            let count = vertices.len() as u64;
            let children = vertices
                .iter()
                .map(|vertex| vertex.0.iter().map(|child| child % count).collect())
                .collect();
            Mirrored {
                children,
                endings: vertices.iter().map(|vertex| vertex.1).collect(),
                gives_parents,
            }
        },
    )
}

proptest! {
    #[test]
    fn labels_agree_with_the_stored_graph(game in games()) {
        let stored = Explorer::new(&game).label(game.all())?;
        let plain = label_all(&game)?;
        let bare = IndexedSolver::new(&game).without_distances().label_all()?;
        let symmetric = IndexedSolver::new(&game).with_symmetry().label_all()?;
        for (position, label) in stored.iter() {
            prop_assert_eq!([&plain, &symmetric, &bare].map(|labels| labels.label(position)), [Some(label), Some(label), None]);
            prop_assert_eq!(bare.verdict(position), Some(label.verdict()));
            let best = plain.best_move(position);
            prop_assert_eq!(best.as_ref(), stored.best_move(position));
        }
        prop_assert_eq!(plain.verdict(&2), None);
        prop_assert_eq!(plain.count(Verdict::Draw), stored.count(Verdict::Draw));
        prop_assert!(symmetric.verdicts().map(|(position, _)| position).eq(game.all().filter(|&position| game.representative(position) == position)));
    }
}

/// Take one counter, from heaps up to `last`. With `step` 2, one or two.
struct Countdown {
    last: u64,
    step: u64,
}

impl Game for Countdown {
    type Position = u64;

    fn children(&self, &heap: &u64) -> impl Iterator<Item = u64> {
        heap.saturating_sub(self.step)..heap
    }
}

impl Indexed for Countdown {
    fn rules_name(&self) -> String {
        "countdown".into()
    }

    fn index_count(&self) -> u64 {
        self.last + 1
    }

    fn index(&self, &heap: &u64) -> Option<u64> {
        Some(heap)
    }

    fn position(&self, index: u64) -> Option<u64> {
        Some(index)
    }

    fn parents(&self, &heap: &u64) -> Option<impl Iterator<Item = u64>> {
        Some(heap + 1..=heap + self.step)
    }
}

const FIXTURE: Countdown = Countdown { last: 300, step: 1 };

#[test]
fn distances_widen_as_they_grow() {
    let labelling = label_all(&Countdown { last: 70_001, step: 1 }).unwrap();
    assert_eq!(labelling.label(&70_001), Some(Label::Won { plies: 70_001 }));
    assert_eq!(
        (labelling.label(&256), labelling.label(&70_002)),
        (Some(Label::Lost { plies: 256 }), None)
    );
}

#[test]
fn a_game_too_large_or_wrongly_numbered_is_an_error() {
    assert!(matches!(
        label_all(&Countdown { last: u64::MAX - 1, step: 1 }),
        Err(LabelError::Budget(_))
    ));
    let escaping = Mirrored {
        children: vec![vec![], vec![7]],
        endings: vec![Verdict::Loss; 2],
        gives_parents: false,
    };
    assert!(matches!(label_all(&escaping), Err(LabelError::ChildOutside { index: 3, .. })));
    let with_parents =
        Mirrored { gives_parents: true, endings: vec![Verdict::Draw; 2], ..escaping };
    assert!(matches!(label_all(&with_parents), Err(LabelError::ChildOutside { index: 3, .. })));
}

#[test]
fn a_saved_labelling_opens_only_whole_and_for_its_own_game() {
    let path = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join("countdown.labels");
    label_all(&FIXTURE).unwrap().save(&path).unwrap();
    assert_eq!(IndexedLabelling::load(FIXTURE, &path).unwrap().best_move(&300), Some(299));
    for other in [Countdown { step: 2, ..FIXTURE }, Countdown { last: 301, ..FIXTURE }] {
        assert!(matches!(IndexedLabelling::load(other, &path), Err(FileError::OtherGame { .. })));
    }
    let whole = fs::read(&path).unwrap();
    for place in 0..whole.len() {
        let mut flipped = whole.clone();
        flipped[place] ^= 0x80;
        for damaged in [&flipped[..], &whole[..place]] {
            fs::write(&path, damaged).unwrap();
            assert!(IndexedLabelling::load(FIXTURE, &path).is_err(), "{place}");
        }
    }
}

#[test]
fn a_version_1_labelling_opens() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/countdown-v1.labels");
    let labelling = IndexedLabelling::load(FIXTURE, path).unwrap();
    assert_eq!(
        (labelling.label(&299), labelling.count(Verdict::Loss)),
        (Some(Label::Won { plies: 299 }), 151)
    );
}
