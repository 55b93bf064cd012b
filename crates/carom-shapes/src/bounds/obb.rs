//! Oriented boxes.

use super::Aabb;
use crate::limits::max_coordinate;
use crate::{Ray, ShapeError, check};
use carom_math::internal::{epsilon, of, packed};
use carom_math::{Mask, Matrix, Maybe, Packed, Pose, Real, RealSpace, Rotation, Scalar, Space, Vector};

packed! {
    /// A box at any pose, or lanes of such boxes. It includes its boundary. `Obb::from` takes an [`Aabb`].
    ///
    /// ```
    /// use carom_shapes::d2::*;
    ///
    /// let plank = Obb::from_points([[0.0, 0.0], [4.0, 3.0], [3.7, 3.4], [-0.3, 0.4]])?;
    /// assert!((plank.half_extents().max_element() - 2.5).abs() < 1e-5 && !plank.contains_point([4.0, 0.0]));
    /// # Ok::<(), ShapeError>(())
    /// ```
    pub struct Obb<S: Space> {
        pub(crate) pose: Pose<S>,
        pub(crate) half_extents: S::Vector,
    }
}

impl<S: RealSpace> Obb<S> {
    /// A box about `pose`. Its half extents may be 0.
    ///
    /// # Errors
    ///
    /// If the position is not finite, the rotation is not of length 1, or a half extent is negative or past the
    /// [`limits`](crate::limits).
    pub fn new(pose: impl Into<Pose<S>>, half_extents: impl Into<S::Vector>) -> Result<Self, ShapeError> {
        const NAMES: [&str; 3] =
            ["a box's half extent along x", "a box's half extent along y", "a box's half extent along z"];
        let (Pose { position, rotation }, half_extents) = (pose.into(), half_extents.into());
        for (&half_extent, what) in half_extents.fields().iter().zip(NAMES) {
            check::up_to(what, half_extent, max_coordinate::<S::Scalar>() * of(4.0))?;
        }
        let invalid = || ShapeError::InvalidRotation { length: rotation.norm_squared().sqrt().to_f64() };
        let rotation = check::checked_rotation::<S>(rotation).ok_or_else(invalid)?;
        Ok(Self { pose: Pose { position: check::finite::<S>("a box's center", position)?, rotation }, half_extents })
    }
}

impl<S: Space> Obb<S> {
    /// The center, and how the box is turned.
    #[inline(always)]
    pub fn pose(self) -> Pose<S> {
        self.pose
    }

    /// The middle.
    #[inline(always)]
    pub fn center(self) -> S::Vector {
        self.pose.position
    }

    /// Half the size along each of the box's own axes.
    #[inline(always)]
    pub fn half_extents(self) -> S::Vector {
        self.half_extents
    }

    /// The 4 or 8 corners. Bit `i` of a corner's index says whether it is on the positive side of axis `i`.
    #[inline]
    pub fn corners(self) -> impl ExactSizeIterator<Item = S::Vector> + Clone {
        (0..1usize << S::DIM).map(move |corner| {
            let signs = Packed::from_fields(|axis| of(if corner >> axis & 1 == 1 { 1.0 } else { -1.0 }));
            self.pose.transform_point(self.half_extents.scale(signs))
        })
    }

    /// The least box with sides parallel to the axes that holds this one.
    #[inline(always)]
    pub fn bounds(self) -> Aabb<S> {
        Aabb::turned(self.pose.position, S::matrix(self.pose.rotation), self.half_extents)
    }

    /// The same box after `pose` has moved it.
    #[inline(always)]
    pub fn transformed(self, pose: impl Into<Pose<S>>) -> Self {
        let pose = pose.into();
        Self { pose: pose * self.pose, ..self }
    }

    /// Whether the boxes share a point. Touching counts, and so may a gap that is no more than rounding.
    #[inline(always)]
    pub fn overlaps(self, other: Self) -> <S::Scalar as Scalar>::Mask {
        // The separating axis test of Gottschalk, Lin and Manocha's "OBBTree", in this box's frame.
        let Pose { position: apart, rotation } = self.pose.inverse_times(other.pose);
        let (turn, mine, theirs) = (S::matrix(rotation), self.half_extents, other.half_extents);
        // The cross product of parallel edges is nothing but rounding, and must not count as a gap.
        let spread = S::Matrix::from_fields(|index| turn.fields()[index].abs() + epsilon::<S::Scalar>() * of(4.0));

        let mut overlaps = apart.abs().all_less_or_equal(mine + spread * theirs)
            & turn.transpose_times(apart).abs().all_less_or_equal(theirs + spread.transpose_times(mine));
        for pair in 0..if S::DIM == 3 { 9 } else { 0 } {
            let ([i, i1, i2], [j, j1, j2]) =
                ([0, 1, 2].map(|step| (pair / 3 + step) % 3), [0, 1, 2].map(|step| (pair + step) % 3));
            let (edge, width) = (turn.column(j), spread.column(j));
            let my_reach = mine[i1] * width[i2] + mine[i2] * width[i1];
            let their_reach = theirs[j1] * spread.column(j2)[i] + theirs[j2] * spread.column(j1)[i];
            overlaps =
                overlaps & (apart[i2] * edge[i1] - apart[i1] * edge[i2]).abs().less_or_equal(my_reach + their_reach);
        }
        overlaps
    }

    /// Whether every point of `other` is in this box.
    #[inline(always)]
    pub fn contains(self, other: Self) -> <S::Scalar as Scalar>::Mask {
        other.reach_from(self.pose).all_less_or_equal(self.half_extents)
    }

    /// Whether `point` is in the box or on its boundary.
    #[inline(always)]
    pub fn contains_point(self, point: impl Into<S::Vector>) -> <S::Scalar as Scalar>::Mask {
        self.local().contains_point(self.pose.inverse_transform_point(point.into()))
    }

    /// The point of the box that is nearest to `point`: itself, if it is inside.
    #[inline(always)]
    pub fn nearest_point(self, point: impl Into<S::Vector>) -> S::Vector {
        let point = point.into();
        let nearest = self.local().nearest_point(self.pose.inverse_transform_point(point));
        self.contains_point(point).select(point, self.pose.transform_point(nearest))
    }

    /// The distance from `point` to the box; 0 inside.
    #[inline(always)]
    pub fn distance(self, point: impl Into<S::Vector>) -> S::Scalar {
        self.distance_squared(point).sqrt()
    }

    /// The square of [`Self::distance`].
    #[inline(always)]
    pub fn distance_squared(self, point: impl Into<S::Vector>) -> S::Scalar {
        self.local().distance_squared(self.pose.inverse_transform_point(point.into()))
    }

    /// How far `ray` goes before it meets the box: 0 if it starts inside, and nothing if it misses.
    #[inline(always)]
    pub fn ray_distance(self, ray: Ray<S>) -> Maybe<S::Scalar> {
        self.local().ray_distance(ray.seen_from(self.pose))
    }

    /// The box in its own frame.
    #[inline(always)]
    fn local(self) -> Aabb<S> {
        Aabb::about(Vector::ZERO, self.half_extents)
    }

    /// How far the box reaches from `pose` along each of that pose's axes.
    #[inline(always)]
    pub(crate) fn reach_from(self, pose: Pose<S>) -> S::Vector {
        let mut relative = pose.inverse_times(self.pose);
        // Boxes that are turned alike must be parallel to the bit, or one would not hold itself.
        let is_parallel = pose.rotation.chord(self.pose.rotation).equal(Scalar::ZERO);
        relative.rotation = is_parallel.select(Rotation::IDENTITY, relative.rotation);
        let seen = Self { pose: relative, ..self }.bounds();
        seen.max().max(-seen.min())
    }
}

impl<S: Space> From<Aabb<S>> for Obb<S> {
    #[inline(always)]
    fn from(aabb: Aabb<S>) -> Self {
        Self { pose: Pose { position: aabb.center(), ..Pose::IDENTITY }, half_extents: aabb.half_extents() }
    }
}
