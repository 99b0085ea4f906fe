//! Quixo.

mod ternary;

use std::{fmt, str::FromStr};

use lastmove_boards::internal::{joined, shown_and_stored_as_text};
use lastmove_core::{Game, Indexed, NamedMove, Numbering, Player, Verdict, internal::set_bits};

use crate::{
    SetupError,
    grid::{Board, Cell, Square},
};

const SIDES: std::ops::RangeInclusive<usize> = 2..=5;
const MOST_LINES: usize = 12;

/// Quixo: take a tile on the border that is blank or yours, turn it to your mark, and push it back in
/// at another end of its row or column. A full row, column or long diagonal wins for its owner. If a
/// move leaves a line for the opponent they win, even if it leaves one for the mover too.
///
/// These rules are our own reading of the published game, which is 5×5. A move is named by the square
/// left and the square entered.
///
/// ```
/// use lastmove_games::Quixo;
/// use lastmove_graph::{Label, label_all};
///
/// let game = Quixo::new(3)?;
/// assert_eq!(label_all(&game)?.label(&game.start()), Some(Label::Won { plies: 7 }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Quixo {
    side: u32,
    slides: Vec<Slide>,
    /// Padded with repeats, so that they are all tested at once.
    lines: [u32; MOST_LINES],
    /// For each set of tiles within a byte, the slides that leave one, and then those that enter one.
    by_tile: [Vec<u64>; 2],
    /// For each set of tiles within a byte, its eight images.
    images: Vec<[u32; 8]>,
}

/// The marks of a game of [`Quixo`], as the mover sees them. As text it is a square [`Board`] in
/// which `x` is the mover's mark.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct QuixoPosition {
    own: u32,
    other: u32,
    /// A byte would leave padding, and copying that stalls the processor.
    side: u32,
}

shown_and_stored_as_text!(QuixoPosition);

/// The tiles of `span` but `from` move one place towards it, which frees `to`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
struct Slide {
    from: u32,
    to: u32,
    span: u32,
    rotation: u32,
}

/// An end of a slide: the square that the tile leaves, or the one that it enters.
#[derive(Clone, Copy)]
enum End {
    From,
    To,
}

impl Slide {
    #[inline]
    fn forwards(self, marks: u32) -> u32 {
        marks & !self.span | (marks & (self.span ^ self.from)).rotate_left(self.rotation)
    }

    #[inline]
    fn backwards(self, marks: u32) -> u32 {
        marks & !self.span | (marks & (self.span ^ self.to)).rotate_right(self.rotation)
    }
}

impl Quixo {
    /// The game on a square board with so many tiles along a side.
    ///
    /// # Errors
    /// If the side is not from 2 to 5.
    pub fn new(side: usize) -> Result<Self, SetupError> {
        if !SIDES.contains(&side) {
            return Err(SetupError::new(format!(
                "a Quixo board is a square with a side of 2 to 5, not {side}"
            )));
        }
        let last = side - 1;
        let tiles = side * side;
        let run = |first: usize, step: usize, count: usize| {
            (0..count).fold(0, |run, place| run | 1 << (first + place * step))
        };
        let mut slides = Vec::new();
        for from in (0..tiles).filter(|tile| {
            [tile / side, tile % side].iter().any(|&place| place == 0 || place == last)
        }) {
            let (row, column) = (from / side * side, from % side);
            for (to, step) in
                [(row, 1), (row + last, 1), (column, side), (column + last * side, side)]
            {
                let rotation = if to < from { step } else { 32 - step } as u32;
                let span = run(from.min(to), step, from.abs_diff(to) / step + 1);
                slides.extend((to != from).then_some(Slide {
                    from: 1 << from,
                    to: 1 << to,
                    span,
                    rotation,
                }));
            }
        }
        let straight =
            (0..side).flat_map(|line| [run(line * side, 1, side), run(line, side, side)]);
        let lines: Vec<u32> =
            straight.chain([run(0, side + 1, side), run(last, last, side)]).collect();
        let bytes = || (0..4).flat_map(|byte| (0..=255u32).map(move |tiles| tiles << (8 * byte)));
        let touching = |end: fn(&Slide) -> u32| {
            let set = |tiles: u32| {
                (0..)
                    .zip(&slides)
                    .filter(|(_, slide)| end(slide) & tiles != 0)
                    .fold(0, |set, (index, _)| set | 1u64 << index)
            };
            bytes().map(set).collect()
        };
        let by_tile = [touching(|slide| slide.from), touching(|slide| slide.to)];
        let image = |marks: u32, motion: usize| {
            set_bits(marks.into()).map(|tile| tile as usize).filter(|&tile| tile < tiles).fold(
                0,
                |image, tile| {
                    let flipped = |place: usize, bit: usize| {
                        if motion & bit == 0 { place } else { last - place }
                    };
                    let (row, column) = (flipped(tile / side, 1), flipped(tile % side, 2));
                    image
                        | 1 << if motion & 4 == 0 {
                            row * side + column
                        } else {
                            column * side + row
                        }
                },
            )
        };
        Ok(Self {
            images: bytes()
                .map(|marks| std::array::from_fn(|motion| image(marks, motion)))
                .collect(),
            side: side as u32,
            lines: std::array::from_fn(|index| lines[index % lines.len()]),
            slides,
            by_tile,
        })
    }

    /// The blank board.
    pub fn start(&self) -> QuixoPosition {
        QuixoPosition { own: 0, other: 0, side: self.side }
    }

    #[inline]
    fn has_line(&self, marks: u32) -> bool {
        self.lines.iter().fold(false, |found, &line| found | (marks & line == line))
    }

    /// The slides that have this end at one of `tiles`.
    #[inline(always)]
    fn slides(&self, end: End, tiles: u32) -> impl Iterator<Item = Slide> {
        let sets =
            tiles.to_le_bytes().into_iter().zip(self.by_tile[end as usize].as_chunks::<256>().0);
        set_bits(sets.fold(0, |set, (byte, sets)| set | sets[usize::from(byte)]))
            .map(|index| self.slides[index as usize])
    }

    #[inline(always)]
    fn moves(
        &self,
        &QuixoPosition { own, other, side }: &QuixoPosition,
    ) -> impl Iterator<Item = (Slide, QuixoPosition)> {
        let is_over = self.has_line(own) | self.has_line(other) | (side != self.side);
        self.slides(End::From, if is_over { 0 } else { !other }).map(move |slide| {
            (
                slide,
                QuixoPosition {
                    own: slide.forwards(other),
                    other: slide.forwards(own) | slide.to,
                    side,
                },
            )
        })
    }
}

impl QuixoPosition {
    /// The tiles along a side.
    pub fn side(&self) -> usize {
        self.side as usize
    }

    /// The marks, with the mover's as Left's.
    pub fn board(&self) -> Board {
        let cell = |square: Square| match [self.own, self.other]
            .map(|marks| marks >> (square.row() * self.side() + square.column()) & 1)
        {
            [1, _] => Cell::Piece(Player::Left),
            [_, 1] => Cell::Piece(Player::Right),
            _ => Cell::Empty,
        };
        Board::from_fn(self.side(), self.side(), cell).expect("the side was checked")
    }

    fn from_board(board: &Board) -> Self {
        let [own, other] =
            Player::BOTH.map(|player| board.bits(Cell::Piece(player)).unwrap_or(0) as u32);
        Self { own, other, side: board.rows() as u32 }
    }
}

impl Game for Quixo {
    type Position = QuixoPosition;

    const HAS_TESTED_HOOKS: bool = true;

    #[inline(always)]
    fn children(&self, position: &QuixoPosition) -> impl Iterator<Item = QuixoPosition> {
        self.moves(position).map(|(_, child)| child)
    }

    #[inline]
    fn ending(&self, position: &QuixoPosition) -> Verdict {
        if self.has_line(position.own) { Verdict::Win } else { Verdict::Loss }
    }

    fn representative(&self, position: QuixoPosition) -> QuixoPosition {
        if position.side != self.side {
            return position;
        }
        let [own, other] = [position.own, position.other].map(|marks| {
            let parts = marks.to_le_bytes().into_iter().zip(self.images.as_chunks::<256>().0);
            parts.fold([0; 8], |images, (byte, table)| {
                std::array::from_fn(|motion| images[motion] | table[usize::from(byte)][motion])
            })
        });
        let least = (0..8)
            .map(|motion| u64::from(own[motion]) << 32 | u64::from(other[motion]))
            .fold(u64::MAX, u64::min);
        QuixoPosition { own: (least >> 32) as u32, other: least as u32, ..position }
    }

    #[inline]
    fn packed(&self, position: &QuixoPosition) -> Option<u128> {
        (position.side == self.side)
            .then(|| u128::from(position.own) << 32 | u128::from(position.other))
    }

    #[inline]
    fn unpacked(&self, number: u128) -> Option<QuixoPosition> {
        Some(QuixoPosition {
            own: (number >> 32).try_into().ok()?,
            other: number as u32,
            side: self.side,
        })
    }

    #[inline]
    fn possible_parents(
        &self,
        child: &QuixoPosition,
    ) -> Option<impl Iterator<Item = QuixoPosition>> {
        (child.side == self.side).then(|| self.parents(child)).flatten()
    }

    fn move_name(&self, position: &QuixoPosition, child: &QuixoPosition) -> Option<String> {
        Some(self.moves_to(position, &Numbering::default(), child).first()?.name().into())
    }

    /// Where the tile is taken, and where it is pushed back in. Several slides can leave the same marks.
    fn moves_to(
        &self,
        position: &QuixoPosition,
        numbering: &Numbering,
        child: &QuixoPosition,
    ) -> Vec<NamedMove> {
        let side = position.side();
        let named = |(slide, _): (Slide, _)| {
            let tiles = [slide.from, slide.to].map(|tile| tile.trailing_zeros() as usize);
            let name = joined(tiles.map(|tile| Square::new(tile / side, tile % side)));
            NamedMove::new(name, numbering.clone())
        };
        self.moves(position).filter(|(_, found)| found == child).map(named).collect()
    }

    fn is_relative_to_mover(&self, _: &Self::Position) -> bool {
        true
    }
}

impl Indexed for Quixo {
    fn rules_name(&self) -> String {
        format!("Quixo {0}x{0}", self.side)
    }

    #[inline]
    fn index_count(&self) -> u64 {
        ternary::POWERS[(self.side * self.side) as usize]
    }

    #[inline]
    fn index(&self, position: &QuixoPosition) -> Option<u64> {
        (position.side == self.side).then(|| ternary::number(position.own, position.other))
    }

    #[inline]
    fn position(&self, index: u64) -> Option<QuixoPosition> {
        let [own, other] = (index < self.index_count()).then(|| ternary::digits(index))?;
        Some(QuixoPosition { own, other, side: self.side })
    }

    #[inline]
    fn parents(
        &self,
        &QuixoPosition { own, other, side }: &QuixoPosition,
    ) -> Option<impl Iterator<Item = QuixoPosition>> {
        Some(self.slides(End::To, other).flat_map(move |slide| {
            let earlier_own = slide.backwards(other);
            let other = slide.backwards(own);
            [earlier_own, earlier_own | slide.from].map(|own| QuixoPosition { own, other, side })
        }))
    }
}

impl FromStr for QuixoPosition {
    type Err = SetupError;

    fn from_str(text: &str) -> Result<Self, SetupError> {
        let board: Board = text.parse()?;
        if board.rows() != board.columns()
            || !SIDES.contains(&board.rows())
            || board.has(Cell::Blocked)
        {
            return Err(SetupError::new(
                "a Quixo board is a square with a side of 2 to 5, and no holes",
            ));
        }
        Ok(Self::from_board(&board))
    }
}

impl fmt::Display for QuixoPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(&self.board(), f)
    }
}
