//! Loopy games as they are written, before any simplification.

use std::{
    hash::{Hash, Hasher},
    sync::Arc,
};

use lastmove_core::{
    Budget, BudgetError, Nimber, Partisan, Player, SolveError,
    solver::{Fault, MemoTable, Meter, owned_bytes_of_partisan},
};
use lastmove_partisan::Value;

use crate::{
    LoopyValue, Side,
    engine::{Engine, Sides},
    graph::{Graph, Vertex},
};

/// A vertex of a finite graph of Left's and Right's moves, or a short value. It is a position of
/// [`LoopyForms`], so every solver can play it.
///
/// Two forms are equal only if they are the same short value, or the same vertex of one graph. To
/// compare them as games, compare their values.
///
/// ```
/// use lastmove_loopy::{Budget, LoopyExpression, LoopyForms, Player, loopy_value};
///
/// let form = "{0,-1|pass}".parse::<LoopyExpression>()?.form(&Budget::default())?;
/// assert_eq!(form.options(Player::Left).count(), 2);
/// assert!(form.options(Player::Right).eq([form.clone()]));
/// assert_eq!(loopy_value(&LoopyForms, &form)?.to_string(), "over");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct LoopyForm(pub(crate) Place);

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) enum Place {
    Short(Value),
    Vertex(SharedGraph, usize),
}

/// A graph that is known by its address.
#[derive(Clone)]
pub(crate) struct SharedGraph(pub(crate) Arc<Graph>);

impl PartialEq for SharedGraph {
    fn eq(&self, other: &Self) -> bool {
        Arc::ptr_eq(&self.0, &other.0)
    }
}

impl Eq for SharedGraph {}

impl Hash for SharedGraph {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        Arc::as_ptr(&self.0).hash(hasher);
    }
}

impl From<Value> for LoopyForm {
    fn from(value: Value) -> Self {
        Self(Place::Short(value))
    }
}

impl LoopyForm {
    pub(crate) fn at(graph: &Arc<Graph>, vertex: usize) -> Self {
        match graph.short(vertex) {
            Some(value) => value.clone().into(),
            None => Self(Place::Vertex(SharedGraph(graph.clone()), vertex)),
        }
    }

    /// The graph of all that play can reach from `position`. It uses no hook.
    ///
    /// # Errors
    /// If an ending is not a loss, or the budget runs out.
    pub fn of_position<G: Partisan>(
        game: &G,
        position: &G::Position,
        budget: &Budget,
    ) -> Result<Self, SolveError<G::Position>> {
        let meter = &mut Meter::new(budget);
        let mut positions = vec![position.clone()];
        let mut numbers = MemoTable::default();
        numbers.insert(position.clone(), 0, meter)?;
        let mut graph = Graph::default();
        while let Some(position) = positions.get(graph.len()).cloned() {
            let mut options = [Vec::new(), Vec::new()];
            for player in Player::BOTH {
                let list = &mut options[player as usize];
                for option in game.options(&position, player) {
                    meter.step()?;
                    let number = numbers.get(&option).copied().unwrap_or(positions.len());
                    if number == positions.len() {
                        let owned =
                            meter.position_owning(2 * owned_bytes_of_partisan(game, &option))?;
                        numbers.insert_owning(option.clone(), number, owned, meter)?;
                        meter.push(&mut positions, option)?;
                    }
                    meter.push(list, number)?;
                }
                meter.release(list);
                if list.is_empty() {
                    Fault::require_normal_play(&position, game.ending(&position, player))?;
                }
            }
            graph.push(Vertex::Options(options), meter)?;
        }
        Ok(Self::at(&Arc::new(graph), 0))
    }

    /// The value, if the form is held as a short one.
    pub fn as_short(&self) -> Option<&Value> {
        if let Place::Short(value) = &self.0 { Some(value) } else { None }
    }

    /// The forms that `player` can move to. A pass leads to this one.
    pub fn options(&self, player: Player) -> impl Iterator<Item = Self> {
        let short = self.as_short().map(|value| value.options(player).map(Self::from));
        let listed = match &self.0 {
            Place::Short(_) => None,
            Place::Vertex(SharedGraph(graph), vertex) => {
                Some(graph.arcs(*vertex, player).iter().map(|&to| Self::at(graph, to)))
            }
        };
        short.into_iter().flatten().chain(listed.into_iter().flatten())
    }

    /// The first `count` approximations to a side by *sidling*.
    ///
    /// The first is `on` for the onside and `off` for the offside. Each later one puts the one before in
    /// the place of every move back to an enclosing game. They approach the side, but may never reach it.
    ///
    /// ```
    /// use lastmove_loopy::{Budget, LoopyValue, Side};
    ///
    /// let over = "over".parse::<LoopyValue>()?.form(Side::On);
    /// assert_eq!(format!("{:?}", over.sidle(Side::On, 4, &Budget::default())?), "[on, 1, 1/2, 1/4]");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn sidle(
        &self,
        side: Side,
        count: usize,
        budget: &Budget,
    ) -> Result<Vec<LoopyValue>, BudgetError> {
        Engine::run(budget, |engine| {
            let graph = match &self.0 {
                Place::Short(value) => Graph::from(value.clone()),
                Place::Vertex(SharedGraph(graph), vertex) => {
                    graph.starting_at(*vertex, &mut engine.meter)?
                }
            };
            let (draft, ids) = engine.draft_of(&graph)?;
            let components = draft.components(&mut engine.meter)?;
            let mut latest = engine.endless(side.favoured())?;
            let mut values = vec![latest; draft.len()];
            let mut approximations = Vec::new();
            while approximations.len() < count {
                if !approximations.is_empty() {
                    for &vertex in components.iter().flatten() {
                        values[vertex as usize] =
                            engine.substitute(&draft.vertices[vertex as usize], &values)?;
                    }
                    latest = ids[0].resolved(&values);
                }
                let value = engine.export(Sides::both(latest))?;
                engine.meter.push(&mut approximations, value)?;
            }
            Ok(approximations)
        })
    }
}

/// The rules whose positions are [`LoopyForm`]s. A move is named by the form that it leads to, or `pass`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct LoopyForms;

impl Partisan for LoopyForms {
    type Position = LoopyForm;

    fn options(&self, form: &LoopyForm, player: Player) -> impl Iterator<Item = LoopyForm> {
        form.options(player)
    }

    fn known_nimber(&self, form: &LoopyForm) -> Option<Nimber> {
        form.as_short()?.as_nimber()
    }

    fn move_name(&self, form: &LoopyForm, player: Player, option: &LoopyForm) -> Option<String> {
        if option == form {
            return Some("pass".into());
        }
        let name = option.abridged();
        // Different vertices can be written alike.
        let earlier = form.options(player).take_while(|other| other != option);
        Some(match earlier.filter(|other| other.abridged() == name).count() {
            0 => name,
            namesakes => format!("{name} #{}", namesakes + 1),
        })
    }

    fn owned_bytes(&self, _: &LoopyForm) -> Option<usize> {
        Some(0)
    }
}
