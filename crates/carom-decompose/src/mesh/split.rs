//! Cuts the solid until the hull of every piece fits.

use super::cell::Plane;
use super::gauge::Witness;
use super::judge::{Finding, Judge};
use super::options::Reporter;
use super::part::Part;
use super::piece::Piece;
use super::wrap::wrap;
use super::{Fallible, Hull, cut, span};
use crate::sets::Ranked;
use alloc::collections::BinaryHeap;
use alloc::{vec, vec::Vec};
use carom_math::{Scalar, Vector};

/// The most cuts for each part that the cap allows. Joining leaves about a quarter of the pieces.
const CUTS_PER_PART: usize = 4;

/// After this many cuts that have not brought a piece's length times its error down to this share, it is halved.
const PATIENCE: (u32, f64) = (2, 0.8);

/// A piece whose hull stands out too far.
struct Unfit {
    piece: Piece,
    hull: Hull,
    witness: Witness,
    lineage: Lineage,
}

/// What a piece inherits.
#[derive(Clone, Copy)]
struct Lineage {
    /// Of all the work.
    share: f64,
    /// The length times the error when that last fell, and the cuts since.
    mark: f64,
    idle_cuts: u32,
}

/// One part for each piece. The worst piece is cut first. If there get to be more than joining could bring within the
/// cap, the cutting ends, and the judge's limit is raised to what was reached.
pub(super) fn until_all_fit(judge: &mut Judge) -> Fallible<Vec<Part>> {
    let (solid, task) = (judge.solid, judge.task);
    let (mut parts, mut unfit, mut done) = (Vec::new(), BinaryHeap::new(), 0.0);
    let mut fresh = (vec![Piece::whole(solid, task)], Lineage { share: 1.0, mark: f64::INFINITY, idle_cuts: 0 });
    let most_cuts = task.options.max_parts * CUTS_PER_PART + 16;
    for cuts in 0.. {
        let (pieces, lineage) = fresh;
        for piece in pieces {
            let hull = wrap(&piece.extremes, task)?;
            match judge.examine(&hull)? {
                Finding::Fits(error) => {
                    parts.push(Part::new(vec![piece], hull, error));
                    done += lineage.share;
                }
                Finding::StandsOut(witness) => {
                    unfit.push(Ranked(witness.distance(), Unfit { piece, hull, witness, lineage }));
                }
            }
        }
        judge.reporter.advance(Reporter::SPLITTING, done.at_least(cuts as f64 / most_cuts as f64))?;
        let Some(Ranked(_, worst)) = (cuts < most_cuts).then(|| unfit.pop()).flatten() else { break };
        fresh = worst.split(judge);
    }
    while let Some(Ranked(_, Unfit { piece, hull, .. })) = unfit.pop() {
        let error = judge.measure(&hull, judge.limit)?;
        judge.limit = judge.limit.at_least(error);
        parts.push(Part::new(vec![piece], hull, error));
    }
    Ok(parts)
}

impl Unfit {
    fn split(self, &Judge { solid, task, .. }: &Judge) -> (Vec<Piece>, Lineage) {
        let Self { piece, witness, lineage: Lineage { share, mark, idle_cuts }, .. } = self;
        let ends = span(&piece.extremes);
        let measure = ends[0].distance(ends[1]) * witness.distance();
        let (mark, idle_cuts) = if measure < mark * PATIENCE.1 { (measure, 0) } else { (mark, idle_cuts + 1) };
        let plane =
            if idle_cuts < PATIENCE.0 { cut::choose(&piece, witness, solid, task) } else { Plane::between(ends) };
        let halves = piece.split(plane, solid, task);
        let share = share / halves.len() as f64;
        (halves, Lineage { share, mark, idle_cuts })
    }
}
