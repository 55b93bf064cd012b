//! The joints that a user can make.

use carom_math::{D2, D3, Real, Space, Vec2, Vec3};
use carom_narrow::internal::Key;
use core::cmp::Ordering;
use core::fmt;
use core::hash::{Hash, Hasher};
use core::marker::PhantomData;

/// What [`World::join`](crate::World::join) takes.
#[expect(private_bounds, reason = "seals the trait")]
pub trait Joint<S: Space>: Anchored<S> {}

pub(crate) trait Anchored<S: Space> {
    fn anchor(&self) -> S::Vector;
}

/// Pins two bodies together at a point in 3D, about which they turn freely.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct BallJoint<S: Space> {
    /// The point, in world space at the moment of joining.
    pub anchor: S::Vector,
}

impl<T: Real> BallJoint<D3<T>> {
    /// A joint at `anchor`, in world space.
    pub fn new(anchor: impl Into<Vec3<T>>) -> Self {
        Self { anchor: anchor.into() }
    }
}

impl<T: Real> Joint<D3<T>> for BallJoint<D3<T>> {}
impl<T: Real> Anchored<D3<T>> for BallJoint<D3<T>> {
    fn anchor(&self) -> Vec3<T> {
        self.anchor
    }
}

/// Pins two bodies together at a point in 2D, about which they turn freely.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct HingeJoint<S: Space> {
    /// The point, in world space at the moment of joining.
    pub anchor: S::Vector,
}

impl<T: Real> HingeJoint<D2<T>> {
    /// A joint at `anchor`, in world space.
    pub fn new(anchor: impl Into<Vec2<T>>) -> Self {
        Self { anchor: anchor.into() }
    }
}

impl<T: Real> Joint<D2<T>> for HingeJoint<D2<T>> {}
impl<T: Real> Anchored<D2<T>> for HingeJoint<D2<T>> {
    fn anchor(&self) -> Vec2<T> {
        self.anchor
    }
}

/// Names a joint of the kind `J`. Once the joint is removed, it names nothing.
pub struct JointId<J> {
    key: Key,
    kind: PhantomData<fn() -> J>,
}

impl<J> JointId<J> {
    pub(crate) fn new(key: Key) -> Self {
        Self { key, kind: PhantomData }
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
impl<J> PartialEq for JointId<J> {
    fn eq(&self, other: &Self) -> bool {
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
