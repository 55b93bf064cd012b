//! Descriptions of a world, a body and a collider. They take anything; `World::new` and `World::add` check it.

mod body;
mod collider;
mod settings;

pub use body::{Body, BodyKind, Locks};
pub use collider::{Collider, Mix};
pub use settings::Settings;

/// One setter for each field, of the same name. With `some`, the fields are options and the setters fill them.
macro_rules! setters {
    (some $($field:ident: $type:ty),* $(,)?) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self#structfield.", stringify!($field), ").")]
        #[must_use]
        pub fn $field(mut self, $field: $type) -> Self {
            self.$field = Some($field.into());
            self
        }
    )*};
    ($($field:ident: $type:ty),* $(,)?) => {$(
        #[doc = concat!("Sets [`", stringify!($field), "`](Self#structfield.", stringify!($field), ").")]
        #[must_use]
        pub fn $field(mut self, $field: $type) -> Self {
            self.$field = $field.into();
            self
        }
    )*};
}
pub(crate) use setters;
