//! Saves a position graph, finished or not.
//!
//! The section for values holds the positions, in order. An entry is for each of them in turn, as far as
//! they have been expanded: the number of its children, and the place of each; and if it has none, its
//! ending, with 0 for a loss, 1 for a draw and 2 for a win. Labels are found again in linear time, so
//! they always agree with the arcs.

#[cfg(feature = "serde")]
use std::path::Path;

use lastmove_core::{
    Game, Verdict,
    internal::{
        Meter,
        archive::damaged,
        owned_bytes,
        saved::{Codec, Contents, Filed, Saved},
    },
};

use crate::{PositionGraph, explore::Exploration};

const KIND: &str = "position graph";
const VERDICTS: [Verdict; 3] = [Verdict::Loss, Verdict::Draw, Verdict::Win];

#[cfg(feature = "serde")]
impl<P: Eq + serde::Serialize + serde::de::DeserializeOwned> crate::Labelling<P> {
    /// Writes the labelling to a file, with its graph. It needs the `serde` feature.
    ///
    /// `rules` is any name that tells these rules from others, with their parameters. The file is
    /// replaced atomically.
    ///
    /// ```
    /// use lastmove_graph::{Budget, Label, Labelling, from_fn, label};
    ///
    /// # let folder = tempfile::tempdir()?;
    /// # let path = folder.path().join("labels");
    /// let game = from_fn(|&at: &usize| [vec![1], vec![0, 2], vec![]][at].clone());
    /// label(&game, &0)?.save(&path, "three places")?;
    ///
    /// let labelling = Labelling::load(&game, &path, "three places", &Budget::default())?;
    /// assert_eq!(labelling.label(&0), Some(Label::Lost { plies: 2 }));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the file cannot be written, or positions cannot be stored in postcard's format.
    pub fn save(&self, path: impl AsRef<Path>, rules: &str) -> Result<(), crate::FileError> {
        let contents = |codec: &dyn Codec<P>| contents_of(self.graph(), codec);
        lastmove_core::internal::saved::save_contents(KIND, contents, path.as_ref(), rules)
    }

    /// Reads what [`save`](Self::save) wrote. The moves are taken on trust: `game` is asked only what
    /// memory its positions own.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or is for other rules or another solver; or if the
    /// budget runs out.
    pub fn load(
        game: &impl Game<Position = P>,
        path: impl AsRef<Path>,
        rules: &str,
        budget: &crate::Budget,
    ) -> Result<Self, crate::FileError> {
        let meter = &mut Meter::new(budget);
        let mut exploration = Exploration::new(game);
        lastmove_core::internal::saved::load(&mut exploration, path.as_ref(), rules, meter)?;
        if exploration.graph.arcs.vertex_count() < exploration.graph.position_count() {
            return Err(lastmove_core::internal::archive::other_kind("finished labelling"));
        }
        Ok(exploration.into_labelling(meter)?)
    }
}

fn contents_of<P>(graph: &PositionGraph<P>, codec: &dyn Codec<P>) -> Filed<Contents> {
    let mut contents = Contents::default();
    for position in graph.positions() {
        codec.encode(position, &mut contents.values)?;
    }
    for vertex in graph.arcs.vertices() {
        let children = graph.arcs.children(vertex);
        contents.entries.number(children.len() as u64)?;
        children.iter().try_for_each(|&child| contents.entries.number(child.into()))?;
        if children.is_empty() {
            contents.entries.number(graph.ending_at(vertex) as u64)?;
        }
    }
    Ok(contents)
}

impl<G: Game> Saved for Exploration<G> {
    type Position = G::Position;

    const KIND: &'static str = KIND;

    fn contents(&self, codec: &dyn Codec<G::Position>) -> Filed<Contents> {
        contents_of(&self.graph, codec)
    }

    /// The exploration must be new, since the file's numbers become its own.
    fn absorb(
        &mut self,
        contents: &Contents,
        codec: &dyn Codec<G::Position>,
        meter: &mut Meter<'_>,
    ) -> Filed {
        let PositionGraph { positions, arcs, endings } = &mut self.graph;
        let mut listed = contents.values.reader();
        let mut count = 0;
        while !listed.is_empty() {
            meter.step()?;
            let position = codec.decode(&mut listed, meter)?;
            if positions.number(position, |found| owned_bytes(&self.game, found), meter)? != count {
                return Err(damaged("a position is there twice"));
            }
            count += 1;
        }
        let mut entries = contents.entries.reader();
        for parent in 0..count {
            if entries.is_empty() {
                break;
            }
            meter.poll()?;
            let child_count = entries.number()?;
            for _ in 0..child_count {
                meter.step()?;
                match entries.number()? {
                    child if child < count.into() => meter.push(&mut arcs.targets, child as u32)?,
                    _ => return Err(damaged("an arc leads to no position")),
                }
            }
            let end = meter.index(arcs.targets.len())?;
            meter.push(&mut arcs.starts, end)?;
            if child_count == 0
                && let &ending @ (Verdict::Win | Verdict::Draw) = entries.one_of(&VERDICTS)?
            {
                meter.allocate(2 * size_of::<(u32, Verdict)>() as u64)?;
                endings.insert(parent, ending);
            }
        }
        if entries.is_empty() { Ok(()) } else { Err(damaged("it has arcs from no position")) }
    }

    fn revision(&self) -> Option<usize> {
        Some(self.graph.position_count() + self.graph.arcs.vertex_count())
    }
}
