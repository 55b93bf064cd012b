//! One facet of a mesh (a triangle, or a segment in 2D) as a flat polytope.

use crate::QuerySpace;
use crate::convex::{Core, Edge, Plane, Polytope, WideScalar, WideVector, extents_of, highest};
use crate::shape::Surface;
use carom_math::internal::of;
use carom_math::{Linear, Scalar, Vector};

/// Face 0 looks toward the shape that the facet is tested against, and face 1 is its back.
#[derive(Clone, Copy)]
pub(crate) struct Facet<S: QuerySpace> {
    /// A segment's last repeats its second.
    pub corners: [S::Vector; 3],
    /// Among those of the mesh.
    index: u32,
    pub public_number: u32,
    front: Plane<S>,
    /// Whether the corners run clockwise as seen from the front.
    reversed: bool,
}

/// A normal that leans toward a neighbor by less than this sine still belongs to the facet. It covers rounding.
const LEAN: f64 = 2e-3;

impl<S: QuerySpace> Facet<S> {
    /// Facet `index` of `mesh`, with its front toward `viewer`.
    #[inline(always)]
    pub fn new(mesh: &Surface<S>, index: u32, viewer: S::Vector) -> Self {
        let (corners, public_number) = (mesh.corners(index), mesh.public_number(index));
        let normal = S::facet_normal(&corners).normalize_or(Vector::along(1, Scalar::ONE));
        let reversed = normal.dot(viewer - corners[0]) < S::Scalar::ZERO;
        let normal = if reversed { -normal } else { normal };
        Self { corners, index, public_number, front: Plane { normal, offset: normal.dot(corners[0]) }, reversed }
    }

    /// That of a solid, with its front outside.
    pub fn of_solid(solid: &Surface<S>, index: u32) -> Self {
        let corners = solid.corners(index);
        let outward = S::facet_normal(&corners).normalize_or_zero() * of::<S::Scalar>(solid.outward().into());
        Self::new(solid, index, corners[0] + outward * solid.bounds.half_extents().max_element())
    }

    /// The same with its other side as the front.
    pub fn reversed(&self) -> Self {
        Self { front: self.plane(1), reversed: !self.reversed, ..*self }
    }

    /// Whether `other` is more than `margin` in front of the facet, or beyond one of its sides. That rules out most of
    /// the facets around a shape, for which the search for the best axis would take long.
    #[inline(always)]
    pub fn keeps_clear_of(&self, other: &impl Core<S>, margin: S::Scalar) -> bool {
        let (normal, mut is_clear) = (self.plane(u32::from(self.reversed)).normal, self.face_gap(0, other) > margin);
        for side in 0..S::DIM {
            let (from, to) = (self.corners[side], self.corners[(side + 1) % S::DIM]);
            let outward = S::outward(from, to, normal);
            let gap = -other.extent(-outward) - outward.dot(from);
            is_clear |= (gap > S::Scalar::ZERO) & (gap * gap > margin * margin * outward.length_squared());
        }
        is_clear
    }

    /// Whether the surface bends at one of the facet's sides.
    pub fn borders_crease(&self, mesh: &Surface<S>) -> bool {
        let mut offsets =
            mesh.facet(self.index).beyond.into_iter().filter_map(|far| Some(mesh.vertex(far)? - self.corners[0]));
        offsets.any(|offset| offset.dot(self.front.normal).abs() > offset.length() * of(LEAN))
    }

    /// Whether a point is beside the facet, over neighbors that rise in front of its plane. The `viewer` must be in front of
    /// those, or it has a ridge under it, and is behind the plane of the slope beyond. Both may have `sunk` in so far.
    /// `None` if the point is over the facet itself.
    pub fn has_valley_under(
        &self,
        mesh: &Surface<S>,
        [point, viewer]: [S::Vector; 2],
        sunk: S::Scalar,
    ) -> Option<bool> {
        let (normal, beyond) = (self.plane(u32::from(self.reversed)).normal, mesh.facet(self.index).beyond);
        let sides = (0..S::DIM).filter_map(|side| {
            let from = self.corners[side];
            let outward = match S::DIM {
                2 => from - self.corners[1 - side],
                _ => S::outward(from, self.corners[(side + 1) % 3], normal),
            }
            .normalize_or_zero();
            let is_valley = |far: S::Vector| {
                let [(rise, run), (height, way)] =
                    [far - from, viewer - from].map(|it| (it.dot(self.front.normal), it.dot(outward)));
                rise > (far - from).length() * of(LEAN)
                    && (far - point).dot(outward) > -sunk
                    && height * run - way * rise > -sunk * (rise * rise + run * run).sqrt()
            };
            ((point - from).dot(outward) > Scalar::ZERO).then(|| mesh.vertex(beyond[side]).is_some_and(is_valley))
        });
        sides.reduce(|all, next| all && next)
    }

    /// Whether the mesh's surface has the normal `normal` at this facet's farthest corner or edge that way. If a
    /// neighbor reaches farther, that corner or edge lies inside the surface, and nothing can touch it so.
    pub fn is_exposed(&self, mesh: &Surface<S>, normal: S::Vector) -> bool {
        let (top, beyond) = (self.support(normal) as usize, mesh.facet(self.index).beyond);
        let rises_to = |point: S::Vector| {
            let offset = point - self.corners[top];
            offset.dot(normal) > offset.length() * of(LEAN)
        };
        let is_open = |side: usize| mesh.vertex(beyond[side]).is_none_or(|far| !rises_to(far));
        if S::DIM == 2 || mesh.is_wire() {
            return is_open(top);
        }
        let (next, previous) = ((top + 1) % 3, (top + 2) % 3);
        let [to_next, to_previous] = [next, previous].map(|corner| {
            let offset = self.corners[corner] - self.corners[top];
            offset.dot(normal) / offset.length()
        });
        // On a ridge that is almost flat both sides are level. The normal is that of the one which is more so.
        match to_next.at_least(to_previous) > of(-LEAN) {
            true => is_open(if to_next > to_previous { top } else { previous }),
            false => is_open(top) && is_open(previous) && mesh.is_peak(self.corners[top], normal, of(LEAN)),
        }
    }
}

impl<S: QuerySpace> Core<S> for Facet<S> {
    #[inline(always)]
    fn vertex(&self, index: u32) -> S::Vector {
        self.corners[index as usize]
    }

    #[inline(always)]
    fn support(&self, direction: S::Vector) -> u32 {
        highest(0, 1..S::DIM as u32, |corner| self.vertex(corner).dot(direction)).0
    }

    #[inline(always)]
    fn extents(&self, directions: WideVector<S>) -> WideScalar<S> {
        extents_of::<S>(&self.corners[..S::DIM], directions)
    }

    fn inner_ball(&self) -> (S::Vector, S::Scalar) {
        let [a, b, c] = self.corners;
        ((a + b + c) * of(1.0 / 3.0), Scalar::ZERO)
    }
}

impl<S: QuerySpace> Polytope<S> for Facet<S> {
    type Lanes = S;

    #[inline(always)]
    fn plane(&self, face: u32) -> Plane<S> {
        if face == 0 { self.front } else { Plane { normal: -self.front.normal, offset: -self.front.offset } }
    }

    #[inline(always)]
    fn corners(&self, face: u32) -> &[u32] {
        if (face == 0) != self.reversed { &[0, 1, 2][..S::DIM] } else { &[1, 0, 2][..S::DIM] }
    }

    /// A shape leaves a shell on the side that its center is on, however deep it has sunk.
    #[inline(always)]
    fn best_face(&self, other: &impl Core<S>) -> (u32, S::Scalar) {
        (0, self.face_gap(0, other))
    }

    #[inline(always)]
    fn face_toward(&self, direction: S::Vector) -> u32 {
        u32::from(self.front.normal.dot(direction) < S::Scalar::ZERO)
    }

    #[inline(always)]
    fn edge_count(&self) -> u32 {
        3
    }

    #[inline(always)]
    fn edge(&self, edge: u32) -> Edge<S> {
        let (start, normal) = (self.vertex(edge), self.plane(u32::from(self.reversed)).normal);
        Edge { start, along: self.vertex((edge + 1) % 3) - start, normals: [normal, -normal] }
    }

    #[inline(always)]
    fn edge_faces(&self, _: u32) -> [u32; 2] {
        [u32::from(self.reversed), u32::from(!self.reversed)]
    }

    #[inline(always)]
    fn edge_lanes(&self) -> impl Iterator<Item = (u32, Edge<S>)> {
        (0..3).map(|edge| (edge, self.edge(edge)))
    }
}
