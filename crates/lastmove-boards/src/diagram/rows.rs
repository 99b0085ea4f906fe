//! Heaps that split, drawn as rows of pins with their gaps.
//!
//! A position has only the sizes of its heaps. So the moves so far are played again on the rows of the start.

use std::{iter, ops::Range};

use lastmove_core::internal::letters;

use super::{
    Clicks, Content, Diagram, Illustrated, Mark, Place, PlayedMove, Shape, Viewpoint,
    boards::{COUNTER_SPACING, MOST_COUNTERS},
};

const ROW_SPACING: f64 = 1.2;
/// The pins' worth of room that a large heap's number takes.
const NUMBER_WIDTH: u64 = 8;

/// Illustrates a take-and-break game, whose moves are named as `b=1+3` is: what is left of heap `b`.
///
/// Pins stay where they stood, so a heap that is split shows its gap. A move can be made at either end of its row.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Rows {
    /// A move is made by clicking the first and the last pin that it takes. If it takes none, by the first pin of
    /// the new heap.
    TakingRuns,
    /// A move is made by clicking one pin, which takes its neighbours with it.
    TakingNeighbours,
}

/// A stretch of a row. Those that the last move made are marked.
#[derive(Clone, Copy)]
enum Stretch {
    Heap { number: usize, size: u64 },
    Fallen { count: u64, is_last: bool },
    Cut { is_last: bool },
}

/// One way to make a move in a heap.
struct Way {
    /// From left to right: where each piece comes in the move's name, and its size. The pins that are taken follow the first.
    pieces: Vec<(usize, u64)>,
    taken: Range<u64>,
    clicks: Vec<String>,
}

/// The heap's letter, and the sizes of what is left of it.
fn read(name: &str) -> Option<(&str, Vec<u64>)> {
    let (letter, left) = name.split_once('=')?;
    let sizes: Option<Vec<u64>> = left.split('+').map(|size| size.parse().ok()).collect();
    Some((letter, sizes?))
}

fn size_on(board: &Diagram, letter: &str) -> Option<u64> {
    if let Some(number) = board.place(letter) {
        return number.text().parse().ok();
    }
    let is_its = |place: &&Place| place.name().split_once('=').is_some_and(|it| it.0 == letter);
    Some(board.places().iter().filter(is_its).count() as u64)
}

impl Rows {
    fn ways(self, letter: &str, size: u64, left: &[u64]) -> Vec<Way> {
        let Some(taken) = left.iter().try_fold(size, |rest, &piece| rest.checked_sub(piece)) else {
            return Vec::new();
        };
        let mut pieces = Vec::from_iter(left.iter().copied().enumerate());
        if pieces.len() == 1 {
            pieces.push((1, 0));
        }
        let mirrored = Vec::from_iter(pieces.iter().copied().rev());
        let is_symmetric = iter::zip(&pieces, &mirrored).all(|(a, b)| a.1 == b.1);
        let mut ways = Vec::new();
        for pieces in iter::once(pieces).chain((!is_symmetric).then_some(mirrored)) {
            let taken = pieces[0].1..pieces[0].1 + taken;
            let way = |clicks| Way { pieces: pieces.clone(), taken: taken.clone(), clicks };
            if size > MOST_COUNTERS {
                return vec![way(vec![letter.into()])];
            }
            let named = |pins: Vec<u64>| pins.iter().map(|pin| format!("{letter}={pin}")).collect();
            ways.extend(self.pins(size, &pieces, &taken).into_iter().map(named).map(way));
        }
        ways
    }

    /// Each set of pins that can be clicked to take these.
    fn pins(self, size: u64, pieces: &[(usize, u64)], taken: &Range<u64>) -> Vec<Vec<u64>> {
        if self == Self::TakingNeighbours {
            let takes_them = |&pin: &u64| *taken == (pin.saturating_sub(1)..size.min(pin + 2));
            return taken.clone().filter(takes_them).map(|pin| vec![pin]).collect();
        }
        let mut pins = vec![taken.start, taken.end.max(taken.start + 1) - 1];
        pins.dedup();
        let mut next = taken.end;
        for (_, size) in &pieces[1..pieces.len() - 1] {
            next += size;
            pins.push(next);
        }
        vec![pins]
    }

    /// Plays a move, in which the first piece keeps the heap's letter and the others take the next that are unused.
    fn play(self, rows: &mut [Vec<Stretch>], played: &PlayedMove, is_last: bool) -> Option<()> {
        let (letter, left) = read(played.name())?;
        let unused = heaps_in(rows).map(|(number, _)| number + 1).max()?;
        let (row, at, number, size) = rows.iter_mut().find_map(|row| {
            let found = row.iter().enumerate().find_map(|(at, stretch)| match *stretch {
                Stretch::Heap { number, size } if letters(number) == letter => {
                    Some((at, number, size))
                }
                _ => None,
            });
            found.map(|(at, number, size)| (row, at, number, size))
        })?;
        let way =
            self.ways(letter, size, &left).into_iter().find(|it| it.clicks == played.places())?;
        let mut stretches = Vec::new();
        for (place, &(index, piece)) in way.pieces.iter().enumerate() {
            let number = if index == 0 { number } else { unused + index - 1 };
            stretches.extend(match (place, way.taken.end - way.taken.start) {
                (0, _) => None,
                (1, count @ 1..) if size <= MOST_COUNTERS => {
                    Some(Stretch::Fallen { count, is_last })
                }
                _ => (piece > 0).then_some(Stretch::Cut { is_last }),
            });
            stretches.extend((piece > 0).then_some(Stretch::Heap { number, size: piece }));
        }
        row.splice(at..=at, stretches);
        Some(())
    }

    fn replayed(self, viewpoint: &Viewpoint) -> Option<Vec<Vec<Stretch>>> {
        let start = viewpoint.start()?;
        let has_heap =
            |&number: &usize| start.place(&format!("heap {}", letters(number))).is_some();
        let row =
            |number| Some(vec![Stretch::Heap { number, size: size_on(start, &letters(number))? }]);
        let mut rows: Vec<_> = (0..).take_while(has_heap).map(row).collect::<Option<_>>()?;
        let history = viewpoint.history();
        for (count, played) in (1..).zip(history) {
            self.play(&mut rows, played, count == history.len())?;
        }
        Some(rows)
    }
}

/// The number and the size of each.
fn heaps_in(rows: &[Vec<Stretch>]) -> impl Iterator<Item = (usize, u64)> {
    rows.iter().flatten().filter_map(|stretch| match *stretch {
        Stretch::Heap { number, size } => Some((number, size)),
        _ => None,
    })
}

fn draw(row: &[Stretch], y: f64, places: &mut Vec<Place>) {
    let at = |column: u64| [column as f64 * COUNTER_SPACING, y];
    let marked =
        |place: Place, is_last| if is_last { place.with_mark(Mark::LastMove) } else { place };
    let mut column = 0;
    for &stretch in row {
        let pin = |index: u64| Place::new(Shape::Counter(at(column + index)));
        column += match stretch {
            Stretch::Heap { number, size } => {
                let letter = letters(number);
                let above = [at(column)[0], y - 0.5];
                places.push(Place::label(above, &letter).named(format!("heap {letter}")));
                if size > MOST_COUNTERS {
                    places.push(Place::label(at(column + 1), size).named(&letter));
                    NUMBER_WIDTH
                } else {
                    let standing = |index| pin(index).named(format!("{letter}={index}"));
                    places.extend((0..size).map(|it| standing(it).with_content(Content::Neutral)));
                    size
                }
            }
            Stretch::Fallen { count, is_last } => {
                places.extend(
                    (0..count).map(|it| marked(pin(it).with_content(Content::Gone), is_last)),
                );
                count
            }
            Stretch::Cut { is_last } => {
                let [x, _] = at(column);
                places.push(marked(Place::new(Shape::Edge([x, y - 0.3], [x, y + 0.3])), is_last));
                1
            }
        };
    }
}

impl Illustrated<Vec<u64>> for Rows {
    fn diagram(&self, heaps: &Vec<u64>, viewpoint: &Viewpoint) -> Diagram {
        let numbering = viewpoint.numbering();
        let numbered = || heaps.iter().enumerate().map(|(at, &size)| (numbering.number(at), size));
        let sorted = |heaps: &mut dyn Iterator<Item = (usize, u64)>| {
            let mut heaps = Vec::from_iter(heaps);
            heaps.sort_unstable();
            heaps
        };
        let agrees = |rows: &Vec<_>| sorted(&mut heaps_in(rows)) == sorted(&mut numbered());
        let rows = self.replayed(viewpoint).filter(agrees).unwrap_or_else(|| {
            numbered().map(|(number, size)| vec![Stretch::Heap { number, size }]).collect()
        });
        let mut places = Vec::new();
        for (index, row) in rows.iter().enumerate() {
            draw(row, index as f64 * ROW_SPACING, &mut places);
        }
        let plain = Diagram::heaps(heaps.iter().copied(), numbering).to_string();
        Diagram::from_iter(places).with_plain_text(plain)
    }

    fn clicks(&self, _: &Vec<u64>, name: &str, board: &Diagram) -> Vec<Clicks> {
        let ways = read(name)
            .and_then(|(letter, left)| Some(self.ways(letter, size_on(board, letter)?, &left)));
        ways.into_iter().flatten().map(|way| Clicks::in_any_order(way.clicks)).collect()
    }
}
