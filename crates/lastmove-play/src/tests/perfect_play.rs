//! Every theory against minimax, along random plays with moves taken back.

use lastmove_catalogue::internal::Theory;
use lastmove_core::{
    AnyGame, AnyPosition, Budget, ExtraTurns, Game, Player, Turns, Verdict, from_fn,
    partisan_from_fn,
};
use lastmove_games::{Domineering, Kalah, KalahPosition, Kayles};
use lastmove_graph::label;
use lastmove_partisan::GameTree;
use lastmove_repeat::Limit;

use crate::{
    Playable, Repetition,
    analysis::{Analysis, Removal},
    engine::Engine,
    line::Line,
    state::Move,
};

fn moves(line: &Line<'_>) -> Vec<Move> {
    line.listing(&Budget::default()).unwrap().moves
}

/// The result for the mover. Where play need not end, it is that of the plain labelling.
fn minimax(line: &Line<'_>) -> Verdict {
    if matches!(line.theory(), Theory::Labels | Theory::LoopyValues) {
        let position = line.situation().turn();
        return label(&line.game(), &position).unwrap().verdict(&position).unwrap();
    }
    line.result().unwrap_or_else(|| {
        let mut best = Verdict::Loss;
        for found in moves(line) {
            best = if best == Verdict::Win { best } else { best.max(result_of(line, &found)) };
        }
        best
    })
}

fn result_of(line: &Line<'_>, found: &Move) -> Verdict {
    let verdict = minimax(&line.after(found));
    if found.next.mover == line.state().mover { verdict } else { verdict.for_opponent() }
}

fn check<P>(game: Playable<P>, random: &mut fastrand::Rng) {
    let setup = game.plan.setup.clone().ready(&Budget::default()).unwrap();
    let budget = &Budget::default();
    let engine = &mut Engine::default();
    let mut line = Line::new(&setup);
    for _ in 0..8 {
        let mut analysis = Analysis::new(&line, budget).unwrap();
        analysis.complete(engine, budget).unwrap();
        for side in &analysis.sides {
            assert_eq!(side.verdict, Some(minimax(&side.line)), "{game:?}");
            for choice in &side.choices {
                assert_eq!(choice.verdict, Some(result_of(&side.line, &choice.chosen)), "{game:?}");
            }
        }
        let reply = engine.reply(&line, budget).unwrap();
        if let Some(reply) = &reply {
            assert_eq!(reply.prospect, Ok(minimax(&line)), "{game:?}");
            assert_eq!(reply.prospect, Ok(result_of(&line, &reply.choice)), "{game:?}");
            assert!(moves(&line).iter().any(|legal| legal.name == reply.choice.name));
        }
        match (reply, random.u8(..4)) {
            (None, _) | (_, 0) => drop(line.take_back(Player::BOTH[random.usize(..2)])),
            (_, 1) => line.play(random.choice(moves(&line)).unwrap()),
            (Some(reply), _) => line.play(reply.choice),
        }
    }
}

fn digraph(vertices: usize, random: &mut fastrand::Rng) -> Vec<Vec<usize>> {
    let mut arcs = || Vec::from_iter((0..random.usize(..4)).map(|_| random.usize(..vertices)));
    (0..vertices).map(|_| arcs()).collect()
}

fn value(text: &str) -> Playable<crate::Mixed> {
    Playable::value(text.parse::<GameTree>().unwrap())
}

#[test]
fn finite_games_and_their_sums() {
    let random = &mut fastrand::Rng::with_seed(17);
    let kayles = || Playable::impartial(Kayles, vec![2, 1]);
    let board = || Playable::partisan(Domineering, "..|.#|..".parse().unwrap());
    let again = ExtraTurns::new(from_fn(|&heap: &u8| heap.saturating_sub(2)..heap), |_, child| {
        child % 3 == 1
    });
    for _ in 0..3 {
        check(kayles().plus(kayles()).unwrap(), random);
        check(kayles().plus(kayles()).unwrap().misere().unwrap(), random);
        check(value("{1,*|-1/2}").plus(board().negated().unwrap()).unwrap(), random);
        check(board().plus(value("{2|0}")).unwrap().plus(kayles()).unwrap(), random);
        check(board().plus(value("*")).unwrap().misere().unwrap(), random);
        check(
            Playable::in_turns(Turns(Domineering), ("2x3".parse().unwrap(), Player::Right)),
            random,
        );
        check(Playable::scoring(Kalah::STANDARD, KalahPosition::start(2, 2).unwrap()), random);
        check(Playable::scoring(again, 7), random);
    }
}

#[test]
fn games_that_loop() {
    let random = &mut fastrand::Rng::with_seed(19);
    for _ in 0..40 {
        let arcs = digraph(7, random);
        let game = Playable::loopy(from_fn(move |&vertex: &usize| arcs[vertex].clone()), 0);
        check(game.clone(), random);
        check(game.clone().misere().unwrap(), random);
        check(game.clone().under(Repetition::Refusal(Limit::TWO)), random);
        check(game.clone().under(Repetition::Draw(Limit::TWO)), random);
        check(game.misere().unwrap().under(Repetition::Refusal(Limit::TWO)), random);

        let sides = [digraph(3, random), digraph(3, random)];
        let rules =
            partisan_from_fn(move |&vertex: &usize, player| sides[player as usize][vertex].clone());
        let game = Playable::loopy_partisan(rules, 0);
        check(game.clone().plus(value("*")).unwrap(), random);
        check(game.clone().misere().unwrap(), random);
        check(game.under(Repetition::Refusal(Limit::TWO)), random);
    }
}

#[test]
fn a_partisan_game_on_boxed_positions_is_not_taken_for_an_impartial_one() {
    let only_left = partisan_from_fn(|position: &AnyPosition, player| {
        Vec::from_iter(AnyGame.children(position).filter(|_| player == Player::Left))
    });
    let game = Playable::partisan(only_left, AnyPosition::new(from_fn(|&heap: &u8| 0..heap), 2));
    assert!(game.explain(1).unwrap()[0].contains("The value is 2."));
}

#[test]
fn what_is_removed_changes_no_value() {
    let budget = &Budget::default();
    for text in ["{0,1,1,*|2,{3|1},2}", "{^,*,0|v,*,0}", "{{5|0},{0|-3}|1}", "{*2,*|*3}"] {
        let setup = value(text).plan.setup.ready(&Budget::default()).unwrap();
        let mut analysis = Analysis::new(&Line::new(&setup), budget).unwrap();
        let engine = &mut Engine::default();
        analysis.complete(engine, budget).unwrap();
        analysis.find_removals(engine, budget).unwrap();
        let [left, right] = [0, 1].map(|side| {
            let choices = analysis.sides[side].choices.iter();
            Vec::from_iter(choices.flat_map(|choice| match &choice.removal {
                None => vec![choice.worth.as_ref().unwrap().as_short().unwrap().clone()],
                Some(Removal::Reversible(_, reply)) => reply.options(Player::BOTH[side]).collect(),
                Some(_) => Vec::new(),
            }))
        });
        assert!(
            analysis.sides.iter().flat_map(|side| &side.choices).any(|it| it.removal.is_some())
        );
        assert_eq!(
            &lastmove_partisan::Value::new(left, right),
            text.parse::<GameTree>().unwrap().value()
        );
    }
}
