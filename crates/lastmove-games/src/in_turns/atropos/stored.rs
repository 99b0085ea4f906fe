//! An [`AtroposPosition`] through serde.

use lastmove_core::internal::set_bits;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

use super::{AtroposPosition, MOST_SIZE, Triangle};

#[derive(Serialize, Deserialize)]
#[serde(rename = "AtroposPosition")]
struct Stored {
    size: u8,
    open: u64,
    marks: [u64; 3],
    reach: u64,
}

/// The fields are `size`, and then sets of circles as bits, by rows from the bottom: those `open`; for
/// each colour the `marks`, which have it or are barred from it; and those within `reach`.
impl Serialize for AtroposPosition {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self { open, marks, reach, size } = self;
        Stored { size, open, marks, reach }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for AtroposPosition {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Stored { size, open, marks, reach } = Stored::deserialize(deserializer)?;
        let position = Some(Self { open, marks, reach, size }).filter(Self::is_possible);
        position.ok_or_else(|| D::Error::custom("this is not a position of Atropos"))
    }
}

impl AtroposPosition {
    fn is_possible(&self) -> bool {
        let &Self { open, marks, reach, size } = self;
        if !(1..=MOST_SIZE).contains(&size.into()) {
            return false;
        }
        let triangle = Triangle::of_size(size);
        if (open | marks[0] | marks[1] | marks[2]) & !triangle.circles() != 0 {
            return false;
        }
        let closed = triangle.circles() & !open;
        let is_last_move = |circle| reach != 0 && reach == triangle.neighbours(circle) & open;
        let keeps_its_colour = |(circle, colour): (u32, usize)| {
            closed >> circle & 1 == 1 && self.colours(circle).all(|found| found == colour)
        };
        (reach == open || set_bits(closed).any(is_last_move))
            && triangle.boundary().all(keeps_its_colour)
            && set_bits(closed).all(|circle| self.fits_its_neighbours(circle))
    }

    fn colours(&self, circle: u32) -> impl Iterator<Item = usize> {
        (0..3).filter(move |&colour| self.marks[colour] >> circle & 1 == 1)
    }

    /// Whether a closed circle has one colour and bars all that it should, or has forgotten one that can bar nothing.
    fn fits_its_neighbours(&self, circle: u32) -> bool {
        match Vec::from_iter(self.colours(circle))[..] {
            [] => !self.can_bar(circle),
            [colour] => self.after(circle, colour).marks == self.marks,
            _ => false,
        }
    }
}
