//! Positions that carry their rules, for games chosen at run time.

use std::{
    any::Any,
    fmt::{self, Debug},
    hash::{Hash, Hasher},
    sync::Arc,
};

use crate::{
    Bounds, Game, MisereNimber, NamedMove, Nimber, Numbering, Partisan, Player, Verdict,
    internal::ALLOCATION_BYTES,
    solver::{owned_bytes, owned_bytes_of_partisan},
};

/// The rules of every [`AnyPosition`]: each position follows the rules that it was made with.
///
/// ```
/// use lastmove_core::{AnyGame, AnyPosition, Game, SumOf, from_fn};
///
/// let heap = AnyPosition::new(from_fn(|&heap: &u32| 0..heap), 3);
/// let word = AnyPosition::new(from_fn(|word: &String| word.get(1..).map(String::from)), "ab".into());
/// assert_eq!(SumOf(AnyGame).children(&vec![heap, word]).count(), 4);
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[doc(alias = "boxed", alias = "dyn")]
pub struct AnyGame;

/// The rules of every [`AnyPartisanPosition`]; the partisan twin of [`AnyGame`].
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct AnyPartisan;

/// A position of some [`Game`], boxed with its rules. Play it with [`AnyGame`].
///
/// Two are equal when they hold equal positions and descend from the same call of `new`.
#[derive(Clone)]
pub struct AnyPosition(Arc<dyn ErasedGame>);

/// A position of some [`Partisan`] game, boxed with its rules. Play it with [`AnyPartisan`].
///
/// Two are equal when they hold equal positions and descend from the same call of `new`.
#[derive(Clone)]
pub struct AnyPartisanPosition(Arc<dyn ErasedPartisan>);

struct Bundle<G, P> {
    rules: Arc<G>,
    position: P,
}

impl<G, P> Bundle<G, P> {
    fn at(&self, position: P) -> Arc<Self> {
        Arc::new(Self { rules: self.rules.clone(), position })
    }
}

trait Erased: Any + Send + Sync {
    fn position(&self) -> &dyn Any;
    fn rules(&self) -> &dyn Any;
    fn copy_of_position(&self) -> Box<dyn Any>;
    fn equals(&self, other: &dyn Any) -> bool;
    fn hash_into(&self, hasher: &mut dyn Hasher);
    fn debug(&self) -> &dyn Debug;
}

impl<G: Any + Send + Sync, P: Any + Send + Sync + Clone + Eq + Hash + Debug> Erased
    for Bundle<G, P>
{
    fn position(&self) -> &dyn Any {
        &self.position
    }

    fn copy_of_position(&self) -> Box<dyn Any> {
        Box::new(self.position.clone())
    }

    fn rules(&self) -> &dyn Any {
        &*self.rules
    }

    fn equals(&self, other: &dyn Any) -> bool {
        other.downcast_ref::<Self>().is_some_and(|other| {
            Arc::ptr_eq(&self.rules, &other.rules) && self.position == other.position
        })
    }

    fn hash_into(&self, mut hasher: &mut dyn Hasher) {
        (Arc::as_ptr(&self.rules), &self.position).hash(&mut hasher);
    }

    fn debug(&self) -> &dyn Debug {
        &self.position
    }
}

type Many<'a, P> = Box<dyn Iterator<Item = P> + 'a>;

trait ErasedGame: Erased {
    fn children(&self) -> Many<'_, AnyPosition>;
    fn ending(&self) -> Verdict;
    fn parts(&self) -> Vec<AnyPosition>;
    fn representative(&self) -> AnyPosition;
    fn known_nimber(&self) -> Option<Nimber>;
    fn children_differing_by(&self, difference: Nimber) -> Many<'_, AnyPosition>;
    fn known_misere_nimber(&self) -> Option<MisereNimber>;
    fn known_verdict(&self) -> Option<Verdict>;
    fn candidates(&self) -> Many<'_, AnyPosition>;
    fn size(&self) -> Option<u32>;
    fn move_name(&self, child: &AnyPosition) -> Option<String>;
    fn moves_to(&self, numbering: &Numbering, child: &AnyPosition) -> Vec<NamedMove>;
    fn with_position(&self, position: Box<dyn Any>) -> Option<AnyPosition>;
    fn owned_bytes(&self) -> usize;
    fn has_tested_hooks(&self) -> bool;
    fn is_relative_to_mover(&self) -> bool;
}

impl<G: Game<Position: Any>> ErasedGame for Bundle<G, G::Position>
where
    Self: Erased,
{
    fn children(&self) -> Many<'_, AnyPosition> {
        Box::new(self.rules.children(&self.position).map(|child| AnyPosition(self.at(child))))
    }

    fn ending(&self) -> Verdict {
        self.rules.ending(&self.position)
    }

    fn parts(&self) -> Vec<AnyPosition> {
        self.rules.parts(self.position.clone()).map(|part| AnyPosition(self.at(part))).collect()
    }

    fn representative(&self) -> AnyPosition {
        AnyPosition(self.at(self.rules.representative(self.position.clone())))
    }

    fn known_nimber(&self) -> Option<Nimber> {
        self.rules.known_nimber(&self.position)
    }

    fn children_differing_by(&self, difference: Nimber) -> Many<'_, AnyPosition> {
        let children = self.rules.children_differing_by(&self.position, difference);
        Box::new(children.map(|child| AnyPosition(self.at(child))))
    }

    fn known_misere_nimber(&self) -> Option<MisereNimber> {
        self.rules.known_misere_nimber(&self.position)
    }

    fn known_verdict(&self) -> Option<Verdict> {
        self.rules.known_verdict(&self.position)
    }

    fn candidates(&self) -> Many<'_, AnyPosition> {
        Box::new(self.rules.candidates(&self.position).map(|child| AnyPosition(self.at(child))))
    }

    fn size(&self) -> Option<u32> {
        self.rules.size(&self.position)
    }

    fn move_name(&self, child: &AnyPosition) -> Option<String> {
        self.rules.move_name(&self.position, child.downcast_ref()?)
    }

    fn moves_to(&self, numbering: &Numbering, child: &AnyPosition) -> Vec<NamedMove> {
        child
            .downcast_ref()
            .map(|child| self.rules.moves_to(&self.position, numbering, child))
            .unwrap_or_default()
    }

    fn with_position(&self, position: Box<dyn Any>) -> Option<AnyPosition> {
        Some(AnyPosition(self.at(*position.downcast().ok()?)))
    }

    fn owned_bytes(&self) -> usize {
        ALLOCATION_BYTES + size_of::<Self>() + owned_bytes(&*self.rules, &self.position)
    }

    fn has_tested_hooks(&self) -> bool {
        self.rules.has_tested_hooks(&self.position)
    }

    fn is_relative_to_mover(&self) -> bool {
        self.rules.is_relative_to_mover(&self.position)
    }
}

trait ErasedPartisan: Erased {
    fn options(&self, player: Player) -> Many<'_, AnyPartisanPosition>;
    fn ending(&self, mover: Player) -> Verdict;
    fn parts(&self) -> Vec<AnyPartisanPosition>;
    fn representative(&self) -> AnyPartisanPosition;
    fn negative(&self) -> Option<AnyPartisanPosition>;
    fn with_position(&self, position: Box<dyn Any>) -> Option<AnyPartisanPosition>;
    fn bounds(&self) -> Bounds;
    fn candidates(&self, player: Player) -> Many<'_, AnyPartisanPosition>;
    fn size(&self) -> Option<u32>;
    fn move_name(&self, player: Player, option: &AnyPartisanPosition) -> Option<String>;
    fn moves_to(
        &self,
        numbering: &Numbering,
        player: Player,
        option: &AnyPartisanPosition,
    ) -> Vec<NamedMove>;
    fn known_nimber(&self) -> Option<Nimber>;
    fn owned_bytes(&self) -> usize;
    fn has_tested_hooks(&self) -> bool;
}

impl<G: Partisan<Position: Any>> ErasedPartisan for Bundle<G, G::Position>
where
    Self: Erased,
{
    fn options(&self, player: Player) -> Many<'_, AnyPartisanPosition> {
        let options = self.rules.options(&self.position, player);
        Box::new(options.map(|option| AnyPartisanPosition(self.at(option))))
    }

    fn ending(&self, mover: Player) -> Verdict {
        self.rules.ending(&self.position, mover)
    }

    fn parts(&self) -> Vec<AnyPartisanPosition> {
        let parts = self.rules.parts(self.position.clone());
        parts.map(|part| AnyPartisanPosition(self.at(part))).collect()
    }

    fn representative(&self) -> AnyPartisanPosition {
        AnyPartisanPosition(self.at(self.rules.representative(self.position.clone())))
    }

    fn negative(&self) -> Option<AnyPartisanPosition> {
        self.rules.negative(&self.position).map(|negative| AnyPartisanPosition(self.at(negative)))
    }

    fn with_position(&self, position: Box<dyn Any>) -> Option<AnyPartisanPosition> {
        Some(AnyPartisanPosition(self.at(*position.downcast().ok()?)))
    }

    fn bounds(&self) -> Bounds {
        self.rules.bounds(&self.position)
    }

    fn candidates(&self, player: Player) -> Many<'_, AnyPartisanPosition> {
        let options = self.rules.candidates(&self.position, player);
        Box::new(options.map(|option| AnyPartisanPosition(self.at(option))))
    }

    fn size(&self) -> Option<u32> {
        self.rules.size(&self.position)
    }

    fn move_name(&self, player: Player, option: &AnyPartisanPosition) -> Option<String> {
        self.rules.move_name(&self.position, player, option.downcast_ref()?)
    }

    fn moves_to(
        &self,
        numbering: &Numbering,
        player: Player,
        option: &AnyPartisanPosition,
    ) -> Vec<NamedMove> {
        option
            .downcast_ref()
            .map(|option| self.rules.moves_to(&self.position, numbering, player, option))
            .unwrap_or_default()
    }

    fn known_nimber(&self) -> Option<Nimber> {
        self.rules.known_nimber(&self.position)
    }

    fn owned_bytes(&self) -> usize {
        ALLOCATION_BYTES + size_of::<Self>() + owned_bytes_of_partisan(&*self.rules, &self.position)
    }

    fn has_tested_hooks(&self) -> bool {
        self.rules.has_tested_hooks(&self.position)
    }
}

/// Opens a boxed position, for code that saves it.
pub trait Boxed: Any + Clone {
    /// Their address is the same for all that descend from one call of `new`, and for no others.
    fn rules(&self) -> &dyn Any;

    /// The position in the box.
    fn inner(&self) -> &dyn Any;

    /// The same position under the rules of `other`, if those have its type.
    fn under_rules_of(&self, other: &Self) -> Option<Self>;

    /// Another position under the same rules, if `position` has their type.
    fn with_inner(&self, position: Box<dyn Any>) -> Option<Self>;
}

macro_rules! boxed_position {
    ($name:ident, $rules:ident) => {
        impl $name {
            /// Boxes `position` together with the rules that it follows.
            pub fn new<G>(rules: G, position: G::Position) -> Self
            where
                G: $rules<Position: Debug + Send + Sync> + Send + Sync + 'static,
            {
                Self(Arc::new(Bundle { rules: Arc::new(rules), position }))
            }

            /// The position inside, if its type is `P`.
            pub fn downcast_ref<P: Any>(&self) -> Option<&P> {
                self.0.position().downcast_ref()
            }
        }

        #[doc(hidden)]
        impl Boxed for $name {
            fn rules(&self) -> &dyn Any {
                self.0.rules()
            }

            fn under_rules_of(&self, other: &Self) -> Option<Self> {
                other.with_inner(self.0.copy_of_position())
            }

            fn inner(&self) -> &dyn Any {
                self.0.position()
            }

            fn with_inner(&self, position: Box<dyn Any>) -> Option<Self> {
                self.0.with_position(position)
            }
        }

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                self.0.equals(&*other.0)
            }
        }

        impl Eq for $name {}

        impl Hash for $name {
            fn hash<H: Hasher>(&self, hasher: &mut H) {
                self.0.hash_into(hasher);
            }
        }

        impl Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                self.0.debug().fmt(f)
            }
        }
    };
}

// It comes after the macro, which it uses.
pub(super) mod scoring;

boxed_position!(AnyPosition, Game);
boxed_position!(AnyPartisanPosition, Partisan);

impl AnyPosition {
    /// Another position under the same rules, if `position` has their type. It can equal the
    /// descendants of this one.
    pub fn with_position<P: Any>(&self, position: P) -> Option<Self> {
        self.0.with_position(Box::new(position))
    }
}

#[deny(clippy::missing_trait_methods)]
impl Game for AnyGame {
    type Position = AnyPosition;

    fn children(&self, position: &AnyPosition) -> impl Iterator<Item = AnyPosition> {
        position.0.children()
    }

    fn ending(&self, position: &AnyPosition) -> Verdict {
        position.0.ending()
    }

    fn parts(&self, position: AnyPosition) -> impl Iterator<Item = AnyPosition> {
        position.0.parts().into_iter()
    }

    fn representative(&self, position: AnyPosition) -> AnyPosition {
        position.0.representative()
    }

    fn known_nimber(&self, position: &AnyPosition) -> Option<Nimber> {
        position.0.known_nimber()
    }

    fn children_differing_by(
        &self,
        position: &AnyPosition,
        difference: Nimber,
    ) -> impl Iterator<Item = AnyPosition> {
        position.0.children_differing_by(difference)
    }

    fn known_misere_nimber(&self, position: &AnyPosition) -> Option<MisereNimber> {
        position.0.known_misere_nimber()
    }

    fn known_verdict(&self, position: &AnyPosition) -> Option<Verdict> {
        position.0.known_verdict()
    }

    fn candidates(&self, position: &AnyPosition) -> impl Iterator<Item = AnyPosition> {
        position.0.candidates()
    }

    fn size(&self, position: &AnyPosition) -> Option<u32> {
        position.0.size()
    }

    fn move_name(&self, position: &AnyPosition, child: &AnyPosition) -> Option<String> {
        position.0.move_name(child)
    }

    fn moves_to(
        &self,
        position: &Self::Position,
        numbering: &Numbering,
        child: &Self::Position,
    ) -> Vec<NamedMove> {
        position.0.moves_to(numbering, child)
    }

    #[inline]
    fn owned_bytes(&self, position: &Self::Position) -> Option<usize> {
        Some(position.0.owned_bytes())
    }

    // A number would not say whose rules it is for.
    fn packed(&self, _: &Self::Position) -> Option<u128> {
        None
    }

    fn unpacked(&self, _: u128) -> Option<Self::Position> {
        None
    }

    /// Only a game that packs its positions is asked for these.
    fn possible_parents(&self, _: &Self::Position) -> Option<impl Iterator<Item = Self::Position>> {
        None::<std::iter::Empty<_>>
    }

    fn has_tested_hooks(&self, position: &Self::Position) -> bool {
        position.0.has_tested_hooks()
    }

    fn is_relative_to_mover(&self, position: &Self::Position) -> bool {
        position.0.is_relative_to_mover()
    }
}

#[deny(clippy::missing_trait_methods)]
impl Partisan for AnyPartisan {
    type Position = AnyPartisanPosition;

    fn options(
        &self,
        position: &Self::Position,
        player: Player,
    ) -> impl Iterator<Item = Self::Position> {
        position.0.options(player)
    }

    fn ending(&self, position: &Self::Position, mover: Player) -> Verdict {
        position.0.ending(mover)
    }

    fn parts(&self, position: Self::Position) -> impl Iterator<Item = Self::Position> {
        position.0.parts().into_iter()
    }

    fn representative(&self, position: Self::Position) -> Self::Position {
        position.0.representative()
    }

    fn negative(&self, position: &Self::Position) -> Option<Self::Position> {
        position.0.negative()
    }

    fn bounds(&self, position: &Self::Position) -> Bounds {
        position.0.bounds()
    }

    fn candidates(
        &self,
        position: &Self::Position,
        player: Player,
    ) -> impl Iterator<Item = Self::Position> {
        position.0.candidates(player)
    }

    fn size(&self, position: &Self::Position) -> Option<u32> {
        position.0.size()
    }

    fn move_name(
        &self,
        position: &Self::Position,
        player: Player,
        option: &Self::Position,
    ) -> Option<String> {
        position.0.move_name(player, option)
    }

    fn moves_to(
        &self,
        position: &Self::Position,
        numbering: &Numbering,
        player: Player,
        option: &Self::Position,
    ) -> Vec<NamedMove> {
        position.0.moves_to(numbering, player, option)
    }

    fn known_nimber(&self, position: &Self::Position) -> Option<Nimber> {
        position.0.known_nimber()
    }

    #[inline]
    fn owned_bytes(&self, position: &Self::Position) -> Option<usize> {
        Some(position.0.owned_bytes())
    }

    // A number would not say whose rules it is for.
    fn whole_search(&self) -> Option<impl crate::WholeSearch<Self::Position>> {
        None::<std::convert::Infallible>
    }

    fn has_tested_hooks(&self, position: &Self::Position) -> bool {
        position.0.has_tested_hooks()
    }
}
