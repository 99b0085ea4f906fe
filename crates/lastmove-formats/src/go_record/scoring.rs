//! What a record says about its score: the rules, the komi, the handicap and the territory.

use lastmove_core::{Player, Score};
use lastmove_games::{
    SetupError,
    grid::{Adjacency, Board, Cell, Square},
};
use sgf_parse::{SgfNode, SgfProp, go::Prop};

use super::{Turn, colour, excerpt, fault, reader::square};

/// Editors write their usual komi whatever the board, so up to this much is believed on any.
const USUAL_KOMI: usize = 15;
const LARGEST_KOMI: usize = 99;

/// The one value that the record gives to the property `name`, if it gives any.
fn value(properties: &[&Prop], name: &str) -> Result<Option<String>, SetupError> {
    let named = properties.iter().filter(|property| property.identifier() == name);
    let mut values = Vec::from_iter(named.map(|property| match property {
        Prop::KM(points) => points.to_string(),
        Prop::HA(stones) => stones.to_string(),
        Prop::RU(rules) => rules.text.trim().to_owned(),
        Prop::Invalid(_, values) => values.join("][").trim().to_owned(),
        _ => String::new(),
    }));
    values.retain(|value| !value.is_empty());
    values.dedup();
    if values.len() > 1 {
        return fault(format!("the record gives `{name}` two values; keep one"));
    }
    Ok(values.pop())
}

pub(super) fn komi(properties: &[&Prop], board: &Board) -> Result<Score, SetupError> {
    let Some(written) = value(properties, "KM")? else { return Ok(Score::ZERO) };
    let refuse = |cause: &str| {
        fault(format!("`KM[{}]` {cause}; give the komi in points with --komi", excerpt(&written)))
    };
    let Some(points) = written.parse::<f64>().ok().filter(|points| (2.0 * points).fract() == 0.0)
    else {
        return refuse("is not a whole or half number");
    };
    let is_from_fox = properties
        .iter()
        .any(|property| property.identifier() == "AP" && property.to_string().contains("foxwq"));
    let whole_board = (board.rows() * board.columns() + 1).clamp(USUAL_KOMI, LARGEST_KOMI);
    if points.abs() > if is_from_fox { USUAL_KOMI } else { whole_board } as f64 {
        return refuse("is too large to be a komi (Fox writes 375 for 7.5)");
    }
    Ok(Score::half_points((2.0 * points) as i32))
}

/// What the rules give White for a handicap. It refuses rules that do not score by area.
pub(super) fn compensation(properties: &[&Prop]) -> Result<i32, SetupError> {
    let stones = match value(properties, "HA")? {
        None => 0,
        Some(written) => match written.parse::<u8>() {
            // A handicap of one is the first move.
            Ok(0 | 1) => 0,
            Ok(stones) => i32::from(stones),
            Err(_) => {
                return fault(format!(
                    "`HA[{}]` is not a number of stones; correct it, or give --area to ignore it",
                    excerpt(&written)
                ));
            }
        },
    };
    let rules = value(properties, "RU")?.unwrap_or_default();
    match &*rules.to_lowercase().replace([' ', '-', '_', '/'], "") {
        "chinese" | "cn" => Ok(stones),
        "aga" => Ok((stones - 1).max(0)),
        "nz" | "newzealand" | "tromptaylor" => Ok(0),
        "" if stones == 0 => Ok(0),
        "" => fault(format!(
            "the record names no rules, so what White gets for the handicap of {stones} is not known; add `RU`, or give --area for no compensation"
        )),
        _ => fault(format!(
            "the rules `RU[{}]` are not implemented, and scoring by area may name another winner; give --area to score by area all the same",
            excerpt(&rules)
        )),
    }
}

/// The points that are marked as each player's after the last stone is played.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) struct Territory {
    black: Vec<Square>,
    white: Vec<Square>,
}

impl Territory {
    /// Marks that a later stone follows are only a commentary.
    pub(super) fn marked(root: &SgfNode<Prop>, turns: &[Turn]) -> Result<Self, SetupError> {
        let last_stone = turns.iter().rposition(|turn| turn.point.is_some());
        let mut territory = Self::default();
        let mut moves = 0;
        for node in root.main_variation() {
            moves += node.properties().filter(|it| matches!(it, Prop::B(_) | Prop::W(_))).count();
            if last_stone.is_some_and(|index| moves <= index) {
                continue;
            }
            for property in node.properties() {
                match property {
                    Prop::TB(points) => territory.black.extend(points.iter().copied().map(square)),
                    Prop::TW(points) => territory.white.extend(points.iter().copied().map(square)),
                    Prop::Invalid(name, values)
                        if (name == "TB" || name == "TW") && !values.concat().trim().is_empty() =>
                    {
                        return fault(format!(
                            "the territory in `{name}` cannot be read; correct it, or give --area to ignore it"
                        ));
                    }
                    _ => {}
                }
            }
        }
        for points in [&mut territory.black, &mut territory.white] {
            points.sort_by_key(|point| (point.row(), point.column()));
            points.dedup();
        }
        Ok(territory)
    }

    /// Refuses a mark on a point that area scoring does not give to that player.
    pub(super) fn check(&self, board: &Board) -> Result<(), SetupError> {
        for (player, points) in [(Player::Left, &self.black), (Player::Right, &self.white)] {
            let [own, other] = [player, player.opponent()].map(|player| reach(board, player));
            let is_owned = |point| {
                own.cell(point) == Cell::Piece(player)
                    && other.cell(point) != Cell::Piece(player.opponent())
            };
            if let Some(point) = points.iter().find(|&&point| !is_owned(point)) {
                return fault(format!(
                    "{point} is marked as {}'s territory, but is not so unless stones are taken off as dead; play out the captures, or give --area to score the board as it stands",
                    colour(player)
                ));
            }
        }
        Ok(())
    }
}

/// The board with the player's stones flooded over every empty point that they reach.
fn reach(board: &Board, player: Player) -> Board {
    let stone = Cell::Piece(player);
    let mut flooded = board.clone();
    let mut frontier = Vec::from_iter(board.squares(stone));
    while let Some(point) = frontier.pop() {
        for near in Adjacency::Sides.directions().iter().map(|&direction| point.step(direction)) {
            if flooded.cell(near) == Cell::Empty {
                flooded = flooded.with(near, stone);
                frontier.push(near);
            }
        }
    }
    flooded
}
