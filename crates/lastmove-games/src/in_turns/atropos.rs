//! Atropos.

mod diagram;
#[cfg(feature = "serde")]
mod stored;
mod triangle;

use std::fmt;

use lastmove_core::{Game, internal::set_bits};
use smallvec::SmallVec;

use self::triangle::{MOST_SIZE, Triangle};
use crate::SetupError;

const COLOURS: [char; 3] = ['R', 'B', 'Y'];

/// Burke and Teng's Atropos: give an open circle of a triangular board one of three colours. It must
/// be beside the circle coloured last, if that has an open neighbour. Three touching circles
/// may never show all three colours, and whoever cannot move loses.
///
/// A move is named by its circle and colour. `b1=Y` colours the second circle of the bottom row yellow.
///
/// ```
/// use lastmove_games::{Atropos, AtroposPosition};
/// use lastmove_search::{Verdict, verdict};
///
/// assert_eq!(verdict(&Atropos, &AtroposPosition::empty(2)?)?, Verdict::Loss);
/// assert_eq!(verdict(&Atropos, &AtroposPosition::empty(3)?)?, Verdict::Win);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Atropos;

/// A board of [`Atropos`], and where the mover may play.
///
/// It prints its rows from the top, with the boundary. `.` is open, `*` is open and within the
/// mover's reach, and `-` is a circle whose colour a representative has forgotten.
// Not `Copy`, so that a larger board could be held on the heap.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct AtroposPosition {
    open: u64,
    /// For each colour, the closed circles that have it and the open ones at which it is barred.
    marks: [u64; 3],
    /// The open circles that the mover may colour.
    reach: u64,
    size: u8,
}

impl AtroposPosition {
    /// The board before any move, with so many open circles along each side.
    ///
    /// # Errors
    /// If the size is not from 1 to 8.
    pub fn empty(size: usize) -> Result<Self, SetupError> {
        if !(1..=MOST_SIZE).contains(&size) {
            return Err(SetupError::new(format!(
                "an Atropos board has a size from 1 to {MOST_SIZE}, not {size}"
            )));
        }
        let triangle = Triangle::of_size(size as u8);
        let mut position =
            Self { open: triangle.circles(), marks: [0; 3], reach: 0, size: size as u8 };
        for (circle, colour) in triangle.boundary() {
            position = position.after(circle, colour);
        }
        Ok(Self { reach: position.open, ..position })
    }

    #[inline]
    fn after(&self, circle: u32, colour: usize) -> Self {
        let triangle = Triangle::of_size(self.size);
        let open = self.open & !(1 << circle);
        let mut marks = self.marks.map(|marks| marks & !(1 << circle));
        marks[colour] |= 1 << circle;
        let near = triangle.neighbours(circle);
        for other in [(colour + 1) % 3, (colour + 2) % 3] {
            for coloured in set_bits(near & !open & self.marks[other]) {
                marks[3 - colour - other] |= near & triangle.neighbours(coloured) & open;
            }
        }
        Self {
            open,
            marks,
            reach: if near & open == 0 { open } else { near & open },
            size: self.size,
        }
    }

    /// Whether the circle touches two open neighbours that touch each other.
    #[inline]
    fn can_bar(&self, circle: u32) -> bool {
        let triangle = Triangle::of_size(self.size);
        let near = triangle.neighbours(circle) & self.open;
        set_bits(near).any(|neighbour| triangle.neighbours(neighbour) & near != 0)
    }

    #[inline]
    fn moves(&self) -> impl Iterator<Item = (u32, usize)> {
        let reach = self.reach;
        let marks = self.marks;
        (0..3).flat_map(move |colour| {
            set_bits(reach & !marks[colour]).map(move |circle| (circle, colour))
        })
    }

    #[inline]
    fn move_count(&self) -> u32 {
        self.marks.iter().map(|barred| (self.reach & !barred).count_ones()).sum()
    }
}

impl Game for Atropos {
    type Position = AtroposPosition;

    const HAS_TESTED_HOOKS: bool = true;

    fn children(&self, position: &AtroposPosition) -> impl Iterator<Item = AtroposPosition> {
        position.moves().map(|(circle, colour)| position.after(circle, colour))
    }

    /// Forgets each colour that can bar nothing more.
    fn representative(&self, position: AtroposPosition) -> AtroposPosition {
        let &AtroposPosition { open, marks, .. } = &position;
        let can_bar = |&circle: &u32| position.can_bar(circle);
        let coloured = set_bits((marks[0] | marks[1] | marks[2]) & !open);
        let kept = coloured.filter(can_bar).fold(open, |kept, circle| kept | 1 << circle);
        AtroposPosition { marks: marks.map(|marks| marks & kept), ..position }
    }

    /// The moves that leave the fewest replies first.
    fn candidates(&self, position: &AtroposPosition) -> impl Iterator<Item = AtroposPosition> {
        let mut children: SmallVec<[_; 12]> = self.children(position).collect();
        children.sort_by_key(AtroposPosition::move_count);
        children.into_iter()
    }

    fn move_name(&self, position: &AtroposPosition, child: &AtroposPosition) -> Option<String> {
        let circle = set_bits(position.open & !child.open).next()?;
        let colour = child.marks.iter().position(|marks| marks >> circle & 1 == 1)?;
        Some(format!("{}={}", Triangle::of_size(position.size).name(circle), COLOURS[colour]))
    }
}

impl fmt::Debug for AtroposPosition {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbol =
            |circle: u32| match self.marks.iter().position(|marks| marks >> circle & 1 == 1) {
                _ if self.reach >> circle & 1 == 1 => '*',
                _ if self.open >> circle & 1 == 1 => '.',
                colour => colour.map_or('-', |colour| COLOURS[colour]),
            };
        let rows = Triangle::of_size(self.size).rows().rev().map(|row| row.map(symbol).collect());
        f.write_str(&rows.collect::<Vec<String>>().join("|"))
    }
}
