//! Follows the bodies of a world from frame to frame: who is there, and what each looks like.

use std::mem;
use std::ops::Range;
use std::sync::Arc;

use carom_math::{Linear, Pose, Scalar};
use carom_narrow::internal::Key;
use carom_narrow::{BodyId, QuerySpace};

use crate::format::{self, Grid, Role};
use crate::moment::{Figure, Moment, Piece, spell};
use crate::shapes::Catalog;
use crate::subject::Source;

#[derive(Clone)]
pub(crate) struct Cast<S: QuerySpace> {
    shapes: Catalog<S>,
    figures: Arc<Vec<Arc<Figure>>>,
    /// Those of the figures, side by side.
    ids: Vec<BodyId>,
    serials: usize,
    /// The first figure that the next capture compares with its body.
    next_checked: usize,
}

impl<S: QuerySpace> Cast<S> {
    pub(crate) fn new() -> Self {
        Self { shapes: Catalog::new(), figures: Arc::default(), ids: Vec::new(), serials: 0, next_checked: 0 }
    }

    /// Bodies that came or went are always noticed. To find one with new looks takes far longer than to copy its pose,
    /// so only `checks` of them are looked at, and the next call goes on from there.
    pub(crate) fn capture(&mut self, source: &impl Source<S>, checks: usize) -> Moment {
        let count = self.ids.len();
        let (mut ids, mut poses, mut asleep) =
            (Vec::with_capacity(count), Vec::with_capacity(count), Vec::with_capacity(count));
        for (id, pose, is_asleep) in source.bodies() {
            ids.push(id);
            poses.push(pose);
            asleep.push(is_asleep);
        }
        if ids == self.ids {
            // The world may have been built anew, and then refuses the old ones.
            self.ids = ids;
        } else {
            self.recast(source, ids, &poses);
        }
        let first = if checks >= poses.len() || self.next_checked >= poses.len() { 0 } else { self.next_checked };
        self.next_checked = first.saturating_add(checks).min(poses.len());
        self.check_looks(source, first..self.next_checked, &poses);
        self.shapes.tidy();
        Moment { figures: self.figures.clone(), poses: Box::new(poses), asleep }
    }

    /// The body whose id reads so.
    pub(crate) fn find(&self, id: &str) -> Option<BodyId> {
        let index: u32 = id.split('v').next()?.parse().ok()?;
        let place = self.ids.binary_search_by_key(&index, |&id| Key::from(id).index).ok()?;
        Some(self.ids[place]).filter(|&found| spell(found) == id)
    }

    fn recast(&mut self, source: &impl Source<S>, ids: Vec<BodyId>, poses: &[Pose<S>]) {
        let before = Arc::unwrap_or_clone(mem::take(&mut self.figures));
        let mut before = mem::take(&mut self.ids).into_iter().zip(before).peekable();
        let figures = ids.iter().zip(poses).map(|(&id, &pose)| {
            while before.next_if(|(old, _)| *old < id).is_some() {}
            before.next_if(|(old, _)| *old == id).map(|(_, figure)| figure).unwrap_or_else(|| {
                let mut pieces = Vec::new();
                let role = self.look_at(source, id, &mut pieces);
                self.figure(id, role, pieces, format::pose(pose), None)
            })
        });
        (self.figures, self.ids) = (Arc::new(figures.collect()), ids);
    }

    fn check_looks(&mut self, source: &impl Source<S>, places: Range<usize>, poses: &[Pose<S>]) {
        let mut pieces = Vec::new();
        for place in places {
            let (id, role) = (self.ids[place], self.look_at(source, self.ids[place], &mut pieces));
            let old = &self.figures[place];
            if role != old.role || pieces != old.pieces {
                let new = self.figure(id, role, mem::take(&mut pieces), format::pose(poses[place]), Some(old.height));
                Arc::make_mut(&mut self.figures)[place] = new;
            }
        }
    }

    fn look_at(&mut self, source: &impl Source<S>, body: BodyId, pieces: &mut Vec<Piece>) -> Role {
        pieces.clear();
        source.look(body, |id, shape, pose, is_sensor| {
            let piece = |drawing| Piece { id, is_sensor, drawing, pose: format::widen(pose) };
            pieces.extend(self.shapes.drawing_of(shape).map(piece));
        })
    }

    fn figure(
        &mut self,
        body: BodyId,
        role: Role,
        pieces: Vec<Piece>,
        start: format::Pose7,
        height: Option<f64>,
    ) -> Arc<Figure> {
        let (thickness, reach) = measure(&pieces, S::DIM);
        let (serial, grid, height) = (self.serials, Grid::new(start, thickness, reach), height.unwrap_or(start[1]));
        self.serials += 1;
        Arc::new(Figure { serial, body, role, pieces, grid, height, thickness: thickness.at_least(reach / 4.0) })
    }
}

/// Half the thickness of a body's thinnest part, and a bound on the distance of any point from its origin.
fn measure(pieces: &[Piece], dimension: usize) -> (f64, f64) {
    let parts = pieces.iter().flat_map(Piece::parts).map(|(form, pose)| {
        let extents = form.extents.into_iter().take(dimension).map(f64::from);
        let diagonal = extents.clone().map(|extent| extent * extent).sum::<f64>().sqrt();
        (extents.fold(f64::INFINITY, Scalar::at_most), pose.position.length() + diagonal)
    });
    parts.reduce(|a, b| (a.0.at_most(b.0), a.1.at_least(b.1))).unwrap_or((1.0, 1.0))
}
