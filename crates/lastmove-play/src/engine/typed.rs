//! Finds the move that a person means.

use lastmove_boards::diagram::{Clicks, Shape};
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
    let listing = line.listing(&meter.lend())?;
    let exact = listing.moves.iter().find(|found| found.name == typed);
    let is_like = |found: &Move| is_spelled(line, found, &found.prefix(), typed, &wanted);
    let found = exact.or_else(|| listing.moves.iter().find(|found| is_like(found)));
    if let Some(found) = found.or_else(|| loosely(line, &listing.moves, typed, &wanted)) {
        return Ok(Some(found.clone()));
    }
    if listing.is_whole {
        return Ok(None);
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

/// Whether `wanted` is `prefix` and then the move's name, its number, the position that it leads to, or what `solve`
/// calls it in a value.
fn is_spelled(line: &Line<'_>, found: &Move, prefix: &str, typed: &str, wanted: &[String]) -> bool {
    let before = &line.state().terms[found.index];
    let after = found.term().text();
    let in_value = before.as_written().map(|_| format!("{} to {after}", before.text()));
    // Where moves are named by numbers, a bare number is never taken for a position.
    let is_number = |text: &str| text.bytes().all(|symbol| symbol.is_ascii_digit());
    let is_ambiguous = is_number(typed) && found.own_name.as_deref().is_some_and(is_number);
    let names = [found.name[found.prefix().len()..].to_owned(), format!("#{}", found.number)];
    let mut spellings = names.into_iter().chain((!is_ambiguous).then_some(after)).chain(in_value);
    !wanted.is_empty() && spellings.any(|spelling| words(&format!("{prefix}{spelling}")) == wanted)
}

/// The only move that is meant, if its places may be in another order, and its term's number may be left out.
fn loosely<'m>(
    line: &Line<'_>,
    moves: &'m [Move],
    typed: &str,
    wanted: &[String],
) -> Option<&'m Move> {
    let is_meant = |found: &&Move| {
        let number = words(&found.prefix());
        let mut without_number = wanted.strip_prefix(&number[..]).into_iter().chain([wanted]);
        is_spelled(line, found, "", typed, wanted)
            || without_number.any(|wanted| is_reordering(line, found, wanted))
    };
    let mut meant = moves.iter().filter(is_meant);
    meant.next().filter(|_| meant.next().is_none())
}

/// Whether `wanted` has the words of the move's name, in an order in which its places could be clicked.
fn is_reordering(line: &Line<'_>, found: &Move, wanted: &[String]) -> bool {
    let sorted = |mut words: Vec<String>| {
        words.sort_unstable();
        words
    };
    if found.own_name.as_ref().is_none_or(|name| sorted(words(name)) != sorted(wanted.to_vec())) {
        return false;
    }
    let Some(board) = line.diagram(found.index) else { return false };
    // Either end of an edge may come first.
    let spellings = |name: &String| {
        let is_edge = board.place(name).is_some_and(|it| matches!(it.shape(), Shape::Edge(..)));
        [words(name)].into_iter().chain(is_edge.then(|| words(name).into_iter().rev().collect()))
    };
    let is_clicked_so = |way: &Clicks| {
        let mut rest = wanted;
        for mut stage in way.stages().iter().map(Vec::from_iter) {
            while !stage.is_empty() {
                let after = |name| spellings(name).find_map(|words| rest.strip_prefix(&words[..]));
                let (index, left) =
                    stage.iter().enumerate().find_map(|(at, name)| Some((at, after(name)?)))?;
                stage.swap_remove(index);
                rest = left;
            }
        }
        rest.is_empty().then_some(())
    };
    line.ways(found, Some(&board)).iter().any(|way| is_clicked_so(way).is_some())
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
