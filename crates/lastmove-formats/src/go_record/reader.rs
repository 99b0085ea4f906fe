//! Reads a [`GoRecord`] from the Smart Game Format.

use lastmove_core::{Player, Score};
use lastmove_games::{
    GoPosition, SetupError,
    grid::{Board, Cell, Square},
};
use sgf_parse::{
    Color, SgfNode, SgfParseError, SgfProp,
    go::{Move, Point, Prop},
};

use super::{
    GoRecord, Turn, colour, excerpt, fault,
    scoring::{self, Territory},
    text,
};

/// The size of a board whose record gives none. Up to this size, `tt` is an old way to write a pass.
const FULL_SIZE: u8 = 19;
const LARGEST_SIZE: u8 = 52;

/// Reads a [`GoRecord`] from an SGF file. Its two settings are the command's `--area` and `--komi`, and its
/// errors call them so.
///
/// ```
/// use lastmove_core::Score;
/// use lastmove_formats::GoReader;
///
/// let file = "(;SZ[3]RU[Japanese]KM[650];B[bb])";
/// assert!(GoReader::new().read(file).is_err());
/// let record = GoReader::new().with_area_scoring().with_komi(Score::half_points(13)).read(file)?;
/// assert_eq!(record.move_count(), 1);
/// # Ok::<(), lastmove_games::SetupError>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct GoReader {
    scores_by_area: bool,
    komi: Option<Score>,
}

impl GoReader {
    /// A reader that goes by the record's own rules and komi.
    pub fn new() -> Self {
        Self::default()
    }

    /// Ignores the record's rules and territory marks, and gives no compensation for a handicap.
    #[must_use]
    pub fn with_area_scoring(self) -> Self {
        Self { scores_by_area: true, ..self }
    }

    /// Replaces the record's `KM`, which is then not read. Compensation for a handicap is still added.
    #[must_use]
    pub fn with_komi(self, komi: Score) -> Self {
        Self { komi: Some(komi), ..self }
    }

    /// Reads the main line, which is the first variation at each branch.
    ///
    /// It takes the size (`SZ`), the rules (`RU`), the komi (`KM`), the handicap (`HA`), the stones set up
    /// before the first move (`AB`, `AW`, `AE`), who starts (`PL`), the moves, and the territory marked after
    /// the last stone (`TB`, `TW`). The result is ignored. Whether the moves are legal depends on the ko
    /// rule, so that is left to [`GoRecord::replay`].
    ///
    /// # Errors
    /// - If the file is not one game of Go, or its encoding is unknown or in doubt.
    /// - If its rules are not known to score by area, or it has a handicap and names no rules.
    /// - If its komi is not a whole or half number, or is too large to be meant.
    /// - If it sets up a group with no liberty, or changes stones after a move.
    /// - If it has more than 4 MiB, or more than 2,000 nodes in a line of play.
    pub fn read(&self, file: impl AsRef<[u8]>) -> Result<GoRecord, SetupError> {
        let text = text::decode(file.as_ref())?;
        let games = sgf_parse::go::parse(text::game_tree(&text)?).or_else(|error| match error {
            SgfParseError::UnexpectedGameType => fault("the record is not of Go, which is `GM[1]`"),
            _ => fault(format!(
                "the record is not valid SGF ({error}); save it again from an editor"
            )),
        })?;
        let Some(root) = games.first() else { return fault("the record has no game") };
        let mut line = MainLine::new(root)?;
        root.main_variation().try_for_each(|node| line.read(node))?;
        let start = line.start()?;
        let properties = Vec::from_iter(root.main_variation().flat_map(SgfNode::properties));
        let (compensation, territory) = if self.scores_by_area {
            (0, Territory::default())
        } else {
            (scoring::compensation(&properties)?, Territory::marked(root, &line.turns)?)
        };
        let komi = self.komi.map_or_else(|| scoring::komi(&properties, start.board()), Ok)?;
        Ok(GoRecord { start, komi: komi.plus_points(compensation), turns: line.turns, territory })
    }
}

/// The set-up and the moves of the nodes read so far.
struct MainLine {
    /// The columns and the rows, in SGF's order.
    size: (u8, u8),
    board: Board,
    first_player: Option<Player>,
    handicap: Option<i64>,
    turns: Vec<Turn>,
}

pub(super) fn square(point: Point) -> Square {
    Square::new(point.y.into(), point.x.into())
}

impl MainLine {
    fn new(root: &SgfNode<Prop>) -> Result<Self, SetupError> {
        let size @ (columns, rows) = match root.get_property("SZ") {
            Some(&Prop::SZ(size)) => size,
            _ => (FULL_SIZE, FULL_SIZE),
        };
        if columns.min(rows) == 0 || columns.max(rows) > LARGEST_SIZE {
            return fault(format!(
                "a side of the board must be from 1 to {LARGEST_SIZE}; correct `SZ`"
            ));
        }
        let board =
            Board::empty(rows.into(), columns.into()).or_else(|error| fault(error.to_string()))?;
        Ok(Self { size, board, first_player: None, handicap: None, turns: Vec::new() })
    }

    /// The properties of a node have no order, so the set-up is taken first, then the move, and then `PL`.
    fn read(&mut self, node: &SgfNode<Prop>) -> Result<(), SetupError> {
        self.set_up(node)?;
        for property in node.properties() {
            match property {
                Prop::SZ(size) if *size != self.size => {
                    return fault("the size must be given once, in the first node; correct `SZ`");
                }
                &Prop::HA(stones) => self.handicap = Some(stones),
                Prop::Invalid(name, values) => self.check_invalid(name, values)?,
                _ => {}
            }
        }
        for property in node.properties() {
            let (player, placement) = match *property {
                Prop::B(placement) => (Player::Left, placement),
                Prop::W(placement) => (Player::Right, placement),
                _ => continue,
            };
            let old_pass = Point { x: FULL_SIZE, y: FULL_SIZE };
            let has_old_passes = self.size.0.max(self.size.1) <= FULL_SIZE;
            let point = match placement {
                Move::Move(point) if point != old_pass || !has_old_passes => Some(square(point)),
                _ => None,
            };
            self.turns.push(Turn { player, point });
        }
        node.properties().try_for_each(|property| match property {
            Prop::PL(Color::Black) => self.set_mover(Player::Left),
            Prop::PL(Color::White) => self.set_mover(Player::Right),
            _ => Ok(()),
        })
    }

    /// Where in the record the reader is, for a message.
    fn place(&self) -> String {
        match self.turns.len() {
            0 => "before the first move".into(),
            moves => format!("after move {moves}"),
        }
    }

    /// Refuses an unreadable property if it bears on the position. Editors leave lists of stones empty.
    fn check_invalid(&self, name: &str, values: &[String]) -> Result<(), SetupError> {
        let example = match name {
            "AB" | "AW" | "AE" if values.concat().trim().is_empty() => return Ok(()),
            "AB" | "AW" | "AE" | "B" | "W" => &format!("{name}[ab]"),
            "SZ" => "SZ[3]` or `SZ[4:2]",
            "PL" => "PL[W]",
            _ => return Ok(()),
        };
        let (written, place) = (excerpt(&values.join("][")), self.place());
        fault(format!("`{name}[{written}]`, {place}, cannot be read; write it like `{example}`"))
    }

    fn set_up(&mut self, node: &SgfNode<Prop>) -> Result<(), SetupError> {
        let mut changes = Vec::new();
        for property in node.properties() {
            let (points, cell) = match property {
                Prop::AB(points) => (points, Cell::Piece(Player::Left)),
                Prop::AW(points) => (points, Cell::Piece(Player::Right)),
                Prop::AE(points) => (points, Cell::Empty),
                _ => continue,
            };
            if !self.turns.is_empty() {
                return fault(format!(
                    "`{}` changes the stones {}, so the moves are no history; set stones up only before the first move",
                    property.identifier(),
                    self.place()
                ));
            }
            changes.extend(points.iter().map(|point| ([point.y, point.x], cell)));
        }
        changes.sort_by_key(|&(place, _)| place);
        changes.dedup();
        for (index, &([y, x], cell)) in changes.iter().enumerate() {
            let point = square(Point { x, y });
            if self.board.cell(point) == Cell::Blocked {
                return fault(format!(
                    "the set-up names {point}, which is off the board; correct it or `SZ`"
                ));
            }
            if changes.get(index + 1).is_some_and(|&(next, _)| next == [y, x]) {
                return fault(format!(
                    "{point} is set up in two ways at once; keep it in one of `AB`, `AW` and `AE`"
                ));
            }
            self.board = self.board.clone().with(point, cell);
        }
        Ok(())
    }

    fn set_mover(&mut self, player: Player) -> Result<(), SetupError> {
        match self.turns.last() {
            None => self.first_player = Some(player),
            Some(last) if last.player == player => {
                return fault(format!(
                    "`PL` gives {} a second turn {}; record a pass instead",
                    colour(player),
                    self.place()
                ));
            }
            Some(_) => {}
        }
        Ok(())
    }

    fn start(&self) -> Result<GoPosition, SetupError> {
        let has_black_stones = self.board.has(Cell::Piece(Player::Left));
        if let Some(stones) = self.handicap.filter(|_| !has_black_stones) {
            return fault(format!(
                "the handicap is {stones}, but no black stone is set up; list them in `AB`"
            ));
        }
        let usual = if self.handicap.is_some() { Player::Right } else { Player::Left };
        let mover =
            self.first_player.or(self.turns.first().map(|turn| turn.player)).unwrap_or(usual);
        GoPosition::new(self.board.clone(), mover).or_else(|error| fault(error.to_string()))
    }
}
