//! Connect Four.
//!
//! A set of squares is a word, column by column from the bottom up. Each column has a spare bit at its top, so
//! that no line goes round the end, and adding a column's lowest bit finds its first free square.

mod follow_up;
#[cfg(feature = "serde")]
mod stored;

use std::fmt;

use lastmove_boards::internal::with_bit_counts;
use lastmove_core::{Game, Player, Verdict, internal::set_bits};

use crate::{
    SetupError,
    diagram::{Diagram, Illustrated, Place, Shape, Viewpoint},
    grid::{Board, Cell, Square},
    illustrations::lines,
};

const MOST_COLUMNS: usize = 9;
/// More than is ever taken from a move's rank.
const MOST_DEMERIT: u32 = 512;

/// Connect Four: drop a disc in a column that is not full. Four in a row, a column or a diagonal win, and a
/// full board is a draw. Left starts. A move is named by its column, from 1.
///
/// ```
/// use lastmove_games::ConnectFour;
/// use lastmove_search::{Verdict, verdict};
///
/// // Left has two in the middle of the bottom row, and can make three with both ends open.
/// let game = ConnectFour::new(6, 7)?;
/// assert_eq!(verdict(&game, &game.after([4, 4, 3, 3])?)?, Verdict::Win);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ConnectFour {
    rows: u32,
    columns: u32,
    bottom: u64,
    squares: u64,
    /// The first row, the third and so on.
    odd_rows: u64,
}

/// The discs of a game of [`ConnectFour`]. It debugs as a [`Board`].
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize))]
pub struct ConnectFourPosition {
    /// The mover's discs.
    own: u64,
    taken: u64,
    size: [u8; 2],
}

impl ConnectFourPosition {
    /// Whose turn it is.
    pub fn mover(&self) -> Player {
        Player::BOTH[self.taken.count_ones() as usize % 2]
    }

    /// The discs, with the top row first.
    pub fn board(&self) -> Board {
        let [rows, columns] = self.size.map(usize::from);
        let cell = |square: Square| {
            let index = square.column() * (rows + 1) + rows - 1 - square.row();
            let has = |discs: u64| discs >> index & 1 == 1;
            match (has(self.taken), has(self.own)) {
                (false, _) => Cell::Empty,
                (true, true) => Cell::Piece(self.mover()),
                (true, false) => Cell::Piece(self.mover().opponent()),
            }
        };
        Board::from_fn(rows, columns, cell).expect("the size is that of a game")
    }

    #[inline]
    fn other(&self) -> u64 {
        self.own ^ self.taken
    }

    #[inline]
    fn with(&self, disc: u64) -> Self {
        Self { own: self.other(), taken: self.taken | disc, ..*self }
    }
}

impl fmt::Debug for ConnectFourPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.board().fmt(f)
    }
}

impl ConnectFour {
    /// The game on a board of this size. The usual one has 6 rows and 7 columns.
    ///
    /// # Errors
    /// If it has more than 9 columns or 15 rows, or with one more row it would have more than 64 squares.
    pub fn new(rows: usize, columns: usize) -> Result<Self, SetupError> {
        if !(1..=15).contains(&rows)
            || !(1..=MOST_COLUMNS).contains(&columns)
            || (rows + 1) * columns > 64
        {
            return Err(SetupError::new(format!(
                "a board such as 6x7 has up to 15 rows and {MOST_COLUMNS} columns, with (rows + 1) × columns at most 64; not {rows}x{columns}"
            )));
        }
        let bottom: u64 = (0..columns).map(|column| 1 << (column * (rows + 1))).sum();
        let column = (1 << rows) - 1;
        let odd_rows = bottom * (column & (u64::MAX / 3));
        Ok(Self {
            rows: rows as u32,
            columns: columns as u32,
            bottom,
            squares: bottom * column,
            odd_rows,
        })
    }

    /// The empty board.
    pub fn start(&self) -> ConnectFourPosition {
        ConnectFourPosition { own: 0, taken: 0, size: [self.rows as u8, self.columns as u8] }
    }

    /// The position after discs in these columns, which are numbered from 1.
    ///
    /// # Errors
    /// If a column is full or does not exist, or the game is over before the last.
    pub fn after(
        &self,
        columns: impl IntoIterator<Item = usize>,
    ) -> Result<ConnectFourPosition, SetupError> {
        (1..).zip(columns).try_fold(self.start(), |position, (turn, column): (usize, usize)| {
            let mut children = self.children(&position);
            children.find(|child| self.column_played(&position, child) == column).ok_or_else(|| {
                SetupError::new(format!(
                    "move {turn} is in column {column}, but that is full or off the board, or the game is over"
                ))
            })
        })
    }

    fn column_played(&self, position: &ConnectFourPosition, child: &ConnectFourPosition) -> usize {
        ((position.taken ^ child.taken).trailing_zeros() / (self.rows + 1) + 1) as usize
    }

    /// The steps between neighbours in a line: up, the two diagonals, and along a row.
    #[inline]
    fn steps(&self) -> [u32; 4] {
        [1, self.rows, self.rows + 2, self.rows + 1]
    }

    /// For each step, the first squares of the lines of four within `squares`.
    #[inline(always)]
    fn fours(&self, squares: u64) -> [u64; 4] {
        let in_line = |step: u32| {
            let two = squares & squares >> step;
            two & two >> (2 * step)
        };
        let [up, falling, rising, along] = self.steps();
        [in_line(up), in_line(falling), in_line(rising), in_line(along)]
    }

    #[inline(always)]
    fn has_four(&self, discs: u64) -> bool {
        let [up, falling, rising, along] = self.fours(discs);
        up | falling | rising | along != 0
    }

    /// The squares, free or not, that would make four with `discs`.
    #[inline(always)]
    fn completing(&self, discs: u64) -> u64 {
        let [_, falling, rising, along] = self.steps();
        let in_line = |step: u32| {
            let [before, after] =
                [discs << step & discs << (2 * step), discs >> step & discs >> (2 * step)];
            before & (discs << (3 * step) | discs >> step)
                | after & (discs >> (3 * step) | discs << step)
        };
        let on_top = discs << 1 & discs << 2 & discs << 3;
        (on_top | in_line(falling) | in_line(rising) | in_line(along)) & self.squares
    }

    /// The first free square of each column.
    #[inline]
    fn landings(&self, position: &ConnectFourPosition) -> u64 {
        position.taken.wrapping_add(self.bottom) & self.squares
    }

    /// The free squares on which the mover's opponent would make four.
    #[inline(always)]
    fn threats(&self, position: &ConnectFourPosition) -> u64 {
        self.completing(position.other()) & !position.taken
    }

    /// The moves after which the opponent cannot make four at once, with these `threats`.
    #[inline(always)]
    fn safe_landings(&self, position: &ConnectFourPosition, threats: u64) -> u64 {
        let landings = self.landings(position);
        let forced = landings & threats;
        match forced {
            0 => landings & !(threats >> 1),
            _ if forced.is_power_of_two() => forced & !(threats >> 1),
            _ => 0,
        }
    }

    /// The squares of the [`candidates`](Game::candidates), each below its rank, in rising order; and their number.
    #[inline(always)]
    fn ranked_moves(&self, position: &ConnectFourPosition) -> ([u32; MOST_COLUMNS], usize) {
        let landings = if self.has_four(position.other()) { 0 } else { self.landings(position) };
        let lowest = |squares: u64| squares & squares.wrapping_neg();
        let worth_trying = match (
            landings & self.completing(position.own),
            landings & self.safe_landings(position, self.threats(position)),
        ) {
            (0, 0) => lowest(landings),
            (0, safe) => safe,
            (winning, _) => lowest(winning),
        };
        // As the board fills, the odd rows tend to fall to Left and the even ones to Right.
        let own_rows =
            if position.mover() == Player::Left { self.odd_rows } else { !self.odd_rows };
        let mut ranked = [0u32; MOST_COLUMNS];
        let mut count = 0;
        for square in set_bits(worth_trying) {
            let child = position.with(1 << square);
            let threats = self.threats(&child);
            let forced = self.landings(&child) & threats;
            if forced & (forced.wrapping_sub(1) | threats >> 1) != 0
                || self.loses_to_follow_up(&child, threats)
            {
                ranked[0] = square;
                count = 1;
                break;
            }
            let off_centre = (2 * (square / (self.rows + 1)) + 1).abs_diff(self.columns);
            let lasting = threats & own_rows & !self.landings(&child);
            let [_, falling, rising, along] = self.fours(self.squares & !child.other());
            let left_open = falling.count_ones() + rising.count_ones() + along.count_ones();
            let merit = 16 * (threats.count_ones() + lasting.count_ones());
            let entry = (MOST_DEMERIT + merit - 2 * left_open - off_centre) << 8 | square;
            let mut place = count;
            while place > 0 && ranked[place - 1] > entry {
                ranked[place] = ranked[place - 1];
                place -= 1;
            }
            ranked[place] = entry;
            count += 1;
        }
        (ranked, count)
    }

    #[inline]
    fn mirrored(&self, discs: u64) -> u64 {
        let height = self.rows + 1;
        let column = |index| discs >> (index * height) & ((1 << height) - 1);
        (0..self.columns).fold(0, |image, index| image << height | column(index))
    }

    /// The mover's discs, under a bit that marks the top of each column.
    #[inline]
    fn key(&self, position: &ConnectFourPosition) -> u64 {
        position.own | position.taken.wrapping_add(self.bottom)
    }
}

impl Game for ConnectFour {
    type Position = ConnectFourPosition;

    const HAS_TESTED_HOOKS: bool = true;

    fn children(
        &self,
        position: &ConnectFourPosition,
    ) -> impl Iterator<Item = ConnectFourPosition> {
        let landings = if self.has_four(position.other()) { 0 } else { self.landings(position) };
        set_bits(landings).map(|square| position.with(1 << square))
    }

    fn ending(&self, position: &ConnectFourPosition) -> Verdict {
        if self.has_four(position.other()) { Verdict::Loss } else { Verdict::Draw }
    }

    #[inline]
    fn representative(&self, position: ConnectFourPosition) -> ConnectFourPosition {
        let [own, taken] = [position.own, position.taken].map(|discs| self.mirrored(discs));
        if (taken, own) < (position.taken, position.own) {
            ConnectFourPosition { own, taken, ..position }
        } else {
            position
        }
    }

    /// A move that wins at once, or by force, is all that need be tried. Otherwise those that do not lose at
    /// once come in order of the squares that they threaten, the lines that they block, and their nearness to the centre.
    #[inline]
    fn candidates(
        &self,
        position: &ConnectFourPosition,
    ) -> impl Iterator<Item = ConnectFourPosition> {
        let (ranked, count) = with_bit_counts(
            #[inline(always)]
            || self.ranked_moves(position),
        );
        (0..count).rev().map(move |index| position.with(1 << (ranked[index] & 63)))
    }

    #[inline]
    fn known_verdict(&self, position: &ConnectFourPosition) -> Option<Verdict> {
        let landings = self.landings(position);
        let threats = self.threats(position);
        if self.has_four(position.other()) {
            Some(Verdict::Loss)
        } else if landings & self.completing(position.own) != 0 {
            Some(Verdict::Win)
        } else if landings != 0 && self.safe_landings(position, threats) == 0
            || self.loses_to_follow_up(position, threats)
        {
            Some(Verdict::Loss)
        } else {
            // With every free square given to each player in turn, neither has four.
            let could_win = |theirs: u64| self.has_four(self.squares & !theirs);
            (!could_win(position.own) && !could_win(position.other())).then_some(Verdict::Draw)
        }
    }

    #[inline]
    fn packed(&self, position: &ConnectFourPosition) -> Option<u128> {
        Some(self.key(position).into())
    }

    fn unpacked(&self, number: u128) -> Option<ConnectFourPosition> {
        let key = u64::try_from(number).ok()?;
        let mut taken = 0;
        for lowest in set_bits(self.bottom) {
            let discs = (key >> lowest & ((2 << self.rows) - 1)).checked_ilog2()?;
            taken |= ((1 << discs) - 1) << lowest;
        }
        Some(ConnectFourPosition { own: key & taken, taken, ..self.start() })
    }

    fn move_name(
        &self,
        position: &ConnectFourPosition,
        child: &ConnectFourPosition,
    ) -> Option<String> {
        Some(self.column_played(position, child).to_string())
    }
}

impl Illustrated<ConnectFourPosition> for ConnectFour {
    /// Every square of a column has its name, so a click on any drops a disc there.
    fn diagram(&self, position: &ConnectFourPosition, _: &Viewpoint) -> Diagram {
        let board = position.board();
        let four = lines::in_lines(&board, 4);
        let column = |column: usize| {
            let square = |row: usize| {
                let square = Square::new(row, column);
                let place = Place::new(Shape::Square([column as f64, row as f64]));
                lines::marked(place, square, &four)
                    .named(column + 1)
                    .with_content(board.cell(square))
            };
            Vec::from_iter(
                (0..board.rows())
                    .map(square)
                    .chain([Place::label([column as f64, -1.0], column + 1)]),
            )
        };
        Diagram::from_iter((0..board.columns()).flat_map(column)).with_mover(position.mover())
    }
}
