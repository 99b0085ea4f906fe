//! The diagrams of the bundled rulesets. They use nothing that your own game cannot.
//!
//! Atropos, Connect Four, Constraint Logic, Dots and Boxes, Geography, Hackenbush and Tsuro have theirs beside their rules,
//! where their positions' fields can be seen.

/// Gives one diagram to several rulesets that share a type of position, and if need be one way to click a move.
macro_rules! illustrate {
    ($($rules:ty),+: $type:ty, |$position:pat_param, $viewpoint:pat_param| $diagram:expr) => {
        illustrate!($($rules),+: $type, |$position, $viewpoint| $diagram, |name, board| {
            crate::diagram::Clicks::mentioned(name, board)
        });
    };
    (
        $($rules:ty),+: $type:ty,
        |$position:pat_param, $viewpoint:pat_param| $diagram:expr,
        |$name:pat_param, $board:pat_param| $ways:expr
    ) => {$(
        impl crate::diagram::Illustrated<$type> for $rules {
            fn diagram(&self, $position: &$type, $viewpoint: &crate::diagram::Viewpoint) -> Diagram {
                $diagram
            }

            fn clicks(&self, _: &$type, $name: &str, $board: &Diagram) -> Vec<crate::diagram::Clicks> {
                Vec::from_iter($ways)
            }
        }
    )+};
}

mod arithmetic;
mod cakes;
mod dobutsu_shogi;
mod grids;
mod heaps;
pub(crate) mod lines;
mod points;
