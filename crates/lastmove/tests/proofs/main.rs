//! Each solver's certificates, against plain search. `lastmove-proof` tests that its checker refuses damaged ones.

mod bundled;
#[cfg(feature = "serde")]
mod stored;

use lastmove::{
    SolveError,
    partisan::Values,
    prelude::*,
    proof::{Hook, ProofError},
};
use proptest::{collection::vec, prelude::*, sample::select};

const HOOKS: &[Hook] = &[Hook::Representative, Hook::Parts];
const VERDICTS: &[Verdict] = &[Verdict::Loss, Verdict::Draw, Verdict::Win];

/// One table that is a game of every kind. The positions 2n and 2n + 1 are twins.
#[derive(Clone, Debug)]
struct Listed {
    /// Each move as how far down it leads, its gain, whether it earns an extra turn, and whose it is in the partisan game.
    moves: Vec<Vec<(usize, i32, bool, Player)>>,
    endings: Vec<Verdict>,
    is_reversed: bool,
    /// A position, and what the hooks say of it whatever the truth.
    lie: Option<(usize, Verdict)>,
}

impl Listed {
    fn start(&self) -> usize {
        2 * self.moves.len() - 1
    }

    fn plays(&self, position: usize) -> impl Iterator<Item = (usize, i32, bool, Player)> + use<> {
        let mut plays = self.moves[position / 2].clone();
        plays.retain(|play| play.0 <= position / 2 * 2 && play.0 > 1);
        plays.iter_mut().for_each(|play| play.0 = (position / 2 * 2 - play.0) ^ (position % 2));
        if self.is_reversed {
            plays.reverse();
        }
        plays.into_iter()
    }

    fn reversed(&self) -> Self {
        Self { is_reversed: true, ..self.clone() }
    }

    fn claim(&self, position: usize) -> Option<Verdict> {
        self.lie.filter(|lie| lie.0 == position / 2).map(|lie| lie.1)
    }
}

impl Game for Listed {
    type Position = usize;

    const HAS_TESTED_HOOKS: bool = true;

    fn children(&self, &position: &usize) -> impl Iterator<Item = usize> {
        self.plays(position).map(|play| play.0)
    }

    fn ending(&self, &position: &usize) -> Verdict {
        self.endings[position / 2]
    }

    fn representative(&self, position: usize) -> usize {
        position & !1
    }

    fn known_verdict(&self, &position: &usize) -> Option<Verdict> {
        self.claim(position)
    }

    fn known_nimber(&self, &position: &usize) -> Option<Nimber> {
        self.claim(position).map(|it| Nimber::new(it as u64))
    }
}

impl Partisan for Listed {
    type Position = usize;

    const HAS_TESTED_HOOKS: bool = true;

    fn options(&self, &position: &usize, player: Player) -> impl Iterator<Item = usize> {
        self.plays(position).filter(move |play| play.3 == player).map(|play| play.0)
    }

    fn representative(&self, position: usize) -> usize {
        position & !1
    }

    fn known_nimber(&self, position: &usize) -> Option<Nimber> {
        Game::known_nimber(self, position)
    }
}

impl ScoringGame for Listed {
    type Position = usize;

    const HAS_TESTED_SCORING_HOOKS: bool = true;

    fn scoring_moves(&self, &position: &usize) -> impl Iterator<Item = ScoringMove<usize>> {
        self.plays(position).map(|(child, gain, again, _)| {
            if again {
                ScoringMove::with_extra_turn(child, gain)
            } else {
                ScoringMove::new(child, gain)
            }
        })
    }

    fn final_margin(&self, &position: &usize) -> Score {
        [Score::LOSS, Score::half_points(3), Score::ZERO][self.endings[position / 2] as usize]
    }

    fn scoring_representative(&self, position: usize) -> usize {
        position & !1
    }

    fn margin_bounds(&self, &position: &usize) -> lastmove::MarginBounds {
        let exactly = |it: Verdict| lastmove::MarginBounds::exactly(it.into());
        self.claim(position).map_or(lastmove::MarginBounds::UNKNOWN, exactly)
    }
}

fn games(endings: &'static [Verdict]) -> impl Strategy<Value = Listed> {
    let play = (2..9usize, -2..3, prop::bool::weighted(0.3), select(&Player::BOTH[..]));
    vec((vec(play, 0..5), select(endings)), 1..10).prop_map(|positions| {
        let (moves, endings) = positions.into_iter().unzip();
        Listed { moves, endings, is_reversed: false, lie: None }
    })
}

fn hooks() -> impl Strategy<Value = &'static [Hook]> {
    select(vec![&[], &HOOKS[..1], &HOOKS[1..], HOOKS])
}

fn minimax<G: Game>(game: &G, position: &G::Position) -> Verdict {
    let best = game.children(position).map(|child| minimax(game, &child).for_opponent()).max();
    best.unwrap_or_else(|| game.ending(position))
}

fn plain_margin(game: &Listed, position: usize) -> Score {
    let margins =
        game.scoring_moves(&position).map(|it| it.margin(plain_margin(game, *it.child())));
    margins.max().unwrap_or(game.final_margin(&position))
}

fn mex<G: Game>(game: &G, position: &G::Position) -> Nimber {
    Nimber::mex(game.children(position).map(|child| mex(game, &child)))
}

fn plain_value(game: &Listed, position: usize) -> Value {
    let side = |player| {
        game.options(&position, player).map(|it| plain_value(game, it)).collect::<Vec<_>>()
    };
    Value::new(side(Player::Left), side(Player::Right))
}

/// The least that a player gets by `reply` against every opponent, as the result for the mover at `position`.
fn played_out<G: Game>(
    game: &G,
    position: &G::Position,
    is_own_turn: bool,
    reply: &impl Fn(&G::Position) -> Option<G::Position>,
) -> Verdict {
    let after = |child| played_out(game, &child, !is_own_turn, reply).for_opponent();
    match game.children(position).next() {
        None => game.ending(position),
        Some(_) if is_own_turn => {
            let child =
                reply(position).filter(|child| game.children(position).any(|it| it == *child));
            child.map_or(Verdict::Loss, after)
        }
        Some(_) => game.children(position).map(after).max().unwrap(),
    }
}

/// The same, in a scoring game.
fn scored_out(
    game: &Listed,
    position: usize,
    is_own_turn: bool,
    reply: &impl Fn(usize) -> Option<ScoringMove<usize>>,
) -> Score {
    let after = |play: ScoringMove<usize>| {
        play.margin(scored_out(game, *play.child(), is_own_turn == play.has_extra_turn(), reply))
    };
    match game.scoring_moves(&position).next() {
        None => game.final_margin(&position),
        Some(_) if is_own_turn => reply(position).map_or(Score::LOSS, after),
        Some(_) => game.scoring_moves(&position).map(after).max().unwrap(),
    }
}

// Each certificate is checked and played with the children in another order than it was made with.
proptest! {
    #[test]
    fn verdicts(game in games(VERDICTS), hooks in hooks(), table in select(&[0, 1 << 20][..])) {
        let (start, other) = (game.start(), &game.reversed());
        let certificate = VerdictSolver::new(&game).with_table_size(table).certify_relying_on(&start, hooks)?;
        prop_assert!(certificate.relies_on().iter().all(|hook| hooks.contains(hook)));
        prop_assert_eq!(certificate.verify(other, &Budget::default())?, minimax(&game, &start));
        let strategy = certificate.strategy(other, &Budget::default())?;
        for moves_first in [true, false] {
            let result = played_out(other, &start, moves_first, &|it| strategy.reply(other, it).unwrap());
            prop_assert_eq!(result, *certificate.answer());
        }
    }

    #[test]
    fn margins(game in games(VERDICTS), hooks in hooks(), table in select(&[0, 1 << 20][..])) {
        let (start, other) = (game.start(), &game.reversed());
        let certificate = MarginSolver::new(&game).with_table_size(table).certify_relying_on(&start, hooks)?;
        prop_assert_eq!(certificate.verify(other, &Budget::default())?, plain_margin(&game, start));
        let strategy = certificate.strategy(other, &Budget::default())?;
        for moves_first in [true, false] {
            let result = scored_out(other, start, moves_first, &|it| strategy.reply(other, &it).unwrap());
            prop_assert_eq!(result, *certificate.answer());
        }
    }

    #[test]
    fn nimbers(game in games(&[Verdict::Loss]), hooks in hooks(), second in 0..8usize) {
        let (sum, other) = (SumOf(&game), &SumOf(game.reversed()));
        let (start, budget) = (&vec![game.start().min(13), second.min(game.start())], &Budget::default());
        let right = mex(&game, &start[0]) + mex(&game, &start[1]);
        let certificate = GrundySolver::new(sum).certify_relying_on(start, hooks)?;
        prop_assert_eq!(certificate.verify(other, budget)?, right);
        let strategy = certificate.strategy(other, budget)?;
        let is_won = right != Nimber::ZERO;
        prop_assert_eq!(played_out(other, start, is_won, &|it| strategy.reply(other, it).unwrap()), right.verdict());

        let mut solver = GrundySolver::new(sum).with_method(lastmove::impartial::GrundyMethod::Proof);
        let certificate = solver.certify_verdict(start, hooks)?;
        prop_assert_eq!(certificate.verify(other, budget)?.verdict(), right.verdict());
        let strategy = certificate.strategy(other, budget)?;
        prop_assert_eq!(played_out(other, start, is_won, &|it| strategy.reply(other, it).unwrap()), right.verdict());
    }

    #[test]
    fn values_and_outcomes(game in games(&[Verdict::Loss]), hooks in hooks(), summand in select(&["0", "1/2", "v*", "{2|-1}"][..])) {
        let (start, other, budget) = (game.start(), &game.reversed(), &Budget::default());
        let right = plain_value(&game, start);
        let form = ValueSolver::new(&game).certify_relying_on(&start, hooks)?.verify(other, budget)?;
        prop_assert_eq!(&value(&form, &form.root())?, &right);
        let alone = OutcomeSolver::new(&game).certify_relying_on(&start, hooks)?;
        prop_assert_eq!(alone.verify(other, budget)?, right.outcome());

        let summand: Value = summand.parse()?;
        let (outcome, start) = ((right + summand.clone()).outcome(), Pair::Both(start, summand));
        let certificate = OutcomeSolver::new(Sum(&game, Values)).certify_relying_on(&start, hooks)?;
        let sum = &Sum(other, Values);
        prop_assert_eq!(certificate.verify(sum, budget)?, outcome);
        let strategy = certificate.strategy(sum, budget)?;
        let reply = |(position, mover): &(_, Player)| Some((strategy.reply(sum, position, *mover).unwrap()?, mover.opponent()));
        for mover in Player::BOTH {
            let result = played_out(&Turns(sum), &(start.clone(), mover), outcome.winner(mover) == mover, &reply);
            prop_assert_eq!(result, outcome.verdict(mover));
        }
    }

    /// The game says that its hooks are tested, so only the proof stands between the lie and the answer.
    #[test]
    fn a_wrong_hook_gets_no_false_answer_through(game in games(&[Verdict::Loss]), lie in (0..10usize, select(VERDICTS))) {
        let game = &Listed { lie: Some(lie), ..game };
        let (start, budget) = (game.start(), &Budget::default());
        if let Ok(certificate) = VerdictSolver::new(game).certify(&start) {
            prop_assert_eq!(certificate.verify(game, budget)?, minimax(game, &start));
        }
        if let Ok(certificate) = GrundySolver::new(game).certify(&start) {
            prop_assert_eq!(certificate.verify(game, budget)?, mex(game, &start));
        }
        if let Ok(certificate) = MarginSolver::new(game).certify(&start) {
            prop_assert_eq!(certificate.verify(game, budget)?, plain_margin(game, start));
        }
        if let Ok(certificate) = OutcomeSolver::new(game).certify(&start) {
            prop_assert_eq!(certificate.verify(game, budget)?, plain_value(game, start).outcome());
        }
        if let Ok(certificate) = ValueSolver::new(game).certify(&start) {
            let form = certificate.verify(game, budget)?;
            prop_assert_eq!(value(&form, &form.root())?, plain_value(game, start));
        }
    }
}

#[test]
fn a_long_chain_needs_no_deep_stack() {
    let work = || {
        let (game, budget) = (from_fn(|&heap: &u32| heap.checked_sub(1)), &Budget::default());
        let verdict = VerdictSolver::new(game).certify(&100_000).unwrap().verify(&game, budget);
        let nimber = GrundySolver::new(game).certify(&100_000).unwrap().verify(&game, budget);
        assert_eq!((verdict, nimber), (Ok(Verdict::Loss), Ok(Nimber::ZERO)));
    };
    std::thread::Builder::new().stack_size(256 << 10).spawn(work).unwrap().join().unwrap();
}

/// A ring with no way out. The hook says that the even positions are lost, and no search finds out.
struct Ring;

impl Game for Ring {
    type Position = u8;

    const HAS_TESTED_HOOKS: bool = true;

    fn children(&self, position: &u8) -> impl Iterator<Item = u8> {
        [(position + 1) % 6].into_iter()
    }

    fn known_nimber(&self, position: &u8) -> Option<Nimber> {
        Some(Nimber::new((position % 2).into()))
    }
}

#[test]
fn a_cycle_has_no_proof() {
    let errors = [
        VerdictSolver::new(Ring).certify(&0).unwrap_err(),
        GrundySolver::new(Ring).certify(&0).unwrap_err(),
    ];
    for error in errors {
        let ProofError::Unsolved(SolveError::Cycle(cycle)) = error else { panic!("{error}") };
        let positions = cycle.positions();
        let next = positions.iter().cycle().skip(1);
        assert!(
            positions.iter().zip(next).all(|(from, to)| Ring.children(from).eq([*to])),
            "{cycle}"
        );
    }
}

#[test]
fn a_strategy_makes_progress_where_it_could_go_round() {
    // The loser can only step down, and the winner can step back up too.
    let game =
        from_fn(
            |&n: &u8| {
                if n % 2 == 1 { vec![n - 1, n + 1] } else { Vec::from_iter(n.checked_sub(1)) }
            },
        );
    let down = from_fn(|&n: &u8| n.checked_sub(1));
    let strategy =
        VerdictSolver::new(down).certify(&8).unwrap().strategy(&game, &Budget::default()).unwrap();
    let up_first = from_fn(|n: &u8| Vec::from_iter(game.children(n)).into_iter().rev());
    assert_eq!(
        [7, 5, 3, 1].map(|n| strategy.reply(&up_first, &n).unwrap()),
        [6, 4, 2, 0].map(Some)
    );
}

#[test]
fn a_summand_is_refused() {
    let mut solver = OutcomeSolver::new(Values).with_summand(1.into());
    assert!(solver.certify(&Value::ZERO).unwrap_err().to_string().contains("summand"));
}
