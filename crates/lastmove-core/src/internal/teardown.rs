//! Dropping a deep structure without overflowing the stack.
//!
//! A drop can neither fail nor count against a budget, so it must not need memory in proportion to the depth.

use std::{
    any::Any,
    cell::{Cell, RefCell},
    mem::{self, ManuallyDrop},
};

/// Drops nest so deep, and any deeper one waits for the outermost.
const MOST_LEVELS: u32 = 32;

thread_local! {
    static LEVELS: Cell<u32> = const { Cell::new(0) };
    /// It has no destructor, so it still serves the destructors of other thread-locals. The outermost
    /// drop frees it.
    static WAITING: RefCell<ManuallyDrop<Vec<Box<dyn Any>>>> =
        const { RefCell::new(ManuallyDrop::new(Vec::new())) };
}

/// Drops the `children` of a node, from that node's own `drop`.
#[inline]
pub fn drop_children<T: 'static>(children: T) {
    let levels = LEVELS.get();
    if levels == MOST_LEVELS {
        return WAITING.with_borrow_mut(|waiting| waiting.push(Box::new(children)));
    }
    LEVELS.set(levels + 1);
    drop(children);
    if levels == 0 {
        while let Some(children) = WAITING.with_borrow_mut(|waiting| waiting.pop()) {
            drop(children);
        }
        WAITING.with_borrow_mut(|waiting| drop(mem::take(&mut **waiting)));
    }
    LEVELS.set(levels);
}

#[test]
fn a_long_chain_is_dropped_whole_on_a_small_stack() {
    struct Link(Option<Box<Self>>, #[allow(dead_code, reason = "it is counted")] std::rc::Rc<()>);
    impl Drop for Link {
        fn drop(&mut self) {
            drop_children(self.0.take());
        }
    }
    let work = || {
        let count = std::rc::Rc::new(());
        drop((0..100_000).fold(None, |next, _| Some(Box::new(Link(next, count.clone())))));
        assert_eq!(std::rc::Rc::strong_count(&count), 1);
    };
    std::thread::Builder::new().stack_size(64 << 10).spawn(work).unwrap().join().unwrap();
}
