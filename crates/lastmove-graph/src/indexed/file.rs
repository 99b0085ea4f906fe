//! Saves a labelling, and loads it again.
//!
//! Version 1 has eight sections: the name of the rules; the number of indices, in eight bytes; a
//! byte each for whether symmetry was used and whether distances were kept; the states, four to a
//! byte from its low bits; and the four bytes of the distances, each for every index or else empty.

use std::path::Path;

use lastmove_core::{
    FileError, Indexed, Verdict,
    internal::{
        archive::{self, Format},
        saved::{Sampler, changed_rules},
    },
};

use super::{IndexedLabelling, Numbering, labelling::Distances};
use crate::{Label, labels::require_replaceable};

const FORMAT: Format = Format { kind: "labelling", version: 1 };
/// On loading, labels are checked against their children's for about so many steps: all if that is enough.
const CHECK_STEPS: u64 = 1 << 21;
/// Of a sampled position with more children, only so many are looked at, and it is passed.
const MOST_CHILDREN: usize = 1 << 16;

impl<G: Indexed> IndexedLabelling<G> {
    /// Writes the labelling to a file, with a version and a checksum. The file is replaced
    /// atomically, so a crash leaves either the old one or the new.
    ///
    /// # Errors
    /// If the file cannot be written, or holds anything but such labels for these rules.
    pub fn save(&self, path: impl AsRef<Path>) -> Result<(), FileError> {
        require_replaceable(path.as_ref(), |path| Self::is_saved_in(self.game(), path))?;
        let name = self.game().rules_name();
        let count = self.numbering.count.to_le_bytes();
        let flags = [self.numbering.uses_symmetry, self.distances.is_some()].map(u8::from);
        let plane = |byte: usize| {
            self.distances
                .as_ref()
                .and_then(|planes| planes.0.get(byte))
                .map_or(&[][..], |plane| plane)
        };
        FORMAT.save(
            path.as_ref(),
            &[
                name.as_bytes(),
                &count,
                &flags,
                &self.states,
                plane(0),
                plane(1),
                plane(2),
                plane(3),
            ],
        )
    }

    /// Reads a labelling of `game` that [`save`](Self::save) wrote.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or is for another game. That is told by the name of
    /// the rules, the number of indices, and the labels of positions against their children's: all of
    /// them if that is cheap, and otherwise a sample, with every ending that has a distance.
    pub fn load(game: G, path: impl AsRef<Path>) -> Result<Self, FileError> {
        let [name, count_bytes, flags, states, planes @ ..] = FORMAT.load::<8>(path.as_ref())?;
        let count = game.index_count();
        if name != game.rules_name().as_bytes() || count_bytes != count.to_le_bytes() {
            return Err(archive::other_game(format!(
                "it labels {:?}",
                String::from_utf8_lossy(&name)
            )));
        }
        let used = planes.iter().take_while(|plane| !plane.is_empty()).count();
        let has_right_sizes = states.len() as u64 == count.div_ceil(4)
            && planes
                .iter()
                .enumerate()
                .all(|(byte, plane)| plane.len() as u64 == if byte < used { count } else { 0 });
        let (symmetry, distances) = match flags[..] {
            [symmetry @ (0 | 1), distances @ (0 | 1)] if has_right_sizes => (symmetry, distances),
            _ => return Err(archive::damaged("its sections do not fit together")),
        };
        let distances =
            (distances == 1).then(|| Distances(planes.into_iter().take(used).collect()));
        let labelling = Self {
            numbering: Numbering { game, count, uses_symmetry: symmetry == 1 },
            states,
            distances,
        };
        let mut sampler = Sampler::new(count as usize, CHECK_STEPS);
        for index in 0..count as usize {
            let is_ending = || labelling.label_at(index).and_then(Label::plies) == Some(0);
            if (sampler.takes_next() || is_ending())
                && !labelling.follows_from_children(index as u64, &mut sampler)
            {
                return Err(changed_rules(format_args!("the label at index {index}")));
            }
        }
        Ok(labelling)
    }

    pub(crate) fn is_saved_in(game: &G, path: &Path) -> bool {
        FORMAT.begins_with(path, game.rules_name().as_bytes())
    }

    /// Only moves are counted, so that neither endings nor unused indices use up the sample.
    fn follows_from_children(&self, index: u64, sampler: &mut Sampler) -> bool {
        let Some(position) = self.game().position(index) else { return true };
        let children: Vec<_> = self.game().children(&position).take(MOST_CHILDREN).collect();
        if !children.is_empty() {
            sampler.spend(children.len() as u64);
        }
        let best =
            children.iter().map(|child| self.verdict(child).map(Verdict::for_opponent)).max();
        let is_reached = match self.label(&position).and_then(Label::plies) {
            Some(0) => children.is_empty(),
            Some(_) => self.best_move(&position).is_some(),
            None => true,
        };
        children.len() == MOST_CHILDREN
            || is_reached
                && self.verdict(&position)
                    == best.unwrap_or_else(|| Some(self.game().ending(&position)))
    }
}
