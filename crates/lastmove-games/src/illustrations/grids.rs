//! Games on grids and strips.

use lastmove_core::{Game, Player, internal::letters};

use crate::{
    AdjacentHex, Amazons, BackslidingToadsAndFrogs, Breakthrough, Chase, Chomp, Clobber,
    CookieCutter, Cram, DobutsuPosition, DobutsuShogi, Domineering, ElephantsAndRhinos,
    ElkiesPawns, ElkiesPawnsPosition, Fission, FoxAndGeese, Go, GoPosition, Hex, HexPosition,
    InARow, Konane, LGame, MovesPieces, NoGo, Oshi, OshiPosition, Quixo, QuixoPosition, Rex,
    SkiJumps, SkiJumpsPosition, Strip, ToadsAndFrogs, TopplingDominoes, TwoSquarePosition,
    TwoSquareRule,
    diagram::{Content, Diagram, Illustrated, Place, Shape, Viewpoint},
    grid::{Board, Cell, Region, Square},
};

illustrate!(Amazons, Clobber, FoxAndGeese, Konane, NoGo: Board, |board, _| Diagram::board(board));
illustrate!(Cram, Domineering: Region, |region, _| Diagram::region(region));
illustrate!(Chomp: Region, |bar, _| pieces_to_eat(bar, Some(Square::new(0, 0))));
illustrate!(CookieCutter: Region, |cookies, _| pieces_to_eat(cookies, None));
illustrate!(Hex, Rex, AdjacentHex: HexPosition, |position, _| position.diagram_of_moves(&[]));
illustrate!(InARow: Board, |board, _| {
    Diagram::board(board).with_mover(crate::in_turns::in_a_row::mover(board))
});
illustrate!(Breakthrough, Chase: (Board, Player), |(board, mover), _| Diagram::board(board).with_mover(*mover));
illustrate!(Go: GoPosition, |position, _| {
    Diagram::board(position.board()).with_mover(position.mover())
});
illustrate!(Quixo: QuixoPosition, |position, viewpoint| {
    Diagram::board(&in_true_colours(position.board(), viewpoint))
});
illustrate!(LGame: Board, |board, viewpoint| {
    let board = in_true_colours(board.clone(), viewpoint);
    Diagram::grid(board.rows(), board.columns(), |square, place| match board.cell(square) {
        Cell::Blocked => place.with_content(Content::Neutral),
        cell => place.with_content(cell),
    })
});
illustrate!(DobutsuShogi: DobutsuPosition, |position, viewpoint| {
    let mover = viewpoint.mover();
    let with_piece = |letter: char, place: Place| {
        let owner = if letter.is_uppercase() { mover } else { mover.opponent() };
        place.with_content(Some(owner)).with_text(letter)
    };
    let board = Diagram::grid(4, 3, |square, place| match position.letter_on(square) {
        '.' => place,
        letter => with_piece(letter, place),
    });
    let held = String::from_iter(position.letters_in_hand());
    let text = if held.is_empty() { board.to_string() } else { format!("{board}\nIn hand: {held}") };
    // Each hand is beside its owner's home row, with a place for each kind of piece.
    let hands = [("CGE", 3.0), ("cge", 0.0)].into_iter().flat_map(|(letters, row)| {
        let kinds = letters.chars().filter_map(|letter| Some((letter, held.matches(letter).count().checked_sub(1)?)));
        kinds.zip(0..).map(move |((letter, more), column)| {
            let place = Place::new(Shape::Circle([3.5 + f64::from(column), row])).named(letter);
            with_piece(letter, place).with_text(letter.to_string().repeat(1 + more))
        })
    });
    board.with(hands).with_plain_text(text).with_caption("As the mover sees it, with their pieces in capitals")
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
});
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
illustrate!(ToadsAndFrogs, BackslidingToadsAndFrogs, ElephantsAndRhinos: Strip, |strip, viewpoint| {
    Diagram::strip(strip.cells(), viewpoint.numbering())
});
illustrate!(TopplingDominoes: Strip, |row, viewpoint| {
    let dominoes = row.cells().map(|owner| owner.map_or(Content::Neutral, Content::Piece));
    Diagram::strip(dominoes, viewpoint.numbering())
});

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
}

/// For a board that is stored with the mover's pieces as Left's.
pub(super) fn in_true_colours(board: Board, viewpoint: &Viewpoint) -> Board {
    if viewpoint.mover() == Player::Left { board } else { board.colours_swapped() }
}

fn pieces_to_eat(region: &Region, poisoned: Option<Square>) -> Diagram {
    Diagram::grid(region.rows(), region.columns(), |square, place| {
        place.with_content(match region.contains(square) {
            true if Some(square) == poisoned => Content::Blocked,
            true => Content::Neutral,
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
        let cells = Diagram::hexagons(board.rows(), board.columns(), |square, place| {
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
