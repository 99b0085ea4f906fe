//! Dots and Boxes.

mod diagram;
mod position;
mod symmetry;
mod text;

use lastmove_core::{MarginBounds, Score, ScoringGame, ScoringMove};
use smallvec::{SmallVec, smallvec};

pub use self::position::DotsAndBoxesPosition;
use self::position::Lines;

type Move = ScoringMove<DotsAndBoxesPosition>;

/// Dots and Boxes: join two neighbouring dots. Whoever completes a box gains a point for it, and must
/// move again.
///
/// A move is named by its two dots, as in `a1-b1`, where `a1` is the top left dot.
///
/// ```
/// use lastmove_games::{DotsAndBoxes, DotsAndBoxesPosition};
/// use lastmove_search::{Score, margin};
///
/// assert_eq!(margin(&DotsAndBoxes, &DotsAndBoxesPosition::empty(2, 2)?)?, Score::points(2));
/// assert_eq!(margin(&DotsAndBoxes, &"1x1;a1-b1".parse()?)?, Score::points(1));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct DotsAndBoxes;

#[inline]
fn draw(position: &DotsAndBoxesPosition, line: Lines) -> Move {
    let child = position.with(line);
    match position.boxes_left() - child.boxes_left() {
        0 => ScoringMove::new(child, 0),
        completed => ScoringMove::with_extra_turn(child, completed),
    }
}

/// The only lines worth drawing, if there is a box to take.
///
/// Such a box begins a *chain*: taking it leaves the next box with three sides, and so on. It is always
/// right to take it, except that the mover may decline the last two boxes of a chain, or the last four of
/// one that can be taken from both ends. Then the opponent takes those, and must open something else.
/// That is the *double-dealing* of Berlekamp's "The Dots and Boxes Game".
fn lines_in_chains(position: &DotsAndBoxesPosition) -> SmallVec<[Lines; 4]> {
    let mut choices = SmallVec::new();
    for first_box in position.boxes_with_three_sides() {
        let first_line = position.missing_sides(first_box);
        let mut second_line = Lines::NONE;
        let mut board = *position;
        let mut line = first_line;
        let mut length = 0;
        // Take boxes for as long as the chain goes on.
        let has_two_ends = loop {
            let before = board.boxes_left();
            board = board.with(line);
            let taken = before - board.boxes_left();
            length += taken;
            let next = board
                .boxes_beside(line)
                .map(|next| board.missing_sides(next))
                .find(|sides| sides.count() == 1);
            let Some(next) = next else { break taken == 2 };
            line = next;
            if length == 1 {
                second_line = line;
            }
        };
        if length != if has_two_ends { 4 } else { 2 } {
            return smallvec![first_line];
        }
        choices.extend([first_line, second_line]);
    }
    choices
}

impl ScoringGame for DotsAndBoxes {
    type Position = DotsAndBoxesPosition;

    const HAS_TESTED_SCORING_HOOKS: bool = true;

    fn scoring_moves(&self, position: &Self::Position) -> impl Iterator<Item = Move> {
        position.free_lines().each().map(|line| draw(position, line))
    }

    #[inline]
    fn margin_bounds(&self, position: &Self::Position) -> MarginBounds {
        let boxes = Score::points(position.boxes_left());
        MarginBounds::new(-boxes, boxes)
    }

    /// With no box to take, the lines that give none away come first.
    #[inline]
    fn scoring_candidates(&self, position: &Self::Position) -> impl Iterator<Item = Move> {
        let in_chains = lines_in_chains(position);
        let others = if in_chains.is_empty() { position.free_lines() } else { Lines::NONE };
        let third_sides = position.sides_of_boxes_with_two();
        let quiet_first =
            others.without(third_sides).each().chain(others.among(third_sides).each());
        in_chains.into_iter().chain(quiet_first).map(|line| draw(position, line))
    }

    #[inline]
    fn scoring_representative(&self, position: Self::Position) -> Self::Position {
        symmetry::least_image(position)
    }

    fn scoring_move_name(&self, position: &Self::Position, play: &Move) -> Option<String> {
        let line = play.child().drawn.without(position.drawn).each().next()?;
        Some(text::line_name(position, line))
    }
}
