//! Stretched and mirrored shapes.

use super::{Geometry, Part, Shape, ShapeView};
use crate::QuerySpace;
use alloc::sync::Arc;
use alloc::{format, vec::Vec};
use carom_math::internal::{largest_magnitude, of};
use carom_math::{Matrix, Packed, Pose, Real, Rotation, Scalar, Vector};
use carom_shapes::internal::{self, invalid, mapped_mesh, mirrors};
use carom_shapes::{Obb, ShapeError};

impl<S: QuerySpace> Shape<S> {
    /// The shape with each coordinate multiplied by its factor. A negative factor mirrors.
    ///
    /// A stretched ball is an ellipsoid. Capsules and rounded shapes need factors of one size, and cylinders and cones
    /// need that along x and z. A turned part of a compound that has vertices takes any factors, and a cuboid then
    /// becomes a hull.
    ///
    /// # Errors
    ///
    /// If a factor is 0 or not finite, if the shape cannot be stretched so, or if the result is out of range.
    pub fn scaled(&self, factors: impl Into<S::Vector>) -> Result<Self, ShapeError> {
        S::scaled(self, internal::factors::<S>(factors.into())?)
    }
}

pub(crate) fn scaled<S: QuerySpace>(shape: &Shape<S>, factors: S::Vector) -> Result<Shape<S>, ShapeError> {
    let sizes = factors.abs();
    let (across, along, is_even) = (sizes[0], sizes[1], is_even::<S>(factors));
    let is_round = S::DIM == 2 || alike(sizes[0], sizes[S::DIM - 1]);
    let ends = |[bottom, top]: [S::Scalar; 2]| if factors[1] < Scalar::ZERO { [top, bottom] } else { [bottom, top] };
    let discs = |half_height: S::Scalar, radii: [S::Scalar; 2]| {
        let [bottom, top] = ends(radii);
        Shape::tapered_cylinder(half_height * along, bottom * across, top * across)
    };
    match shape.view() {
        ShapeView::Ball { radius } if is_even => Shape::ball(radius * across),
        ShapeView::Ball { radius } => Shape::ellipsoid(sizes * radius),
        ShapeView::Ellipsoid { radii } => Shape::ellipsoid(radii.scale(sizes)),
        ShapeView::Cuboid { half_extents } => Shape::cuboid(half_extents.scale(sizes)),
        ShapeView::Capsule { half_height, radius } if is_even => Shape::capsule(half_height * along, radius * across),
        ShapeView::TaperedCapsule { half_height, radii } if is_even => {
            let [bottom, top] = ends(radii);
            Shape::tapered_capsule(half_height * along, bottom * across, top * across)
        }
        ShapeView::Cylinder { half_height, radius } if is_round => discs(half_height, [radius; 2]),
        ShapeView::Cone { half_height, radius } if is_round => discs(half_height, [radius, Scalar::ZERO]),
        ShapeView::TaperedCylinder { half_height, radii } if is_round => discs(half_height, radii),
        ShapeView::Rounded { inner, radius } if is_even => scaled(inner, factors)?.rounded(radius * across),
        ShapeView::HalfSpace { normal } => Shape::half_space(normal.zip_fields(factors, |part, factor| part / factor)),
        ShapeView::HeightField(field) => Shape::height_field(field.scaled(factors)?),
        ShapeView::Compound(parts) => {
            let parts = parts.iter().map(|part| scaled_part(part, factors)).collect::<Result<Vec<_>, _>>()?;
            Ok(Shape(Geometry::Compound(Arc::new(S::index_parts(parts)))))
        }
        _ => mapped(shape, S::Matrix::from_diagonal(factors), factors),
    }
}

fn scaled_part<S: QuerySpace>(part: &Part<S>, factors: S::Vector) -> Result<Part<S>, ShapeError> {
    let (position, axes) = (part.pose.position.scale(factors), S::matrix(part.pose.rotation));
    internal::vertices::<S>(&[position])?;
    let matrix =
        |entry: &dyn Fn(usize, usize) -> S::Scalar| S::Matrix::from_fields(|at| entry(at % S::DIM, at / S::DIM));
    let stretched = matrix(&|row, column| axes.column(column)[row] * factors[row]);
    // The scale as the part sees it.
    let own = matrix(&|row, column| axes.transpose_times(stretched.column(column))[row]);
    let diagonal = S::Vector::from_fields(|axis| own.column(axis)[axis]);
    let skew = largest_magnitude(own.zip_fields(Matrix::from_diagonal(diagonal), |all, diagonal| all - diagonal));

    let (rotation, shape) = if is_even::<S>(factors) {
        let mirrored = matrix(&|row, column| stretched.column(column)[row] / factors[column]);
        (S::rotation_of(mirrored).normalize(), scaled(&part.shape, factors)?)
    } else if skew <= largest_magnitude(factors) * S::Scalar::EPSILON * of(16.0) {
        (part.pose.rotation, scaled(&part.shape, diagonal)?)
    } else if matches!(part.shape.0, Geometry::Ball(_)) {
        (Rotation::IDENTITY, scaled(&part.shape, factors)?)
    } else {
        (Rotation::IDENTITY, mapped(&part.shape, stretched, factors)?)
    };
    Ok(Part { pose: Pose { position, rotation }, shape, child: part.child })
}

/// A shape that its vertices describe, after `matrix`, which comes from `factors`.
fn mapped<S: QuerySpace>(shape: &Shape<S>, matrix: S::Matrix, factors: S::Vector) -> Result<Shape<S>, ShapeError> {
    let map = |point: S::Vector| matrix * point;
    match shape.view() {
        ShapeView::Cuboid { half_extents } => {
            Shape::hull(Obb::<S>::new(Pose::IDENTITY, half_extents)?.corners().map(map))
        }
        ShapeView::Hull(hull) => Shape::hull(hull.vertices().iter().copied().map(map)),
        ShapeView::Segment(segment) => Shape::segment(map(segment.start), map(segment.end)),
        ShapeView::Triangle(triangle) => Shape::triangle(map(triangle.a), map(triangle.b), map(triangle.c)),
        ShapeView::Polyline(polyline) => Shape::polyline(polyline.vertices().iter().copied().map(map)),
        ShapeView::Mesh(mesh) if shape.is_solid() => {
            Shape::from_solid_mesh(mapped_mesh(mesh, map, mirrors::<S>(factors))?)
        }
        ShapeView::Mesh(mesh) => Shape::from_mesh(mapped_mesh(mesh, map, mirrors::<S>(factors))?),
        _ => {
            let expected = format!("one that leaves {} what it is", super::kind_of(shape));
            Err(invalid("a scale", expected, format!("{:?}", factors.fields())))
        }
    }
}

fn is_even<S: QuerySpace>(factors: S::Vector) -> bool {
    alike(factors.abs().min_element(), factors.abs().max_element())
}

/// Whether two sizes differ by no more than a file's rounding.
fn alike<T: Real>(a: T, b: T) -> bool {
    (a - b).abs() <= a.at_most(b) * T::EPSILON * of(16.0)
}
