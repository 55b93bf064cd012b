//! Opens compounds and surfaces down to the pairs of convex pieces that a query must look at, likeliest first.

use crate::PartId;
use crate::convex::Frame;
use crate::piece::{Core, Piece};
use crate::shape::{Compound, Geometry, Surface, padded};
use crate::space::{Precise, PreciseVector, convert, precision, widen};
use crate::{QuerySpace, Shape};
use carom_broad::internal::StaticTree;
use carom_math::{Linear, Mask, Packed, Pose, Scalar, Space, Vector};
use carom_shapes::Aabb;
use carom_shapes::internal::aabb;

/// A shape, or a part or a facet of one.
#[derive(Clone, Copy)]
pub(crate) struct Item<'a, S: QuerySpace> {
    pub content: Content<'a, S>,
    /// In the frame of the whole shape.
    pub pose: Pose<Precise<S>>,
    pub id: PartId,
}

#[derive(Clone, Copy)]
pub(crate) enum Content<'a, S: QuerySpace> {
    Piece(Piece<'a, Precise<S>>),
    Surface(&'a Surface<S>),
    Compound(&'a Compound<S>),
}

/// Takes a piece, and the item that it is.
type VisitPiece<'v, 'a, S> = &'v mut dyn FnMut(&Piece<'a, Precise<S>>, &Item<'a, S>);

impl<'a, S: QuerySpace> Item<'a, S> {
    #[inline(always)]
    pub fn whole(shape: &'a Shape<S>) -> Self {
        Self::new(match (&shape.0, shape.piece()) {
            (_, Some(piece)) => Content::Piece(piece),
            (Geometry::Surface(surface), _) => Content::Surface(surface),
            (Geometry::Compound(compound), _) => Content::Compound(compound),
            _ => unreachable!("every other shape is convex"),
        })
    }

    #[inline(always)]
    pub fn point() -> Self {
        Self::new(Content::Piece(Piece::ball(Vector::ZERO, 0.0, precision::<S>())))
    }

    #[inline(always)]
    pub fn new(content: Content<'a, S>) -> Self {
        Self { content, pose: Pose::IDENTITY, id: PartId::default() }
    }

    pub fn part(compound: &'a Compound<S>, part: u32) -> Self {
        let crate::Part { pose, shape, .. } = &compound.parts[part as usize];
        Self { pose: widen(*pose), id: PartId { part, facet: 0 }, ..Self::whole(shape) }
    }

    /// One facet of `surface`, which is this item.
    #[inline(always)]
    pub fn facet(&self, surface: &Surface<S>, facet: u32) -> Self {
        let content = Content::Piece(Piece::facet(convert(surface.corners(facet)), precision::<S>()));
        Self { content, pose: self.pose, id: PartId { facet: surface.public_number(facet), ..self.id } }
    }

    /// A box that holds the item's cores if its own frame is at `pose`, and the radius that they are grown by.
    #[inline]
    pub fn bounds(&self, pose: Pose<Precise<S>>) -> (Aabb<Precise<S>>, f64) {
        match self.content {
            Content::Piece(piece) => (Piece { radius: 0.0, ..piece }.bounds(&Frame::new(pose)), piece.radius),
            Content::Surface(&Surface { bounds, .. }) | Content::Compound(&Compound { bounds, .. }) => {
                (convert::<_, Aabb<Precise<S>>>(bounds).transformed(pose), 0.0)
            }
        }
    }

    /// Roughly half the longest side.
    pub fn size(&self) -> f64 {
        if let Content::Piece(piece) = self.content {
            piece.size
        } else {
            self.bounds(Pose::IDENTITY).0.half_extents().max_element()
        }
    }

    /// How far the cores reach from the origin of the whole shape, at most.
    pub fn reach(&self) -> f64 {
        let pivot = self.pose.inverse().position;
        let Content::Piece(piece) = self.content else {
            let (bounds, _) = self.bounds(Pose::IDENTITY);
            return ((bounds.center() - pivot).abs() + bounds.half_extents()).length();
        };
        piece.core.reach(pivot)
    }

    /// The outward normal, if this is a half-space.
    #[inline(always)]
    pub fn half_space(&self) -> Option<PreciseVector<S>> {
        if let Content::Piece(Piece { core: Core::HalfSpace(normal), .. }) = self.content { Some(normal) } else { None }
    }

    /// Visits the pieces whose boxes overlap `bounds`, which is in the frame of the whole shape.
    pub fn for_each_piece(&self, bounds: Aabb<Precise<S>>, visit: VisitPiece<'_, 'a, S>) {
        let own = || padded::<S>(convert(bounds.transformed(self.pose.inverse())), Scalar::ZERO);
        match self.content {
            Content::Piece(piece) => visit(&piece, self),
            Content::Surface(surface) => {
                surface.for_each_overlap(own(), &mut |facet| self.facet(surface, facet).for_each_piece(bounds, visit));
            }
            Content::Compound(compound) => {
                compound.tree.for_each_overlap(own(), |part| Self::part(compound, part).for_each_piece(bounds, visit));
            }
        }
    }
}

/// A cheap stand-in for a shape, that tells what a box of a tree can cost at least.
#[derive(Clone, Copy)]
pub(crate) enum Probe<S: QuerySpace> {
    /// The cost is the signed distance from a box that is grown by a radius.
    Near(Aabb<S>, S::Scalar),
    /// The cost is the height above a plane, which is given by its normal and its offset.
    Above(S::Vector, S::Scalar),
    /// The cost is the fraction at which a box that moves by a vector arrives.
    Cast(Aabb<S>, S::Vector),
    /// Nothing is ruled out.
    All,
}

impl<S: QuerySpace> Probe<S> {
    /// For the distance from `item`, if its own frame is at `pose`.
    #[inline]
    pub fn near(item: &Item<'_, S>, pose: Pose<Precise<S>>) -> Self {
        if let Some(normal) = item.half_space().map(|normal| pose.rotation * normal) {
            let slack = pose.position.abs().max_element() * precision::<S>() * 8.0;
            return Self::Above(convert(normal), convert(normal.dot(pose.position) + slack));
        }
        let (bounds, radius) = item.bounds(pose);
        Self::Near(padded(convert(bounds), Scalar::ZERO), convert(radius))
    }

    /// For a box that is grown by `radius` and moves by `travel`.
    pub fn cast(bounds: Aabb<Precise<S>>, radius: f64, travel: PreciseVector<S>) -> Self {
        let grown = PreciseVector::<S>::filled(radius + travel.abs().max_element() * precision::<S>() * 4.0);
        Self::Cast(
            padded(convert(aabb::<Precise<S>>(bounds.min() - grown, bounds.max() + grown)), Scalar::ZERO),
            convert(travel),
        )
    }

    /// Visits the keys whose boxes cost at most `limit`, which `visit` gives anew. NaN ends the search.
    pub fn search(&self, tree: &StaticTree<S>, limit: f64, visit: &mut dyn FnMut(u32) -> f64) {
        type Quad<S> = <<S as carom_math::RealSpace>::Quad as Space>::Vector;
        let rounded_up = |limit: f64| convert::<_, S::Scalar>(limit * (1.0 + (precision::<S>() * 4.0).copysign(limit)));
        let (limit, visit) = (rounded_up(limit), |key, _| rounded_up(visit(key)));
        match *self {
            Self::Near(bounds, radius) => {
                let bounds: Aabb<S::Quad> = Packed::splat(bounds);
                let cost = |boxes: &Aabb<S::Quad>| box_distances(boxes, &bounds) - Packed::splat(radius);
                tree.search_nearest(limit, cost, visit)
            }
            Self::Above(normal, offset) => {
                let (normal, slack): (Quad<S>, _) = (Packed::splat(normal), Scalar::of(precision::<S>() * 8.0));
                let cost = |boxes: &Aabb<S::Quad>| {
                    let rounding = (boxes.center().abs() + boxes.half_extents()).max_element() * slack;
                    boxes.center().dot(normal)
                        - boxes.half_extents().dot(normal.abs())
                        - Packed::splat(offset)
                        - rounding
                };
                tree.search_nearest(limit, cost, visit)
            }
            Self::Cast(bounds, travel) => tree.search_cast(bounds, travel, limit, visit),
            Self::All => tree.search_nearest(limit, |_| Scalar::ZERO, visit),
        };
    }
}

/// How far two boxes are apart; where they overlap, minus the least way out.
#[inline(always)]
pub(crate) fn box_distances<W: Space>(a: &Aabb<W>, b: &Aabb<W>) -> W::Scalar {
    let gaps = (a.min() - b.max()).max(b.min() - a.max());
    let widest = gaps.max_element();
    widest.greater(Scalar::ZERO).select(gaps.max(Vector::ZERO).length(), widest)
}

/// A query on two shapes. `side` is 0 for the first, and 1 for the second.
pub(super) trait PairSearch<S: QuerySpace> {
    /// The other item, as the one on `side` sees it.
    fn probe(&self, side: usize, items: [&Item<'_, S>; 2]) -> Probe<S>;

    /// No pair that costs more is wanted. NaN ends the search.
    fn limit(&self) -> f64;

    fn visit(&mut self, items: [&Item<'_, S>; 2], pieces: [&Piece<'_, Precise<S>>; 2]);

    /// Comes before the facets of a solid mesh on `side`.
    fn visit_solid(&mut self, _side: usize, _solid: &Surface<S>, _items: [&Item<'_, S>; 2]) {}
}

pub(super) fn descend<S: QuerySpace>(search: &mut dyn PairSearch<S>, items: [&Item<'_, S>; 2]) {
    let side = match (&items[0].content, &items[1].content) {
        (Content::Piece(a), Content::Piece(b)) => return search.visit(items, [a, b]),
        // Each part of the smaller then searches the larger.
        (Content::Compound(_), Content::Compound(_)) | (Content::Surface(_), Content::Surface(_)) => {
            usize::from(items[1].size() < items[0].size())
        }
        (Content::Compound(_), _) | (_, Content::Piece(_)) => 0,
        _ => 1,
    };
    let (host, probe) = (items[side], search.probe(side, items));
    let enter = |search: &mut dyn PairSearch<S>, child: Item<'_, S>| {
        descend(search, if side == 0 { [&child, items[1]] } else { [items[0], &child] });
    };
    match host.content {
        Content::Compound(compound) => probe.search(&compound.tree, search.limit(), &mut |part| {
            enter(search, Item::part(compound, part));
            search.limit()
        }),
        Content::Surface(surface) => {
            if surface.is_solid() {
                search.visit_solid(side, surface, items);
            }
            probe.search(&surface.tree, search.limit(), &mut |leaf| {
                surface.each_in_leaf(leaf, |facet| enter(search, host.facet(surface, facet)));
                search.limit()
            });
        }
        Content::Piece(_) => {}
    }
}
