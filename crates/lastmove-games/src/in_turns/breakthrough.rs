//! Breakthrough, written with the kit for pieces on a grid.

use std::cmp::Reverse;

use lastmove_core::{Game, Player, Verdict};

use crate::{
    SetupError,
    grid::{Board, Cell, Direction, Region},
};

/// Breakthrough: a pawn steps one row forward, straight on to an empty square, or diagonally to one that is empty or holds an
/// enemy, which it captures. Whoever reaches the far row wins, and whoever has no move loses.
///
/// A position is the board and the mover. Left's pawns go up, and Right's down.
///
/// ```
/// use lastmove_games::Breakthrough;
/// use lastmove_search::{Verdict, verdict};
///
/// assert_eq!(verdict(&Breakthrough, &Breakthrough::start(5, 3)?)?, Verdict::Loss);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Breakthrough;

impl Breakthrough {
    /// Each player's pawns fill their two nearest rows, and Left is to move.
    ///
    /// # Errors
    /// If there are fewer than 4 rows, or no such grid.
    pub fn start(rows: usize, columns: usize) -> Result<(Board, Player), SetupError> {
        if rows < 4 {
            return Err(SetupError::new(format!(
                "Breakthrough needs at least 4 rows, and this has {rows}"
            )));
        }
        let board = Board::from_fn(rows, columns, |square| match square.row() {
            0 | 1 => Cell::Piece(Player::Right),
            row if row >= rows - 2 => Cell::Piece(Player::Left),
            _ => Cell::Empty,
        })?;
        Ok((board, Player::Left))
    }
}

#[inline(always)]
fn forward(player: Player, sideways: isize) -> Direction {
    Direction::new(if player == Player::Left { -1 } else { 1 }, sideways)
}

/// Those of `squares` from which a pawn of `player`'s has so many steps to go.
#[inline(always)]
fn from_goal(squares: &Region, player: Player, steps: usize) -> Region {
    squares.in_row(if player == Player::Left {
        steps
    } else {
        squares.rows().wrapping_sub(1 + steps)
    })
}

#[inline(always)]
fn attacks(pawns: &Region, player: Player) -> Region {
    pawns.shifted(forward(player, -1)) | pawns.shifted(forward(player, 1))
}

#[inline(always)]
fn has_arrived(board: &Board, player: Player) -> bool {
    !from_goal(&board.region(Cell::Piece(player)), player, 0).is_empty()
}

impl Game for Breakthrough {
    type Position = (Board, Player);

    const HAS_TESTED_HOOKS: bool = true;

    #[inline]
    fn children(&self, (board, mover): &(Board, Player)) -> impl Iterator<Item = (Board, Player)> {
        let (own, enemy) = (Cell::Piece(*mover), mover.opponent());
        let is_over = has_arrived(board, enemy) || has_arrived(board, *mover);
        (-1..if is_over { -1 } else { 2 }).flat_map(move |sideways| {
            let open = board.region(Cell::Empty)
                | board.region(if sideways == 0 { Cell::Empty } else { Cell::Piece(enemy) });
            let step = forward(*mover, sideways);
            (board.region(own).shifted(step) & open).into_squares().map(move |to| {
                (board.clone().with(to.step(step.reversed()), Cell::Empty).with(to, own), enemy)
            })
        })
    }

    fn ending(&self, (board, mover): &(Board, Player)) -> Verdict {
        if has_arrived(board, *mover) { Verdict::Win } else { Verdict::Loss }
    }

    #[inline]
    fn representative(&self, (board, mover): (Board, Player)) -> (Board, Player) {
        (board.mirrored().min(board), mover)
    }

    /// Moves that are known to lose are left out. Captures come first, and then the moves that leave the most pawns defended.
    #[inline]
    fn candidates(
        &self,
        position @ (_, mover): &(Board, Player),
    ) -> impl Iterator<Item = (Board, Player)> {
        let mut open = Vec::with_capacity(16);
        self.children(position).for_each(|child @ (_, enemy)| {
            if self.known_verdict(&child) != Some(Verdict::Win) {
                let own = child.0.region(Cell::Piece(*mover));
                let defended = (attacks(&own, *mover) & own).area();
                open.push(((child.0.count(Cell::Piece(enemy)), Reverse(defended)), child));
            }
        });
        open.sort_by_key(|&(rank, _)| rank);
        let any = open.is_empty().then(|| self.children(position).next());
        open.into_iter().map(|(_, child)| child).chain(any.flatten())
    }

    /// A pawn that is one step from the goal cannot be blocked, so it wins unless it is captured at once.
    #[inline(always)]
    fn known_verdict(&self, (board, mover): &(Board, Player)) -> Option<Verdict> {
        let (mover, enemy) = (*mover, mover.opponent());
        if board.columns() < 2 || board.has(Cell::Blocked) || has_arrived(board, enemy) {
            return None;
        }
        let (own, others) = (board.region(Cell::Piece(mover)), board.region(Cell::Piece(enemy)));
        let runners = from_goal(&others, enemy, 1);
        if !from_goal(&own, mover, 1).is_empty() || has_arrived(board, mover) {
            Some(Verdict::Win)
        } else if runners.is_empty() {
            let steps = (own.shifted(forward(mover, 0)) - &others) | attacks(&own, mover);
            (!from_goal(&(steps - attacks(&others, enemy)), mover, 1).is_empty())
                .then_some(Verdict::Win)
        } else {
            (runners.area() > 1 || (runners & attacks(&own, mover)).is_empty())
                .then_some(Verdict::Loss)
        }
    }

    #[inline]
    fn packed(&self, (board, mover): &(Board, Player)) -> Option<u128> {
        Some(board.packed()?.checked_mul(2)? + *mover as u128)
    }

    fn unpacked(&self, number: u128) -> Option<(Board, Player)> {
        Some((Board::unpacked(number / 2)?, Player::BOTH[number as usize % 2]))
    }

    fn move_name(
        &self,
        (board, _): &(Board, Player),
        (child, _): &(Board, Player),
    ) -> Option<String> {
        Some(board.name_of_change(child))
    }
}
