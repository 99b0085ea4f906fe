//! Games on grids and strips.

use lastmove_core::{Game, Player, internal::letters};

use super::lines::{board_with_lines, marked};
use crate::{
    AdjacentHex, Amazons, BackslidingToadsAndFrogs, Breakthrough, Chase, Chomp, Clobber,
    CookieCutter, Cram, Domineering, ElephantsAndRhinos, ElkiesPawns, ElkiesPawnsPosition, Fission,
    FoxAndGeese, Go, GoPosition, Hex, HexPosition, InARow, Konane, LGame, MovesPieces, NoGo, Oshi,
    OshiPosition, Quixo, QuixoPosition, Rex, SkiJumps, SkiJumpsPosition, Strip, ToadsAndFrogs,
    TopplingDominoes, TwoSquarePosition, TwoSquareRule,
    diagram::{Clicks, Content, Diagram, Illustrated, Place, Shape, Viewpoint},
    grid::{Board, Cell, Region, Square},
};

illustrate!(Amazons, Clobber, NoGo: Board, |board, _| Diagram::board(board));
illustrate!(FoxAndGeese: Board, |board, _| with_names(Diagram::board(board), ["Goose", "Fox"]));
illustrate!(Konane: Board, |board, _| Diagram::board(board), |name, board| jump(name, board));
illustrate!(Cram, Domineering: Region, |region, viewpoint| Diagram::region(region).with_tiles(viewpoint));
illustrate!(Chomp: Region, |bar, _| pieces_to_eat(bar, Some(Square::new(0, 0))));
illustrate!(CookieCutter: Region, |cookies, _| pieces_to_eat(cookies, None));
illustrate!(Hex, Rex, AdjacentHex: HexPosition, |position, _| position.diagram_of_moves(&[]));
illustrate!(Breakthrough, Chase: (Board, Player), |(board, mover), _| Diagram::board(board).with_mover(*mover));
illustrate!(Go: GoPosition, |position, _| {
    Diagram::board(position.board()).with_mover(position.mover())
});
illustrate!(Quixo: QuixoPosition, |position, viewpoint| {
    board_with_lines(&in_true_colours(position.board(), viewpoint), position.side())
}, |name, _| [Clicks::in_order(name.split('-'))]);
illustrate!(LGame: Board, |board, viewpoint| {
    let board = in_true_colours(board.clone(), viewpoint);
    Diagram::grid(board.rows(), board.columns(), |square, place| match board.cell(square) {
        Cell::Blocked => place.with_content(Content::Neutral),
        cell => place.with_content(cell),
    })
    .with(Player::BOTH.into_iter().flat_map(|player| one_piece(&board, player)))
}, |name, _| {
    let (laid, neutral) = name.split_once('/').unwrap_or((name, ""));
    [Clicks::in_any_order(laid.split('-')).then(Clicks::in_order(neutral.split_terminator('-')))]
});
illustrate!(Oshi: OshiPosition, |position, _| {
    let [rows, columns] = position.size();
    let with_tower = |square, place: Place| match position.towers().find(|it| it.0 == square) {
        Some((_, owner, height)) => {
            let letter = if owner == Player::Left { 'x' } else { 'o' };
            place.with_content(Some(owner)).with_text(format!("{letter}{height}"))
        }
        None => place,
    };
    let [left, right] = Player::BOTH.map(|player| position.score(player));
    Diagram::grid(rows, columns, with_tower)
        .with_caption(format!("Left has {left} points, and Right {right}"))
        .with_mover(position.mover())
}, |name, _| [Clicks::in_order(name.split('-'))]);
illustrate!(Fission: Board, |board, _| {
    Diagram::grid(board.rows(), board.columns(), |square, place| match board.cell(square) {
        Cell::Piece(_) => place.with_content(Content::Neutral),
        cell => place.with_content(cell),
    })
});
illustrate!(SkiJumps: SkiJumpsPosition, |slope, _| {
    let board = slope.board();
    let with_skier = |square, place: Place| match board.cell(square) {
        Cell::Piece(owner) => place.with_content(Some(owner)).with_text(slope.symbol(square)),
        _ => place,
    };
    let squares = Diagram::grid(board.rows(), board.columns(), with_skier);
    let text = squares.to_string();
    let below = [(board.columns() - 1) as f64 / 2.0, board.rows() as f64];
    squares.with([Place::label(below, "off").named("off")]).with_plain_text(text)
});
illustrate!(ToadsAndFrogs, BackslidingToadsAndFrogs: Strip, |strip, viewpoint| {
    with_names(Diagram::strip(strip.cells(), viewpoint.numbering()), ["Toad", "Frog"])
});
illustrate!(ElephantsAndRhinos: Strip, |strip, viewpoint| {
    with_names(Diagram::strip(strip.cells(), viewpoint.numbering()), ["Elephant", "Rhino"])
});
illustrate!(TopplingDominoes: Strip, |row, viewpoint| {
    let dominoes = row.cells().map(|owner| owner.map_or(Content::Neutral, Content::Piece));
    Diagram::strip(dominoes, viewpoint.numbering())
}, |name, _| {
    let ways = [('<', "Topple left"), ('>', "Topple right")].into_iter();
    ways.filter_map(|(sign, way)| Some(Clicks::in_order([name.strip_suffix(sign)?]).with_answer(way)))
});

impl Illustrated<Board> for InARow {
    fn diagram(&self, board: &Board, _: &Viewpoint) -> Diagram {
        board_with_lines(board, self.length).with_mover(crate::in_turns::in_a_row::mover(board))
    }
}

/// Every square of a file has the file's name. A stopped file has a wall at each end.
impl Illustrated<ElkiesPawnsPosition> for ElkiesPawns {
    fn diagram(&self, position: &ElkiesPawnsPosition, _: &Viewpoint) -> Diagram {
        let at_home = Vec::from_iter(position.files());
        let mut places = Vec::new();
        for (file, &is_stopped) in self.stopped().iter().enumerate() {
            let square = |rank: f64| Place::new(Shape::Square([file as f64, rank]));
            let pawn = |owner| at_home.contains(&file).then_some(owner);
            let ranks = [(1.0, pawn(Player::Right)), (2.0, None), (3.0, pawn(Player::Left))];
            places.push(Place::label([file as f64, -1.0], letters(file)));
            places.extend(
                ranks.map(|(rank, pawn)| square(rank).named(letters(file)).with_content(pawn)),
            );
            if is_stopped {
                places.extend([0.0, 4.0].map(|rank| square(rank).with_content(Content::Blocked)));
            }
        }
        Diagram::from_iter(places)
    }
}

impl<G> Illustrated<TwoSquarePosition<G::Position, G::Place>> for TwoSquareRule<G>
where
    G: Game + MovesPieces + Illustrated<G::Position>,
{
    fn diagram(
        &self,
        ruled: &TwoSquarePosition<G::Position, G::Place>,
        viewpoint: &Viewpoint,
    ) -> Diagram {
        self.game.diagram(ruled.position(), viewpoint)
    }

    fn clicks(
        &self,
        ruled: &TwoSquarePosition<G::Position, G::Place>,
        name: &str,
        board: &Diagram,
    ) -> Vec<Clicks> {
        self.game.clicks(ruled.position(), name, board)
    }
}

/// Writes on Left's pieces and on Right's what they are, but not in a terminal.
fn with_names(board: Diagram, names: [&str; 2]) -> Diagram {
    let plain = board.to_string();
    let named = |place: Place| match place.content() {
        Content::Piece(owner) => place.with_text(names[owner as usize]),
        _ => place,
    };
    board.map(named).with_plain_text(plain)
}

/// A jump is named by the squares that it empties, and then where it lands. The stone is the farthest of those.
fn jump(name: &str, board: &Diagram) -> Option<Clicks> {
    let (emptied, landing) = name.rsplit_once('-')?;
    let centre = |name: &str| board.place(name).map(|place| place.shape().ends()[0]);
    let [x, y] = centre(landing)?;
    let distance = |name: &&str| centre(name).map(|at| (at[0] - x).hypot(at[1] - y) as u32);
    Some(Clicks::in_order([emptied.split('-').max_by_key(distance)?, landing]))
}

/// Joins the squares of a player into one piece.
fn one_piece(board: &Board, player: Player) -> Vec<Place> {
    let own = Cell::Piece(player);
    let centre = |square: Square| [square.column() as f64, square.row() as f64];
    let links = board.squares(own).flat_map(|from| {
        [Square::new(from.row() + 1, from.column()), Square::new(from.row(), from.column() + 1)]
            .map(|to| (from, to))
    });
    let tile = |(from, to)| Place::new(Shape::Tile(centre(from), centre(to))).with_content(own);
    links.filter(|&(_, to)| board.cell(to) == own).map(tile).collect()
}

/// For a board that is stored with the mover's pieces as Left's.
pub(super) fn in_true_colours(board: Board, viewpoint: &Viewpoint) -> Board {
    if viewpoint.mover() == Player::Left { board } else { board.colours_swapped() }
}

fn pieces_to_eat(region: &Region, poisoned: Option<Square>) -> Diagram {
    const CHOCOLATE: [u8; 3] = [0x8b, 0x54, 0x2b];
    Diagram::grid(region.rows(), region.columns(), |square, place| {
        place.with_content(match region.contains(square) {
            true if Some(square) == poisoned => Content::Blocked,
            true => Content::Coloured(CHOCOLATE),
            false => Content::Empty,
        })
    })
}

impl HexPosition {
    /// The board, with each side in its owner's colour. The cell of each move that leads to one of
    /// `children` has a neutral piece, so the winning moves make a map.
    ///
    /// ```
    /// use lastmove_games::HexPosition;
    ///
    /// let map = HexPosition::empty(2, 3)?.diagram_of_moves(&["x..|...".parse()?]);
    /// assert!(map.to_string().contains("1 * . ."));
    /// # Ok::<(), lastmove_games::SetupError>(())
    /// ```
    pub fn diagram_of_moves(&self, children: &[Self]) -> Diagram {
        let board = self.board();
        let after: Vec<Board> = children.iter().map(Self::board).collect();
        let chain = self.winning_chain();
        let cells = Diagram::hexagons(board.rows(), board.columns(), |square, place| {
            let place = marked(place, square, &chain);
            let is_marked = after.iter().any(|child| child.cell(square) != board.cell(square));
            place.with_content(if is_marked { Content::Neutral } else { board.cell(square).into() })
        });
        // The corners of a rhombus that runs just outside the cells.
        let corner = |row: f64, column: f64| [column + row / 2.0, row * 0.75f64.sqrt()];
        let near = -0.7;
        let [bottom, right] = [board.rows(), board.columns()].map(|cells| cells as f64 - 0.3);
        let sides = [
            (Player::Left, corner(near, near), corner(near, right)),
            (Player::Left, corner(bottom, near), corner(bottom, right)),
            (Player::Right, corner(near, near), corner(bottom, near)),
            (Player::Right, corner(near, right), corner(bottom, right)),
        ];
        let side = |(owner, from, to)| Place::new(Shape::Edge(from, to)).with_content(Some(owner));
        cells
            .with(sides.map(side))
            .with_caption("Left's sides are the top and the bottom")
            .with_mover(self.mover())
    }
}
