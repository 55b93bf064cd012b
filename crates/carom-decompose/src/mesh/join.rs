//! Makes few parts of many.

use super::draft::Draft;
use super::judge::{Finding, Judge};
use super::options::Reporter;
use super::part::{Part, extremes_of};
use super::wrap::wrap;
use super::{Fallible, dissolve, grown};
use crate::sets::Ranked;
use alloc::collections::{BTreeMap, BinaryHeap};
use alloc::vec::Vec;

/// While there are more parts than the cap allows, the limit grows by this factor.
const RELAXATION: f64 = 1.12;

/// Parts by number. One that changes gets a new number, so what is known of a pair of numbers stays true.
pub(super) type Parts = BTreeMap<usize, Part>;

pub(super) fn into_few(parts: Vec<Part>, judge: &mut Judge) -> Fallible<Vec<Part>> {
    let options = judge.task.options;
    let mut parts: Parts = parts.into_iter().enumerate().collect();
    let mut misfits = BTreeMap::new();
    loop {
        // Beyond the tolerance, a smaller error is worth more than fewer parts.
        let goal = if judge.limit > options.tolerance { options.max_parts } else { 1 };
        join_pairs(&mut parts, &mut misfits, goal, judge)?;
        if parts.len() <= options.max_parts + options.max_parts.div_ceil(4).min(16) {
            dissolve::all_that_can_be(&mut parts, goal, judge)?;
        }
        if parts.len() <= options.max_parts {
            return Ok(parts.into_values().collect());
        }
        judge.limit *= RELAXATION;
    }
}

/// A number that no part has had. Take it before removing the parts that a new one replaces.
pub(super) fn next_number(parts: &Parts) -> usize {
    parts.last_key_value().map_or(0, |(last, _)| last + 1)
}

/// Joins two parts wherever their hull fits, those first whose hull adds the least volume, until `goal` are left.
/// `misfits` has how far the hulls of some pairs are known to stand out.
fn join_pairs(
    parts: &mut Parts,
    misfits: &mut BTreeMap<[usize; 2], f64>,
    goal: usize,
    judge: &mut Judge,
) -> Fallible<()> {
    let mut pairs = BinaryHeap::new();
    let mut fresh: Vec<usize> = parts.keys().copied().collect();
    let count = fresh.len() as f64;
    while parts.len() > goal {
        for (done, second) in fresh.drain(..).enumerate() {
            judge.reporter.advance(Reporter::JOINING, done as f64 / count)?;
            let reach = grown(parts[&second].bounds, judge.limit * 2.0);
            for (&first, part) in parts.range(..second).filter(|(_, part)| part.bounds.overlaps(reach)) {
                if misfits.get(&[first, second]).is_some_and(|&distance| judge.is_too_far(distance)) {
                    continue;
                }
                let draft = Draft::new(&[&part.sketch[..], &parts[&second].sketch].concat(), judge.task);
                match judge.object(&draft) {
                    Some(witness) => drop(misfits.insert([first, second], witness.distance())),
                    None => pairs.push(Ranked(part.volume + parts[&second].volume - draft.volume(), [first, second])),
                }
            }
        }
        let Some(Ranked(_, pair)) = pairs.pop() else { break };
        let [Some(first), Some(second)] = pair.map(|number| parts.get(&number)) else { continue };
        let hull = wrap(&extremes_of(first.pieces.iter().chain(&second.pieces)), judge.task)?;
        match judge.examine(&hull)? {
            Finding::Fits(error) => {
                let number = next_number(parts);
                let pieces = pair.iter().filter_map(|number| parts.remove(number)).flat_map(|part| part.pieces);
                let joined = Part::new(pieces.collect(), hull, error);
                parts.insert(number, joined);
                fresh.push(number);
            }
            Finding::StandsOut(witness) => drop(misfits.insert(pair, witness.distance())),
        }
    }
    Ok(())
}
