//! The checker never accepts a false answer, however a certificate is damaged. No solver takes part: the provers' oracle and the
//! truth both come from plain recursion.

use std::{cell::Cell, fmt::Debug};

use lastmove_core::{
    Budget, Game, MarginBounds, Misere, Nimber, Outcome, Partisan, Player, Score, ScoringGame,
    ScoringMove, SolveError, Spent, SumOf, Verdict, from_fn,
};
use proptest::{collection::vec, prelude::*, sample::select};

use super::{
    bounds::Bound,
    rules::{Difference, Margins, Rules, State, Verdicts},
};
use crate::{
    Certificate, Form, Hook, NormalPlay, ProofError,
    certificate::Claims,
    form::form,
    prove::{bounds, nimbers},
};

const SIZE: usize = 6;
const START: usize = SIZE - 1;
const VERDICTS: [Verdict; 3] = [Verdict::Loss, Verdict::Draw, Verdict::Win];

/// One table that is a game of every kind. Its hooks are nonsense, and no certificate here relies on them.
#[derive(Clone, Debug)]
struct Listed {
    /// Each move with its gain, whether it earns an extra turn, and whose it is in the partisan game.
    moves: Vec<Vec<(usize, i32, bool, Player)>>,
    endings: Vec<Verdict>,
}

impl Game for Listed {
    type Position = usize;

    fn children(&self, &position: &usize) -> impl Iterator<Item = usize> {
        self.moves[position].iter().map(|play| play.0)
    }

    fn ending(&self, &position: &usize) -> Verdict {
        self.endings[position]
    }

    fn representative(&self, _: usize) -> usize {
        panic!("it is not relied on")
    }

    fn parts(&self, _: usize) -> impl Iterator<Item = usize> {
        [0].into_iter()
    }

    fn known_verdict(&self, _: &usize) -> Option<Verdict> {
        panic!("it is never relied on")
    }

    fn candidates(&self, _: &usize) -> impl Iterator<Item = usize> {
        [].into_iter()
    }
}

impl Partisan for Listed {
    type Position = usize;

    fn options(&self, &position: &usize, player: Player) -> impl Iterator<Item = usize> {
        self.moves[position].iter().filter(move |play| play.3 == player).map(|play| play.0)
    }

    fn ending(&self, &position: &usize, _: Player) -> Verdict {
        self.endings[position]
    }

    fn representative(&self, _: usize) -> usize {
        panic!("it is not relied on")
    }
}

impl ScoringGame for Listed {
    type Position = usize;

    fn scoring_moves(&self, &position: &usize) -> impl Iterator<Item = ScoringMove<usize>> {
        self.moves[position].iter().map(|&(child, gain, again, _)| {
            if again {
                ScoringMove::with_extra_turn(child, gain)
            } else {
                ScoringMove::new(child, gain)
            }
        })
    }

    fn final_margin(&self, &position: &usize) -> Score {
        [Score::LOSS, Score::half_points(1), Score::ZERO][self.endings[position] as usize]
    }

    fn scoring_representative(&self, _: usize) -> usize {
        panic!("it is not relied on")
    }
}

/// Every move leads to a lower number.
fn games(endings: &'static [Verdict]) -> impl Strategy<Value = Listed> {
    let moves = vec((1..4usize, -1..2, prop::bool::weighted(0.3), select(&Player::BOTH[..])), 0..5);
    (vec(moves, SIZE), vec(select(endings), SIZE)).prop_map(|(mut moves, endings)| {
        for (position, moves) in moves.iter_mut().enumerate() {
            moves.retain(|play| play.0 <= position);
            moves.iter_mut().for_each(|play| play.0 = position - play.0);
        }
        Listed { moves, endings }
    })
}

/// The game with one move fewer, one more, or another ending. A new move may close a cycle if `can_loop`.
fn changed_rules(game: &Listed, can_loop: bool) -> Vec<Listed> {
    let mut all = Vec::new();
    for position in 0..SIZE {
        let mut change = |edit: &dyn Fn(&mut Listed)| {
            all.push(game.clone());
            edit(all.last_mut().unwrap());
        };
        for index in 0..game.moves[position].len() {
            change(&|game| _ = game.moves[position].remove(index));
            change(&|game| game.moves[position][index].1 += 1);
            change(&|game| game.moves[position][index].2 ^= true);
        }
        for child in 0..if can_loop { SIZE } else { position } {
            for player in Player::BOTH {
                change(&|game| game.moves[position].push((child, 0, false, player)));
            }
        }
        for ending in VERDICTS {
            change(&|game| game.endings[position] = ending);
        }
    }
    all
}

/// Play that lasts so long counts as a draw, which is right for a game of this size that loops.
const HORIZON: usize = 2 * SIZE + 2;

fn minimax(rules: &impl Rules<Position = usize>, state: &State<usize>) -> Score {
    let of = |play: ScoringMove<_>| play.margin(minimax(rules, play.child()));
    rules.moves(state).map(of).max().unwrap_or_else(|| rules.ending(state).unwrap().unwrap())
}

fn label(game: &Listed, start: usize) -> Verdict {
    let deeper = |known: Vec<Verdict>, _| {
        let best = |position| game.children(&position).map(|it| known[it].for_opponent()).max();
        (0..SIZE).map(|position| best(position).unwrap_or(game.endings[position])).collect()
    };
    (0..HORIZON).fold(vec![Verdict::Draw; SIZE], deeper)[start]
}

fn mex<G: Game>(game: &G, position: &G::Position) -> Nimber {
    Nimber::mex(game.children(position).map(|child| mex(game, &child)))
}

fn outcome(game: &Listed, value: Option<&Form>, start: usize) -> Option<Outcome> {
    let rules = Difference { game, value };
    let [left, right] =
        rules.starts(&start, Outcome::Next).map(|it| minimax(&rules, &it.0).verdict());
    Outcome::from_verdicts(left, right)
}

/// The game's own graph, which equals it under normal play.
fn own_form(game: &Listed, start: usize) -> Form {
    let side = |position, player| game.options(&position, player).map(|it| it as u32).collect();
    form((0..=start).map(|position| Player::BOTH.map(|it| side(position, it))).collect()).unwrap()
}

struct Plain<R>(R);

impl<R: Rules<Position = usize>> bounds::Oracle<usize> for Plain<R> {
    fn known(&mut self, state: &State<usize>) -> Result<MarginBounds, SolveError<usize>> {
        Ok(MarginBounds::exactly(minimax(&self.0, state)))
    }

    fn search(
        &mut self,
        _: &State<usize>,
        _: Score,
    ) -> Result<Option<ScoringMove<State<usize>>>, SolveError<usize>> {
        Ok(None)
    }
}

impl<G: Game> nimbers::Oracle<G::Position> for Plain<&G> {
    fn known(&mut self, position: &G::Position) -> Option<Nimber> {
        Some(mex(self.0, position))
    }

    fn search(&mut self, position: &G::Position) -> Result<Nimber, SolveError<G::Position>> {
        Ok(mex(self.0, position))
    }
}

macro_rules! task {
    ($kind:ident, $rules:expr, $start:expr, $hooks:expr) => {
        $kind::Task {
            start: $start,
            hooks: $hooks,
            oracle: &mut Plain($rules),
            budget: &Budget::default(),
        }
    };
}

/// Each list that one small change makes: a claim dropped, moved or replaced, or one of `others` added.
fn changed_lists<C: Clone>(claims: &[C], others: &[C]) -> Vec<Vec<C>> {
    let mut all = Vec::new();
    for place in 0..=claims.len() {
        let (before, after) = claims.split_at(place);
        for other in others {
            all.push([before, std::slice::from_ref(other), after].concat());
            all.extend(
                after.get(1..).map(|rest| [before, std::slice::from_ref(other), rest].concat()),
            );
        }
        if let [claim, rest @ ..] = after {
            all.push([before, rest].concat());
            all.push([std::slice::from_ref(claim), before, rest].concat());
        }
    }
    all
}

fn bound_claims(margins: &[Score], places: u32, movers: &[Player]) -> Vec<(State<usize>, Bound)> {
    let mut all = Vec::new();
    for (position, &mover) in (0..SIZE).flat_map(|it| movers.iter().map(move |mover| (it, mover))) {
        for (subtracted, &margin) in
            (0..places).flat_map(|it| margins.iter().map(move |margin| (it, margin)))
        {
            let state = State { position, mover, subtracted };
            all.extend([(state.clone(), Bound::AtLeast(margin)), (state, Bound::AtMost(margin))]);
        }
    }
    all
}

/// Damages the claims, the start and the rules in turn, each time with every one of `answers`.
fn assert_sound<A: Clone + Debug>(
    (game, can_loop): (&Listed, bool),
    sound: &Certificate<usize, A>,
    lists: Vec<Claims<usize>>,
    answers: &[A],
    verify: impl Fn(&Certificate<usize, A>, &Listed) -> bool,
    is_true: impl Fn(&Listed, usize, &A) -> bool,
) {
    assert!(verify(sound, game) && is_true(game, sound.start, &sound.answer));
    let attempt = |mut certificate: Certificate<usize, A>, game: &Listed| {
        for answer in answers {
            certificate.answer = answer.clone();
            let is_accepted = verify(&certificate, game);
            assert!(
                !is_accepted || is_true(game, certificate.start, answer),
                "{certificate:?} in {game:?}"
            );
        }
    };
    lists.into_iter().for_each(|claims| attempt(Certificate { claims, ..sound.clone() }, game));
    (0..SIZE).for_each(|start| attempt(Certificate { start, ..sound.clone() }, game));
    changed_rules(game, can_loop).iter().for_each(|game| attempt(sound.clone(), game));
}

fn changed_bounds<A>(
    sound: &Certificate<usize, A>,
    others: &[(State<usize>, Bound)],
) -> Vec<Claims<usize>> {
    changed_lists(sound.claims.bounds(), others).into_iter().map(Claims::Bounds).collect()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(48))]

    #[test]
    fn no_false_verdict_is_accepted(game in games(&VERDICTS)) {
        let budget = &Budget::default();
        let sound = task!(bounds, Verdicts(&game), &START, &[]).verdict(&game, label(&game, START))?;
        let others = bound_claims(&VERDICTS.map(Score::from), 1, &[Player::Left]);
        let verify = |it: &Certificate<_, Verdict>, game: &Listed| it.verify(game, budget).is_ok();
        assert_sound((&game, true), &sound, changed_bounds(&sound, &others), &VERDICTS, verify, |game, start, &it| label(game, start) == it);

        // A false claim is refused even where the answer does not need it.
        for (state, bound) in others {
            let is_true = bound.follows_from(MarginBounds::exactly(label(&game, state.position).into()));
            let claims = Claims::Bounds([sound.claims.bounds(), &[(state, bound)]].concat());
            let is_accepted = verify(&Certificate { claims, ..sound.clone() }, &game);
            prop_assert!(is_true || !is_accepted);
        }
    }

    /// Each list of up to three losses is tried, in a game that has cycles.
    #[test]
    fn no_circular_argument_is_accepted(game in games(&VERDICTS), back in vec((0..SIZE, 0..SIZE), 1..4)) {
        let mut game = game;
        back.into_iter().for_each(|(from, to)| game.moves[from].push((to, 0, false, Player::Left)));
        for code in 0..SIZE.pow(3) {
            let lost = [code % SIZE, code / SIZE % SIZE, code / SIZE / SIZE];
            let claims = Claims::Bounds(lost.map(|it| (State::of(it), Bound::AtMost(Score::LOSS))).into());
            let certificate = Certificate { start: lost[2], answer: Verdict::Loss, hooks: Vec::new(), claims };
            let is_accepted = certificate.verify(&game, &Budget::default()).is_ok();
            prop_assert!(!is_accepted || lost.iter().all(|&it| label(&game, it) == Verdict::Loss));
        }
    }

    #[test]
    fn no_false_margin_is_accepted(game in games(&VERDICTS)) {
        let margin = |game: &Listed, start| minimax(&Margins(game), &State::of(start));
        let right = margin(&game, START);
        let sound = task!(bounds, Margins(&game), &START, &[]).margin(&game, right)?;
        let margins = [right, right.plus_points(1), right.plus_points(-1), -right, Score::ZERO, Score::WIN, Score::LOSS];
        let lists = changed_bounds(&sound, &bound_claims(&margins, 1, &[Player::Left]));
        let verify = |it: &Certificate<_, Score>, game: &Listed| it.verify(game, &Budget::default()).is_ok();
        assert_sound((&game, false), &sound, lists, &margins, verify, |game, start, &it| margin(game, start) == it);
    }

    #[test]
    fn no_false_outcome_is_accepted(game in games(&[Verdict::Loss, Verdict::Win])) {
        let right = outcome(&game, None, START).unwrap();
        let sound = task!(bounds, Difference { game: &game, value: None }, &START, &[]).outcome(&game, right)?;
        let lists = changed_bounds(&sound, &bound_claims(&[Score::LOSS, Score::WIN], 1, &Player::BOTH));
        let all = [Outcome::Left, Outcome::Right, Outcome::Next, Outcome::Previous];
        let verify = |it: &Certificate<_, Outcome>, game: &Listed| it.verify(game, &Budget::default()).is_ok();
        assert_sound((&game, false), &sound, lists, &all, verify, |game, start, &it| outcome(game, None, start) == Some(it));
    }

    #[test]
    fn no_false_value_is_accepted(game in games(&[Verdict::Loss])) {
        let right = own_form(&game, START);
        let sound = task!(bounds, Difference { game: &game, value: Some(&right) }, &START, &[]).value(&game, right.clone())?;
        let lists = changed_bounds(&sound, &bound_claims(&[Score::LOSS], 2, &Player::BOTH));
        let changed = changed_rules(&game, false).into_iter().step_by(16).map(|game| own_form(&game, START));
        let forms = Vec::from_iter(changed.chain([own_form(&game, 1), own_form(&game, START - 1), right]));
        let verify = |it: &Certificate<_, Form>, game: &Listed| it.verify(game, &Budget::default()).is_ok();
        // An ending that the proof never meets does not matter to it.
        let is_equal = |game: &Listed, start, value: &Form| {
            let normal = Listed { endings: vec![Verdict::Loss; SIZE], ..game.clone() };
            outcome(&normal, Some(value), start) == Some(Outcome::Previous)
        };
        assert_sound((&game, false), &sound, lists, &forms, verify, is_equal);
    }

    #[test]
    fn no_false_nimber_is_accepted(game in games(&[Verdict::Loss])) {
        let budget = &Budget::default();
        let all = [0, 1, 2, 3, 4].map(Nimber::new);
        let others = Vec::from_iter((0..SIZE).flat_map(|position| all.map(|nimber| (position, nimber))));
        let lists = |claims: &Claims<_>| Vec::from_iter(changed_lists(claims.nimbers(), &others).into_iter().map(Claims::Nimbers));

        let sound = task!(nimbers, &game, &START, &[]).nimber(&game, mex(&game, &START))?;
        let verify = |it: &Certificate<_, Nimber>, game: &Listed| it.verify(game, budget).is_ok();
        assert_sound((&game, false), &sound, lists(&sound.claims), &all, verify, |game, start, &it| mex(game, &start) == it);

        let sound = task!(nimbers, &game, &START, &[]).verdict(&game, label(&game, START))?;
        let verify = |it: &Certificate<_, NormalPlay>, game: &Listed| it.verify(game, budget).is_ok();
        let both = [NormalPlay::Loss, NormalPlay::Win];
        assert_sound((&game, true), &sound, lists(&sound.claims), &both, verify, |game, start, it| label(game, start) == it.verdict());
    }

    #[test]
    fn no_false_nimber_of_parts_is_accepted(game in games(&[Verdict::Loss]), start in vec(0..SIZE - 1, 0..3)) {
        let sum = SumOf(from_fn(|position| Vec::from_iter(game.children(position))));
        let right = mex(&sum, &start);
        let sound = task!(nimbers, &sum, &start, &[Hook::Parts]).nimber(&sum, right)?;
        prop_assert_eq!(sound.verify(&sum, &Budget::default())?, right);
        let all = [0, 1, 2, 3].map(Nimber::new);
        let others = Vec::from_iter((0..SIZE).flat_map(|position| all.map(|nimber| (vec![position], nimber))));
        for claims in changed_lists(sound.claims.nimbers(), &others) {
            for answer in all.into_iter().filter(|&it| it != right) {
                let damaged = Certificate { answer, claims: Claims::Nimbers(claims.clone()), ..sound.clone() };
                prop_assert!(damaged.verify(&sum, &Budget::default()).is_err());
            }
        }
    }
}

/// Misère Nim, with the `parts` of normal Nim. They leave empty heaps out, and so hide every ending.
struct MisereNim;

impl Game for MisereNim {
    type Position = Vec<u8>;

    fn children(&self, heaps: &Vec<u8>) -> impl Iterator<Item = Vec<u8>> {
        Vec::from_iter(SumOf(from_fn(|&heap: &u8| 0..heap)).children(heaps)).into_iter()
    }

    fn ending(&self, _: &Vec<u8>) -> Verdict {
        Verdict::Win
    }

    fn parts(&self, heaps: Vec<u8>) -> impl Iterator<Item = Vec<u8>> {
        heaps.into_iter().filter(|&heap| heap > 0).map(|heap| vec![heap])
    }
}

#[test]
fn nimbers_and_values_are_refused_under_misere_play() {
    let budget = &Budget::default();
    let is_refused =
        |error| matches!(error, ProofError::Unsolved(SolveError::NotNormalPlay { .. }));
    let normal = SumOf(from_fn(|&heap: &u8| 0..heap));
    for hooks in [&[][..], &[Hook::Parts]] {
        let certificate =
            task!(nimbers, &normal, &vec![1, 1], hooks).nimber(&normal, Nimber::ZERO).unwrap();
        assert!(is_refused(certificate.verify(&Misere(normal), budget).unwrap_err()));
    }
    let claims = Claims::Nimbers(vec![(vec![1], Nimber::STAR)]);
    let hidden =
        Certificate { start: vec![1, 1], answer: Nimber::ZERO, hooks: vec![Hook::Parts], claims };
    assert!(is_refused(hidden.verify(&MisereNim, budget).unwrap_err()));

    let game = Listed { moves: vec![Vec::new()], endings: vec![Verdict::Win] };
    let zero = Certificate {
        start: 0,
        answer: own_form(&game, 0),
        hooks: Vec::new(),
        claims: Claims::Bounds(Vec::new()),
    };
    assert!(matches!(zero.verify(&game, budget), Err(ProofError::Unsolved(_))));
}

#[test]
fn a_check_looks_two_moves_ahead_and_keeps_its_budget() {
    // The loser has endless play beyond the reply that wins.
    let deepest = Cell::new(0);
    let game = from_fn(|&depth: &u64| {
        deepest.set(deepest.get().max(depth));
        if depth == 2 { vec![] } else { vec![depth + 10, depth + 1] }
    });
    let claims = Claims::Bounds(vec![(State::of(1), Bound::AtLeast(Score::WIN))]);
    let won = Certificate { start: 1, answer: Verdict::Win, hooks: Vec::new(), claims };
    assert_eq!((won.verify(&game, &Budget::default()), deepest.get()), (Ok(Verdict::Win), 11));
    let claims = Claims::Bounds(vec![(State::of(0), Bound::AtMost(Score::LOSS))]);
    let lost = Certificate { start: 0, answer: Verdict::Loss, claims, ..won };
    let error = lost.verify(&game, &Budget::default()).unwrap_err();
    assert!(matches!(error, ProofError::Unanswered { position: 0, child: 10, .. }));
    assert_eq!(deepest.get(), 20);

    let endless = from_fn(|&position: &u64| position + 1..);
    let budget = &Budget::default().with_steps(1000);
    let claims = Claims::Nimbers(vec![(0, Nimber::ZERO)]);
    let zero = Certificate { start: 0, answer: Nimber::ZERO, hooks: Vec::new(), claims };
    for error in
        [lost.verify(&endless, budget).unwrap_err(), zero.verify(&endless, budget).unwrap_err()]
    {
        assert!(matches!(error, ProofError::Budget(error) if error.spent() == Spent::Steps(1000)));
    }
}

/// Take one counter. From 100 on, which play never reaches, `representative` is wrong. Below that, n and n + 50 are twins.
struct Twins(u8);

impl Game for Twins {
    type Position = u8;

    fn children(&self, &heap: &u8) -> impl Iterator<Item = u8> {
        (heap % 50 > 0).then(|| heap - 1).into_iter()
    }

    fn representative(&self, heap: u8) -> u8 {
        if heap < 100 { heap % 50 + self.0 } else { 1 + self.0 }
    }
}

#[test]
fn representatives_may_change_and_matter_only_where_play_goes() {
    let (budget, hooks) = (&Budget::default(), vec![Hook::Representative]);
    let lost = |heaps: &[u8]| {
        Claims::Bounds(
            heaps.iter().map(|&it| (State::of(it), Bound::AtMost(Score::LOSS))).collect(),
        )
    };
    let sound = Certificate { start: 4, answer: Verdict::Loss, hooks, claims: lost(&[2, 54]) };
    for game in [Twins(0), Twins(50)] {
        assert_eq!(sound.verify(&game, budget), Ok(Verdict::Loss));
        assert!(
            Certificate { start: 1, claims: lost(&[100]), ..sound.clone() }
                .verify(&game, budget)
                .is_err()
        );
    }
}

#[test]
fn a_claim_that_is_repeated_cannot_make_a_strategy_go_round() {
    // From 2 the winner can move to 3, whose only move is back, or to 1, which is lost in two.
    let game = from_fn(|&position: &usize| {
        [vec![], vec![4], vec![3, 1], vec![2], vec![0]][position].clone()
    });
    let claims =
        Claims::Bounds([1, 3, 1].map(|it| (State::of(it), Bound::AtMost(Score::LOSS))).into());
    let certificate = Certificate { start: 3, answer: Verdict::Loss, hooks: Vec::new(), claims };
    assert_eq!(
        certificate.strategy(&game, &Budget::default()).unwrap().reply(&game, &2),
        Ok(Some(1))
    );
}
