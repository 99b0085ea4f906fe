//! Games as they are written, before any simplification.

mod print;
mod reading;
mod steps;

use std::{
    hash::{Hash, Hasher},
    str::FromStr,
    sync::Arc,
};

use lastmove_core::{
    Budget, BudgetError, Partisan, Player, SolveError,
    internal::drop_children,
    solver::{Held, MemoTable, Meter, SearchResult, Trail, owned_bytes_of_partisan},
};
pub use steps::{Change, Step};

use crate::{Expression, Value, ValueError, solver::each_option::each_option};

/// A game with its options as given, which a [`Value`] would simplify away.
///
/// It is read from an [`Expression`], with every move kept: braces have the options that are written, and a sum,
/// a negative, a switch or a tiny has those of its definition. So `* + *` is `{*|*}`, and a sum has up to the product
/// of its terms' followers. The name of a value, such as `1/2` or `^*`, stands for its canonical form, and so does the
/// result of a function such as `cool`. A large tree prints with [names](Expression#names).
///
/// ```
/// use lastmove_partisan::{Budget, GameTree};
///
/// let tree: GameTree = "{-1,*|1}".parse()?;
/// let steps: Vec<_> = tree.steps(&Budget::default())?.iter().map(ToString::to_string).collect();
/// assert_eq!(steps, [
///     "In {-1,*|1}, Left's option -1 is dominated by *",
///     "In {*|1}, Left's option * reverses through 0, and leaves nothing",
///     "In {|1}, Right's option 1 reverses through 0, and leaves nothing",
///     "{|} is 0",
/// ]);
/// # Ok::<(), lastmove_partisan::ValueError>(())
/// ```
#[derive(Clone)]
pub struct GameTree {
    value: Value,
    /// Absent where the tree is the canonical form of the value.
    written: Option<Arc<Written>>,
}

struct Written([Vec<GameTree>; 2]);

impl Written {
    /// The memory of a game with these options.
    fn bytes(options: &[Vec<GameTree>; 2]) -> usize {
        let listed: usize = options.iter().map(Vec::capacity).sum();
        2 * size_of::<Self>() + listed * size_of::<GameTree>()
    }
}

impl Drop for Written {
    fn drop(&mut self) {
        drop_children(std::mem::take(&mut self.0));
    }
}

impl GameTree {
    /// The game with exactly these options.
    ///
    /// # Panics
    /// As [`Value::new`] does.
    pub fn new(
        left: impl IntoIterator<Item = Self>,
        right: impl IntoIterator<Item = Self>,
    ) -> Self {
        let options = [Vec::from_iter(left), Vec::from_iter(right)];
        let [left, right] =
            options.each_ref().map(|options| options.iter().map(|option| option.value.clone()));
        Self::written(Value::new(left, right), options)
    }

    fn written(value: Value, options: [Vec<Self>; 2]) -> Self {
        Self { value, written: Some(Arc::new(Written(options))) }
    }

    /// The tree of a position, with every option and none of the game's hooks.
    ///
    /// # Errors
    /// If the moves can cycle, an ending is not a loss, or the budget runs out.
    pub fn of_position<G: Partisan>(
        game: &G,
        position: &G::Position,
        budget: &Budget,
    ) -> Result<Self, SolveError<G::Position>> {
        let mut meter = Meter::new(budget);
        let mut builder = Builder { game, lent: meter.lend(), known: MemoTable::default(), meter };
        Ok(builder.tree(position.clone(), &Trail::START)?)
    }

    /// Where its written options are, which only its clones share. A canonical form has none.
    pub(crate) fn address(&self) -> Option<usize> {
        self.written.as_ref().map(|written| Arc::as_ptr(written).addr())
    }

    /// The canonical form.
    pub fn value(&self) -> &Value {
        &self.value
    }

    /// The value, if the tree was made from it and not written out.
    pub(crate) fn as_canonical(&self) -> Option<&Value> {
        self.written.is_none().then_some(&self.value)
    }

    /// The options of `player`, as given.
    pub fn options(&self, player: Player) -> impl Iterator<Item = Self> {
        let canonical = self.written.is_none().then(|| self.value.options(player).map(Self::from));
        self.written
            .iter()
            .flat_map(move |written| written.0[player as usize].iter().cloned())
            .chain(canonical.into_iter().flatten())
    }

    /// Each step to the canonical form, the options' steps first. Options that come to the same
    /// list of values are explained once.
    ///
    /// # Errors
    /// If the budget runs out.
    pub fn steps(&self, budget: &Budget) -> Result<Vec<Step>, BudgetError> {
        steps::explain(self, budget)
    }
}

/// A tree as the key of a table. Written trees are the same only if they are one in memory, which makes
/// comparing them quick, and lets a walk visit a shared subtree once.
#[derive(Clone)]
pub(crate) struct TreeKey(pub(crate) GameTree);

impl TreeKey {
    fn identity(&self) -> (&Value, Option<*const Written>) {
        (&self.0.value, self.0.written.as_ref().map(Arc::as_ptr))
    }
}

impl PartialEq for TreeKey {
    fn eq(&self, other: &Self) -> bool {
        self.identity() == other.identity()
    }
}

impl Eq for TreeKey {}

impl Hash for TreeKey {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.identity().hash(hasher);
    }
}

struct Builder<'a, G: Partisan> {
    game: &'a G,
    lent: Budget,
    known: MemoTable<G::Position, GameTree>,
    meter: Meter<'a>,
}

impl<G: Partisan> Builder<'_, G> {
    fn tree(
        &mut self,
        position: G::Position,
        trail: &Trail<'_, G::Position>,
    ) -> SearchResult<GameTree, G::Position> {
        if let Some(tree) = self.known.get(&position) {
            return Ok(tree.clone());
        }
        if trail.needs_stages() {
            return Trail::in_stages(position, |position, trail| self.tree(position, trail));
        }
        let mut owned =
            self.meter.position_owning(owned_bytes_of_partisan(self.game, &position))?;
        let options = each_option(self.game, &position, owned.bytes(), trail, |option, trail| {
            self.meter.step()?;
            self.tree(option, trail)
        })?;
        let [left, right] =
            options.each_ref().map(|trees| trees.iter().map(|tree| tree.value.clone()));
        let value = Value::new_within(left, right, &self.lent)?;
        owned.absorb(Held::new(Written::bytes(&options)));
        let tree = GameTree::written(value, options);
        self.known.insert_owning(position, tree.clone(), owned, &mut self.meter)?;
        Ok(tree)
    }
}

/// The canonical form, as a tree.
impl From<Value> for GameTree {
    fn from(value: Value) -> Self {
        Self { value, written: None }
    }
}

impl FromStr for GameTree {
    type Err = ValueError;

    fn from_str(text: &str) -> Result<Self, ValueError> {
        let lent = Meter::new(&Budget::default()).lend();
        Expression::parse_within(text, &lent)?.tree(&lent)
    }
}
