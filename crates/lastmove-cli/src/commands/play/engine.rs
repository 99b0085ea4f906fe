//! A game in progress, and the solver that plays it.

use lastmove::{
    AnyGame, AnyPartisan, AnyPartisanPosition, AnyPosition, Budget, Game, Misere, Player, Verdict,
    catalogue::{CatalogueError, Kind},
    graph::{Explorer, Labelling},
    impartial::GrundySolver,
    repeat::{Play, RepeatRule, RepeatSolver, Repeating},
    search::{OutcomeSolver, VerdictSolver},
};

use crate::io::failure::Answer;

pub(super) struct Match {
    earlier: Vec<AnyPosition>,
    position: AnyPosition,
    is_misere: bool,
    rule: Option<RepeatRule<AnyPosition>>,
}

impl Match {
    pub(super) fn new(
        position: AnyPosition,
        is_misere: bool,
        rule: Option<RepeatRule<AnyPosition>>,
    ) -> Self {
        Self { earlier: Vec::new(), position, is_misere, rule }
    }

    pub(super) fn position(&self) -> &AnyPosition {
        &self.position
    }

    pub(super) fn plies(&self) -> usize {
        self.earlier.len()
    }

    /// The last move is made under the rule, which may then end the game.
    fn under_rule(&self) -> Option<(Repeating<AnyGame>, Play<AnyPosition>)> {
        let ruled = Repeating::new(AnyGame, self.rule.clone()?);
        let play = match self.earlier.split_last() {
            Some((last, earlier)) => ruled.play(
                &ruled.resume(earlier.iter().cloned(), last.clone()),
                self.position.clone(),
            )?,
            None => ruled.start(self.position.clone()),
        };
        Some((ruled, play))
    }

    pub(super) fn moves(&self) -> Box<dyn Iterator<Item = AnyPosition> + '_> {
        let Some((ruled, play)) = self.under_rule() else {
            return Box::new(AnyGame.children(&self.position));
        };
        Box::new(
            ruled
                .children(&play)
                .map(|child| child.position().clone())
                .collect::<Vec<_>>()
                .into_iter(),
        )
    }

    /// The result for the mover, if the game is over.
    pub(super) fn ending(&self) -> Option<Verdict> {
        self.moves().next().is_none().then(|| match self.under_rule() {
            Some((ruled, play)) => ruled.ending(&play),
            None if self.is_misere => Misere(AnyGame).ending(&self.position),
            None => AnyGame.ending(&self.position),
        })
    }

    pub(super) fn play(&mut self, child: AnyPosition) {
        self.earlier.push(std::mem::replace(&mut self.position, child));
    }

    /// Takes back a move of each player, and says whether there were two.
    pub(super) fn take_back_turn(&mut self) -> bool {
        let Some(kept) = self.earlier.len().checked_sub(2) else { return false };
        self.position = self.earlier[kept].clone();
        self.earlier.truncate(kept);
        true
    }
}

pub(super) enum Engine {
    Nimbers(GrundySolver<AnyGame>),
    Sums(OutcomeSolver<AnyPartisan>),
    Search(VerdictSolver<AnyGame>),
    MisereSearch(VerdictSolver<Misere<AnyGame>>),
    Labels(Labelling<AnyPosition>),
    /// The history decides, so each move is solved afresh.
    Repeats(RepeatRule<AnyPosition>, Budget),
}

impl Engine {
    pub(super) fn new(kind: Kind, game: &Match, budget: &Budget) -> Answer<Self> {
        let budget = budget.clone();
        let start = [game.position.clone()];
        Ok(match (kind, &game.rule, game.is_misere) {
            (Kind::Loopy, Some(rule), _) => Self::Repeats(rule.clone(), budget),
            (Kind::Loopy, None, true) => {
                Self::Labels(Explorer::new(Misere(AnyGame)).with_budget(budget).label(start)?)
            }
            (Kind::Loopy, None, false) => {
                Self::Labels(Explorer::new(AnyGame).with_budget(budget).label(start)?)
            }
            (Kind::Scoring, _, true) => return Err(CatalogueError::WonOnPoints.into()),
            (_, _, true) => {
                Self::MisereSearch(VerdictSolver::new(Misere(AnyGame)).with_budget(budget))
            }
            (Kind::Impartial, ..) => Self::Nimbers(GrundySolver::new(AnyGame).with_budget(budget)),
            (Kind::Partisan, ..) => Self::Sums(OutcomeSolver::new(AnyPartisan).with_budget(budget)),
            _ => Self::Search(VerdictSolver::new(AnyGame).with_budget(budget)),
        })
    }

    /// The result for the mover, and a move that gets it. The game must not be over.
    pub(super) fn best(&mut self, game: &Match) -> Answer<(Verdict, AnyPosition)> {
        let position = &game.position;
        let by_winning_move = |child: Option<AnyPosition>| {
            (if child.is_some() { Verdict::Win } else { Verdict::Loss }, child)
        };
        let (verdict, child) = match self {
            Self::Nimbers(solver) => by_winning_move(solver.winning_move(position)?),
            Self::Sums(solver) => {
                let (board, mover): &(AnyPartisanPosition, Player) =
                    position.downcast_ref().expect("a partisan game is played in turns");
                let option = solver.winning_move(board, *mover)?;
                by_winning_move(
                    option.and_then(|option| position.with_position((option, mover.opponent()))),
                )
            }
            Self::Search(solver) => {
                (solver.verdict_in_parallel(position)?, solver.best_move(position)?)
            }
            Self::MisereSearch(solver) => {
                (solver.verdict_in_parallel(position)?, solver.best_move(position)?)
            }
            Self::Labels(labels) => (
                labels.verdict(position).expect("play stays in the start's graph"),
                labels.best_move(position).cloned(),
            ),
            Self::Repeats(rule, budget) => {
                let solver = RepeatSolver::new(AnyGame, rule.clone())
                    .with_history(game.earlier.iter().cloned());
                let solution = solver.with_budget(budget.clone()).solve(position)?;
                (solution.verdict(), solution.best_move().cloned())
            }
        };
        Ok((verdict, child.or_else(|| game.moves().next()).expect("the game is not over")))
    }
}
