//! The choice of a solver, and the keeping of it.

use std::sync::{
    Arc,
    atomic::{AtomicU32, Ordering::Relaxed},
};

use lastmove_catalogue::{
    Budget, Catalogue, CatalogueError, Kind, Player, Position, Question, Ruleset, Session, Verdict,
    arguments, from_fn,
    internal::{Convention, InTurns, Situation, Solvers, Wanted, terms},
};
use proptest::prelude::*;

use crate::{read, start};

/// The result for the mover, from the graph of the bare moves.
fn by_labelling(situation: Situation<'_>) -> Verdict {
    let (game, start) = (InTurns(situation.convention), situation.turn());
    lastmove_graph::label(&game, &start).unwrap().verdict(&start).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(64))]

    #[test]
    fn every_theory_agrees_with_labelling(
        texts in prop::collection::vec(prop::sample::select(&[
            "*2", "{1|-1}", "-1/2", "nim(1,3)", "-nim(2)", "kayles(4)", "cram(2x3)", "domineering(2x3)",
            "-clobber(1x4)", "-col(path 3)", "impartial(cutcake(2x2))", "over", "backsliding_toads_and_frogs(T.F)",
        ][..]), 1..4),
        mover in prop::sample::select(&Player::BOTH[..]),
        convention in prop::sample::select(&[Convention::Normal, Convention::Misere][..]),
    ) {
        let budget = &Budget::default();
        let terms = &terms(&read(&texts.join(" + ")), budget).unwrap();
        let situation = Situation { terms, mover, convention };
        let after = |term: usize, step| {
            let mut terms = terms.clone();
            terms[term] = terms[term].after(step, None);
            by_labelling(Situation { terms: &terms, mover: mover.opponent(), convention }).for_opponent()
        };
        let verdict = by_labelling(situation);
        let winning = terms.iter().enumerate().flat_map(|(index, term)| {
            let steps = term.steps(mover).filter(move |step| after(index, step.clone()) == Verdict::Win);
            // A pass is the same move, in whichever term it is made.
            steps.filter(|step| term.after(step.clone(), None) != *term).map(move |step| (index, step))
        });
        let solvers = &mut Solvers::default();
        for wanted in [Wanted::Nothing, Wanted::OneWin, Wanted::Best, Wanted::EveryWin] {
            let solved = solvers.solve(situation, wanted, budget).unwrap();
            prop_assert_eq!(solved.verdict, verdict);
            prop_assert!(solved.plies.iter().all(|ply| after(ply.term, ply.step.clone()) == verdict));
            let has_move = terms.iter().any(|term| term.steps(mover).next().is_some());
            if verdict == Verdict::Win && wanted != Wanted::Nothing && has_move {
                prop_assert!(!solved.plies.is_empty());
            }
        }
        let found = solvers.solve(situation, Wanted::EveryWin, budget).unwrap().plies;
        for (index, step) in winning {
            prop_assert!(found.iter().any(|ply| ply.term == index && ply.step == step));
        }
    }
}

#[test]
fn a_lone_position_has_the_hooks_that_a_box_would_hide() {
    // The search of sums alone takes millions of steps.
    let budget = &Budget::default().with_steps(200_000);
    let terms = &[start("domineering(7x7)")];
    let situation = Situation { terms, mover: Player::Left, convention: Convention::Normal };
    let solved = Solvers::default().solve(situation, Wanted::Best, budget).unwrap();
    assert_eq!((solved.verdict, solved.plies.len()), (Verdict::Win, 1));
}

#[test]
fn a_kept_solver_answers_under_the_rules_of_the_position_asked_about() {
    let (solvers, budget) = (&mut Solvers::default(), &Budget::default());
    for text in ["nim(1,2)", "nim(1,2)", "col(path 3)", "col(path 3)", "cram(2x3)", "cram(2x3)"] {
        let terms = &[start(text)];
        for mover in Player::BOTH {
            let situation = Situation { terms, mover, convention: Convention::Normal };
            for ply in solvers.solve(situation, Wanted::EveryWin, budget).unwrap().plies {
                assert!(terms[0].steps(mover).any(|step| step == ply.step), "{text}");
            }
        }
    }
}

#[test]
fn a_session_never_mixes_up_rules_with_no_key_and_does_not_keep_them() {
    let alive = Arc::new(AtomicU32::new(0));
    let token = alive.clone();
    let take = Ruleset::new(Kind::Impartial, "take(2)", move |text| {
        let (most, token) = (arguments::number::<u32>(text)?, token.clone());
        let game = from_fn(move |&heap: &u32| {
            token.fetch_add(1, Relaxed);
            heap.saturating_sub(most)..heap
        });
        Ok(Position::impartial(game, 11))
    });
    let catalogue = Catalogue::default().with(take);
    let mut session = Session::new(&catalogue);
    for most in 1..40 {
        let value = session.value(&format!("take({most})"), &Budget::default()).unwrap();
        assert_eq!(value.as_nimber().unwrap().get(), 11 % (most + 1));
    }
    assert!(Arc::strong_count(&alive) < 6);
}

#[test]
fn short_and_loopy_text_is_read_by_one_parser() {
    let budget = &Budget::default();
    assert_eq!(read("onside(1 & 0) + nim(1)").value(budget).unwrap().to_string(), "1*");
    assert!(matches!(read("over + nim(1)").value(budget), Err(CatalogueError::NotShort)));
    let solution = read("dud + 1").solve(Question::new(), budget).unwrap();
    assert_eq!((solution.outcome(), solution.verdict()), (None, Some(Verdict::Draw)));
    let fault = Catalogue::bundled().read("over + domineerng(2x2)", budget).unwrap_err();
    assert!(fault.to_string().ends_with("did you mean `domineering`?"), "{fault}");
}

#[test]
fn a_game_that_can_loop_has_a_length_of_play() {
    let solution =
        read("three_mens_morris").solve(Question::new().with_length(), &Budget::default());
    assert_eq!(solution.unwrap().plies(), Some(9));
}
