//! Handles that know the kind of their joint.

use carom_narrow::internal::Key;
use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

/// The kinds of joint.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
#[non_exhaustive]
pub enum JointKind {
    /// [`BallJoint`](crate::BallJoint).
    Ball,
    /// [`HingeJoint`](crate::HingeJoint).
    Hinge,
    /// [`SliderJoint`](crate::SliderJoint).
    Slider,
    /// [`FixedJoint`](crate::FixedJoint).
    Fixed,
    /// [`DistanceJoint`](crate::DistanceJoint).
    Distance,
    /// [`WheelJoint`](crate::WheelJoint).
    Wheel,
    /// [`DragJoint`](crate::DragJoint).
    Drag,
    /// [`GeneralJoint`](crate::GeneralJoint).
    General,
}

/// In place of the kind of a joint, where that is not known.
#[derive(Clone, Copy, Debug)]
pub enum AnyJoint {}

/// Names a joint of the kind `J`. Once the joint is removed, it names nothing. Ids of one joint are equal, whatever
/// their `J`.
pub struct JointId<J = AnyJoint> {
    pub(crate) key: Key,
    pub(crate) kind: JointKind,
    marker: PhantomData<fn() -> J>,
}

impl<J> JointId<J> {
    pub(crate) fn new(key: Key, kind: JointKind) -> Self {
        Self { key, kind, marker: PhantomData }
    }

    /// The kind of the joint.
    pub fn kind(self) -> JointKind {
        self.kind
    }

    /// The same id in the one type that fits joints of all kinds.
    pub fn any(self) -> JointId {
        JointId::new(self.key, self.kind)
    }
}

/// As a number and its kind.
#[cfg(feature = "serde")]
impl<J> serde::Serialize for JointId<J> {
    fn serialize<Out: serde::Serializer>(&self, out: Out) -> Result<Out::Ok, Out::Error> {
        (self.key.to_bits(), self.kind).serialize(out)
    }
}

/// [`JointRef::downcast`](crate::JointRef::downcast) gives it its type again.
#[cfg(feature = "serde")]
impl<'de> serde::Deserialize<'de> for JointId {
    fn deserialize<In: serde::Deserializer<'de>>(input: In) -> Result<Self, In::Error> {
        <(u64, JointKind)>::deserialize(input).map(|(bits, kind)| Self::new(Key::from_bits(bits), kind))
    }
}

// Deriving these would ask them of `J` too.
impl<J> Copy for JointId<J> {}
impl<J> Clone for JointId<J> {
    fn clone(&self) -> Self {
        *self
    }
}
impl<J> Eq for JointId<J> {}
impl<J, K> PartialEq<JointId<K>> for JointId<J> {
    fn eq(&self, other: &JointId<K>) -> bool {
        self.key == other.key
    }
}
impl<J> Ord for JointId<J> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.key.cmp(&other.key)
    }
}
impl<J> PartialOrd for JointId<J> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
impl<J> Hash for JointId<J> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.key.hash(hasher);
    }
}
impl<J> fmt::Debug for JointId<J> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_tuple("JointId").field(&self.key).finish()
    }
}
