//! Forwards the hooks of a game trait through a box.

/// A boxed hook is a method of an object-safe trait, its `impl` for a `Bundle`, and the method of the game trait that
/// calls it. This writes all three from one row. The rows are grouped by what must be boxed:
///
/// - `answers` return no position, and are forwarded as they are.
/// - `lists` return moves, each of which is boxed by the closure.
/// - `parts` is the hook of that name, if the trait has it.
/// - `converted` have the game trait's signature, and a body in which `self` is the `Bundle`.
/// - `unboxed` go into the `impl` of the game trait as they are.
macro_rules! erase_hooks {
    (
        impl $trait:ident for $rules:ident, with $boxed:ident($erased:ident);

        answers { $(fn $answer:ident($($a:ident: $a_type:ty),*) -> $a_result:ty;)* }

        lists of $item:ty, |$bundle:ident, $raw:ident| $box:expr => { $(fn $list:ident($($l:ident: $l_type:ty),*);)* }

        $(parts { fn $parts:ident(); })?

        converted {
            $(fn $name:ident(&$this:ident, _: $position:ty $(, $c:ident: $c_type:ty)*) -> $c_result:ty $body:block)*
        }

        $(unboxed { $($unboxed:tt)* })?
    ) => {
        trait $erased: Erased {
            $(fn $answer(&self $(, $a: $a_type)*) -> $a_result;)*
            $(fn $list(&self $(, $l: $l_type)*) -> Box<dyn Iterator<Item = $item> + '_>;)*
            $(fn $parts(&self) -> Vec<$boxed>;)?
            $(fn $name(&self $(, $c: $c_type)*) -> $c_result;)*
            fn with_position(&self, position: Box<dyn Any>) -> Option<$boxed>;
        }

        impl<G: $trait<Position: Any>> $erased for Bundle<G, G::Position>
        where
            Self: Erased,
        {
            $(fn $answer(&self $(, $a: $a_type)*) -> $a_result {
                self.rules.$answer(&self.position $(, $a)*)
            })*

            $(fn $list(&self $(, $l: $l_type)*) -> Box<dyn Iterator<Item = $item> + '_> {
                let $bundle = self;
                Box::new(self.rules.$list(&self.position $(, $l)*).map(move |$raw| $box))
            })*

            $(fn $parts(&self) -> Vec<$boxed> {
                self.rules.$parts(self.position.clone()).map(|part| $boxed(self.at(part))).collect()
            })?

            $(fn $name(&$this $(, $c: $c_type)*) -> $c_result $body)*

            fn with_position(&self, position: Box<dyn Any>) -> Option<$boxed> {
                Some($boxed(self.at(*position.downcast().ok()?)))
            }
        }

        #[deny(clippy::missing_trait_methods)]
        impl $trait for $rules {
            type Position = $boxed;

            $(fn $answer(&self, position: &$boxed $(, $a: $a_type)*) -> $a_result {
                position.0.$answer($($a),*)
            })*

            $(fn $list(&self, position: &$boxed $(, $l: $l_type)*) -> impl Iterator<Item = $item> {
                position.0.$list($($l),*)
            })*

            $(fn $parts(&self, position: $boxed) -> impl Iterator<Item = $boxed> {
                position.0.$parts().into_iter()
            })?

            $(#[inline]
            fn $name(&self, position: $position $(, $c: $c_type)*) -> $c_result {
                position.0.$name($($c),*)
            })*

            $($($unboxed)*)?
        }
    };
}

pub(super) use erase_hooks;
