//! Does away with a part by sharing it out among its neighbors.
//!
//! Halving makes 8 parts of a ring that needs 6, and no two of those can be joined. But each has room for a slice of
//! the next.

use super::cell::Plane;
use super::draft::{Draft, extremes, sketch};
use super::join::{Parts, next_number};
use super::judge::{Finding, Judge};
use super::options::Reporter;
use super::part::{Part, extremes_of};
use super::piece::Piece;
use super::wrap::wrap;
use super::{Bounds, Fallible, Point, grown, mean, span};
use crate::sets::highest;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use carom_math::Scalar;

/// How often a piece is halved before no neighbor is found to have room for it.
const MAX_HALVINGS: u32 = 5;

/// How many of the nearest neighbors a piece is offered to.
const OFFERS: usize = 4;

/// Tries each part once, the smallest first, until `goal` are left.
pub(super) fn all_that_can_be(parts: &mut Parts, goal: usize, judge: &mut Judge) -> Fallible<()> {
    let mut waiting: Vec<usize> = parts.keys().copied().collect();
    waiting.sort_by(|a, b| parts[a].volume.total_cmp(&parts[b].volume));
    for turn in 0..waiting.len() {
        judge.reporter.advance(Reporter::DISSOLVING, turn as f64 / waiting.len() as f64)?;
        if parts.len() <= goal {
            break;
        }
        let Some(heirs) = dissolve(waiting[turn], parts, judge)? else { continue };
        for (old, heir) in heirs {
            let number = next_number(parts);
            parts.insert(number, heir);
            parts.remove(&old);
            waiting.iter_mut().filter(|waiting| **waiting == old).for_each(|waiting| *waiting = number);
        }
        parts.remove(&waiting[turn]);
    }
    Ok(())
}

/// A neighbor, and what it is to take.
struct Heir {
    sketch: Vec<Point>,
    bounds: Bounds,
    faces: Vec<Plane>,
    pieces: Vec<Piece>,
}

/// What the neighbors of a part become if they take all of it. `None` if they cannot.
fn dissolve(number: usize, parts: &Parts, judge: &mut Judge) -> Fallible<Option<Vec<(usize, Part)>>> {
    // A proof that fails leaves a witness, which steers the next attempt.
    'attempts: for _ in 0..3 {
        let Some(heirs) = share_out(number, parts, judge)? else { break };
        let mut hulls = Vec::new();
        for (old, heir) in heirs.into_iter().filter(|(_, heir)| !heir.pieces.is_empty()) {
            let hull = wrap(&extremes_of(parts[&old].pieces.iter().chain(&heir.pieces)), judge.task)?;
            let Finding::Fits(error) = judge.examine(&hull)? else { continue 'attempts };
            hulls.push((old, heir.pieces, hull, error));
        }
        let grown = |(old, pieces, hull, error): (usize, Vec<Piece>, _, _)| {
            (old, Part::new([parts[&old].pieces.clone(), pieces].concat(), hull, error))
        };
        return Ok(Some(hulls.into_iter().map(grown).collect()));
    }
    Ok(None)
}

/// Finds each bit of a part a neighbor that seems to have room for it.
fn share_out(number: usize, parts: &Parts, judge: &mut Judge) -> Fallible<Option<BTreeMap<usize, Heir>>> {
    let reach = grown(parts[&number].bounds, judge.limit * 2.0);
    let neighbors = parts.iter().filter(|&(&other, part)| other != number && part.bounds.overlaps(reach));
    let heir = |part: &Part| Heir {
        sketch: part.sketch.clone(),
        bounds: part.bounds,
        faces: Plane::of_faces(&part.hull),
        pieces: Vec::new(),
    };
    let mut heirs: BTreeMap<usize, Heir> = neighbors.map(|(&other, part)| (other, heir(part))).collect();

    // Most parts cannot go because some corner of theirs is out of every neighbor's reach.
    let center = mean(&parts[&number].sketch);
    let gap = |point: Point| heirs.values().map(|heir| heir.gap(point)).fold(f64::INFINITY, f64::at_most);
    let loneliest = highest(&parts[&number].sketch, |&&point| gap(point)).map_or(center, |it| *it.1);
    if offer(&[loneliest], &heirs, judge)?.is_none() {
        return Ok(None);
    }

    let mut waiting: Vec<(Piece, u32)> = parts[&number].pieces.iter().map(|piece| (piece.clone(), 0)).collect();
    while let Some((piece, halvings)) = waiting.pop() {
        judge.reporter.poll()?;
        let points = sketch(&piece.extremes);
        if let Some((taker, sketch)) = offer(&points, &heirs, judge)? {
            heirs.entry(taker).and_modify(|heir| {
                heir.sketch = sketch;
                heir.pieces.push(piece);
            });
        } else if halvings < MAX_HALVINGS {
            let halves = piece.split(Plane::between(span(&points)), judge.solid, judge.task);
            waiting.extend(halves.into_iter().map(|half| (half, halvings + 1)));
        } else {
            return Ok(None);
        }
    }
    Ok(Some(heirs))
}

/// The nearest heir that seems to have room for `points`, and its sketch with them.
fn offer(points: &[Point], heirs: &BTreeMap<usize, Heir>, judge: &mut Judge) -> Fallible<Option<(usize, Vec<Point>)>> {
    let center = mean(points);
    let mut nearest: Vec<_> = heirs.iter().map(|(&number, heir)| (heir.gap(center), number)).collect();
    nearest.sort_by(|a, b| a.0.total_cmp(&b.0));
    for &(_, number) in nearest.iter().take(OFFERS) {
        let both = [&heirs[&number].sketch[..], points].concat();
        if judge.object(&Draft::new(&both, judge.task)).is_some() {
            continue;
        }
        let both = extremes(&both);
        let is_capped = both.len() > judge.task.options.max_vertices;
        if !is_capped || judge.object(&Draft::new(wrap(&both, judge.task)?.vertices(), judge.task)).is_none() {
            return Ok(Some((number, both)));
        }
    }
    Ok(None)
}

impl Heir {
    /// About how far `point` is from the heir as it was.
    fn gap(&self, point: Point) -> f64 {
        self.faces.iter().map(|face| face.height(point)).fold(self.bounds.distance(point), f64::at_least)
    }
}
