//! A convex shape as a piece or a support map, and the sizes that bound how a shape's contacts can change.

use super::{Geometry, Shape};
use crate::QuerySpace;
use crate::convex::Core as _;
use crate::piece::{Core, Piece};
use crate::space::{Precise, convert, precision};
use crate::tolerances::Tolerances;
use carom_math::internal::of;
use carom_math::{Linear, Pose, Real, Scalar, Vector};
use carom_shapes::internal::Taper;
use carom_shapes::{Segment, Support};

impl<S: QuerySpace> Shape<S> {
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

    /// The inner radius, or what stands for it.
    pub(crate) fn half_thickness(&self) -> S::Scalar {
        match &self.0 {
            Geometry::Surface(surface) => surface.half_thickness,
            Geometry::Compound(compound) => {
                compound.parts.iter().map(|part| part.shape.half_thickness()).fold(Scalar::INFINITY, Scalar::at_most)
            }
            _ => self.inner_ball().1,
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

fn is_curved<S: QuerySpace>(shape: &Shape<S>) -> bool {
    match &shape.core().0 {
        Geometry::Compound(compound) => compound.parts.iter().any(|part| is_curved(&part.shape)),
        geometry => matches!(geometry, Geometry::Ellipsoid(_)),
    }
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
    /// The same, but for a surface as far as its box and its volume tell.
    pub half_thickness: T,
    /// How deep it can sink into something and still be pushed out the way it came.
    pub depth: T,
    /// The largest gap at which it gets a contact point with its like.
    pub margin: T,
    /// Whether it is one convex piece.
    pub is_convex: bool,
    /// Whether it has a side that is curved more in one place than in another, as an ellipsoid has.
    pub is_curved: bool,
    /// Whether it has neither thickness nor an inside.
    pub is_sheet: bool,
    /// Whether it looks the same after any turn about its y axis, and the pivot is on that.
    pub is_lathed: bool,
}

impl<T: Real> Size<T> {
    /// Whether the shape is a surface, or a compound with one that makes it the thinner.
    #[inline(always)]
    pub fn has_surface(&self) -> bool {
        self.depth != self.inner_radius
    }

    /// The measures of `shape`, which turns about `pivot`.
    pub fn of<S: QuerySpace<Scalar = T>>(shape: &Shape<S>, pivot: S::Vector, tolerances: &Tolerances<T>) -> Self {
        let is_surface = |shape: &Shape<S>| matches!(shape.0, Geometry::Surface(_));
        let has_surface = match &shape.0 {
            Geometry::Compound(compound) => compound.parts.iter().any(|part| is_surface(&part.shape)),
            _ => is_surface(shape),
        };
        let (inner_radius, half_thickness) = (shape.inner_ball().1, shape.half_thickness());
        let is_lathed = S::DIM == 3
            && match shape.core().0 {
                Geometry::Ellipsoid(it) => it.radii()[0] == it.radii()[2],
                Geometry::Cylinder(_) | Geometry::TaperedCapsule(_) | Geometry::Capsule(_) => true,
                _ => false,
            };
        let off_axis = pivot - S::Vector::along(1, pivot[1]);
        Self {
            reach: S::reach(shape, pivot, false),
            outer_radius: S::reach(shape, pivot, true),
            inner_radius,
            half_thickness,
            depth: if has_surface { half_thickness.at_most(tolerances.margin) } else { inner_radius },
            margin: tolerances.margin_for(S::box_at(shape, Pose::IDENTITY).half_extents().max_element()),
            is_convex: shape.piece().is_some(),
            is_curved: is_curved(shape),
            is_sheet: match &shape.0 {
                Geometry::Surface(surface) => surface.outward() == 0,
                geometry => matches!(geometry, Geometry::Facet(_)),
            },
            is_lathed: is_lathed && off_axis.length() <= half_thickness * T::of(1e-4),
        }
    }
}
