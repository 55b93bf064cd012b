//! A shape's bounds, sizes and mass, and a convex one as a piece.

use super::{Geometry, Shape, Source};
use crate::convex::{Core as _, Frame};
use crate::error::checked_pose;
use crate::piece::{Core, Piece};
use crate::space::{Precise, convert, precision, widen};
use crate::tolerances::{Tolerances, farthest};
use crate::{QueryError, QuerySpace};
use alloc::vec::Vec;
use carom_math::internal::{largest_magnitude, of};
use carom_math::{Linear, Pose, Real, Scalar, Vector};
use carom_shapes::internal::{Moments, Taper, aabb};
use carom_shapes::{Aabb, BoundingBall, Hull, MassProperties, Obb, Segment, ShapeError, Support};

impl<S: QuerySpace> Shape<S> {
    /// Mass, center and inertia at `density`, in kg/m³ (in 2D, of a slab 1 m thick).
    ///
    /// What has no thickness has no mass, nor has a half-space. A 3D mesh has mass if it is closed and oriented. The
    /// parts of a compound add up, even where they overlap. Only a rounded ellipsoid is not exact: it errs by under 0.3%.
    ///
    /// # Errors
    ///
    /// If the density is negative or not finite, or the mass or the inertia is too large or too small to compute with.
    pub fn mass_properties(&self, density: S::Scalar) -> Result<MassProperties<S>, ShapeError> {
        match &self.0 {
            Geometry::Ball(ball) => ball.mass_properties(density),
            Geometry::Cuboid(cuboid) => cuboid.mass_properties(density),
            Geometry::Capsule(capsule) => capsule.mass_properties(density),
            Geometry::Cylinder(cylinder) => cylinder.mass_properties(density),
            Geometry::TaperedCapsule(capsule) => capsule.mass_properties(density),
            Geometry::Ellipsoid(ellipsoid) => ellipsoid.mass_properties(density),
            Geometry::Hull(packed) => packed.hull.mass_properties(density),
            Geometry::Rounded(rounded) => rounded.moments.weigh(density),
            Geometry::Compound(compound) => compound.parts.iter().try_fold(MassProperties::ZERO, |sum, part| {
                Ok(sum + part.shape.mass_properties(density)?.transformed(part.pose))
            }),
            Geometry::Surface(surface) => match &surface.source {
                Source::Mesh { mesh, .. } => mesh.mass_properties(density),
                _ => Moments::ZERO.weigh(density),
            },
            Geometry::Facet(_) | Geometry::HalfSpace(_) => Moments::ZERO.weigh(density),
        }
    }

    /// A box that holds the shape at `pose`. For a convex shape it is the least one.
    ///
    /// # Errors
    ///
    /// If the pose is out of range, or the shape is a half-space.
    pub fn bounds(&self, pose: impl Into<Pose<S>>) -> Result<Aabb<S>, QueryError> {
        Ok(S::box_at(self, self.bounded_at(pose.into())?))
    }

    /// A turned box that holds the shape at `pose`. It is fitted anew at each call, so keep it and transform it.
    ///
    /// # Errors
    ///
    /// If the pose is out of range, or the shape is a half-space.
    pub fn oriented_bounds(&self, pose: impl Into<Pose<S>>) -> Result<Obb<S>, QueryError> {
        let pose = self.bounded_at(pose.into())?;
        let (own, (points, radius)) = (Obb::from(S::box_at(self, Pose::IDENTITY)), self.hull_points());
        let fitted = Obb::<S>::from_points(points)
            .and_then(|it| Obb::new(it.pose(), it.half_extents() + Vector::filled(radius)));
        let girth = |it: &Obb<S>| it.half_extents().dot(Vector::filled(Scalar::ONE));
        Ok(fitted.ok().filter(|fitted| girth(fitted) < girth(&own)).unwrap_or(own).transformed(pose))
    }

    /// A ball that holds the shape at `pose`. It is fitted anew at each call.
    ///
    /// # Errors
    ///
    /// If the pose is out of range, or the shape is a half-space.
    pub fn bounding_ball(&self, pose: impl Into<Pose<S>>) -> Result<BoundingBall<S>, QueryError> {
        let pose = self.bounded_at(pose.into())?;
        let center = BoundingBall::<S>::from_points(self.hull_points().0)
            .map_or_else(|_| S::box_at(self, Pose::IDENTITY).center(), BoundingBall::center);
        let radius = S::reach(self, center, true) * (S::Scalar::ONE + S::Scalar::EPSILON);
        Ok(BoundingBall::new(center, radius)?.transformed(pose))
    }

    /// The shape as a [`Support`] map, if it is convex and bounded.
    pub fn as_convex(&self) -> Option<impl Support<S::Vector> + Copy + '_> {
        #[derive(Clone, Copy)]
        struct Convex<'a, S: QuerySpace>(Piece<'a, Precise<S>>);
        impl<S: QuerySpace> Support<S::Vector> for Convex<'_, S> {
            fn support(&self, direction: S::Vector) -> S::Vector {
                convert(self.0.support(convert(direction)))
            }
        }
        self.piece().filter(|piece| !piece.is_half_space()).map(Convex::<S>)
    }

    fn bounded_at(&self, pose: Pose<S>) -> Result<Pose<S>, QueryError> {
        if self.is_half_space() { Err(QueryError::Unbounded) } else { checked_pose(pose) }
    }

    /// Points whose hull, grown by the radius, holds the shape. None for a shape whose own axes fit it best.
    fn hull_points(&self) -> (Vec<S::Vector>, S::Scalar) {
        let mut points = Vec::new();
        match &self.0 {
            Geometry::Hull(packed) => points.extend(packed.hull.vertices()),
            Geometry::Facet(corners) => points.extend(**corners),
            Geometry::Rounded(rounded) => return (rounded.inner.hull_points().0, rounded.radius),
            Geometry::Surface(surface) => surface.for_each_vertex(&mut |vertex| points.push(vertex)),
            Geometry::Compound(compound) => {
                let boxes = compound.parts.iter().filter_map(|part| part.shape.oriented_bounds(part.pose).ok());
                points.extend(boxes.flat_map(Obb::corners));
            }
            _ => {}
        }
        (points, Scalar::ZERO)
    }

    /// A box that holds the shape at `pose`. That of a half-space reaches past all that can meet it.
    pub(crate) fn box_at(&self, pose: Pose<S>) -> Aabb<S> {
        match &self.0 {
            Geometry::Ball(ball) => ball.bounds(pose),
            Geometry::Cuboid(cuboid) => cuboid.bounds(pose),
            Geometry::Capsule(capsule) => capsule.bounds(pose),
            Geometry::Hull(packed) => packed.bounds(pose),
            _ => self.other_box_at(pose),
        }
    }

    fn other_box_at(&self, pose: Pose<S>) -> Aabb<S> {
        let far = S::Vector::filled(farthest::<S::Scalar>() * of(10.0));
        match (&self.0, self.piece()) {
            (Geometry::Surface(surface), _) => surface.bounds.transformed(pose),
            (Geometry::Compound(compound), _) if compound.parts.len() > 8 => compound.bounds.transformed(pose),
            (Geometry::Compound(compound), _) => {
                let boxes = compound.parts.iter().map(|part| part.shape.box_at(pose * part.pose));
                boxes.reduce(Aabb::union).unwrap_or(compound.bounds)
            }
            (_, Some(piece)) if !piece.is_half_space() => convert(piece.bounds(&Frame::new(widen(pose)))),
            _ => aabb(-far, far),
        }
    }

    /// The shape as one piece, if it is convex.
    #[inline(always)]
    pub(crate) fn piece(&self) -> Option<Piece<'_, Precise<S>>> {
        let (shape, rounding) = match &self.0 {
            Geometry::Rounded(rounded) => (&rounded.inner, rounded.radius.to_f64()),
            _ => (self, 0.0),
        };
        let girth = |taper: Taper<f64>| taper.half_height.at_least(taper.radii[0]).at_least(taper.radii[1]);
        let (core, radius, size) = match &shape.0 {
            Geometry::Ball(ball) => (Core::Point(Vector::ZERO), ball.radius().to_f64(), 0.0),
            Geometry::Capsule(capsule) => {
                let half = capsule.half_height().to_f64();
                let core = Core::Segment(Segment { start: Vector::along(1, -half), end: Vector::along(1, half) });
                (if half > 0.0 { core } else { Core::Point(Vector::ZERO) }, capsule.radius().to_f64(), half)
            }
            Geometry::Cuboid(it) => {
                (Core::Cuboid(convert(it.half_extents())), 0.0, it.half_extents().max_element().to_f64())
            }
            Geometry::Hull(packed) => (Core::Hull(&**packed), 0.0, packed.size),
            &Geometry::Cylinder(it) => (Core::Discs(it.into()), 0.0, girth(it.into())),
            &Geometry::TaperedCapsule(it) => {
                let taper: Taper<f64> = it.into();
                let least = taper.radii[0].at_most(taper.radii[1]);
                (Core::Balls(Taper { radii: taper.radii.map(|radius| radius - least), ..taper }), least, girth(taper))
            }
            Geometry::Ellipsoid(it) => (Core::Ellipsoid(convert(it.radii())), 0.0, it.radii().max_element().to_f64()),
            Geometry::Facet(corners) => {
                let Piece { core, size, .. } = Piece::facet(convert(**corners), 0.0);
                (core, 0.0, size)
            }
            &Geometry::HalfSpace(normal) => (Core::HalfSpace(Vector::normalize(convert(normal))), 0.0, 0.0),
            Geometry::Compound(_) | Geometry::Surface(_) | Geometry::Rounded(_) => return None,
        };
        Some(Piece { core, radius: radius + rounding, size: size + radius + rounding, precision: precision::<S>() })
    }

    /// The segment and the radius of a ball or a capsule.
    #[inline(always)]
    pub(crate) fn round(&self) -> Option<(Segment<S>, S::Scalar)> {
        let (half_height, radius) = match &self.0 {
            Geometry::Ball(ball) => (S::Scalar::ZERO, ball.radius()),
            Geometry::Capsule(capsule) => (capsule.half_height(), capsule.radius()),
            _ => return None,
        };
        let end = S::Vector::along(1, half_height);
        Some((Segment { start: -end, end }, radius))
    }

    /// A point deep inside a convex shape, and the radius of a ball about it that the shape holds.
    ///
    /// A shape without thickness counts as a twentieth of its size thick. One whose contacts do not depend on its
    /// thickness has an infinite radius.
    #[inline(always)]
    pub(crate) fn inner_ball(&self) -> (S::Vector, S::Scalar) {
        match &self.0 {
            Geometry::Ball(ball) => (Vector::ZERO, ball.radius()),
            Geometry::Capsule(capsule) => (Vector::ZERO, capsule.radius()),
            Geometry::Cuboid(cuboid) => cuboid.inner_ball(),
            Geometry::Hull(packed) => packed.inner_ball(),
            _ => self.other_inner_ball(),
        }
    }

    fn other_inner_ball(&self) -> (S::Vector, S::Scalar) {
        match (&self.0, self.piece().filter(|piece| !piece.is_half_space())) {
            (Geometry::Compound(compound), _) => (compound.bounds.center(), compound.inner_radius),
            (_, Some(piece)) => (convert(piece.core.center()), of(piece.inner_radius())),
            _ => (Vector::ZERO, S::Scalar::INFINITY),
        }
    }

    /// How far the shape reaches from `pivot`, with its roundings or without.
    pub(crate) fn reach(&self, pivot: S::Vector, with_rounding: bool) -> S::Scalar {
        let mut most = S::Scalar::ZERO;
        let mut include = |point: S::Vector| most = most.at_least((point - pivot).length());
        let rounding = |radius: S::Scalar| if with_rounding { radius } else { Scalar::ZERO };
        match &self.0 {
            Geometry::Hull(packed) => packed.hull.vertices().iter().copied().for_each(include),
            Geometry::Surface(surface) => surface.for_each_vertex(&mut include),
            Geometry::Rounded(rounded) => return rounded.inner.reach(pivot, false) + rounding(rounded.radius),
            Geometry::Compound(compound) => {
                let reach =
                    |part: &super::Part<S>| part.shape.reach(part.pose.inverse_transform_point(pivot), with_rounding);
                return compound.parts.iter().map(reach).fold(Scalar::ZERO, Scalar::at_least);
            }
            // Far enough for any turn to count, and near enough for no product with it to overflow.
            Geometry::HalfSpace(_) => return of(1e9),
            _ => {
                return self
                    .piece()
                    .map_or(most, |it| of::<S::Scalar>(it.core.reach(convert(pivot))) + rounding(of(it.radius)));
            }
        }
        most
    }
}

/// `bounds` grown by `margin`, and at least by what rounding may have taken from it.
#[inline(always)]
pub(crate) fn padded<S: QuerySpace>(bounds: Aabb<S>, margin: S::Scalar) -> Aabb<S> {
    let margin = S::Vector::filled(margin.at_least(largest_magnitude(bounds) * S::Scalar::EPSILON * of(4.0)));
    aabb(bounds.min() - margin, bounds.max() + margin)
}

/// Of a convex shape that is not round, grown by `radius`.
pub(crate) fn moments_when_rounded<S: QuerySpace>(shape: &Shape<S>, radius: S::Scalar) -> Result<Moments, ShapeError> {
    let (radius, segments) = (radius.to_f64(), if matches!(shape.0, Geometry::Cuboid(_)) { 4 } else { 128 });
    Ok(match &shape.0 {
        Geometry::Hull(packed) => Moments::of_rounded_hull(&packed.hull, radius),
        Geometry::Facet(corners) => Moments::of_rounded_facet::<S>(**corners, radius),
        &Geometry::Cylinder(cylinder) => Moments::of_discs(S::DIM, cylinder.into(), radius),
        // In double precision, where no cuboid is too thin to be a hull.
        _ => Moments::of_rounded_hull(&Hull::<Precise<S>>::new(super::draw::corners(shape, segments))?, radius),
    })
}

/// The measures of a shape that bound how its contacts can change.
#[derive(Clone, Copy, Debug)]
pub struct Size<T> {
    /// How far the shape's core reaches from the pivot. A turn about that by a small angle moves the surface by at
    /// most that angle times this, so a ball that spins about its center does not move at all.
    pub reach: T,
    /// How far its surface does.
    pub outer_radius: T,
    /// The radius of a ball that fits inside; infinite for a surface.
    pub inner_radius: T,
    /// How deep it can sink into something and still be pushed out the way it came.
    pub depth: T,
}

impl<T: Real> Size<T> {
    /// The measures of `shape`, which turns about `pivot`.
    pub fn of<S: QuerySpace<Scalar = T>>(shape: &Shape<S>, pivot: S::Vector, tolerances: &Tolerances<T>) -> Self {
        let is_surface = |shape: &Shape<S>| matches!(shape.0, Geometry::Surface(_));
        let has_surface = match &shape.0 {
            Geometry::Compound(compound) => compound.parts.iter().any(|part| is_surface(&part.shape)),
            _ => is_surface(shape),
        };
        let inner_radius = shape.inner_ball().1;
        Self {
            reach: S::reach(shape, pivot, false),
            outer_radius: S::reach(shape, pivot, true),
            inner_radius,
            depth: if has_surface { inner_radius.at_most(tolerances.margin) } else { inner_radius },
        }
    }
}
