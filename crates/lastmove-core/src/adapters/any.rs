//! Positions that carry their rules, for games chosen at run time.

mod erase;

use std::{
    any::Any,
    fmt::{self, Debug},
    hash::{Hash, Hasher},
    sync::Arc,
};

use self::erase::erase_hooks;
use crate::{
    Bounds, Game, MisereNimber, NamedMove, Nimber, Numbering, Partisan, Player, Verdict,
    drop_hooks,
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

erase_hooks! {
    impl Game for AnyGame, with AnyPosition(ErasedGame);

    answers {
        fn ending() -> Verdict;
        fn known_nimber() -> Option<Nimber>;
        fn known_misere_nimber() -> Option<MisereNimber>;
        fn known_verdict() -> Option<Verdict>;
        fn size() -> Option<u32>;
        fn has_tested_hooks() -> bool;
        fn is_relative_to_mover() -> bool;
    }

    lists of AnyPosition, |bundle, child| AnyPosition(bundle.at(child)) => {
        fn children();
        fn children_differing_by(difference: Nimber);
        fn misere_candidates();
        fn candidates();
    }

    parts { fn parts(); }

    converted {
        fn representative(&self, _: AnyPosition) -> AnyPosition {
            AnyPosition(self.at(self.rules.representative(self.position.clone())))
        }

        fn move_name(&self, _: &AnyPosition, child: &AnyPosition) -> Option<String> {
            self.rules.move_name(&self.position, child.downcast_ref()?)
        }

        fn moves_to(&self, _: &AnyPosition, numbering: &Numbering, child: &AnyPosition) -> Vec<NamedMove> {
            let Some(child) = child.downcast_ref() else { return Vec::new() };
            self.rules.moves_to(&self.position, numbering, child)
        }

        fn owned_bytes(&self, _: &AnyPosition) -> Option<usize> {
            Some(ALLOCATION_BYTES + size_of::<Self>() + owned_bytes(&*self.rules, &self.position))
        }
    }

    unboxed {
        // A number would not say whose rules it is for.
        drop_hooks!(Game: packed, unpacked);
        // Only a game that packs its positions is asked for these.
        drop_hooks!(Game: possible_parents);
    }
}

erase_hooks! {
    impl Partisan for AnyPartisan, with AnyPartisanPosition(ErasedPartisan);

    answers {
        fn ending(mover: Player) -> Verdict;
        fn known_nimber() -> Option<Nimber>;
        fn bounds() -> Bounds;
        fn size() -> Option<u32>;
        fn has_tested_hooks() -> bool;
    }

    lists of AnyPartisanPosition, |bundle, option| AnyPartisanPosition(bundle.at(option)) => {
        fn options(player: Player);
        fn candidates(player: Player);
    }

    parts { fn parts(); }

    converted {
        fn representative(&self, _: AnyPartisanPosition) -> AnyPartisanPosition {
            AnyPartisanPosition(self.at(self.rules.representative(self.position.clone())))
        }

        fn negative(&self, _: &AnyPartisanPosition) -> Option<AnyPartisanPosition> {
            self.rules.negative(&self.position).map(|negative| AnyPartisanPosition(self.at(negative)))
        }

        fn ordinal_parts(&self, _: &AnyPartisanPosition) -> Option<[AnyPartisanPosition; 2]> {
            Some(self.rules.ordinal_parts(&self.position)?.map(|part| AnyPartisanPosition(self.at(part))))
        }

        fn move_name(&self, _: &AnyPartisanPosition, player: Player, option: &AnyPartisanPosition) -> Option<String> {
            self.rules.move_name(&self.position, player, option.downcast_ref()?)
        }

        fn moves_to(
            &self,
            _: &AnyPartisanPosition,
            numbering: &Numbering,
            player: Player,
            option: &AnyPartisanPosition
        ) -> Vec<NamedMove> {
            let Some(option) = option.downcast_ref() else { return Vec::new() };
            self.rules.moves_to(&self.position, numbering, player, option)
        }

        fn owned_bytes(&self, _: &AnyPartisanPosition) -> Option<usize> {
            Some(ALLOCATION_BYTES + size_of::<Self>() + owned_bytes_of_partisan(&*self.rules, &self.position))
        }
    }

    unboxed {
        // A number would not say whose rules it is for.
        drop_hooks!(Partisan: packed, unpacked, whole_search);
    }
}
