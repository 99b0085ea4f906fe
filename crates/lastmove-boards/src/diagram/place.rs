//! One element of a diagram.

use lastmove_core::Player;

use crate::grid::Cell;

/// How far to the right, and how far down. The unit is the side of a square.
pub type Point = [f64; 2];

/// The outline of a [`Place`], and where it is.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub enum Shape {
    /// A square of a grid, by its centre.
    Square(Point),
    /// A cell of a Hex board, one unit wide, with a corner at the top.
    Hexagon(Point),
    /// A vertex, a point or a pit.
    Circle(Point),
    /// A small disc, with no outline to stand in.
    Counter(Point),
    /// A line between two points, or a loop if they are the same.
    Edge(Point, Point),
    /// An arrow from one circle to another.
    Arrow(Point, Point),
    /// A thin path from the first point to the last, which bends towards the two between: a cubic Bézier curve.
    Curve([Point; 4]),
    /// A slab over the squares from one centre to another, such as a domino.
    Tile(Point, Point),
    /// Nothing but its text.
    Label(Point),
}

impl Shape {
    /// Its two ends, or its centre twice.
    pub fn ends(self) -> [Point; 2] {
        match self {
            Self::Edge(from, to)
            | Self::Arrow(from, to)
            | Self::Curve([from, .., to])
            | Self::Tile(from, to) => [from, to],
            Self::Square(at)
            | Self::Hexagon(at)
            | Self::Circle(at)
            | Self::Counter(at)
            | Self::Label(at) => [at; 2],
        }
    }
}

/// What is in a [`Place`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Content {
    /// Nothing yet.
    #[default]
    Empty,
    /// A piece or an edge that belongs to a player.
    Piece(Player),
    /// A piece or an edge that belongs to both, or to neither. The books make it green.
    Neutral,
    /// Nothing yet, and only this player may use it.
    Reserved(Player),
    /// It is out of play: a hole, a wall, or a line that has been drawn.
    Blocked,
    /// Only a trace shows where it was, or where it could be.
    Gone,
    /// A piece of nobody's, in a colour of its own: its red, green and blue.
    Coloured([u8; 3]),
}

/// Why a [`Place`] stands out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Mark {
    /// The last move was made here. The page finds that by itself, unless the diagram has such a mark.
    LastMove,
    /// It is part of the line that has ended the game.
    Line,
}

impl From<Cell> for Content {
    fn from(cell: Cell) -> Self {
        match cell {
            Cell::Blocked => Self::Blocked,
            Cell::Empty => Self::Empty,
            Cell::Piece(player) => Self::Piece(player),
        }
    }
}

/// A player's piece, or else nothing.
impl From<Option<Player>> for Content {
    fn from(owner: Option<Player>) -> Self {
        owner.map_or(Self::Empty, Self::Piece)
    }
}

/// One element of a [`Diagram`](super::Diagram). Only one that has a name can be clicked on.
#[derive(Clone, Debug, PartialEq)]
#[must_use]
pub struct Place {
    shape: Shape,
    name: String,
    content: Content,
    text: String,
    mark: Option<Mark>,
}

impl Place {
    /// An empty place with no name.
    pub fn new(shape: Shape) -> Self {
        Self {
            shape,
            name: String::new(),
            content: Content::Empty,
            text: String::new(),
            mark: None,
        }
    }

    /// Text by itself, centred on a point.
    pub fn label(at: Point, text: impl ToString) -> Self {
        Self::new(Shape::Label(at)).with_text(text)
    }

    /// Gives it the name by which moves know it; see [`Clicks`](super::Clicks).
    pub fn named(self, name: impl ToString) -> Self {
        Self { name: name.to_string(), ..self }
    }

    /// Puts something in it.
    pub fn with_content(self, content: impl Into<Content>) -> Self {
        Self { content: content.into(), ..self }
    }

    /// Writes a few characters on it.
    pub fn with_text(self, text: impl ToString) -> Self {
        Self { text: text.to_string(), ..self }
    }

    /// Makes it stand out.
    pub fn with_mark(self, mark: Mark) -> Self {
        Self { mark: Some(mark), ..self }
    }

    pub(super) fn with_shape(self, shape: Shape) -> Self {
        Self { shape, ..self }
    }

    /// Its outline, and where it is.
    pub fn shape(&self) -> Shape {
        self.shape
    }

    /// Its name, which is empty if it has none.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What is in it.
    pub fn content(&self) -> Content {
        self.content
    }

    /// Why it stands out, if it does.
    pub fn mark(&self) -> Option<Mark> {
        self.mark
    }

    /// What is written on it.
    pub fn text(&self) -> &str {
        &self.text
    }
}
