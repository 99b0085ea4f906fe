//! Games that are stored as the mover sees them, against the plain search of a copy that keeps colours.

use lastmove_graph::label;
use lastmove_repeat::{
    Budget, Game, Limit, RepeatRule, RepeatSolver, Repeating, Score, Scored, Seat, Verdict,
};
use proptest::{collection::vec, prelude::*};

use crate::{
    plain::{Listed, PlainRule},
    rules::{games, graphs, rules},
};

struct Relative(Listed);

impl Game for Relative {
    type Position = usize;

    fn children(&self, position: &usize) -> impl Iterator<Item = usize> {
        self.0.children(position)
    }

    fn ending(&self, position: &usize) -> Verdict {
        self.0.ending(position)
    }

    fn is_relative_to_mover(&self, _: &usize) -> bool {
        true
    }
}

impl Scored for Relative {
    fn score(&self, position: &usize) -> Score {
        self.0.score(position)
    }
}

/// Position `p` becomes `2p` with White to move, and `2p + 1` with Black.
fn coloured(game: &Listed) -> Listed {
    let all = || 0..2 * game.children.len();
    let children = |board: usize| {
        game.children[board / 2].iter().map(|child| 2 * child + 1 - board % 2).collect()
    };
    Listed {
        children: all().map(children).collect(),
        scores: all().map(|board| game.scores[board / 2]).collect(),
    }
}

fn coloured_rule(rule: &PlainRule) -> PlainRule {
    let both = |positions: &[usize]| positions.iter().flat_map(|p| [2 * p, 2 * p + 1]).collect();
    let moves = |&(from, to): &(usize, usize)| [(2 * from, 2 * to + 1), (2 * from + 1, 2 * to)];
    PlainRule {
        keys: rule.keys.as_deref().map(both),
        exempt_positions: both(&rule.exempt_positions),
        exempt_moves: rule.exempt_moves.iter().flat_map(moves).collect(),
        ..rule.clone()
    }
}

fn coloured_line(line: &[usize]) -> Vec<usize> {
    line.iter().enumerate().map(|(ply, position)| 2 * position + ply % 2).collect()
}

/// The colour-blind strategy plays `seat`, and the coloured rule is the referee. Returns what the strategy gets.
fn play_out(
    game: &Relative,
    rule: &PlainRule,
    earlier: &[usize],
    seat: Seat,
    choices: &[usize],
) -> Score {
    let mut solver = RepeatSolver::new(game, rule.to_rule()).with_history(earlier.to_vec());
    let mut strategy = solver.solve_for_score(&0).unwrap().into_strategy(seat);
    let referee = coloured_rule(rule);
    let mut line = [earlier, &[0]].concat();
    let turns = [seat == Seat::First, seat != Seat::First].into_iter().cycle();
    for (choice, is_ours) in choices.iter().cycle().zip(turns).take(200) {
        let position = line[line.len() - 1];
        let acts = |child: usize| referee.acts(&coloured_line(&line), 2 * child + line.len() % 2);
        let legal = Vec::from_iter(game.children(&position).filter(|&it| rule.draws || !acts(it)));
        let child = match is_ours {
            true => strategy.reply(&position).unwrap(),
            false => legal.get(choice % legal.len().max(1)).copied(),
        };
        let Some(child) = child else {
            assert!(legal.is_empty());
            let is_ending = game.children(&position).next().is_none();
            let score = if is_ending { game.score(&position) } else { Score::LOSS };
            return if is_ours { score } else { -score };
        };
        assert!(legal.contains(&child));
        if acts(child) {
            break;
        }
        line.push(child);
    }
    Score::ZERO
}

/// A vertex with a move number, which makes the graph endless.
struct Numbered(Listed);

impl Game for Numbered {
    type Position = (usize, u32);

    fn children(&self, (vertex, number): &(usize, u32)) -> impl Iterator<Item = (usize, u32)> {
        self.0.children(vertex).map(move |child| (child, number + 1))
    }

    fn is_relative_to_mover(&self, _: &(usize, u32)) -> bool {
        true
    }
}

proptest! {
    #![proptest_config(ProptestConfig::with_cases(1500))]

    #[test]
    fn any_rule_adds_the_mover(
        (game, rule, earlier) in (2..5usize).prop_flat_map(|size| (games(size), rules(size), prop_oneof![Just(Vec::new()), vec(0..size, 0..4)])),
        choices in vec(0..6usize, 7),
    ) {
        let line = coloured_line(&[&earlier[..], &[0]].concat());
        let expected = coloured_rule(&rule).score(&coloured(&game), &line);
        let game = Relative(game);
        let mut solver = RepeatSolver::new(&game, rule.to_rule()).with_history(earlier.clone());
        prop_assert_eq!(solver.solve_for_score(&0)?.score(), expected);
        prop_assert!(play_out(&game, &rule, &earlier, Seat::First, &choices) >= expected);
        prop_assert!(play_out(&game, &rule, &earlier, Seat::Second, &choices) >= -expected);

        let playable = Repeating::new(&game, rule.to_rule());
        let start = playable.resume(earlier, 0);
        prop_assert_eq!(label(&playable, &start)?.verdict(&start), Some(expected.verdict()));
    }

    /// A certificate that was made without the mover, as earlier releases made them, is still a proof.
    #[test]
    fn a_certificate_that_verifies_is_true_with_colours(children in graphs(4), from in 0..4usize, to in 0..4usize, merged in 0..8usize) {
        let game = Relative(Listed::normal(children));
        let rule = || RepeatRule::refusal(Limit::TWO);
        let with_mover = RepeatSolver::new(&game, rule()).solve(&0)?;
        let without = RepeatSolver::new(&game.0, rule()).solve(&0)?;
        let mut other = Relative(game.0.clone());
        other.0.children[from].push(to);
        for solution in [with_mover, without] {
            let Some(certificate) = solution.certificate() else { continue };
            prop_assert_eq!(certificate.verify(&game, &Budget::default()), Ok(solution.verdict()));
            let forged = certificate.map(|&position| if position == merged && position != 0 { to } else { position });
            for (certificate, game) in [(&certificate, &game), (&certificate, &other), (&forged, &other)] {
                if let Ok(verdict) = certificate.verify(game, &Budget::default()) {
                    for limit in 2..4 {
                        prop_assert_eq!(PlainRule::refusal(limit).score(&coloured(&game.0), &[0]).verdict(), verdict);
                    }
                }
            }
        }
    }

    #[test]
    fn an_endless_graph_is_cut_off_no_sooner_than_colours_allow(children in graphs(4), earlier in vec(0..4usize, 0..3)) {
        let game = Listed::normal(children);
        let line = coloured_line(&[&earlier[..], &[0]].concat());
        let expected = PlainRule::refusal(2).score(&coloured(&game), &line).verdict();
        let rule = RepeatRule::refusal(Limit::TWO).with_key(|&(vertex, _): &(usize, u32)| vertex);
        let mut solver = RepeatSolver::new(Numbered(game), rule)
            .with_history(earlier.into_iter().map(|vertex| (vertex, 0)))
            .with_budget(Budget::default().with_positions(400));
        prop_assert_eq!(solver.verdict(&(0, 0))?, expected);
    }
}
