//! Stratego's two-square rule, for any game that moves pieces.

use std::{fmt, hash::Hash};

use lastmove_core::{Game, NamedMove, Numbering, Verdict, drop_hooks};

/// A [`Game`] in which the players take turns, and a move takes a piece from place to place.
pub trait MovesPieces: Game {
    /// Where a piece can stand.
    type Place: Clone + Eq + Hash;

    /// Each place that the piece moved stands on or passes through, from first to last. It is empty
    /// for a move of another kind.
    fn path(&self, position: &Self::Position, child: &Self::Position) -> Vec<Self::Place>;
}

/// A game under Stratego's two-square rule: a piece may go to and fro over one boundary in at most
/// `most_turns` of its owner's turns running. A player left with only the barred move loses.
///
/// The opponent's moves do not break a run, and any other move of one's own does. Editions differ
/// on the limit; with 3, A→B, B→A and A→B are legal and a fourth move is not. That the rule covers
/// every game's long moves as it does the scout's is our own choice.
///
/// ```
/// use lastmove_games::{Chase, TwoSquareRule};
/// use lastmove_graph::{Player, Verdict, label};
///
/// // The prey dodges between two squares for ever, unless the rule makes it stop first.
/// let start = ("o.x|...".parse()?, Player::Left);
/// assert_eq!(label(&Chase, &start)?.verdict(&start), Some(Verdict::Draw));
///
/// let ruled = TwoSquareRule::new(Chase, 3);
/// let start = ruled.start(start);
/// assert_eq!(label(&ruled, &start)?.verdict(&start), Some(Verdict::Win));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TwoSquareRule<G> {
    pub(crate) game: G,
    most_turns: u32,
}

/// A position of a [`TwoSquareRule`] game: the game's own, and each player's last move.
#[derive(Clone, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct TwoSquarePosition<P, Place> {
    position: P,
    /// The mover's, and then the opponent's.
    runs: [Run<Place>; 2],
}

/// The places of a move, and for each step between them, in how many turns running it was taken.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
struct Run<Place> {
    path: Vec<Place>,
    crossings: Vec<u32>,
}

#[cfg(feature = "serde")]
impl<'de, Place: serde::Deserialize<'de>> serde::Deserialize<'de> for Run<Place> {
    fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        #[derive(serde::Deserialize)]
        #[serde(rename = "Run")]
        struct Stored<Place> {
            path: Vec<Place>,
            crossings: Vec<u32>,
        }

        let Stored { path, crossings } = Stored::deserialize(deserializer)?;
        if crossings.len() != path.len().saturating_sub(1) || crossings.contains(&0) {
            return Err(serde::de::Error::custom("each step of a path needs a count, from 1"));
        }
        Ok(Self { path, crossings })
    }
}

impl<Place: Eq> Run<Place> {
    fn continued(&self, path: Vec<Place>) -> Self {
        let is_same_piece = self.path.last() == path.first();
        let earlier = |step: &[Place]| {
            let mut steps = self.path.windows(2).zip(&self.crossings);
            steps
                .find(|(last, _)| is_same_piece && last[0] == step[1] && last[1] == step[0])
                .map_or(0, |(_, &count)| count)
        };
        Self {
            crossings: path.windows(2).map(|step| earlier(step).saturating_add(1)).collect(),
            path,
        }
    }
}

impl<P, Place> TwoSquarePosition<P, Place> {
    /// The position of the underlying game.
    pub fn position(&self) -> &P {
        &self.position
    }
}

impl<G: MovesPieces> TwoSquareRule<G> {
    /// Puts `game` under the rule.
    pub fn new(game: G, most_turns: u32) -> Self {
        Self { game, most_turns }
    }

    /// `position`, with no move remembered.
    pub fn start(&self, position: G::Position) -> TwoSquarePosition<G::Position, G::Place> {
        TwoSquarePosition {
            position,
            runs: [(); 2].map(|()| Run { path: Vec::new(), crossings: Vec::new() }),
        }
    }
}

#[deny(clippy::missing_trait_methods)]
impl<G: MovesPieces> Game for TwoSquareRule<G> {
    type Position = TwoSquarePosition<G::Position, G::Place>;

    fn children(&self, ruled: &Self::Position) -> impl Iterator<Item = Self::Position> {
        self.game.children(&ruled.position).filter_map(|position| {
            let run = ruled.runs[0].continued(self.game.path(&ruled.position, &position));
            let is_legal = run.crossings.iter().all(|&count| count <= self.most_turns);
            is_legal.then(|| TwoSquarePosition { position, runs: [ruled.runs[1].clone(), run] })
        })
    }

    fn ending(&self, ruled: &Self::Position) -> Verdict {
        self.game
            .children(&ruled.position)
            .next()
            .map_or_else(|| self.game.ending(&ruled.position), |_| Verdict::Loss)
    }

    fn move_name(&self, ruled: &Self::Position, child: &Self::Position) -> Option<String> {
        self.game.move_name(&ruled.position, &child.position)
    }

    fn moves_to(
        &self,
        ruled: &Self::Position,
        numbering: &Numbering,
        child: &Self::Position,
    ) -> Vec<NamedMove> {
        self.game.moves_to(&ruled.position, numbering, &child.position)
    }

    /// The game's own figure, where it has one, and the rule's record as large as the position that holds it.
    fn owned_bytes(&self, ruled: &Self::Position) -> Option<usize> {
        Some(self.game.owned_bytes(&ruled.position)? + size_of::<Self::Position>())
    }

    fn has_tested_hooks(&self, ruled: &Self::Position) -> bool {
        self.game.has_tested_hooks(&ruled.position)
    }

    fn is_relative_to_mover(&self, ruled: &Self::Position) -> bool {
        self.game.is_relative_to_mover(&ruled.position)
    }

    // A move in one part ends a run in another, which ties the parts together.
    drop_hooks!(Game: parts);
    // The game's symmetry would move the pieces, but not the paths remembered.
    drop_hooks!(Game: representative);
    // The rule changes the moves, and so the nimbers and the winner.
    drop_hooks!(Game: known_nimber, children_differing_by, known_misere_nimber, misere_candidates, known_verdict);
    // The rule may bar every candidate, and leave a move that the game would have pruned.
    drop_hooks!(Game: candidates);
    // The work left depends on the runs, which the game's size does not see.
    drop_hooks!(Game: size);
    // A number has no room for the recent moves.
    drop_hooks!(Game: packed, unpacked, possible_parents);
}

impl<P: fmt::Debug, Place: fmt::Debug> fmt::Debug for TwoSquarePosition<P, Place> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:?}", self.position)?;
        let mut runs = self
            .runs
            .iter()
            .zip(["the mover", "the opponent"])
            .filter(|(run, _)| !run.path.is_empty());
        runs.try_for_each(|(run, who)| write!(f, ", {who} went {:?} {:?}", run.path, run.crossings))
    }
}
