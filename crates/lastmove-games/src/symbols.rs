//! Reads the symbols for players that several rulesets share.

use lastmove_core::Player;

use crate::SetupError;

/// Reads whose turn it is: `x` or `L` for Left, and `o` or `R` for Right.
pub(crate) fn mover(symbol: &str) -> Result<Player, SetupError> {
    match symbol.trim() {
        "x" | "X" | "l" | "L" => Ok(Player::Left),
        "o" | "O" | "r" | "R" => Ok(Player::Right),
        other => Err(SetupError::new(format!("the mover is `x` or `o`, not `{other}`"))),
    }
}

/// Reads a run of points that are `x`, `o` or `.`.
pub(crate) fn points(text: &str) -> Result<Vec<Option<Player>>, SetupError> {
    let point = |symbol: char| match symbol.to_ascii_lowercase() {
        'x' => Ok(Some(Player::Left)),
        'o' => Ok(Some(Player::Right)),
        '.' => Ok(None),
        _ => Err(SetupError::new(format!("{symbol:?} is not one of `xo.`"))),
    };
    text.chars().filter(|symbol| !symbol.is_whitespace()).map(point).collect()
}
