//! Thermographs.

use lastmove_core::Player;
use lastmove_partisan::{Dyadic, Thermograph};

use crate::canvas::{Anchor, CHARACTER_WIDTH, Canvas, FAINT, INK, colour, shortened};

const SIDE: f64 = 340.0;
const MARGIN: f64 = 44.0;
const LONGEST_LABEL: usize = 12;

/// A thermograph as SVG, from temperature 0 up, or from -1 if the game is a number. As in the books,
/// scores rise to the left.
///
/// ```
/// use lastmove_partisan::Value;
///
/// let picture = lastmove_draw::thermograph(&"{3|-1}".parse::<Value>()?.thermograph()?);
/// assert!(picture.contains("mean 1, temperature 2"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn thermograph(thermograph: &Thermograph) -> String {
    let mean = thermograph.mean();
    let temperature = thermograph.temperature();
    let floor = Dyadic::from(if temperature < Dyadic::ZERO { -1 } else { 0 });
    let walls = Player::BOTH.map(|player| {
        let bends =
            thermograph.corners(player).filter(|corner| *corner > floor && *corner < temperature);
        let heights = [floor.clone()].into_iter().chain(bends).chain([temperature.clone()]);
        heights
            .filter_map(|height| Some((thermograph.stop(player, &height)?, height)))
            .collect::<Vec<_>>()
    });

    // No wall leans by more than 45 degrees, so the height of the mast's foot sets the scale.
    let height = (&temperature - &floor).to_f64();
    let scale = if height.is_normal() { SIDE / 2.0 / height } else { 0.0 };
    let left = MARGIN + CHARACTER_WIDTH * LONGEST_LABEL as f64 / 2.0;
    let middle = left + MARGIN + SIDE / 2.0;
    let base = 2.0 * MARGIN + SIDE / 2.0;
    let offset = |from: &Dyadic, to: &Dyadic| {
        Some((to - from).to_f64() * scale).filter(|offset| offset.is_finite()).unwrap_or(0.0)
    };
    let place = |(score, height): &(Dyadic, Dyadic)| {
        (middle - offset(&mean, score), base - offset(&floor, height))
    };
    let right = middle + SIDE / 2.0 + MARGIN;
    let mut canvas = Canvas::new(right + MARGIN / 2.0, base + MARGIN);

    let mut heights: Vec<_> = walls.iter().flatten().map(|corner| &corner.1).collect();
    heights.sort_unstable();
    heights.dedup();
    let mut last_label = f64::MIN;
    for height in heights.into_iter().rev() {
        let y = base - offset(&floor, height);
        canvas.line(&[(left, y), (right, y)], if *height == floor { INK } else { FAINT }, 1.0);
        if y - last_label > 14.0 {
            canvas.text((left - 6.0, y), Anchor::End, &shortened(height, LONGEST_LABEL - 2));
            last_label = y;
        }
    }
    for (player, wall) in Player::BOTH.into_iter().zip(&walls) {
        canvas.line(&wall.iter().map(place).collect::<Vec<_>>(), colour(player), 2.5);
    }
    let mut stops: Vec<_> = walls.iter().filter_map(|wall| wall.first()).collect();
    stops.dedup();
    stops.into_iter().for_each(|stop| {
        canvas.text(
            (place(stop).0, base + 16.0),
            Anchor::Middle,
            &shortened(&stop.0, LONGEST_LABEL),
        )
    });
    let caption = format!(
        "mean {}, temperature {}",
        shortened(&mean, LONGEST_LABEL),
        shortened(&temperature, LONGEST_LABEL)
    );
    canvas.line(&[place(&(mean.clone(), temperature.clone())), (middle, MARGIN)], INK, 2.5);
    canvas.polygon(
        &[(middle - 5.0, MARGIN + 2.0), (middle, MARGIN - 8.0), (middle + 5.0, MARGIN + 2.0)],
        INK,
        INK,
    );
    canvas.text((middle, MARGIN - 24.0), Anchor::Middle, &caption);
    canvas.finish()
}
