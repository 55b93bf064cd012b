//! The optional ways in and out. Arrays, tuples and `Pod` need no feature, and are beside their types.

#[cfg(feature = "mint")]
mod mint;
#[cfg(feature = "serde")]
mod serde;
