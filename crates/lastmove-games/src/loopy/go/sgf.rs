//! Reads a [`GoRecord`] from the Smart Game Format.

mod text;

use lastmove_core::{Player, Score};
use sgf_parse::{
    Color, SgfParseError, SgfProp,
    go::{Move, Point, Prop},
};

use super::{
    GoPosition, GoRecord,
    record::{Turn, colour},
};
use crate::{
    SetupError,
    grid::{Board, Cell, Square},
};

type Node = sgf_parse::SgfNode<Prop>;
type Read<T = ()> = Result<T, SetupError>;

/// The properties that bear on the position.
const USED: [&str; 8] = ["SZ", "KM", "AB", "AW", "AE", "PL", "B", "W"];
/// The size of a board whose record gives none. Up to this size, `tt` is an old way to write a pass.
const FULL_SIZE: u8 = 19;
const LARGEST_SIZE: u8 = 52;

fn fault<T>(cause: impl Into<String>) -> Read<T> {
    Err(SetupError::new(cause))
}

impl GoRecord {
    /// Reads the main line of an SGF file, which is the first variation at each branch.
    ///
    /// It takes the size (`SZ`), the komi (`KM`), the stones set up before the first move (`AB`, `AW`, `AE`),
    /// who starts (`PL`) and the moves. The rules (`RU`) and the result are ignored. Whether the moves
    /// are legal depends on the rules, so that is left to [`replay`](Self::replay).
    ///
    /// # Errors
    /// If the file is not one game of Go, if its komi is not a whole or half number, if it sets up a
    /// group with no liberty or changes stones after a move, or if it has more than 4 MiB or more than
    /// 2,000 nodes in a line of play.
    pub fn from_sgf(file: impl AsRef<[u8]>) -> Result<Self, SetupError> {
        let text = text::decode(file.as_ref())?;
        let games = sgf_parse::go::parse(text::game_tree(&text)?).or_else(|error| match error {
            SgfParseError::UnexpectedGameType => fault("the record is not of Go, which is `GM[1]`"),
            _ => fault(format!(
                "the record is not valid SGF ({error}); save it again from an editor"
            )),
        })?;
        let root = games.first().ok_or_else(|| SetupError::new("the record has no game"))?;
        let mut reader = Reader::new(root)?;
        root.main_variation().try_for_each(|node| reader.read(node))?;
        reader.finish()
    }
}

struct Reader {
    /// The columns and the rows, in SGF's order.
    size: (u8, u8),
    board: Board,
    komi: Option<Score>,
    first_player: Option<Player>,
    handicap: Option<i64>,
    turns: Vec<Turn>,
}

fn square(point: Point) -> Square {
    Square::new(point.y.into(), point.x.into())
}

impl Reader {
    fn new(root: &Node) -> Read<Self> {
        let size @ (columns, rows) = match root.get_property("SZ") {
            Some(&Prop::SZ(size)) => size,
            _ => (FULL_SIZE, FULL_SIZE),
        };
        if columns.min(rows) == 0 || columns.max(rows) > LARGEST_SIZE {
            return fault(format!(
                "a side of the board must be from 1 to {LARGEST_SIZE}; correct `SZ`"
            ));
        }
        let board = Board::empty(rows.into(), columns.into())?;
        Ok(Self { size, board, komi: None, first_player: None, handicap: None, turns: Vec::new() })
    }

    /// The properties of a node have no order, so its move is taken after the rest.
    fn read(&mut self, node: &Node) -> Read {
        self.set_up(node)?;
        for property in node.properties() {
            match property {
                Prop::SZ(size) if *size != self.size => {
                    return fault("the size must be given once, in the first node; correct `SZ`");
                }
                &Prop::KM(points) => self.set_komi(points)?,
                &Prop::HA(stones) => self.handicap = Some(stones),
                Prop::PL(Color::Black) => self.set_mover(Player::Left)?,
                Prop::PL(Color::White) => self.set_mover(Player::Right)?,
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
        Ok(())
    }

    /// Where in the record the reader is, for a message.
    fn place(&self) -> String {
        match self.turns.len() {
            0 => "before the first move".into(),
            moves => format!("after move {moves}"),
        }
    }

    /// Editors leave properties empty, such as the komi of a game that has none.
    fn check_invalid(&self, name: &str, values: &[String]) -> Read {
        let is_blank = values.iter().all(|value| value.trim().is_empty());
        if !USED.contains(&name) || is_blank && ["KM", "AB", "AW", "AE"].contains(&name) {
            return Ok(());
        }
        let written = String::from_iter(values.join("][").escape_debug().take(40));
        let example = match name {
            "SZ" => "SZ[3]` or `SZ[4:2]",
            "KM" => "KM[0.5]",
            "PL" => "PL[W]",
            _ => &format!("{name}[ab]"),
        };
        fault(format!(
            "`{name}[{written}]`, {}, cannot be read; write it like `{example}`",
            self.place()
        ))
    }

    fn set_up(&mut self, node: &Node) -> Read {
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

    fn set_komi(&mut self, points: f64) -> Read {
        let halves = 2.0 * points;
        if f64::from(halves as i32) != halves {
            return fault(format!(
                "the komi is {points}; make `KM` a whole or half number of points"
            ));
        }
        let komi = Score::half_points(halves as i32);
        if *self.komi.get_or_insert(komi) != komi {
            return fault("the record has two komis; keep one `KM`");
        }
        Ok(())
    }

    fn set_mover(&mut self, player: Player) -> Read {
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

    fn finish(self) -> Read<GoRecord> {
        let has_black_stones = self.board.has(Cell::Piece(Player::Left));
        if let Some(stones) = self.handicap.filter(|_| !has_black_stones) {
            return fault(format!(
                "the handicap is {stones}, but no black stone is set up; list them in `AB`"
            ));
        }
        let usual = if self.handicap.is_some() { Player::Right } else { Player::Left };
        let mover =
            self.first_player.or(self.turns.first().map(|turn| turn.player)).unwrap_or(usual);
        let start = GoPosition::new(self.board, mover)?;
        Ok(GoRecord { start, komi: self.komi.unwrap_or_default(), turns: self.turns })
    }
}
