//! The methods by which a solver with a [`Recurrence`](super::facts::Recurrence) is saved.

/// Implements [`Saved`](super::Saved) for a solver, and gives it `save` and `load` if the calling crate has its `serde`
/// feature on. The doc comment is that of `save`. The solver must have a `budget` field, and `positions_stored`.
#[doc(hidden)]
#[macro_export]
macro_rules! __impl_saved {
    (
        $(#[$doc:meta])*
        $solver:ident<G: $rules:ident> {
            kind: $kind:literal,
            table: $table:ident,
            recurrence: |$this:ident| $recurrence:expr,
            $(before_loading: $prepare:expr,)?
        }
    ) => {
        #[cfg(feature = "serde")]
        impl<G: $rules<Position: serde::Serialize + serde::de::DeserializeOwned>> $solver<G> {
            $(#[$doc])*
            ///
            /// # Errors
            /// If the file cannot be written, or a position does not read back from postcard's format.
            /// A file that is damaged, or is not a file of tables, is refused and left as it is.
            pub fn save(&self, path: impl AsRef<std::path::Path>, rules: &str) -> Result<(), $crate::FileError> {
                $crate::internal::saved::save(self, path.as_ref(), rules)
            }

            /// Adds what [`save`](Self::save) wrote to the table, once it has been checked against the game's moves
            /// and endings: every entry if that is cheap, and otherwise every ending and a sample of the rest. The
            /// sample can miss a change that touches only a few positions of a large table.
            ///
            /// # Errors
            /// If the file cannot be read, is damaged, is for other rules or another solver, or contradicts what is
            /// known; or if the budget runs out. The table is then as it was.
            pub fn load(&mut self, path: impl AsRef<std::path::Path>, rules: &str) -> Result<(), $crate::FileError> {
                let budget = self.budget.clone();
                $crate::internal::saved::load(self, path.as_ref(), rules, &mut $crate::solver::Meter::new(&budget))
            }
        }

        #[doc(hidden)]
        impl<G: $rules> $crate::internal::saved::Saved for $solver<G> {
            type Position = G::Position;

            const KIND: &'static str = $kind;

            fn contents(
                &self,
                earlier: Option<&$crate::internal::saved::Contents>,
                codec: &dyn $crate::internal::saved::Codec<G::Position>,
            ) -> Result<$crate::internal::saved::Contents, $crate::FileError> {
                let $this = self;
                $crate::internal::saved::facts::contents(&$recurrence, &$this.$table, earlier, codec)
            }

            fn absorb(
                &mut self,
                contents: &$crate::internal::saved::Contents,
                codec: &dyn $crate::internal::saved::Codec<G::Position>,
                meter: &mut $crate::solver::Meter<'_>,
            ) -> Result<(), $crate::FileError> {
                let $this = self;
                $($prepare;)?
                $crate::internal::saved::facts::absorb(&$recurrence, &mut $this.$table, contents, codec, meter)
            }

            fn entry_count(&self) -> usize {
                self.positions_stored()
            }

            fn set_budget(&mut self, budget: &$crate::Budget) {
                self.budget = budget.clone();
            }
        }
    };
}
