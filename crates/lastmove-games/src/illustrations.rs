//! The diagrams of the bundled rulesets. They use nothing that your own game cannot.
//!
//! Atropos, Constraint Logic, Dots and Boxes, Geography, Hackenbush and Tsuro have theirs beside their rules,
//! where their positions' fields can be seen.

/// Gives one diagram to several rulesets that share a type of position.
macro_rules! illustrate {
    ($($rules:ty),+: $type:ty, |$position:pat_param, $viewpoint:pat_param| $diagram:expr) => {$(
        impl crate::diagram::Illustrated<$type> for $rules {
            fn diagram(&self, $position: &$type, $viewpoint: &crate::diagram::Viewpoint) -> Diagram {
                $diagram
            }
        }
    )+};
}

mod arithmetic;
mod cakes;
mod grids;
mod heaps;
mod points;
