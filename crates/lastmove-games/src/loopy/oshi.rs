//! Oshi.

mod position;

use lastmove_boards::internal::joined;
use lastmove_core::{Game, NamedMove, Numbering, Verdict};

use self::position::Tower;
use crate::grid::{Adjacency, Direction, Square};
pub use position::OshiPosition;

/// The squares on which a tower that is moved may not finish.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum StalemateRule {
    /// There are none.
    None,
    /// The published rule: where it stood when your previous turn began.
    #[default]
    Printed,
    /// Kyle Burke's house rule: that square, and where it stood when your previous turn ended.
    Amended,
}

/// Tyler Bielman's Oshi: move a tower of height h by 1 to h squares, pushing up to h towers of either
/// colour ahead of it. A tower pushed off scores its height, and the first to the target wins.
///
/// The sources leave gaps, which we fill by our own choice:
/// - A move goes in a straight line, unless [`with_corners`](Self::with_corners) is set.
/// - It is made square by square. Each step shifts the unbroken line of towers ahead.
/// - You may push your own tower off, and the opponent scores it. The moving tower may not step off.
/// - A move stops at the first step on which a score reaches the target.
/// - A player who cannot move loses. No stalemate rule makes the game finite, and endless play is a draw.
///
/// ```
/// use lastmove_games::{Oshi, oshi::StalemateRule};
/// use lastmove_graph::{Verdict, label};
///
/// // Two towers shove each other for ever, unless the house rule bars the second shove.
/// let start = ".Aa.".parse()?;
/// let verdict = |rule| label(&Oshi::new(1, rule), &start).map(|labels| labels.verdict(&start));
/// assert_eq!(verdict(StalemateRule::Printed)?, Some(Verdict::Draw));
/// assert_eq!(verdict(StalemateRule::Amended)?, Some(Verdict::Loss));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Oshi {
    target: u32,
    rule: StalemateRule,
    turns_corners: bool,
}

impl Default for Oshi {
    /// The published game: seven points, under the printed rule.
    fn default() -> Self {
        Self::new(7, StalemateRule::Printed)
    }
}

/// A move in the making.
#[derive(Clone)]
struct Walk {
    position: OshiPosition,
    path: Vec<Square>,
}

impl Oshi {
    /// The game won by `target` points.
    pub const fn new(target: u32, rule: StalemateRule) -> Self {
        Self { target, rule, turns_corners: false }
    }

    /// Lets a tower turn left or right between the steps of a move.
    #[must_use]
    pub const fn with_corners(self) -> Self {
        Self { turns_corners: true, ..self }
    }

    /// The 9×9 start as we know it, which no source that we have seen confirms.
    pub fn start(&self) -> OshiPosition {
        let grid = "c.......c|..baaab..|....a....|.........|.........|.........|....A....|..BAAAB..|C.......C";
        grid.parse().expect("the grid is well formed")
    }

    fn is_over(&self, position: &OshiPosition) -> bool {
        position.scores.iter().any(|&score| score >= self.target)
    }

    /// Every move, with the squares that its tower stands on.
    fn walks(&self, position: &OshiPosition) -> Vec<Walk> {
        let mut start = position.clone();
        let own = |tower: &&mut Tower| tower.owner == position.mover;
        let remembered = |tower: &Tower| (self.rule != StalemateRule::None).then_some(tower.place);
        start
            .towers
            .iter_mut()
            .filter(own)
            .for_each(|tower| tower.barred = [remembered(tower), None]);

        let mut walks = Vec::new();
        for tower in position
            .towers
            .iter()
            .filter(|tower| tower.owner == position.mover && !self.is_over(position))
        {
            let walk = Walk { position: start.clone(), path: vec![tower.square()] };
            self.extend(tower, &walk, None, &mut walks);
        }
        for Walk { position: child, .. } in &mut walks {
            if self.rule == StalemateRule::Amended {
                child
                    .towers
                    .iter_mut()
                    .filter(own)
                    .for_each(|tower| tower.barred[1] = Some(tower.place));
            }
            child.towers.sort_unstable();
            child.mover = position.mover.opponent();
        }
        walks
    }

    fn extend(
        &self,
        tower: &Tower,
        walk: &Walk,
        heading: Option<Direction>,
        walks: &mut Vec<Walk>,
    ) {
        let from = walk.path[walk.path.len() - 1];
        for &way in Adjacency::Sides.directions() {
            let is_allowed = heading
                .is_none_or(|last| way == last || self.turns_corners && way != last.reversed());
            let Some(position) =
                is_allowed.then(|| walk.position.pushed(from, way, tower.height)).flatten()
            else {
                continue;
            };
            let longer = Walk { position, path: [&walk.path[..], &[from.step(way)]].concat() };
            if !tower.is_barred_from(from.step(way)) {
                walks.push(longer.clone());
            }
            if longer.path.len() <= tower.height.into() && !self.is_over(&longer.position) {
                self.extend(tower, &longer, Some(way), walks);
            }
        }
    }
}

impl Game for Oshi {
    type Position = OshiPosition;

    fn children(&self, position: &OshiPosition) -> impl Iterator<Item = OshiPosition> {
        self.walks(position).into_iter().map(|walk| walk.position)
    }

    fn ending(&self, position: &OshiPosition) -> Verdict {
        if position.score(position.mover) >= self.target { Verdict::Win } else { Verdict::Loss }
    }

    fn move_name(&self, position: &OshiPosition, child: &OshiPosition) -> Option<String> {
        Some(self.moves_to(position, &Numbering::default(), child).first()?.name().into())
    }

    /// The squares that the tower stands on, from first to last. Several walks can end alike.
    fn moves_to(
        &self,
        position: &OshiPosition,
        numbering: &Numbering,
        child: &OshiPosition,
    ) -> Vec<NamedMove> {
        let walks = self.walks(position).into_iter().filter(|walk| walk.position == *child);
        walks.map(|walk| NamedMove::new(joined(walk.path), numbering.clone())).collect()
    }
}
