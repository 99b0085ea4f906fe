//! Saves a position graph, finished or not.
//!
//! The section for values holds the positions, in order. An entry is for each of them in turn, as far as
//! they have been expanded: the number of its children, and the place of each; and if it has none, its
//! ending, with 0 for a loss, 1 for a draw and 2 for a win. Labels are found again in linear time, so
//! they always agree with the arcs.

use std::hash::Hash;
#[cfg(feature = "serde")]
use std::path::Path;

use lastmove_core::{
    Budget, FileError, Game, Verdict,
    internal::{
        Table,
        archive::damaged,
        saved::{Codec, Contents, Sampler, Saved, changed_rules},
    },
    solver::{Meter, owned_bytes},
};

use crate::{PositionGraph, explore::Exploration, internal::Vertex};

/// On loading, the moves of positions are listed again for about so many steps: all of them if that is enough.
const CHECK_STEPS: u64 = 1 << 21;
const KIND: &str = "position graph";
const VERDICTS: [Verdict; 3] = [Verdict::Loss, Verdict::Draw, Verdict::Win];

#[cfg(feature = "serde")]
impl<P: Eq + serde::Serialize + serde::de::DeserializeOwned> crate::Labelling<P> {
    /// Writes the labelling to a file, with its graph. It needs the `serde` feature.
    ///
    /// `rules` is any name that tells these rules from others, with their parameters. The file is
    /// replaced atomically, and keeps its other tables.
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
    /// If the file cannot be written, or a position does not read back from postcard's format.
    pub fn save(&self, path: impl AsRef<Path>, rules: &str) -> Result<(), FileError> {
        use lastmove_core::internal::saved::{Postcard, TableFile};

        TableFile::update(path.as_ref(), KIND, rules, &|_| contents_of(self.graph(), &Postcard))
    }

    /// Reads what [`save`](Self::save) wrote. The graph is checked against the moves and endings of
    /// `game`: all of it if that is cheap, and otherwise every ending and a sample of the rest.
    ///
    /// # Errors
    /// If the file cannot be read, is damaged, or is for other rules or another solver; or if the
    /// budget runs out.
    pub fn load(
        game: &impl Game<Position = P>,
        path: impl AsRef<Path>,
        rules: &str,
        budget: &Budget,
    ) -> Result<Self, FileError> {
        let meter = &mut Meter::new(budget);
        let mut exploration = Exploration::new(game);
        lastmove_core::internal::saved::load(&mut exploration, path.as_ref(), rules, meter)?;
        if exploration.graph.arcs.vertex_count() < exploration.graph.position_count() {
            return Err(lastmove_core::internal::archive::other_kind("finished labelling"));
        }
        Ok(exploration.into_labelling(meter)?)
    }
}

fn contents_of<P>(graph: &PositionGraph<P>, codec: &dyn Codec<P>) -> Result<Contents, FileError> {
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

    fn contents(
        &self,
        earlier: Option<&Contents>,
        codec: &dyn Codec<G::Position>,
    ) -> Result<Contents, FileError> {
        let own = contents_of(&self.graph, codec)?;
        let is_start_of_own = |it: &Contents| {
            own.values.as_ref().starts_with(it.values.as_ref())
                && own.entries.as_ref().starts_with(it.entries.as_ref())
        };
        let Some(earlier) = earlier.filter(|it| !is_start_of_own(it)) else { return Ok(own) };
        let unlimited = Budget::unlimited();
        let meter = &mut Meter::new(&unlimited);
        let mut other = Exploration::new(&self.game);
        match other.absorb(earlier, codec, meter) {
            Err(FileError::OtherGame { .. }) => return Ok(own),
            loaded => loaded?,
        }
        contents_of(&union([&self.graph, &other.graph], meter)?, codec)
    }

    /// The exploration must be new, since the file's numbers become its own.
    fn absorb(
        &mut self,
        contents: &Contents,
        codec: &dyn Codec<G::Position>,
        meter: &mut Meter<'_>,
    ) -> Result<(), FileError> {
        let mut loaded = Exploration::new(&self.game);
        loaded.read(contents, codec, meter)?;
        meter.for_a_check(|meter| loaded.check(meter))?;
        self.graph = loaded.graph;
        Ok(())
    }

    fn entry_count(&self) -> usize {
        self.graph.position_count() + self.graph.arcs.vertex_count()
    }

    /// Each call is given its meter.
    fn set_budget(&mut self, _: &Budget) {}
}

/// Two graphs of one game as one, with the positions that either has expanded first.
fn union<P: Clone + Eq + Hash>(
    graphs: [&PositionGraph<P>; 2],
    meter: &mut Meter<'_>,
) -> Result<PositionGraph<P>, FileError> {
    let mut joined = Exploration::new(graphs[0]).graph;
    let PositionGraph { positions, arcs, endings } = &mut joined;
    let mut expanded = Vec::new();
    for (graph, vertex) in
        graphs.iter().flat_map(|graph| graph.arcs.vertices().map(move |vertex| (graph, vertex)))
    {
        if positions.number(graph.position(vertex).clone(), |_| 0, meter)? as usize
            == expanded.len()
        {
            expanded.push((graph, vertex));
        }
    }
    for (parent, (graph, vertex)) in (0..).zip(expanded) {
        for &child in graph.arcs.children(vertex) {
            arcs.targets.push(positions.number(graph.position(child).clone(), |_| 0, meter)?);
        }
        arcs.starts.push(meter.index(arcs.targets.len())?);
        endings.extend(graph.endings.get(&vertex).map(|&ending| (parent, ending)));
    }
    Ok(joined)
}

impl<G: Game> Exploration<G> {
    /// Compares every ending, and a sample of the other positions' children, with the game's.
    fn check(&self, meter: &mut Meter<'_>) -> Result<(), FileError> {
        let graph = &self.graph;
        let mut sampler = Sampler::new(graph.arcs.vertex_count(), CHECK_STEPS);
        for vertex in graph.arcs.vertices() {
            meter.poll()?;
            let stored = graph.arcs.children(vertex);
            if sampler.takes_next() || stored.is_empty() {
                sampler.spend(stored.len() as u64);
                if !self.has_its_moves(vertex, meter)? {
                    return Err(changed_rules(format_args!("position {}", vertex + 1)));
                }
            }
        }
        Ok(())
    }

    fn has_its_moves(&self, vertex: Vertex, meter: &mut Meter<'_>) -> Result<bool, FileError> {
        let Self { game, graph } = self;
        let position = graph.position(vertex);
        let mut is_met =
            Table::from_iter(graph.arcs.children(vertex).iter().map(|&child| (child, false)));
        for child in game.children(position) {
            meter.step()?;
            match graph.positions.find(&child).and_then(|child| is_met.get_mut(&child)) {
                Some(is_met) => *is_met = true,
                None => return Ok(false),
            }
        }
        let has_its_ending = !is_met.is_empty() || game.ending(position) == graph.ending_at(vertex);
        Ok(has_its_ending && is_met.into_values().all(|is_met| is_met))
    }

    fn read(
        &mut self,
        contents: &Contents,
        codec: &dyn Codec<G::Position>,
        meter: &mut Meter<'_>,
    ) -> Result<(), FileError> {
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
}
