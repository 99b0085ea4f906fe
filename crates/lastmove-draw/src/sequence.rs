//! Nim sequences.

use std::collections::BTreeSet;

use lastmove_core::{Nimber, Player};

use crate::canvas::{Anchor, CHARACTER_WIDTH, Canvas, FAINT, INK, colour};

const WIDTH: f64 = 720.0;
const HEIGHT: f64 = 300.0;
const MARGIN: f64 = 36.0;

/// Round numbers from 0 to `last`, at most `most` steps of them.
fn ticks(last: u64, most: u64) -> impl Iterator<Item = u64> {
    let mut steps = (0..19).flat_map(|power| [1, 2, 5].map(|digit| digit * 10u64.pow(power)));
    let step = steps.find(|step| last / step <= most).unwrap_or(last);
    (0..=last / step).map(move |index| index * step)
}

/// The nimbers of heaps 0, 1, 2 and so on, as a scatter plot in SVG. The lost heaps are red. Points
/// that fall together are drawn once, so the file stays small however long the sequence is.
///
/// ```
/// use lastmove_core::Nimber;
///
/// let picture = lastmove_draw::nim_sequence(&[0, 1, 2, 0].map(Nimber::new));
/// assert_eq!(picture.matches("<circle").count(), 4);
/// ```
pub fn nim_sequence(nimbers: &[Nimber]) -> String {
    let last = nimbers.len().max(2) as u64 - 1;
    let highest = nimbers.iter().fold(1, |highest, nimber| highest.max(nimber.get()));
    let left = MARGIN + CHARACTER_WIDTH * highest.to_string().len() as f64;
    let x = |heap: u64| left + WIDTH * heap as f64 / last as f64;
    let y = |value: u64| MARGIN + HEIGHT * (1.0 - value as f64 / highest as f64);
    let mut canvas = Canvas::new(left + WIDTH + 1.5 * MARGIN, HEIGHT + 2.5 * MARGIN);
    for value in ticks(highest, 10) {
        canvas.line(
            &[(x(0), y(value)), (x(last), y(value))],
            if value == 0 { INK } else { FAINT },
            1.0,
        );
        canvas.text((left - 10.0, y(value)), Anchor::End, &value.to_string());
    }
    for heap in ticks(last, 8) {
        canvas.line(&[(x(heap), y(0)), (x(heap), y(0) + 7.0)], INK, 1.0);
        canvas.text((x(heap), y(0) + 18.0), Anchor::Middle, &heap.to_string());
    }
    canvas.text((left + WIDTH / 2.0, y(0) + 38.0), Anchor::Middle, "heap");
    canvas.text((10.0, MARGIN - 20.0), Anchor::Start, "nim value");

    let (grain, radius) = if last < 400 { (0.25, 2.5) } else { (2.0, 1.2) };
    let pixel = |(heap, nimber): (u64, &Nimber)| {
        (
            *nimber == Nimber::ZERO,
            (x(heap) / grain).round() as u32,
            (y(nimber.get()) / grain).round() as u32,
        )
    };
    let mut points = BTreeSet::new();
    points.extend((0..).zip(nimbers).map(pixel));
    for (is_lost, across, down) in points {
        canvas.dot(
            (f64::from(across) * grain, f64::from(down) * grain),
            radius,
            colour(Player::BOTH[usize::from(is_lost)]),
        );
    }
    canvas.finish()
}
