//! Finds the move that a person means.

use lastmove_core::{Budget, solver::Meter};

use crate::{Result, line::Line, state::Move};

/// The steps that a solver gets to name a move that is too far down the list to be found.
const QUICK_STEPS: u64 = 1 << 20;

/// The legal move with this name, or failing that one that `typed` is a loose spelling of.
///
/// In a heap of 10^18 the best move is beyond any list, so before a long look it asks `best` for that.
pub(crate) fn move_called(
    line: &Line<'_>,
    typed: &str,
    best: impl FnOnce(&Budget) -> Option<Move>,
    budget: &Budget,
) -> Result<Option<Move>> {
    if line.result().is_some() {
        return Ok(None);
    }
    let meter = &mut Meter::new(budget);
    let wanted = words(typed);
    let is_like = |found: &Move| {
        // A move may also be given as the position that it leads to, or as `solve` names it in a value.
        let before = &line.state().terms[found.index];
        let number = found.name.split_inclusive(':').next().filter(|_| found.next.terms.len() > 1);
        let number = number.unwrap_or_default();
        let after = found.term().text();
        let in_value = before.as_written().map(|_| format!("{number}{} to {after}", before.text()));
        // Where moves are named by numbers, a bare number is never taken for a position.
        let is_number = |text: &str| text.bytes().all(|symbol| symbol.is_ascii_digit());
        let is_ambiguous = is_number(typed) && found.own_name.as_deref().is_some_and(is_number);
        let as_position = (!is_ambiguous).then(|| format!("{number}{after}"));
        let spellings = [found.name.clone()].into_iter().chain(as_position).chain(in_value);
        !wanted.is_empty() && spellings.map(|spelling| words(&spelling)).any(|it| it == wanted)
    };
    let listing = line.listing(&meter.lend())?;
    let exact = listing.moves.iter().find(|found| found.name == typed);
    let found = exact.or_else(|| listing.moves.iter().find(|found| is_like(found))).cloned();
    if found.is_some() || listing.is_whole {
        return Ok(found);
    }
    let unlisted = (0..line.state().terms.len()).flat_map(|index| line.moves_in(index));
    for found in best(&meter.lend_in_portions(QUICK_STEPS)).into_iter().chain(unlisted) {
        meter.poll()?;
        if is_like(&found) {
            return Ok(Some(found));
        }
    }
    Ok(None)
}

/// What matters in a name, so that `a1 a2` will do for `a1-a2`, and `1 5 7` for `[1, 5, 7]`. A minus sign
/// matters unless it joins two words, and a stroke unless a square follows it.
fn words(name: &str) -> Vec<String> {
    let is_gap = |symbol: char| symbol.is_whitespace() || "[](),=:".contains(symbol);
    let before_square = |(index, symbol): (usize, char)| match symbol {
        '/' if name[index + 1..].starts_with(char::is_alphabetic) => ' ',
        _ => symbol,
    };
    let name = String::from_iter(name.char_indices().map(before_square));
    let pieces = name.split(is_gap).filter(|piece| !piece.is_empty() && *piece != "-");
    let words = pieces.flat_map(|piece| match piece.starts_with('-') {
        true => vec![piece],
        false => piece.split('-').filter(|word| !word.is_empty()).collect(),
    });
    words.map(str::to_lowercase).collect()
}
