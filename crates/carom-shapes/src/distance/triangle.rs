//! Triangles, which may have collapsed to a segment or a point.

use super::{NearestOnTriangle, NearestPoint, Segment};
use crate::limits::FLAT_ROUNDINGS;
use carom_math::internal::{epsilon, largest_magnitude, of, packed};
use carom_math::{D2, D3, Linear, Mask, Maybe, Packed, Scalar, Space, Vec3, Vector};

packed! {
    /// Three points and what lies between them, or lanes of such triangles. The points may lie on a line, or be equal.
    #[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
    pub struct Triangle<S: Space> {
        /// The first corner.
        pub a: S::Vector,
        /// The second corner.
        pub b: S::Vector,
        /// The third corner.
        pub c: S::Vector,
    }
}

impl<S: Space> Triangle<S> {
    /// The triangle with these corners.
    #[inline(always)]
    pub fn new(a: impl Into<S::Vector>, b: impl Into<S::Vector>, c: impl Into<S::Vector>) -> Self {
        Self { a: a.into(), b: b.into(), c: c.into() }
    }

    /// The area.
    #[inline(always)]
    pub fn area(self) -> S::Scalar {
        let (scale, cross) = self.scaled_cross();
        scale * cross.length() * of(0.5)
    }

    /// Whether the triangle is a segment or a point, but for rounding: its height is at most 4 ε of its longest side.
    #[inline(always)]
    pub fn is_collapsed(self) -> <S::Scalar as Scalar>::Mask {
        let Self { a, b, c } = self;
        let longest_squared = a.distance_squared(b).at_least(b.distance_squared(c)).at_least(c.distance_squared(a));
        !self.area().greater(longest_squared * (epsilon::<S::Scalar>() * of(0.5 * FLAT_ROUNDINGS)))
    }

    /// The point with these barycentric coordinates: the shares of `a`, `b` and `c`, whose sum must be 1.
    #[inline(always)]
    pub fn point_at(self, [a, b, c]: [S::Scalar; 3]) -> S::Vector {
        self.a * a + self.b * b + self.c * c
    }

    /// The barycentric coordinates of `point`, or in 3D of its projection onto the triangle's plane. One is negative if
    /// it is outside. There are none if the triangle [has collapsed](Self::is_collapsed).
    #[inline(always)]
    pub fn barycentric(self, point: impl Into<S::Vector>) -> Maybe<[S::Scalar; 3]> {
        (!self.is_collapsed()).then_some(self.weights(point.into()))
    }

    /// The point of the filled triangle that is nearest to `point`.
    #[inline(always)]
    pub fn nearest(self, point: impl Into<S::Vector>) -> NearestOnTriangle<S> {
        let point = point.into();
        let weights @ [a, b, c] = self.weights(point);
        let offset = (self.b - self.a) * b + (self.c - self.a) * c;
        // In the plane a point that is inside is its own answer, to the bit.
        let within = if S::DIM == 2 {
            NearestOnTriangle { point, weights, distance_squared: Scalar::ZERO }
        } else {
            let distance_squared = offset.distance_squared(point - self.a);
            NearestOnTriangle { point: self.a + offset, weights, distance_squared }
        };
        let is_within = Vec3::ZERO.all_less_or_equal(Vec3::new(a, b, c)) & !self.is_collapsed();
        let mut nearest = is_within.select(within, self.nearest_on_sides(point));
        // A corner that is NaN leaves one side whole, whose distance must not pass for the answer.
        nearest.distance_squared += self.area() * Scalar::ZERO;
        nearest
    }

    /// The distance from `point` to the filled triangle.
    #[inline(always)]
    pub fn distance(self, point: impl Into<S::Vector>) -> S::Scalar {
        self.nearest(point).distance()
    }

    /// The square of [`Self::distance`].
    #[inline(always)]
    pub fn distance_squared(self, point: impl Into<S::Vector>) -> S::Scalar {
        self.nearest(point).distance_squared
    }

    /// The cross product of two sides, as a factor and a rest whose square can neither overflow nor vanish.
    #[inline(always)]
    fn scaled_cross(self) -> (S::Scalar, S::Angular) {
        let cross = S::cross(self.b - self.a, self.c - self.a);
        let scale = largest_magnitude(cross);
        let divisor = scale.equal(Scalar::ZERO).select(Scalar::ONE, scale);
        (scale, Packed::from_fields(|axis| cross.fields()[axis] / divisor))
    }

    /// Looks along one side, which makes it a point. Unlike Cramer's rule, this keeps the digits of a thin triangle.
    #[inline(always)]
    fn weights(self, point: S::Vector) -> [S::Scalar; 3] {
        let (to_b, to_c, to_point) = (self.b - self.a, self.c - self.a, point - self.a);
        let c = to_point.reject_from(to_b).projection_factor(to_c.reject_from(to_b));
        let b = (to_point - to_c * c).projection_factor(to_b);
        [S::Scalar::ONE - b - c, b, c]
    }

    #[inline(always)]
    fn nearest_on_sides(self, point: S::Vector) -> NearestOnTriangle<S> {
        let Self { a, b, c } = self;
        let (zero, one) = (S::Scalar::ZERO, S::Scalar::ONE);
        let side = |start, end| Segment::<S> { start, end }.nearest(point);
        let sides = [side(a, b), side(b, c), side(c, a)];
        let on_side = |side: usize| {
            let NearestPoint { point, parameter, distance_squared } = sides[side];
            let weights = Packed::from_fields(|corner| [one - parameter, parameter, zero][(corner + 3 - side) % 3]);
            NearestOnTriangle::<S> { point, weights, distance_squared }
        };
        // A corner competes only if both its sides choose it. Squared distances are too coarse to tell it from a point
        // just beside it.
        let rank = |side: usize| {
            let (t, before) = (sides[side].parameter, sides[(side + 2) % 3].parameter);
            let competes = t.less(one) & (t.greater(zero) | before.equal(one));
            competes.select(sides[side].distance_squared, Scalar::INFINITY)
        };
        let nearer = rank(1).less(rank(0)).select(on_side(1), on_side(0));
        rank(2).less(rank(0).at_most(rank(1))).select(on_side(2), nearer)
    }
}

impl<T: Scalar> Triangle<D2<T>> {
    /// The area: positive if the corners run counterclockwise, and negative if clockwise.
    #[inline(always)]
    pub fn signed_area(self) -> T {
        (self.b - self.a).cross(self.c - self.a) * of::<T>(0.5)
    }
}

impl<T: Scalar> Triangle<D3<T>> {
    /// The unit normal on the side from which the corners run counterclockwise, or nothing if the triangle
    /// [has collapsed](Self::is_collapsed).
    #[inline(always)]
    pub fn normal(self) -> Maybe<Vec3<T>> {
        (!self.is_collapsed()).then_some(self.scaled_cross().1.normalize())
    }
}
