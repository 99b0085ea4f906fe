//! The walls of a thermograph, as exact piecewise-linear functions of temperature.

use smallvec::{SmallVec, smallvec};

use crate::Dyadic;

/// One player's stop as a function of the tax on each move, as that player counts it: Right's wall
/// is negated. It never rises, and each piece is upright or falls by one for each degree.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Wall(SmallVec<[Piece; 2]>);

/// From `start` up to the start of the next piece.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
struct Piece {
    start: Dyadic,
    stop: Dyadic,
    slope: Slope,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Slope {
    Falling,
    Upright,
}

impl Piece {
    fn at(&self, temperature: &Dyadic) -> Dyadic {
        match self.slope {
            Slope::Upright => self.stop.clone(),
            Slope::Falling => &self.stop - (temperature - &self.start),
        }
    }

    fn from(&self, start: &Dyadic) -> Self {
        Self { start: start.clone(), stop: self.at(start), slope: self.slope }
    }
}

/// A stretch of temperatures on which two walls are both straight.
struct Stretch {
    pieces: [Piece; 2],
    end: Option<Dyadic>,
}

impl Stretch {
    fn reaches(&self, temperature: &Dyadic) -> bool {
        self.end.as_ref().is_none_or(|end| temperature < end)
    }
}

impl Wall {
    pub(crate) fn upright(floor: &Dyadic, stop: Dyadic) -> Self {
        Self(smallvec![Piece { start: floor.clone(), stop, slope: Slope::Upright }])
    }

    /// What a player gets by moving to a game in which the opponent's wall is `self`, paying the
    /// tax, and gaining `gain`.
    pub(crate) fn after_move(&self, gain: &Dyadic) -> Self {
        let pieces = self.0.iter().map(|piece| Piece {
            start: piece.start.clone(),
            stop: gain - &piece.stop - &piece.start,
            slope: if piece.slope == Slope::Upright { Slope::Falling } else { Slope::Upright },
        });
        Self(pieces.collect())
    }

    /// The stop at a temperature, unless that is below the wall's start.
    pub(crate) fn at(&self, temperature: &Dyadic) -> Option<Dyadic> {
        self.0.iter().rfind(|piece| piece.start <= *temperature).map(|piece| piece.at(temperature))
    }

    pub(crate) fn corners(&self) -> impl ExactSizeIterator<Item = &Dyadic> {
        self.0.iter().map(|piece| &piece.start)
    }

    fn push(&mut self, piece: Piece) {
        if self.0.last().is_none_or(|last| last.slope != piece.slope) {
            self.0.push(piece);
        }
    }

    /// Both walls must start at the same temperature.
    fn stretches<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = Stretch> + 'a {
        let mut rests = [&self.0[..], &other.0[..]];
        let mut next_start = Some(self.0[0].start.clone());
        std::iter::from_fn(move || {
            let start = next_start.take()?;
            let pieces = rests.map(|rest| rest[0].from(&start));
            next_start = rests.iter().filter_map(|rest| Some(&rest.get(1)?.start)).min().cloned();
            for rest in &mut rests {
                if rest.get(1).is_some_and(|next| Some(&next.start) == next_start.as_ref()) {
                    *rest = &rest[1..];
                }
            }
            Some(Stretch { pieces, end: next_start.clone() })
        })
    }

    /// The better of two walls at every temperature.
    pub(crate) fn max(&self, other: &Self) -> Self {
        let mut best = Self(SmallVec::new());
        for stretch in self.stretches(other) {
            let [a, b] = &stretch.pieces;
            let (ahead, behind) =
                if (&a.stop, a.slope) >= (&b.stop, b.slope) { (a, b) } else { (b, a) };
            best.push(ahead.clone());
            let crossing = &ahead.start + (&ahead.stop - &behind.stop);
            if ahead.slope < behind.slope && stretch.reaches(&crossing) {
                best.push(behind.from(&crossing));
            }
        }
        best
    }

    fn capped(mut self, temperature: &Dyadic, stop: Dyadic) -> Self {
        self.0.retain(|piece| piece.start < *temperature);
        self.push(Piece { start: temperature.clone(), stop, slope: Slope::Upright });
        self
    }
}

/// Both walls of a game, and the foot of the mast in which they meet.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Walls {
    /// Left's, then Right's.
    pub(crate) sides: [Wall; 2],
    pub(crate) mean: Dyadic,
    pub(crate) temperature: Dyadic,
}

impl Walls {
    pub(crate) fn mast(floor: &Dyadic, mean: Dyadic) -> Self {
        let sides = [Wall::upright(floor, mean.clone()), Wall::upright(floor, -&mean)];
        Self { sides, mean, temperature: floor.clone() }
    }

    pub(crate) fn bytes(&self) -> usize {
        let spilled = self.sides.iter().filter(|wall| wall.0.spilled());
        size_of::<Self>()
            + spilled.map(|wall| wall.0.capacity() * size_of::<Piece>()).sum::<usize>()
    }

    /// Whether there are few corners, and no big numbers.
    pub(crate) fn are_small(&self) -> bool {
        let is_inline = |piece: &Piece| piece.start.both_inline(&piece.stop);
        self.sides.iter().all(|wall| wall.0.len() <= 16 && wall.0.iter().all(is_inline))
    }

    /// Follows each player's best options upwards until the two meet.
    pub(crate) fn from_scaffolds([left, right]: [Wall; 2]) -> Self {
        let (temperature, mean) = left
            .stretches(&right)
            .find_map(|stretch| {
                let [left, right] = &stretch.pieces;
                let width = &left.stop + &right.stop;
                let meeting = match (left.slope, right.slope) {
                    _ if width <= Dyadic::ZERO => left.start.clone(),
                    (Slope::Upright, Slope::Upright) => return None,
                    (Slope::Falling, Slope::Falling) => &left.start + width.half(),
                    _ => &left.start + width,
                };
                stretch.reaches(&meeting).then(|| (meeting.clone(), left.at(&meeting)))
            })
            .expect("above the options' masts both scaffolds fall for ever");
        let sides = [left.capped(&temperature, mean.clone()), right.capped(&temperature, -&mean)];
        Self { sides, mean, temperature }
    }
}
