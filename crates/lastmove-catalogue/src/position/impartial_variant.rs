//! A partisan position in which either player may make any move.

use std::{any::Any, sync::Arc};

use lastmove_core::{AnyPartisan, AnyPartisanPosition, internal::Boxed};
use lastmove_games::{diagram::Viewpoint, internal::Illustrator};
use lastmove_partisan::compound::ImpartialVariant;

use super::{Form, Position};

impl Position {
    /// The impartial variant, with this position's picture, numbering and storage. `None` unless it is partisan.
    pub(crate) fn impartial_variant(&self) -> Option<Self> {
        let Form::Partisan(start) = self.form.clone() else { return None };
        let variant = if self.is_loopy_partisan() {
            Self::loopy(ImpartialVariant(AnyPartisan), start)
        } else {
            Self::boxed_impartial(ImpartialVariant(AnyPartisan), start)
        };
        let through_the_box = |draw: Illustrator| -> Illustrator {
            Arc::new(move |position: &dyn Any, viewpoint: &Viewpoint| {
                draw(position.downcast_ref::<AnyPartisanPosition>()?.inner(), viewpoint)
            })
        };
        Some(Self {
            numbering: self.numbering.clone(),
            illustrator: self.illustrator.clone().map(through_the_box),
            storage: self.storage.clone(),
            ..variant
        })
    }
}
