//! Dōbutsu shōgi.
//!
//! The board is one number, with four bits for each square. A set of squares is a number too, with the lowest bit of
//! each of its squares set. So a square is known by its *shift*, which is four times its place in reading order.

mod text;

use lastmove_boards::internal::{joined, shown_and_stored_as_text};
use lastmove_core::{Game, NamedMove, Numbering, Verdict, internal::set_bits};

use crate::grid::Square;

const ROWS: usize = 4;
const COLUMNS: usize = 3;
const ROW_BITS: u32 = 12;
const BOARD_BITS: u32 = 48;
const SQUARES: u64 = 0x1111_1111_1111;
/// The mover's chicks are promoted here.
const FAR_ROW: u64 = 0x111;
const HOME_ROW: u64 = FAR_ROW << (3 * ROW_BITS);
/// The four bits of every square in the left column.
const LEFT_COLUMN: u64 = 0x00F0_0F00_F00F;
/// A hand has two bits for each kind of piece that it can hold.
const HAND_BITS: u32 = 6;

/// A square holds 0 if it is empty, or else one of these, with [`OPPONENTS`] added for the opponent's piece.
type Piece = u64;
const CHICK: Piece = 1;
const GIRAFFE: Piece = 2;
const ELEPHANT: Piece = 3;
const HEN: Piece = 4;
const LION: Piece = 5;
const OPPONENTS: Piece = 8;

/// The squares to which each of the mover's pieces can step, from each square.
static STEPS: [[u64; 16]; 8] = steps(1);
/// The squares from which it can have come.
static STEPS_BACK: [[u64; 16]; 8] = steps(-1);

/// `sense` is −1 to reverse every step.
const fn steps(sense: isize) -> [[u64; 16]; 8] {
    let mut steps = [[0; 16]; 8];
    let mut pair = 0;
    while pair < 12 * 12 {
        let (from, to) = (pair / 12, pair % 12);
        let ahead = sense * ((from / COLUMNS) as isize - (to / COLUMNS) as isize);
        let aside = (from % COLUMNS).abs_diff(to % COLUMNS);
        let pieces: &[Piece] = match (ahead, aside) {
            (1, 0) => &[CHICK, GIRAFFE, HEN, LION],
            (1, 1) => &[ELEPHANT, HEN, LION],
            (0, 1) | (-1, 0) => &[GIRAFFE, HEN, LION],
            (-1, 1) => &[ELEPHANT, LION],
            _ => &[],
        };
        let mut index = 0;
        while index < pieces.len() {
            steps[pieces[index] as usize][from] |= 1 << (4 * to);
            index += 1;
        }
        pair += 1;
    }
    steps
}

/// Dōbutsu shōgi, Madoka Kitao's small shōgi on 4 rows and 3 columns.
///
/// Each piece steps one square, and captures by stepping: the lion any way, the giraffe orthogonally, the elephant
/// diagonally, and the chick straight ahead. A chick that steps onto the far row becomes a hen, which steps any way but
/// diagonally backwards. A captured piece goes to the captor's hand, a hen as a chick, and may be dropped on any empty
/// square in place of a step.
///
/// Play ends as in Tanaka's solution (*An analysis of a board game "Doubutsu Shogi"*, 2009). The mover wins if they can
/// capture the lion, and otherwise loses if the opponent's lion stands on their home row.
///
/// It has no index. It gives `packed`, `representative` and `possible_parents`, which is all that a `PackedSolver` needs.
///
/// ```
/// use lastmove_games::DobutsuShogi;
/// use lastmove_graph::{Label, PackedSolver};
///
/// // The lion steps onto the far row, out of the other's reach.
/// let position = "l..|..L|...|...".parse()?;
/// let labelling = PackedSolver::new(DobutsuShogi::new()).with_symmetry().label(&position)?;
/// assert_eq!(labelling.label(&position), Some(Label::Won { plies: 1 }));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "animal shogi")]
pub struct DobutsuShogi {
    captures: Captures,
}

/// What becomes of a captured piece.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
enum Captures {
    #[default]
    GoToHand,
    LeaveTheGame,
}

/// The pieces of [`DobutsuShogi`], as the mover sees them from the last row.
///
/// As text it is the rows, and then a comma and any pieces in hand, as in `gle|...|.C.|ELG,C`. The letters are `l`, `g`,
/// `e`, `c` and `h`, in capitals for the mover's.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct DobutsuPosition {
    board: u64,
    /// The mover's hand, and above it the opponent's.
    hands: u64,
}

shown_and_stored_as_text!(DobutsuPosition);

/// One `piece` in the mover's hand.
#[inline]
fn in_hand(piece: Piece) -> u64 {
    const UNITS: [u64; 8] = [0, 1, 1 << 2, 1 << 4, 1, 0, 0, 0];
    UNITS[piece as usize % 8]
}

/// Whether the mover sits opposite the player who began.
pub(crate) fn is_turned(numbering: &Numbering) -> bool {
    numbering.number(0) != 0
}

impl DobutsuShogi {
    /// The usual rules.
    pub const fn new() -> Self {
        Self { captures: Captures::GoToHand }
    }

    /// The same rules, but captured pieces leave the game.
    #[must_use]
    pub const fn without_drops(self) -> Self {
        Self { captures: Captures::LeaveTheGame }
    }

    /// `gle|.c.|.C.|ELG`.
    pub const fn start(&self) -> DobutsuPosition {
        // The first square is the last digit.
        DobutsuPosition { board: 0x253_010_090_BDA, hands: 0 }
    }

    /// What capturing `piece` adds to the mover's hand.
    #[inline]
    fn gain(self, piece: Piece) -> u64 {
        if self.captures == Captures::GoToHand { in_hand(piece) } else { 0 }
    }
}

impl DobutsuPosition {
    #[inline]
    fn at(self, shift: u32) -> Piece {
        self.board >> shift & 0xF
    }

    #[inline]
    fn with(self, shift: u32, piece: Piece) -> Self {
        Self { board: self.board & !(0xF << shift) | piece << shift, ..self }
    }

    #[inline]
    fn occupied(self) -> u64 {
        (self.board | self.board >> 1 | self.board >> 2) & SQUARES
    }

    /// The squares of the mover's pieces.
    #[inline]
    fn own(self) -> u64 {
        self.occupied() & !(self.board >> 3)
    }

    #[inline]
    fn squares_of(self, piece: Piece) -> u64 {
        let differences = self.board ^ (piece * SQUARES);
        !(differences | differences >> 1 | differences >> 2 | differences >> 3) & SQUARES
    }

    /// The kinds of piece that the mover has in hand, as bits.
    #[inline]
    fn kinds_in_hand(self) -> u64 {
        let has = |piece: Piece| u64::from(self.hands & (3 * in_hand(piece)) != 0) << piece;
        has(CHICK) | has(GIRAFFE) | has(ELEPHANT)
    }

    /// Where the mover's piece on a square can step, by `table`, on an empty board.
    #[inline]
    fn reach(self, table: &[[u64; 16]; 8], shift: u32) -> u64 {
        table[self.at(shift) as usize % 8][shift as usize / 4 % 16]
    }

    #[inline]
    fn can_capture_lion(self) -> bool {
        let attacked =
            set_bits(self.own()).fold(0, |attacked, from| attacked | self.reach(&STEPS, from));
        attacked & self.squares_of(OPPONENTS + LION) != 0
    }

    #[inline]
    fn has_ended(self) -> bool {
        self.can_capture_lion() || self.squares_of(OPPONENTS + LION) & HOME_ROW != 0
    }

    /// The same pieces, as the other player sees them.
    #[inline]
    pub(crate) fn turned(self) -> Self {
        const LOW_SQUARES: u64 = 0x0F0F_0F0F_0F0F;
        let bytes = (self.board ^ (self.occupied() * OPPONENTS)).swap_bytes() >> (64 - BOARD_BITS);
        Self {
            board: (bytes & LOW_SQUARES) << 4 | bytes >> 4 & LOW_SQUARES,
            hands: self.hands >> HAND_BITS | (self.hands % (1 << HAND_BITS)) << HAND_BITS,
        }
    }

    #[inline]
    fn mirrored(self) -> Self {
        let [left, middle, right] = [0, 4, 8].map(|shift| self.board >> shift & LEFT_COLUMN);
        Self { board: left << 8 | middle << 4 | right, ..self }
    }
}

impl DobutsuShogi {
    /// The position after a step, before the board is turned.
    #[inline]
    fn after_step(self, position: DobutsuPosition, from: u32, to: u32) -> DobutsuPosition {
        let piece = position.at(from);
        let piece = if piece == CHICK && FAR_ROW >> to != 0 { HEN } else { piece };
        let hands = position.hands + self.gain(position.at(to));
        DobutsuPosition { hands, ..position.with(from, 0).with(to, piece) }
    }

    /// What the mover's last step can have captured, as bits. Bit 0 stands for nothing.
    #[inline]
    fn possible_captures(self, position: DobutsuPosition) -> u64 {
        let kinds = match self.captures {
            Captures::GoToHand => position.kinds_in_hand(),
            Captures::LeaveTheGame => 1 << CHICK | 1 << GIRAFFE | 1 << ELEPHANT,
        };
        1 | kinds | (kinds >> CHICK & 1) << HEN
    }

    /// The positions from which the mover's piece on `to` can have stepped there, before the board is turned.
    #[inline]
    fn before_steps(
        self,
        position: DobutsuPosition,
        to: u32,
    ) -> impl Iterator<Item = DobutsuPosition> {
        let piece = position.at(to);
        let can_be_promoted = piece == HEN && FAR_ROW >> to != 0;
        let earlier_pieces = 1 << piece | u64::from(can_be_promoted) << CHICK;
        let captures = self.possible_captures(position);
        set_bits(earlier_pieces).map(Piece::from).flat_map(move |piece| {
            let origins = position.with(to, piece).reach(&STEPS_BACK, to) & !position.occupied();
            set_bits(origins).flat_map(move |from| {
                set_bits(captures).map(Piece::from).map(move |captured| {
                    let restored = if captured == 0 { 0 } else { OPPONENTS + captured };
                    let hands = position.hands - self.gain(captured);
                    DobutsuPosition { hands, ..position.with(from, piece).with(to, restored) }
                })
            })
        })
    }
}

impl Game for DobutsuShogi {
    type Position = DobutsuPosition;

    const HAS_TESTED_HOOKS: bool = true;

    #[inline]
    fn children(&self, &position: &DobutsuPosition) -> impl Iterator<Item = DobutsuPosition> {
        let own = position.own();
        let (movable, droppable) =
            if position.has_ended() { (0, 0) } else { (own, position.kinds_in_hand()) };
        let steps = set_bits(movable).flat_map(move |from| {
            set_bits(position.reach(&STEPS, from) & !own)
                .map(move |to| self.after_step(position, from, to))
        });
        let drops = set_bits(droppable).map(Piece::from).flat_map(move |piece| {
            let rest = DobutsuPosition { hands: position.hands - in_hand(piece), ..position };
            set_bits(SQUARES & !position.occupied()).map(move |to| rest.with(to, piece))
        });
        steps.chain(drops).map(DobutsuPosition::turned)
    }

    #[inline]
    fn ending(&self, position: &DobutsuPosition) -> Verdict {
        if position.can_capture_lion() { Verdict::Win } else { Verdict::Loss }
    }

    #[inline]
    fn representative(&self, position: DobutsuPosition) -> DobutsuPosition {
        DobutsuPosition { board: position.board.min(position.mirrored().board), ..position }
    }

    #[inline]
    fn packed(&self, position: &DobutsuPosition) -> Option<u128> {
        Some((position.hands << BOARD_BITS | position.board).into())
    }

    #[inline]
    fn unpacked(&self, number: u128) -> Option<DobutsuPosition> {
        let bits = u64::try_from(number).ok()?;
        Some(DobutsuPosition { board: bits % (1 << BOARD_BITS), hands: bits >> BOARD_BITS })
    }

    #[inline]
    fn possible_parents(
        &self,
        child: &DobutsuPosition,
    ) -> Option<impl Iterator<Item = DobutsuPosition>> {
        let position = child.turned();
        let steps = set_bits(position.own()).flat_map(move |to| self.before_steps(position, to));
        let droppable = position.own() & !position.squares_of(HEN) & !position.squares_of(LION);
        let drops = set_bits(droppable).map(move |to| DobutsuPosition {
            hands: position.hands + in_hand(position.at(to)),
            ..position.with(to, 0)
        });
        // Many of these have ended, and leaving them out is quicker than having them looked up.
        Some(steps.chain(drops).filter(|parent| !parent.has_ended()))
    }

    fn move_name(&self, position: &DobutsuPosition, child: &DobutsuPosition) -> Option<String> {
        Some(self.moves_to(position, &Numbering::default(), child).first()?.name().into())
    }

    /// A step is `b3-b2`, and a drop `C-b2`. The numbering follows the squares as the board turns, so they keep the names
    /// that the first player gave them. The other player's drop is `c-b2`.
    fn moves_to(
        &self,
        position: &DobutsuPosition,
        numbering: &Numbering,
        child: &DobutsuPosition,
    ) -> Vec<NamedMove> {
        let after = child.turned();
        let square = |shift: u32| {
            let number = numbering.number(shift as usize / 4);
            Square::new(number / COLUMNS, number % COLUMNS)
        };
        let owner = if is_turned(numbering) { OPPONENTS } else { 0 };
        let name = |to| match set_bits(position.own() & !after.own()).next() {
            Some(from) => joined([from, to].map(square)),
            None => format!("{}-{}", text::letter(owner + after.at(to)), square(to)),
        };
        let named = |to| NamedMove::new(name(to), numbering.keeping((0..ROWS * COLUMNS).rev()));
        set_bits(after.own() & !position.own()).take(1).map(named).collect()
    }

    fn is_relative_to_mover(&self, _: &Self::Position) -> bool {
        true
    }
}
