//! Writes out the methods that a request picks.

/// Applies a request to each method of a list. A request is one of these:
///
/// - `(if [names] request)` and `(unless [names] request)` pass on some methods.
/// - `(forward Trait self game)` writes a method that calls the game's. It has the caller's own `self`, which alone
///   the expression `game` can see.
/// - `(default)` writes a method with its default body.
#[doc(hidden)]
#[macro_export]
macro_rules! __write_methods {
    ((if [] $request:tt) $method:tt) => {};
    ((if [$first:ident $($rest:ident)*] $request:tt) { fn $name:ident $($more:tt)* }) => {
        $crate::__same_method!($name $first
            { $crate::__write_methods!($request { fn $name $($more)* }); }
            { $crate::__write_methods!((if [$($rest)*] $request) { fn $name $($more)* }); }
        );
    };
    ((unless [] $request:tt) $method:tt) => {
        $crate::__write_methods!($request $method);
    };
    ((unless [$first:ident $($rest:ident)*] $request:tt) { fn $name:ident $($more:tt)* }) => {
        $crate::__same_method!($name $first
            {}
            { $crate::__write_methods!((unless [$($rest)*] $request) { fn $name $($more)* }); }
        );
    };
    (
        (forward $trait:ident $this:ident $game:expr)
        { fn $name:ident(&$_:ident $(, $argument:ident: $type:ty)*) -> $result:ty $(= $default:expr)? }
    ) => {
        #[inline]
        fn $name(&$this $(, $argument: $type)*) -> $result {
            $crate::$trait::$name(&$game $(, $argument)*)
        }
    };
    (
        (default)
        { fn $name:ident(&$this:ident $(, $argument:ident: $type:ty)*) -> $result:ty = $default:expr }
    ) => {
        #[inline]
        fn $name(&$this $(, $argument: $type)*) -> $result {
            $(let _ = &$argument;)*
            $default
        }
    };
    ((default) { fn $name:ident $($more:tt)* }) => {
        ::core::compile_error!(::core::concat!("`", ::core::stringify!($name), "` has no default"));
    };
    ($request:tt $first:tt $($rest:tt)+) => {
        $crate::__write_methods!($request $first);
        $($crate::__write_methods!($request $rest);)+
    };
}
