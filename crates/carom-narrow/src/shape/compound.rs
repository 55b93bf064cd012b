//! Several shapes as one. Compounds within compounds are flattened when they are built, so no query recurses deeply.

use super::{Geometry, Shape, padded};
use crate::QuerySpace;
use crate::limits::MAX_PARTS;
use alloc::{format, vec::Vec};
use carom_broad::internal::StaticTree;
use carom_math::{Packed, Pose, Scalar};
use carom_shapes::internal::{checked_rotation, invalid, vertices};
use carom_shapes::{Aabb, ShapeError};
use core::borrow::Borrow;

/// One part of a compound.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Part<S: QuerySpace> {
    /// In the frame of the whole compound.
    pub pose: Pose<S>,
    /// Never a compound.
    pub shape: Shape<S>,
    /// Which of the shapes that were given to `Shape::compound` this is, or is a part of.
    pub child: u32,
}

/// A shape with a pose or a motion `X`: a tuple of that and the shape. The tuple and the shape may be borrowed.
#[expect(private_bounds, reason = "seals the trait")]
#[diagnostic::on_unimplemented(
    message = "`{Self}` is not a shape with its pose or its motion",
    note = "give tuples in this order: `[(pose, &shape)]`, or for a sweep `[(motion, &shape)]`"
)]
pub trait WithShape<S: QuerySpace, X>: Split<S, X> {}

#[diagnostic::do_not_recommend]
impl<S: QuerySpace, X, A: Into<X> + Clone, B: Borrow<Shape<S>>> WithShape<S, X> for (A, B) {}
impl<S: QuerySpace, X, T: WithShape<S, X>> WithShape<S, X> for &T {}

pub(crate) trait Split<S: QuerySpace, X> {
    fn split(&self) -> (X, &Shape<S>);
}

impl<S: QuerySpace, X, A: Into<X> + Clone, B: Borrow<Shape<S>>> Split<S, X> for (A, B) {
    fn split(&self) -> (X, &Shape<S>) {
        (self.0.clone().into(), self.1.borrow())
    }
}

impl<S: QuerySpace, X, T: Split<S, X>> Split<S, X> for &T {
    fn split(&self) -> (X, &Shape<S>) {
        T::split(self)
    }
}

pub(crate) struct Compound<S: QuerySpace> {
    pub parts: Vec<Part<S>>,
    pub tree: StaticTree<S>,
    pub bounds: Aabb<S>,
    /// Of the thinnest part.
    pub inner_radius: S::Scalar,
    pub has_solid_mesh: bool,
}

impl<S: QuerySpace> Compound<S> {
    /// There must be a part.
    pub fn new(parts: Vec<Part<S>>) -> Self {
        let boxes = parts.iter().map(|part| padded(part.shape.box_at(part.pose), Scalar::ZERO));
        let inner_radii = parts.iter().map(|part| part.shape.inner_ball().1);
        let tree = StaticTree::new(boxes);
        Self {
            bounds: tree.bounds().expect("a compound has a part"),
            inner_radius: inner_radii.fold(S::Scalar::INFINITY, Scalar::at_most),
            has_solid_mesh: parts.iter().any(|part| part.shape.has_solid_mesh()),
            tree,
            parts,
        }
    }
}

pub(super) fn flatten<S: QuerySpace>(
    children: impl IntoIterator<Item: WithShape<S, Pose<S>>>,
) -> Result<Vec<Part<S>>, ShapeError> {
    let mut parts = Vec::new();
    for (child, given) in (0..).zip(children) {
        let (pose, shape) = given.split();
        let refuse = |what, expected, value| invalid(what, expected, format!("{value} in child {child}"));
        let rotation = checked_rotation::<S>(pose.rotation)
            .ok_or_else(|| refuse("a part's rotation", "of length 1", format!("{:?}", pose.rotation.fields())))?;
        let mut add = |pose: Pose<S>, shape: &Shape<S>| {
            if vertices::<S>(&[pose.position]).is_err() {
                let position = format!("{:?}", pose.position.fields());
                return Err(refuse("a part's position", "finite and within the largest size", position));
            }
            if parts.len() == MAX_PARTS {
                return Err(invalid("a compound's parts", format!("at most {MAX_PARTS}"), "more"));
            }
            parts.push(Part { pose, shape: shape.clone(), child });
            Ok(())
        };
        let pose = Pose { rotation, ..pose };
        match &shape.0 {
            Geometry::HalfSpace(_) => return Err(refuse("a part", "bounded", super::kind_of(shape).into())),
            Geometry::Compound(inner) => inner.parts.iter().try_for_each(|part| {
                let nested = pose * part.pose;
                add(
                    Pose { rotation: checked_rotation::<S>(nested.rotation).unwrap_or(rotation), ..nested },
                    &part.shape,
                )
            })?,
            _ => add(pose, shape)?,
        }
    }
    if parts.is_empty() { Err(invalid("a compound's parts", "at least 1", "none")) } else { Ok(parts) }
}
