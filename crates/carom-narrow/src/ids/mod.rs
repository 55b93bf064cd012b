//! Handles that notice when what they named is gone.

mod origin;
#[cfg(feature = "serde")]
mod saved;
mod slots;

use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};
use origin::Origin;

#[cfg(feature = "serde")]
pub use saved::Unfilled;
pub use slots::Slots;

/// A slot, and how many things have been in it before.
#[derive(Clone, Copy)]
pub struct Key {
    /// The slot.
    pub index: u32,
    generation: u32,
    /// It differs from run to run, so it is never compared, hashed, shown or saved.
    origin: Origin,
}

impl Key {
    /// The generation in the high half, and the slot in the low one.
    pub const fn to_bits(self) -> u64 {
        (self.generation as u64) << 32 | self.index as u64
    }

    /// The reverse. It need not name anything.
    pub const fn from_bits(bits: u64) -> Self {
        Self { index: bits as u32, generation: (bits >> 32) as u32, origin: Origin::UNKNOWN }
    }

    /// Whether the two are equal, and not known to be from different worlds.
    #[inline]
    pub(crate) fn is_same(self, other: Self) -> bool {
        self == other && self.origin.may_be(other.origin)
    }
}

impl Eq for Key {}
impl PartialEq for Key {
    #[inline]
    fn eq(&self, other: &Self) -> bool {
        self.to_bits() == other.to_bits()
    }
}
impl Ord for Key {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        (self.index, self.generation).cmp(&(other.index, other.generation))
    }
}
impl PartialOrd for Key {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
impl Hash for Key {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (self.index, self.generation).hash(hasher);
    }
}

impl fmt::Debug for Key {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}v{}", self.index, self.generation)
    }
}

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident),*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
        pub struct $name(Key);

        impl $name {
            /// The id as a number, to keep in a file or in another language. It holds in a clone of its world, and in
            /// one that is saved and then loaded by any release.
            pub const fn to_bits(self) -> u64 {
                self.0.to_bits()
            }

            /// The id that [`Self::to_bits`] gave this number for. Any other number gives one that may name nothing.
            ///
            /// A number does not say which world it is from, so no world refuses this id as another's.
            pub const fn from_bits(bits: u64) -> Self {
                Self(Key::from_bits(bits))
            }
        }

        /// As its [bits](Self::to_bits).
        #[cfg(feature = "serde")]
        impl serde::Serialize for $name {
            fn serialize<Out: serde::Serializer>(&self, out: Out) -> Result<Out::Ok, Out::Error> {
                out.serialize_u64(self.to_bits())
            }
        }

        #[cfg(feature = "serde")]
        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<In: serde::Deserializer<'de>>(input: In) -> Result<Self, In::Error> {
                u64::deserialize(input).map(Self::from_bits)
            }
        }

        #[doc(hidden)]
        impl From<Key> for $name {
            #[inline(always)]
            fn from(key: Key) -> Self {
                Self(key)
            }
        }

        #[doc(hidden)]
        impl From<$name> for Key {
            #[inline(always)]
            fn from(id: $name) -> Self {
                id.0
            }
        }
    )*};
}

ids! {
    /// Names a body. Once the body is removed, it names nothing, even if another takes its place.
    BodyId,
    /// Names a collider. Once the collider is removed, it names nothing, even if another takes its place.
    ColliderId
}
