//! The hooks that packed and indexed labellings use.

use lastmove::{
    Game, Indexed, Law,
    graph::{IndexedSolver, LabelError, PackedSolver},
};

/// Two tokens on a ring, either of which moves on by one or by its own stride. Play ends when their places
/// add up to a multiple of seven.
#[derive(Clone, Copy)]
struct Tokens {
    size: u64,
    strides: [u64; 2],
    wrong: Option<Law>,
}

impl Game for Tokens {
    type Position = [u64; 2];

    fn children(&self, &[a, b]: &[u64; 2]) -> impl Iterator<Item = [u64; 2]> {
        let [first, second] = self.strides;
        let children = [[a + 1, b], [a + first, b], [a, b + 1], [a, b + second]];
        children
            .into_iter()
            .filter(move |_| (a + b) % 7 != 0)
            .map(|child| child.map(|at| at % self.size))
    }

    fn representative(&self, [a, b]: [u64; 2]) -> [u64; 2] {
        [a.min(b), a.max(b)]
    }

    fn packed(&self, tokens: &[u64; 2]) -> Option<u128> {
        self.index(tokens).map(u128::from)
    }

    fn unpacked(&self, number: u128) -> Option<[u64; 2]> {
        self.position(number as u64)
    }
}

impl Indexed for Tokens {
    fn rules_name(&self) -> String {
        "tokens".into()
    }

    fn index_count(&self) -> u64 {
        self.size * self.size
    }

    fn index(&self, &[a, b]: &[u64; 2]) -> Option<u64> {
        Some(if self.wrong == Some(Law::Index) && [a, b] == [3, 2] { 1 } else { a * self.size + b })
    }

    fn position(&self, index: u64) -> Option<[u64; 2]> {
        Some([index / self.size, index % self.size]).filter(|it| self.index(it) == Some(index))
    }

    fn parents(&self, &[a, b]: &[u64; 2]) -> Option<impl Iterator<Item = [u64; 2]>> {
        let parents = [[(a + self.size - 1) % self.size, b]];
        (self.wrong == Some(Law::Parents)).then(|| parents.into_iter())
    }
}

fn law_of<T>(result: Result<T, LabelError>) -> Option<Law> {
    if let Err(LabelError::Broken(violation)) = result { Some(violation.law()) } else { None }
}

#[test]
fn a_wrong_symmetry_is_caught_in_a_game_that_loops() {
    // The larger is too large for all its play to be followed.
    for size in [5, 40] {
        let alike = Tokens { size, strides: [2, 2], wrong: None };
        assert!(PackedSolver::new(alike).with_symmetry().label(&[1, 2]).is_ok());
        assert!(IndexedSolver::new(alike).with_symmetry().label_all().is_ok());

        let unlike = Tokens { strides: [2, 3], ..alike };
        assert!(PackedSolver::new(unlike).label(&[1, 2]).is_ok());
        let error = PackedSolver::new(unlike).with_symmetry().label(&[1, 2]).unwrap_err();
        assert!(matches!(error, LabelError::Broken(it) if it.law() == Law::Representative));
        let labelled = IndexedSolver::new(unlike).with_symmetry().label_all();
        assert_eq!(law_of(labelled), Some(Law::Representative));
    }
}

#[test]
fn a_missing_parent_and_a_shared_index_are_caught() {
    for law in [Law::Parents, Law::Index] {
        let game = Tokens { size: 8, strides: [2, 2], wrong: Some(law) };
        assert_eq!(law_of(IndexedSolver::new(game).label_all()), Some(law));
    }
}
