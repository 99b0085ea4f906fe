//! How a solver keeps its order from one call to the next, and gives each thread a copy.

use std::{
    ops::{Deref, DerefMut},
    sync::{Mutex, PoisonError},
};

use super::MoveOrder;

#[derive(Default)]
pub(crate) struct KeptOrder(Mutex<MoveOrder>);

impl KeptOrder {
    pub(crate) fn lend(&self) -> LentOrder<'_> {
        let order = self.0.lock().unwrap_or_else(PoisonError::into_inner).clone();
        LentOrder { order, owner: Some(self) }
    }
}

/// One search's copy of an order. When it is dropped, the owner keeps whichever has seen more.
#[derive(Clone)]
pub(crate) struct LentOrder<'a> {
    order: MoveOrder,
    owner: Option<&'a KeptOrder>,
}

impl LentOrder<'_> {
    pub(crate) fn into_order(mut self) -> MoveOrder {
        std::mem::take(&mut self.order)
    }
}

impl From<MoveOrder> for LentOrder<'_> {
    fn from(order: MoveOrder) -> Self {
        Self { order, owner: None }
    }
}

impl Deref for LentOrder<'_> {
    type Target = MoveOrder;

    #[inline]
    fn deref(&self) -> &MoveOrder {
        &self.order
    }
}

impl DerefMut for LentOrder<'_> {
    #[inline]
    fn deref_mut(&mut self) -> &mut MoveOrder {
        &mut self.order
    }
}

impl Drop for LentOrder<'_> {
    fn drop(&mut self) {
        let Some(KeptOrder(kept)) = self.owner else { return };
        let mut kept = kept.lock().unwrap_or_else(PoisonError::into_inner);
        if self.order.effort.work > kept.effort.work {
            *kept = std::mem::take(&mut self.order);
        }
    }
}
