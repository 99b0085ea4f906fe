//! Ready-made diagrams of grids, strips and heaps.

use std::collections::HashMap;

use lastmove_core::{Numbering, internal::letters};

use super::{Content, Diagram, Place, Point, Shape, Viewpoint};
use crate::grid::{Board, Region, Square};

/// A larger heap is shown as a number.
pub(super) const MOST_COUNTERS: u64 = 32;
pub(super) const COUNTER_SPACING: f64 = 0.6;

impl Diagram {
    /// A grid, with letters over its columns and numbers beside its rows. `furnish` is given each square
    /// and its empty place, which is named as the square is, such as `a1`.
    ///
    /// ```
    /// use lastmove_boards::diagram::Diagram;
    ///
    /// let rook = Diagram::grid(2, 3, |square, place| if square.to_string() == "c2" { place.with_text('R') } else { place });
    /// assert_eq!(rook.to_string(), "  a b c\n1 . . .\n2 . . R");
    /// ```
    pub fn grid(rows: usize, columns: usize, furnish: impl Fn(Square, Place) -> Place) -> Self {
        let centre = |row: f64, column: f64| [column, row];
        Self::tiling([rows, columns], centre, Shape::Square, furnish)
    }

    /// As [`grid`](Self::grid), for a rhombus of hexagons. Each row is half a cell to the right of the one above.
    pub fn hexagons(rows: usize, columns: usize, furnish: impl Fn(Square, Place) -> Place) -> Self {
        let centre = |row: f64, column: f64| [column + row / 2.0, row * 0.75f64.sqrt()];
        Self::tiling([rows, columns], centre, Shape::Hexagon, furnish)
    }

    fn tiling(
        [rows, columns]: [usize; 2],
        centre: fn(f64, f64) -> Point,
        shape: fn(Point) -> Shape,
        furnish: impl Fn(Square, Place) -> Place,
    ) -> Self {
        let above = |column| Place::label(centre(-1.0, column as f64), letters(column));
        let beside = |row| Place::label(centre(row as f64, -1.0), row + 1);
        let cell = |square: Square| {
            let at = centre(square.row() as f64, square.column() as f64);
            furnish(square, Place::new(shape(at)).named(square))
        };
        let squares =
            (0..rows).flat_map(|row| (0..columns).map(move |column| Square::new(row, column)));
        Self::from_iter(squares.map(cell)).with((0..columns).map(above)).with((0..rows).map(beside))
    }

    /// The grid of a board, with its pieces.
    pub fn board(board: &Board) -> Self {
        Self::grid(board.rows(), board.columns(), |square, place| {
            place.with_content(board.cell(square))
        })
    }

    /// The grid of a region, in which the squares outside it are blocked.
    pub fn region(region: &Region) -> Self {
        Self::grid(region.rows(), region.columns(), |square, place| {
            if region.contains(square) { place } else { place.with_content(Content::Blocked) }
        })
    }

    /// Covers the squares of each move so far with one tile in its player's colour, as Domineering needs.
    ///
    /// ```
    /// use lastmove_boards::diagram::{Diagram, PlayedMove, Viewpoint};
    /// use lastmove_core::Player;
    ///
    /// let start = Diagram::region(&"...".parse()?);
    /// let domino = PlayedMove::new(Player::Right, "a1-b1", ["a1", "b1"]);
    /// let viewpoint = Viewpoint::default().with_history(start, [domino]);
    /// assert_eq!(Diagram::region(&"##.".parse()?).with_tiles(&viewpoint).to_string(), "  a b c\n1 o o .");
    /// # Ok::<(), lastmove_boards::SetupError>(())
    /// ```
    pub fn with_tiles(self, viewpoint: &Viewpoint) -> Self {
        let mut owners = HashMap::new();
        let mut tiles = Vec::new();
        for played in viewpoint.history() {
            owners.extend(played.places().iter().map(|name| (&name[..], played.player())));
            let squares = played.places().iter().filter_map(|name| self.place(name));
            let centres = Vec::from_iter(squares.map(|square| square.shape().ends()[0]));
            for (index, &from) in centres.iter().enumerate() {
                let touches = |to: &&Point| (to[0] - from[0]).hypot(to[1] - from[1]) < 1.1;
                let tile =
                    |&to| Place::new(Shape::Tile(from, to)).with_content(Some(played.player()));
                tiles.extend(centres[index..].iter().filter(touches).map(tile));
            }
        }
        let owned = |place: Place| match owners.get(place.name()) {
            Some(&owner) => place.with_content(Some(owner)),
            None => place,
        };
        self.map(owned).with(tiles)
    }

    /// A row of squares, which are named by their numbers from 1.
    ///
    /// ```
    /// use lastmove_core::Numbering;
    /// use lastmove_boards::{Strip, diagram::Diagram};
    ///
    /// let strip: Strip = "x.o".parse()?;
    /// assert_eq!(Diagram::strip(strip.cells(), &Numbering::default()).to_string(), "1 2 3\nx . o");
    /// # Ok::<(), lastmove_boards::SetupError>(())
    /// ```
    pub fn strip(cells: impl IntoIterator<Item: Into<Content>>, numbering: &Numbering) -> Self {
        let places = cells.into_iter().enumerate().flat_map(|(index, content)| {
            let number = numbering.number(index) + 1;
            let square = Place::new(Shape::Square([number as f64, 0.0]));
            [
                square.named(number).with_content(content),
                Place::label([number as f64, -1.0], number),
            ]
        });
        Self::from_iter(places).anchored()
    }

    /// Heaps of counters, one on each row, called `a`, `b` and so on. A counter is named by what is left
    /// before it, so the third of heap `b` is `b=2`. A heap of more than 32 is one place, with its size on it.
    pub fn heaps(sizes: impl IntoIterator<Item = u64>, numbering: &Numbering) -> Self {
        let mut places = Vec::new();
        let mut lines = Vec::new();
        for (index, size) in sizes.into_iter().enumerate() {
            let letter = letters(numbering.number(index));
            let row = index as f64;
            places.push(Place::label([-1.0, row], &letter).named(format!("heap {letter}")));
            if size > MOST_COUNTERS {
                places.push(Place::label([1.5, row], size).named(&letter));
                lines.push(format!("{letter} {size:2}"));
                continue;
            }
            places.extend((0..size).map(|before| {
                let counter = Place::new(Shape::Counter([before as f64 * COUNTER_SPACING, row]));
                counter.named(format!("{letter}={before}")).with_content(Content::Neutral)
            }));
            lines.push(
                format!("{letter} {size:2}  {}", "o".repeat(size as usize)).trim_end().into(),
            );
        }
        Self::from_iter(places).with_plain_text(lines.join("\n")).anchored()
    }
}
