//! Convex sets, known by their farthest points.

use crate::farthest::unit;
use crate::{Aabb, Ball, BoundingBall, Capsule, Cuboid, Hull, Obb, Segment, Triangle};
use carom_math::{Linear, Packed, Pose, RealSpace, Rotation, Scalar, Vector};

/// A bounded convex set of the vectors `V`. Implement it for a type of yours, and `carom-narrow` finds distances,
/// depths and casts for that type.
///
/// ```
/// use carom_shapes::d3::*;
///
/// /// A flat disc in the xz plane.
/// struct Disc(f32);
///
/// impl Support<Vec3> for Disc {
///     fn support(&self, direction: Vec3) -> Vec3 {
///         Vec3::new(direction.x, 0.0, direction.z).normalize_or(Vec3::X) * self.0
///     }
/// }
///
/// let puck = MinkowskiSum(Disc(2.0), Ball::new(0.5)?);
/// assert_eq!(Transformed::new(puck, [1.0, 0.0, 0.0]).support(Vec3::X), Vec3::new(3.5, 0.0, 0.0));
/// # Ok::<(), ShapeError>(())
/// ```
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a convex set in this space",
    note = "for a `Shape`, call `as_convex`; for a type of yours, implement `Support`"
)]
pub trait Support<V> {
    /// A point of the set that lies farthest along `direction`, which is not 0 but may have any length.
    fn support(&self, direction: V) -> V;
}

/// A convex set with flat faces, for the separating axis test.
///
/// Directions may have any length, and need not be listed in both senses. A flat set lists the normals of its rim too.
pub trait Polytope<V>: Support<V> {
    /// The normals of the faces, in an order that stays the same.
    fn face_normals(&self) -> impl Iterator<Item = V>;

    /// The directions of the edges, in an order that stays the same. In 2D they are not asked for.
    fn edge_directions(&self) -> impl Iterator<Item = V>;
}

/// Every sum of a point of one set and a point of the other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MinkowskiSum<A, B>(pub A, pub B);

/// Every point of the first set minus a point of the second. It holds the origin just if the two meet.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct MinkowskiDifference<A, B>(pub A, pub B);

/// A convex set that is scaled along its own axes, then turned, then moved.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Transformed<S: RealSpace, C> {
    /// The set.
    pub convex: C,
    /// The factor along each axis.
    pub scale: S::Vector,
    /// Where the scaled set is.
    pub pose: Pose<S>,
}

impl<S: RealSpace, C> Transformed<S, C> {
    /// `convex` at `pose`, at its own size.
    pub fn new(convex: C, pose: impl Into<Pose<S>>) -> Self {
        Self { convex, scale: Vector::filled(Scalar::ONE), pose: pose.into() }
    }

    /// Sets [`scale`](Self#structfield.scale).
    #[must_use]
    pub fn scale(self, scale: impl Into<S::Vector>) -> Self {
        Self { scale: scale.into(), ..self }
    }
}

impl<S: RealSpace, C: Support<S::Vector>> Support<S::Vector> for Transformed<S, C> {
    fn support(&self, direction: S::Vector) -> S::Vector {
        let own = (self.pose.rotation.inverse() * direction).scale(self.scale);
        self.pose.transform_point(self.convex.support(own).scale(self.scale))
    }
}

impl<S: RealSpace, C: Polytope<S::Vector>> Polytope<S::Vector> for Transformed<S, C> {
    fn face_normals(&self) -> impl Iterator<Item = S::Vector> {
        self.convex.face_normals().map(|normal| self.pose.rotation * normal.zip_fields(self.scale, |n, by| n / by))
    }

    fn edge_directions(&self) -> impl Iterator<Item = S::Vector> {
        self.convex.edge_directions().map(|along| self.pose.rotation * along.scale(self.scale))
    }
}

impl<V: Copy + core::ops::Add<Output = V>, A: Support<V>, B: Support<V>> Support<V> for MinkowskiSum<A, B> {
    fn support(&self, direction: V) -> V {
        self.0.support(direction) + self.1.support(direction)
    }
}

impl<V, A: Support<V>, B: Support<V>> Support<V> for MinkowskiDifference<A, B>
where
    V: Copy + core::ops::Sub<Output = V> + core::ops::Neg<Output = V>,
{
    fn support(&self, direction: V) -> V {
        self.0.support(direction) - self.1.support(-direction)
    }
}

impl<V, C: Support<V> + ?Sized> Support<V> for &C {
    fn support(&self, direction: V) -> V {
        C::support(self, direction)
    }
}

impl<V, C: Polytope<V>> Polytope<V> for &C {
    fn face_normals(&self) -> impl Iterator<Item = V> {
        C::face_normals(self)
    }

    fn edge_directions(&self) -> impl Iterator<Item = V> {
        C::edge_directions(self)
    }
}

/// The first of `points`, of which there must be some, that lies farthest along `direction`.
fn farthest<S: RealSpace>(points: &[S::Vector], direction: S::Vector) -> S::Vector {
    points
        .iter()
        .fold(points[0], |best, &point| if (point - best).dot(direction) > Scalar::ZERO { point } else { best })
}

fn corner<S: RealSpace>(half_extents: S::Vector, direction: S::Vector) -> S::Vector {
    half_extents.zip_fields(direction, |half, toward| if toward < Scalar::ZERO { -half } else { half })
}

macro_rules! supports {
    ($($name:ident |$it:ident, $direction:ident| $point:expr;)*) => {$(
        impl<S: RealSpace> Support<S::Vector> for $name<S> {
            fn support(&self, $direction: S::Vector) -> S::Vector {
                let $it = self;
                $point
            }
        }
    )*};
}

supports! {
    Ball |it, direction| unit::<S>(direction).0 * it.radius();
    BoundingBall |it, direction| it.center() + unit::<S>(direction).0 * it.radius();
    Capsule |it, direction| corner::<S>(Vector::along(1, it.half_height()), direction) + unit::<S>(direction).0 * it.radius();
    Cuboid |it, direction| corner::<S>(it.half_extents(), direction);
    Aabb |it, direction| Packed::from_fields(|axis| if direction[axis] < Scalar::ZERO { it.min()[axis] } else { it.max()[axis] });
    Obb |it, direction| it.pose().transform_point(corner::<S>(it.half_extents(), it.pose().rotation.inverse() * direction));
    Hull |it, direction| farthest::<S>(it.vertices(), direction);
    Segment |it, direction| farthest::<S>(&[it.start, it.end], direction);
    Triangle |it, direction| farthest::<S>(&[it.a, it.b, it.c], direction);
}

impl<S: RealSpace> Polytope<S::Vector> for Cuboid<S> {
    fn face_normals(&self) -> impl Iterator<Item = S::Vector> {
        (0..S::DIM).map(|axis| Vector::along(axis, Scalar::ONE))
    }

    fn edge_directions(&self) -> impl Iterator<Item = S::Vector> {
        self.face_normals()
    }
}

impl<S: RealSpace> Polytope<S::Vector> for Hull<S> {
    fn face_normals(&self) -> impl Iterator<Item = S::Vector> {
        self.normals().iter().copied()
    }

    fn edge_directions(&self) -> impl Iterator<Item = S::Vector> {
        let vertex = |index: u32| self.vertices()[index as usize];
        self.edges().iter().map(move |edge| vertex(edge.vertices[1]) - vertex(edge.vertices[0]))
    }
}

impl<S: RealSpace> Polytope<S::Vector> for Triangle<S> {
    fn face_normals(&self) -> impl Iterator<Item = S::Vector> {
        let turn = S::cross(self.b - self.a, self.c - self.a);
        let own = (S::DIM == 3).then(|| Packed::from_fields(|axis| turn.fields()[axis]));
        own.into_iter().chain(self.edge_directions().map(move |side| S::swing(turn, side)))
    }

    fn edge_directions(&self) -> impl Iterator<Item = S::Vector> {
        [self.b - self.a, self.c - self.b, self.a - self.c].into_iter()
    }
}
