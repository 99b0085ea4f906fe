//! Conway's product and the ordinal product.
//!
//! With a prime marking an option, the options of Conway's product are `G'H + GH' - G'H'`. They are Left's if
//! one player owns both moves, and otherwise Right's.
//!
//! A player's options in the ordinal product `G.H` are `(G.H^L):G'` and `(G.H^R):(-G)'`, where `:` is the
//! ordinal sum and the prime marks that player's options. An ordinal sum needs the values of its base's options,
//! so those are what is kept for each follower of `H`.

use std::rc::Rc;

use lastmove_core::{
    Budget, BudgetError, Player,
    solver::{BudgetResult, MemoTable, deepen},
};

use crate::{GameTree, Value, form::engine::Engine, tree::TreeKey};

/// The value of Conway's product of two forms. For numbers it is their ordinary product, and for Nim heaps
/// their nim product. It costs about the product of their numbers of followers, in sums of values.
///
/// ```
/// use lastmove_partisan::{Budget, compound::conway_product};
///
/// let product = conway_product(&"3/2".parse()?, &"-1/2".parse()?, &Budget::default())?;
/// assert_eq!(product.to_string(), "-3/4");
/// # Ok::<(), lastmove_partisan::ValueError>(())
/// ```
///
/// # Errors
/// If the budget runs out.
pub fn conway_product(g: &GameTree, h: &GameTree, budget: &Budget) -> Result<Value, BudgetError> {
    Engine::new(budget).conway_product(&mut MemoTable::default(), g, h)
}

/// The value of the ordinal product of two forms. If `h` is a Hackenbush stalk, this puts `g` in the place of
/// each blue edge, and `-g` in that of each red one.
///
/// ```
/// use lastmove_partisan::{Budget, compound::ordinal_product};
///
/// let product = ordinal_product(&"3/2".parse()?, &"-1/2".parse()?, &Budget::default())?;
/// assert_eq!(product.to_string(), "-19/16");
/// # Ok::<(), lastmove_partisan::ValueError>(())
/// ```
///
/// # Errors
/// If the budget runs out.
pub fn ordinal_product(g: &GameTree, h: &GameTree, budget: &Budget) -> Result<Value, BudgetError> {
    let engine = &mut Engine::new(budget);
    let mut product = OrdinalProduct::default();
    for player in Player::BOTH {
        for option in g.options(player) {
            engine.meter.step()?;
            let negative = engine.negate(option.value())?;
            engine.meter.push(&mut product.blue[player as usize], option.value().clone())?;
            engine.meter.push(&mut product.red[player.opponent() as usize], negative)?;
        }
    }
    let [lefts, rights] = &*product.options(engine, h)?;
    engine.value_of(lefts, rights)
}

/// The values of Left's options, and of Right's.
type Options = [Vec<Value>; 2];

impl Engine<'_> {
    fn conway_product(
        &mut self,
        known: &mut MemoTable<[TreeKey; 2], Value>,
        g: &GameTree,
        h: &GameTree,
    ) -> BudgetResult<Value> {
        self.meter.step()?;
        if let Some(product) = product_by_formula(g, h) {
            return Ok(product);
        }
        let key = [g, h].map(|tree| TreeKey(tree.clone()));
        if let Some(product) = known.get(&key) {
            return Ok(product.clone());
        }
        self.meter.position()?;
        let mut options = Options::default();
        for (g_owner, g_option) in moves(g) {
            for (h_owner, h_option) in moves(h) {
                let mut product = |g, h| deepen(|| self.conway_product(known, g, h));
                let moved_in_g = product(&g_option, h)?;
                let moved_in_h = product(g, &h_option)?;
                let moved_in_both = product(&g_option, &h_option)?;
                let sum = self.add(&moved_in_g, &moved_in_h)?;
                let option = self.subtract(&sum, &moved_in_both)?;
                let owner = if g_owner == h_owner { Player::Left } else { Player::Right };
                self.meter.push(&mut options[owner as usize], option)?;
            }
        }
        options.iter().for_each(|side| self.meter.release(side));
        let product = self.value_of(&options[0], &options[1])?;
        known.insert(key, product.clone(), &mut self.meter)?;
        Ok(product)
    }
}

/// Every option, with the player who can move to it.
fn moves(tree: &GameTree) -> impl Iterator<Item = (Player, GameTree)> {
    Player::BOTH
        .into_iter()
        .flat_map(|owner| tree.options(owner).map(move |option| (owner, option)))
}

/// Conway's product where a factor has no move, or both are canonical numbers or canonical nimbers.
fn product_by_formula(g: &GameTree, h: &GameTree) -> Option<Value> {
    if moves(g).next().is_none() || moves(h).next().is_none() {
        return Some(Value::ZERO);
    }
    let g = g.as_canonical()?;
    let h = h.as_canonical()?;
    let of_numbers = g.as_number().zip(h.as_number()).map(|(g, h)| (g * h).into());
    of_numbers.or_else(|| Some((g.as_nimber()? * h.as_nimber()?).into()))
}

/// The products of one game `G` with the followers of another.
#[derive(Default)]
struct OrdinalProduct {
    /// The options of `G`, which takes the place of Left's moves.
    blue: Options,
    /// The options of `-G`, which takes the place of Right's.
    red: Options,
    known: MemoTable<TreeKey, Rc<Options>>,
}

impl OrdinalProduct {
    fn options(&mut self, engine: &mut Engine<'_>, h: &GameTree) -> BudgetResult<Rc<Options>> {
        engine.meter.step()?;
        let key = TreeKey(h.clone());
        if let Some(options) = self.known.get(&key) {
            return Ok(options.clone());
        }
        engine.meter.position()?;
        let mut options = Options::default();
        for owner in Player::BOTH {
            for h_option in h.options(owner) {
                let base = deepen(|| self.options(engine, &h_option))?;
                let branches = if owner == Player::Left { &self.blue } else { &self.red };
                let grafts = &mut MemoTable::default();
                for (branches, options) in branches.iter().zip(&mut options) {
                    for branch in branches {
                        let option = engine.grafted(grafts, &base, branch)?;
                        engine.meter.push(options, option)?;
                    }
                }
            }
        }
        let options = Rc::new(options);
        self.known.insert(key, options.clone(), &mut engine.meter)?;
        Ok(options)
    }
}
