//! Each hook of a `Game`, broken on two heaps of up to seven.

use lastmove::{
    Game, Law, MisereNimber, Nimber, SolveError, Verdict, from_fn,
    impartial::{
        GrundySolver,
        compound::remoteness,
        grundy,
        misere::{misere_grundy, misere_quotient},
        winning_moves,
    },
    search::{VerdictSolver, verdict},
};

use crate::{assert_right_or_refused, broken};

type Pair = [u8; 2];

#[derive(Clone, Copy)]
struct Heaps {
    /// The most that a move takes from each heap.
    most: Pair,
    /// Whether a move may also take the same number from both.
    in_both: bool,
    /// The only hook that it gives.
    wrong: Option<Law>,
    /// Where a known result is claimed.
    at: Pair,
    is_tested: bool,
}

const NIM: Heaps =
    Heaps { most: [7, 7], in_both: false, wrong: None, at: [3, 3], is_tested: false };

impl Heaps {
    fn breaking(self, law: Law) -> Self {
        Self { wrong: Some(law), ..self }
    }

    fn breaks(&self, law: Law) -> bool {
        self.wrong == Some(law)
    }

    fn bare(self) -> impl Game<Position = Pair> {
        from_fn(move |heaps| Vec::from_iter(self.children(heaps)))
    }

    /// A nimber with the wrong winner.
    fn lie(&self, law: Law, heaps: &Pair) -> Option<Nimber> {
        let is_lost = || grundy(&self.bare(), heaps) == Ok(Nimber::ZERO);
        (self.breaks(law) && *heaps == self.at).then(|| Nimber::new(is_lost().into()))
    }
}

impl Game for Heaps {
    type Position = Pair;

    fn children(&self, &[a, b]: &Pair) -> impl Iterator<Item = Pair> {
        let first = (1..=a.min(self.most[0])).map(move |taken| [a - taken, b]);
        let second = (1..=b.min(self.most[1])).map(move |taken| [a, b - taken]);
        let both = 1..=if self.in_both { a.min(b) } else { 0 };
        first.chain(second).chain(both.map(move |taken| [a - taken, b - taken]))
    }

    fn parts(&self, [a, b]: Pair) -> impl Iterator<Item = Pair> {
        if self.breaks(Law::Parts) { vec![[a, 0], [0, b]] } else { vec![[a, b]] }.into_iter()
    }

    fn representative(&self, [a, b]: Pair) -> Pair {
        if self.breaks(Law::Representative) { [a.min(b), a.max(b)] } else { [a, b] }
    }

    fn candidates(&self, heaps: &Pair) -> impl Iterator<Item = Pair> {
        self.children(heaps).filter(|[a, b]| a != b || !self.breaks(Law::Candidates))
    }

    fn children_differing_by(&self, heaps: &Pair, _: Nimber) -> impl Iterator<Item = Pair> {
        self.children(heaps).skip(self.breaks(Law::ChildrenDifferingBy).into())
    }

    fn known_nimber(&self, heaps: &Pair) -> Option<Nimber> {
        self.lie(Law::KnownNimber, heaps)
    }

    fn known_verdict(&self, heaps: &Pair) -> Option<Verdict> {
        self.lie(Law::KnownVerdict, heaps).map(Nimber::verdict)
    }

    fn known_misere_nimber(&self, heaps: &Pair) -> Option<MisereNimber> {
        self.lie(Law::KnownMisereNimber, heaps).map(|_| MisereNimber::new(99))
    }

    fn packed(&self, &[a, b]: &Pair) -> Option<u128> {
        self.breaks(Law::Packed).then_some((a << 2 | b).into())
    }

    fn unpacked(&self, number: u128) -> Option<Pair> {
        Some([number as u8 >> 2, number as u8 & 3])
    }

    fn has_tested_hooks(&self, _: &Pair) -> bool {
        self.is_tested
    }
}

fn pairs() -> impl Iterator<Item = Pair> {
    (0..8).flat_map(|a| (0..8).map(move |b| [a, b]))
}

fn wrong_games() -> Vec<Heaps> {
    let mut games = vec![
        Heaps { in_both: true, ..NIM }.breaking(Law::Parts),
        NIM.breaking(Law::ChildrenDifferingBy),
        NIM.breaking(Law::Packed),
    ];
    for most in [[2, 3], [3, 2], [7, 1], [1, 7]] {
        games.extend(
            [Law::Representative, Law::Candidates].map(|law| Heaps { most, ..NIM }.breaking(law)),
        );
    }
    for law in [Law::KnownVerdict, Law::KnownNimber, Law::KnownMisereNimber] {
        games.extend(
            [[3, 5], [4, 4], [7, 7]].map(|at| Heaps { at, in_both: true, ..NIM }.breaking(law)),
        );
    }
    games
}

#[test]
fn each_slip_is_caught() {
    let start = &[7, 7];
    let wythoff = Heaps { in_both: true, ..NIM };
    assert_eq!(broken(grundy(&wythoff.breaking(Law::Parts), start)), Law::Parts);
    assert_eq!(broken(grundy(&NIM.breaking(Law::KnownNimber), start)), Law::KnownNimber);
    for law in [Law::Candidates, Law::KnownVerdict, Law::KnownNimber, Law::Packed] {
        assert_eq!(broken(verdict(&Heaps { at: *start, ..NIM }.breaking(law), start)), law);
    }
    let unlike = &Heaps { most: [2, 3], ..NIM }.breaking(Law::Representative);
    assert_eq!(broken(grundy(unlike, start)), Law::Representative);
    assert_eq!(broken(verdict(unlike, start)), Law::Representative);
    assert_eq!(broken(misere_grundy(unlike, start)), Law::Representative);
    assert_eq!(broken(remoteness(unlike, start)), Law::Representative);
    assert!(matches!(misere_quotient(unlike, &[*start]), Err(SolveError::Broken(_))));
}

#[test]
fn every_answer_is_right_or_refused_by_a_new_solver_and_by_an_old_one() {
    for game in wrong_games() {
        let (law, bare) = (game.wrong.unwrap(), game.bare());
        let (mut nimbers, mut verdicts) = (GrundySolver::new(game), VerdictSolver::new(game));
        for heaps in &Vec::from_iter(pairs()) {
            let nimber = grundy(&bare, heaps).unwrap();
            assert_right_or_refused(grundy(&game, heaps), nimber, law);
            assert_right_or_refused(nimbers.grundy(heaps), nimber, law);
            assert_right_or_refused(verdict(&game, heaps), nimber.verdict(), law);
            assert_right_or_refused(verdicts.verdict(heaps), nimber.verdict(), law);
            assert_right_or_refused(
                winning_moves(&game, heaps),
                winning_moves(&bare, heaps).unwrap(),
                law,
            );
            assert_right_or_refused(
                misere_grundy(&game, heaps),
                misere_grundy(&bare, heaps).unwrap(),
                law,
            );
        }
    }
}

#[cfg(feature = "proptest")]
#[test]
fn the_error_is_that_of_check_game() {
    use lastmove::testing::{CheckError, check_game};

    for game in wrong_games() {
        let start = &[7, 7];
        let Err(CheckError::Broken(expected)) = check_game(&game, [*start]) else {
            panic!("it passed")
        };
        let errors = [
            grundy(&game, start).err(),
            verdict(&game, start).err(),
            misere_grundy(&game, start).err(),
        ];
        for error in errors.into_iter().flatten() {
            assert_eq!(error, SolveError::Broken(expected.clone()));
        }
    }
}

#[test]
fn a_solver_that_has_found_a_violation_keeps_nothing() {
    let mut solver = GrundySolver::new(Heaps { at: [3, 5], ..NIM }.breaking(Law::KnownNimber));
    assert_eq!(solver.grundy(&[1, 2]), Ok(Nimber::new(3)));
    let error = solver.grundy(&[7, 7]).unwrap_err();
    assert_eq!(
        format!("{error:?}"),
        "`known_nimber` is wrong at `[3, 5]`: *6 from the moves against 0 from the hook"
    );
    assert_eq!(solver.positions_stored(), 0);
    assert_eq!(solver.grundy(&[4, 5]), Err(error));
}

#[test]
fn a_game_can_opt_out() {
    let game = Heaps { is_tested: true, ..NIM }.breaking(Law::KnownVerdict);
    assert_eq!(verdict(&game, &[3, 3]), Ok(Verdict::Win));
}

#[test]
fn a_false_verdict_at_a_large_root_is_traced_to_a_small_position() {
    struct Hopeful;

    impl Game for Hopeful {
        type Position = [u64; 2];

        fn children(&self, &[a, b]: &[u64; 2]) -> impl Iterator<Item = [u64; 2]> {
            (0..a).map(move |a| [a, b]).chain((0..b).map(move |b| [a, b]))
        }

        fn known_verdict(&self, &[a, b]: &[u64; 2]) -> Option<Verdict> {
            Some(if (a + b) % 2 == 0 { Verdict::Loss } else { Verdict::Win })
        }
    }

    let Err(SolveError::Broken(violation)) = verdict(&Hopeful, &[1 << 40, 1 << 41]) else {
        panic!("it passed")
    };
    assert_eq!((violation.law(), violation.position()), (Law::KnownVerdict, &[0, 2]));
}

#[test]
fn parts_that_drop_empty_heaps_do_not_hide_a_misere_ending() {
    /// Take one counter. Whoever takes the last loses.
    struct Last;

    impl Game for Last {
        type Position = Vec<u32>;

        fn children(&self, heaps: &Vec<u32>) -> impl Iterator<Item = Vec<u32>> {
            (0..heaps.len()).filter(|&index| heaps[index] > 0).map(|index| {
                let mut child = heaps.clone();
                child[index] -= 1;
                child
            })
        }

        fn ending(&self, _: &Vec<u32>) -> Verdict {
            Verdict::Win
        }

        fn parts(&self, heaps: Vec<u32>) -> impl Iterator<Item = Vec<u32>> {
            heaps.into_iter().filter(|&heap| heap > 0).map(|heap| vec![heap])
        }
    }

    for heaps in [vec![1, 1], vec![1], vec![], vec![20_000], vec![20_000, 20_000]] {
        for error in [grundy(&Last, &heaps).err(), winning_moves(&Last, &heaps).err()] {
            assert!(
                matches!(error, Some(SolveError::NotNormalPlay { ending: Verdict::Win, .. })),
                "{heaps:?}"
            );
        }
    }
    assert_eq!(verdict(&Last, &vec![1, 1]), Ok(Verdict::Win));
}
