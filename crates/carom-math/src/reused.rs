//! Copies that reuse their buffers.

/// Implements `Clone` with a `clone_from` that goes field by field, which a derived one does not. The fields after the
/// semicolon are scratch: a new copy gets their default, and a reused one keeps its own.
#[doc(hidden)]
#[macro_export]
macro_rules! __reused {
    ([$($generics:tt)*] $type:ty { $($field:ident),* $(; $($scratch:ident),*)? }) => {
        impl<$($generics)*> Clone for $type {
            fn clone(&self) -> Self {
                Self { $($field: self.$field.clone(),)* $($($scratch: Default::default()),*)? }
            }

            fn clone_from(&mut self, source: &Self) {
                $(self.$field.clone_from(&source.$field);)*
            }
        }
    };
}
