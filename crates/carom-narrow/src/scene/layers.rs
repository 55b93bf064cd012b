//! Which colliders may touch which.

/// The layers, of 64, that a collider is in and those that it collides with, one bit each.
///
/// Two colliders touch only if each is in a layer that the other collides with. By default a collider is in the
/// first layer and collides with all.
///
/// ```
/// use carom_narrow::d3::*;
///
/// const LEVEL: u64 = 1 << 0;
/// const DEBRIS: u64 = 1 << 1;
/// let debris = Layers::new(DEBRIS, LEVEL);
/// assert!(debris.touches(Layers::default()) && !debris.touches(debris));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Layers {
    /// The layers that the collider is in.
    pub member_of: u64,
    /// The layers that it collides with.
    pub collides_with: u64,
}

impl Layers {
    /// In the layers `member_of`, and colliding with the layers `collides_with`.
    pub const fn new(member_of: u64, collides_with: u64) -> Self {
        Self { member_of, collides_with }
    }

    /// Whether colliders with these layers touch each other.
    #[inline]
    pub const fn touches(self, other: Self) -> bool {
        self.member_of & other.collides_with != 0 && other.member_of & self.collides_with != 0
    }
}

impl Default for Layers {
    fn default() -> Self {
        Self::new(1, u64::MAX)
    }
}
