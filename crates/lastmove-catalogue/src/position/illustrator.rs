//! [`Illustrated`], for positions of any type.

use std::{any::Any, marker::PhantomData, sync::Arc};

use lastmove_boards::diagram::{Clicks, Diagram, Illustrated, PlayedMove, Viewpoint};
use lastmove_core::{AnyPartisanPosition, Player, internal::Boxed};

/// Each method gives `None` for a position of another type than it was made for.
pub(crate) trait Illustrator: Send + Sync {
    fn diagram(&self, position: &dyn Any, viewpoint: &Viewpoint) -> Option<Diagram>;
    fn clicks(&self, position: &dyn Any, name: &str, board: &Diagram) -> Option<Vec<Clicks>>;
}

pub(super) struct Typed<G, P>(pub(super) G, pub(super) PhantomData<fn(P)>);

impl<G: Illustrated<P> + Send + Sync, P: Any> Illustrator for Typed<G, P> {
    fn diagram(&self, position: &dyn Any, viewpoint: &Viewpoint) -> Option<Diagram> {
        Some(self.0.diagram(position.downcast_ref()?, viewpoint))
    }

    fn clicks(&self, position: &dyn Any, name: &str, board: &Diagram) -> Option<Vec<Clicks>> {
        Some(self.0.clicks(position.downcast_ref()?, name, board))
    }
}

/// Shows an impartial variant as the partisan game, in which each move is made by the player that its name begins with.
pub(super) struct OfImpartialVariant(pub(super) Arc<dyn Illustrator>);

fn owner_and_name(name: &str) -> Option<(Player, &str)> {
    let (initial, name) = name.split_once(':')?;
    Some((if initial == "L" { Player::Left } else { Player::Right }, name))
}

impl Illustrator for OfImpartialVariant {
    fn diagram(&self, position: &dyn Any, viewpoint: &Viewpoint) -> Option<Diagram> {
        let by_owner = |played: &PlayedMove| {
            let (owner, name) = owner_and_name(played.name())?;
            Some(PlayedMove::new(owner, name, played.places()))
        };
        let mut partisan = viewpoint.clone();
        if let Some(start) = viewpoint.start() {
            partisan = partisan
                .with_history(start.clone(), viewpoint.history().iter().filter_map(by_owner));
        }
        self.0.diagram(position.downcast_ref::<AnyPartisanPosition>()?.inner(), &partisan)
    }

    fn clicks(&self, position: &dyn Any, name: &str, board: &Diagram) -> Option<Vec<Clicks>> {
        let position = position.downcast_ref::<AnyPartisanPosition>()?.inner();
        self.0.clicks(position, owner_and_name(name)?.1, board)
    }
}
