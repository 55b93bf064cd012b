//! Meshes, polylines and height fields, as facets in a tree.

use crate::QuerySpace;
use crate::piece::Piece;
use crate::space::{Clip, Precise, PreciseVector, convert, precision};
use alloc::{format, vec::Vec};
use carom_broad::internal::StaticTree;
use carom_math::internal::of;
use carom_math::{Linear, Packed, Real, Scalar, Vector};
use carom_shapes::internal::{self as shapes, Facet, aabb, invalid};
use carom_shapes::{Aabb, HeightField, Mesh, Polyline, ShapeError};
use core::cmp::Ordering;

pub(crate) enum Source<S: QuerySpace> {
    Mesh {
        mesh: Mesh<S>,
        is_solid: bool,
    },
    /// Its segments without length are no facets.
    Polyline {
        polyline: Polyline<S>,
        facets: Vec<Facet>,
    },
    HeightField(HeightField<S>),
}

pub(crate) struct Surface<S: QuerySpace> {
    pub source: Source<S>,
    /// A leaf is one facet; in a height field it is a block of them, since a box for each would outweigh the heights.
    pub tree: StaticTree<S>,
    pub bounds: Aabb<S>,
    pub half_thickness: S::Scalar,
}

/// The cells of a height field's block, along each side.
const BLOCK: usize = 2;

/// A solid's thickness is measured at so many facets. It counts as at least this share of that of its bulk.
const SAMPLES: usize = 16;
const THINNEST: f64 = 0.2;

impl<S: QuerySpace> Source<S> {
    pub(super) fn polyline(polyline: Polyline<S>) -> Result<Self, ShapeError> {
        let points = polyline.vertices();
        shapes::vertices::<S>(points)?;
        let starts: Vec<u32> =
            (0..points.len() as u32 - 1).filter(|&i| points[i as usize] != points[i as usize + 1]).collect();
        if starts.is_empty() {
            return Err(invalid("a polyline", "of some length", format!("{} equal points", points.len())));
        }
        let (count, is_loop) = (starts.len(), points.first() == points.last());
        let facet = |index: usize| {
            let before = if index > 0 || is_loop { starts[(index + count - 1) % count] } else { Facet::NONE };
            let after = if index + 1 < count || is_loop { starts[(index + 1) % count] + 1 } else { Facet::NONE };
            Facet {
                corners: [starts[index], starts[index] + 1, starts[index] + 1],
                beyond: [before, after, Facet::NONE],
            }
        };
        Ok(Self::Polyline { facets: (0..count).map(facet).collect(), polyline })
    }
}

impl<S: QuerySpace> Surface<S> {
    pub fn new(source: Source<S>) -> Self {
        let (tree, bounds) = (StaticTree::default(), aabb(Vector::ZERO, Vector::ZERO));
        let mut surface = Self { source, tree, bounds, half_thickness: Scalar::ZERO };
        let leaf = |leaf: u32| {
            let mut bounds = None;
            surface.each_in_leaf(leaf, |facet| {
                let own = surface.facet_bounds(facet);
                bounds = Some(bounds.map_or(own, |bounds| own.union(bounds)));
            });
            Some((leaf, bounds?))
        };
        let tree = match &surface.source {
            Source::Mesh { mesh, .. } => StaticTree::with_keys(shapes::Surface::of(mesh).numbers().filter_map(leaf)),
            Source::Polyline { facets, .. } => StaticTree::with_keys((0..facets.len() as u32).filter_map(leaf)),
            Source::HeightField(field) => {
                let [across, down] = cells(field).map(|cells| cells.div_ceil(BLOCK));
                StaticTree::with_keys((0..(across * down) as u32).filter_map(leaf))
            }
        };
        (surface.bounds, surface.tree) = (tree.bounds().expect("a surface has a facet"), tree);
        // What has no inside is as thick as it is wide.
        surface.half_thickness = if surface.is_solid() {
            surface.half_thickness_of_solid()
        } else {
            surface.bounds.half_extents().max_element()
        };
        surface
    }

    pub fn is_solid(&self) -> bool {
        matches!(self.source, Source::Mesh { is_solid: true, .. })
    }

    /// Whether it is a solid whose facets tell which of their sides is outside.
    pub fn has_sides(&self) -> bool {
        self.is_solid() && self.outward() != 0
    }

    /// The point at `depth` inside a closed mesh, from the middle of a facet; or halfway through, where it is thinner.
    pub fn behind(&self, facet: u32, depth: S::Scalar) -> S::Vector {
        let (middle, inward, depth) = self.inward(facet, depth);
        middle + inward * depth
    }

    /// The middle of a facet, the direction into the mesh, and the depth of the point [`Self::behind`] it.
    fn inward(&self, facet: u32, depth: S::Scalar) -> (S::Vector, S::Vector, S::Scalar) {
        let corners = self.corners(facet);
        let middle = corners[..S::DIM].iter().fold(S::Vector::ZERO, |sum, &corner| sum + corner);
        let outward = S::facet_normal(&corners).normalize_or(Vector::ZERO) * of::<S::Scalar>(self.outward().into());
        let (middle, mut depth) = (middle * of::<S::Scalar>(1.0 / S::DIM as f64), depth);
        let far = middle - outward * (depth + depth);
        self.for_each_overlap(aabb(middle.min(far), middle.max(far)), &mut |other| {
            let piece = Piece::<Precise<S>>::facet(convert(self.corners(other)), precision::<S>());
            let hit = (other != facet).then(|| piece.cast_ray(convert(middle), convert(-outward), true)).flatten();
            depth = hit.filter(|hit| hit.distance > 0.0).map_or(depth, |hit| depth.at_most(of(hit.distance * 0.5)));
        });
        (middle, -outward, depth)
    }

    /// Whether no facet at a vertex rises from it along `up` by more than this `sine`. Only the tree knows them all.
    pub fn is_peak(&self, peak: S::Vector, up: S::Vector, sine: S::Scalar) -> bool {
        let (rises, mut is_highest) =
            (|corner: &S::Vector| (*corner - peak).dot(up) > corner.distance(peak) * sine, true);
        self.for_each_overlap(aabb(peak, peak), &mut |index| {
            let corners = self.corners(index);
            is_highest &= !(corners.contains(&peak) && corners.iter().any(rises));
        });
        is_highest
    }

    /// Half the thickness of a solid's thinner parts, such as its teeth or its walls, as far as some facets tell.
    fn half_thickness_of_solid(&self) -> S::Scalar {
        let (radius, mut facets) = (self.inner_radius(), Vec::new());
        self.for_each(&mut |facet| facets.extend(self.is_boundary(facet).then_some(facet)));
        facets.sort_unstable();
        // The golden ratio keeps the samples out of step with any pattern.
        let samples =
            (0..SAMPLES).filter_map(|it| facets.get(((it as f64 * 0.618_034 % 1.0) * facets.len() as f64) as usize));
        let mut depths: Vec<_> = samples.map(|&facet| self.inward(facet, radius).2).collect();
        depths.sort_by(|a, b| a.to_f64().total_cmp(&b.to_f64()));
        depths.get(SAMPLES / 4).map_or(radius, |depth| depth.at_least(radius * of(THINNEST)))
    }

    /// A bound on the radius of a ball within a solid. For a regular one, its volume over its area gives just that.
    fn inner_radius(&self) -> S::Scalar {
        let (center, mut volume, mut area) = (self.bounds.center(), 0.0, 0.0);
        self.for_each(&mut |facet| {
            if self.is_boundary(facet) {
                let corners: [PreciseVector<S>; 3] = convert(self.corners(facet).map(|corner| corner - center));
                let normal = Precise::<S>::facet_normal(&corners);
                (volume, area) = (volume + normal.dot(corners[0]), area + normal.length());
            }
        });
        let (radius, of_box) =
            (of(f64::from(self.outward()) * volume / area), self.bounds.half_extents().min_element());
        if radius > S::Scalar::ZERO { of_box.at_most(radius) } else { of_box }
    }

    /// Whether the facets are segments in 3D, and so have no sides.
    #[inline(always)]
    pub fn is_wire(&self) -> bool {
        S::DIM == 3 && matches!(self.source, Source::Polyline { .. })
    }

    /// 1 if the facets' normals point out of a closed mesh, -1 if into it, and else 0.
    pub fn outward(&self) -> i8 {
        if let Source::Mesh { mesh, .. } = &self.source { shapes::Surface::of(mesh).outward } else { 0 }
    }

    #[inline(always)]
    pub fn each_in_leaf(&self, leaf: u32, mut visit: impl FnMut(u32)) {
        let (mut single, mut block) = ([leaf], [0; 2 * BLOCK * BLOCK]);
        let facets =
            if let Source::HeightField(field) = &self.source { in_block(field, leaf, &mut block) } else { &mut single };
        facets.iter().for_each(|&facet| visit(facet));
    }

    /// Visits the facets whose boxes overlap `bounds`.
    #[inline]
    pub fn for_each_overlap(&self, bounds: Aabb<S>, visit: &mut dyn FnMut(u32)) {
        let in_blocks = matches!(self.source, Source::HeightField(_));
        self.tree.for_each_overlap(bounds, |leaf| {
            self.each_in_leaf(leaf, |facet| {
                if !in_blocks || self.facet_bounds(facet).overlaps(bounds) {
                    visit(facet);
                }
            });
        });
    }

    #[inline(always)]
    pub fn facet(&self, facet: u32) -> Facet {
        match &self.source {
            Source::Mesh { mesh, .. } => shapes::Surface::facet(mesh, facet),
            Source::Polyline { facets, .. } => facets[facet as usize],
            Source::HeightField(field) => Facet::of_field(field, facet),
        }
    }

    /// `None` for [`Facet::NONE`].
    #[inline(always)]
    pub fn vertex(&self, vertex: u32) -> Option<S::Vector> {
        match &self.source {
            Source::Mesh { mesh, .. } => mesh.vertices().get(vertex as usize).copied(),
            Source::Polyline { polyline, .. } => polyline.vertices().get(vertex as usize).copied(),
            Source::HeightField(field) => (vertex != Facet::NONE).then(|| field.point(vertex)),
        }
    }

    /// A segment's last corner repeats its second.
    #[inline(always)]
    pub fn corners(&self, facet: u32) -> [S::Vector; 3] {
        let Source::Mesh { mesh, .. } = &self.source else { return self.other_corners(facet) };
        let ([a, b, c], vertices) = (shapes::Surface::corners(mesh, facet), mesh.vertices());
        [vertices[a as usize], vertices[b as usize], vertices[c as usize]]
    }

    fn other_corners(&self, facet: u32) -> [S::Vector; 3] {
        self.facet(facet).corners.map(|corner| self.vertex(corner).unwrap_or(Vector::ZERO))
    }

    #[inline(always)]
    fn facet_bounds(&self, facet: u32) -> Aabb<S> {
        let [a, b, c] = self.corners(facet);
        aabb(a.min(b).min(c), a.max(b).max(c))
    }

    /// The number by which users know a facet.
    #[inline(always)]
    pub fn public_number(&self, facet: u32) -> u32 {
        match &self.source {
            Source::Mesh { mesh, .. } if S::DIM == 2 => shapes::Surface::of(mesh).triangle(facet),
            Source::Polyline { facets, .. } => facets[facet as usize].corners[0],
            _ => facet,
        }
    }

    /// Whether crossing a facet leads into or out of a solid.
    pub fn is_boundary(&self, facet: u32) -> bool {
        matches!(&self.source, Source::Mesh { mesh, .. } if shapes::Surface::of(mesh).is_boundary(facet))
    }

    pub fn vertex_count(&self) -> u32 {
        match &self.source {
            Source::Mesh { mesh, .. } => mesh.vertices().len() as u32,
            Source::Polyline { polyline, .. } => polyline.vertices().len() as u32,
            Source::HeightField(field) => field.heights().len() as u32,
        }
    }

    /// Each vertex within the bounds once. Those are all that a facet has, and maybe more.
    pub fn for_each_vertex(&self, visit: &mut dyn FnMut(S::Vector)) {
        let vertices = (0..self.vertex_count()).filter_map(|vertex| self.vertex(vertex));
        vertices.filter(|&vertex| self.bounds.contains_point(vertex)).for_each(visit);
    }

    /// Every facet.
    pub fn for_each(&self, visit: &mut dyn FnMut(u32)) {
        self.for_each_overlap(self.bounds, visit);
    }

    /// At least one facet from each set of them that hang together.
    pub fn for_each_island(&self, visit: &mut dyn FnMut(u32)) {
        match &self.source {
            Source::Mesh { mesh, .. } => shapes::Surface::of(mesh).islands.iter().for_each(|&facet| visit(facet)),
            Source::Polyline { .. } => visit(0),
            Source::HeightField(field) => {
                let [across, _] = cells(field);
                let follows = |cell: usize, back: usize| cell >= back && !field.is_hole(cell - back);
                let is_first = |&cell: &usize| {
                    !(field.is_hole(cell) || cell % across > 0 && follows(cell, 1) || follows(cell, across))
                };
                (0..field.cell_count()).filter(is_first).for_each(|cell| visit((cell * (S::DIM - 1)) as u32));
            }
        }
    }

    /// Whether `point` is inside a solid mesh: whether the facets wind around it, or for those that are not wound
    /// alike, whether an odd number lie beyond it along x. Which facets that line meets is decided exactly.
    pub fn encloses(&self, point: <Precise<S> as carom_math::Space>::Vector) -> bool {
        let Source::Mesh { mesh, is_solid: true } = &self.source else { return false };
        let (start, mut winding) = (super::padded(aabb::<S>(convert(point), convert(point)), Scalar::ZERO), 0);
        if !self.bounds.overlaps(start) {
            return false;
        }
        self.for_each_overlap(aabb(start.min(), start.max() + Vector::along(0, Scalar::INFINITY)), &mut |facet| {
            if self.is_boundary(facet) {
                let widen = |vector: &[S::Scalar]| core::array::from_fn(|k| vector.get(k).map_or(0.0, |x| x.to_f64()));
                let point = core::array::from_fn(|axis| point.fields().get(axis).copied().unwrap_or(0.0));
                winding += crossing(S::DIM, self.corners(facet).map(|corner| widen(corner.fields())), point);
            }
        });
        if S::DIM == 2 || mesh.is_oriented() { winding != 0 } else { winding % 2 != 0 }
    }
}

/// 1 or -1, by the way that a facet faces, if it lies beyond `point` along x; else 0. A line through a side or a corner
/// counts as passing just above it, so of the facets that meet there just one is met.
fn crossing(dimensions: usize, [a, b, c]: [[f64; 3]; 3], point: [f64; 3]) -> i32 {
    let flat = |at: [f64; 3], axis: usize| robust::Coord { x: at[axis], y: at[axis + 1] };
    let sign = |value: f64| value.partial_cmp(&0.0).unwrap_or(Ordering::Equal);
    if dimensions == 2 {
        let rise = i32::from(b[1] > point[1]) - i32::from(a[1] > point[1]);
        return if sign(robust::orient2d(flat(a, 0), flat(b, 0), flat(point, 0))) as i32 == rise { rise } else { 0 };
    }
    let side = |p: [f64; 3], q: [f64; 3]| {
        sign(robust::orient2d(flat(p, 1), flat(q, 1), flat(point, 1))).then(sign(p[2] - q[2])).then(sign(q[1] - p[1]))
    };
    let (facing, solid) = (side(a, b), |[x, y, z]: [f64; 3]| robust::Coord3D { x, y, z });
    let is_met = side(b, c) == facing && side(c, a) == facing;
    if is_met && sign(robust::orient3d(solid(a), solid(b), solid(c), solid(point))) == facing {
        facing as i32
    } else {
        0
    }
}

/// How many cells a field has along x and along z.
fn cells<S: QuerySpace>(field: &HeightField<S>) -> [usize; 2] {
    [field.columns() - 1, (field.rows() - 1).max(1)]
}

fn in_block<'a, S: QuerySpace>(field: &HeightField<S>, block: u32, facets: &'a mut [u32]) -> &'a mut [u32] {
    let ([across, down], mut count) = (cells(field), 0);
    let [column, row] =
        [block as usize % across.div_ceil(BLOCK), block as usize / across.div_ceil(BLOCK)].map(|at| at * BLOCK);
    for row in row..down.min(row + BLOCK) {
        for cell in (column..across.min(column + BLOCK)).map(|column| row * across + column) {
            for half in (0..S::DIM - 1).filter(|_| !field.is_hole(cell)) {
                facets[count] = (cell * (S::DIM - 1) + half) as u32;
                count += 1;
            }
        }
    }
    &mut facets[..count]
}
