//! Takes from a failing scenario whatever it still fails without, after Zeller and Hildebrandt's delta debugging.

use std::ops::Range;

use anyhow::Result;
use carom_scenes::TIME_STEP;
use carom_scenes::random::{Axis, Role, Scenario};

use crate::engine::Engine;
use crate::laws::cheap_laws_and;
use crate::run::{Breach, observe};

/// Shrinking ends after so many runs, however much is left.
const MOST_RUNS: usize = 400;

/// Gives a simpler scenario, or `None` if there are not that many things to take.
type Cut = fn(&Scenario, Range<usize>) -> Option<Scenario>;

const CUTS: [Cut; 5] = [without_bodies, without_joints, without_edits, without_drives, with_even_steps];

/// A simpler scenario that breaks the same law, and as severely. Its room stays, and its bodies keep their places.
pub fn shrink(engine: &Engine, mut scenario: Scenario, mut breach: Breach) -> Result<(Scenario, Breach)> {
    let (mut runs, mut has_shrunk, laws) = (0, true, cheap_laws_and(Some(breach.law.name)));
    while std::mem::take(&mut has_shrunk) {
        for (cut, count) in CUTS.into_iter().flat_map(|cut| [16, 4, 1].map(|count| (cut, count))) {
            let mut start = 0;
            while let Some(simpler) = cut(&scenario, start..start + count).filter(|_| runs < MOST_RUNS) {
                runs += 1;
                let is_alike =
                    |it: &Breach| it.law.name == breach.law.name && it.reading.is_severe >= breach.reading.is_severe;
                match observe(engine, &simpler, &laws, |_, _| Ok(()))?.into_iter().find(is_alike) {
                    Some(alike) => (scenario, breach, has_shrunk) = (simpler, alike, true),
                    None => start += count,
                }
            }
        }
    }
    Ok((scenario, breach))
}

fn without_bodies(scenario: &Scenario, range: Range<usize>) -> Option<Scenario> {
    let is_spare = |&body: &usize| !matches!(scenario.bodies[body].role, Role::Floor | Role::Wall);
    let spare: Vec<_> = (0..scenario.bodies.len()).filter(is_spare).collect();
    let mut simpler = scenario.clone();
    for &gone in spare.get(range)?.iter().rev() {
        simpler.bodies.remove(gone);
        simpler.joints.retain(|joint| !joint.bodies.contains(&gone));
        simpler.edits.retain(|edit| edit.body != gone);
        let indexes = simpler.joints.iter_mut().flat_map(|joint| &mut joint.bodies);
        indexes
            .chain(simpler.edits.iter_mut().map(|edit| &mut edit.body))
            .for_each(|it| *it -= usize::from(*it > gone));
    }
    Some(simpler)
}

fn without_joints(scenario: &Scenario, range: Range<usize>) -> Option<Scenario> {
    scenario.joints.get(range.clone())?;
    let mut simpler = scenario.clone();
    simpler.joints.drain(range);
    Some(simpler)
}

fn without_edits(scenario: &Scenario, range: Range<usize>) -> Option<Scenario> {
    scenario.edits.get(range.clone())?;
    let mut simpler = scenario.clone();
    simpler.edits.drain(range);
    Some(simpler)
}

/// Takes the motors off joints, and the springs off those that have limits to hold them.
fn without_drives(scenario: &Scenario, range: Range<usize>) -> Option<Scenario> {
    let mut simpler = scenario.clone();
    let plain = scenario.joints.iter().map(|joint| {
        let is_held = joint.axes.iter().all(|axis| axis.spring.is_none() || axis.limits.is_some());
        joint.axes.map(|axis| Axis { motor: None, spring: axis.spring.filter(|_| !is_held), ..axis })
    });
    let mut driven: Vec<_> = simpler.joints.iter_mut().zip(plain).filter(|(joint, axes)| joint.axes != *axes).collect();
    driven.get_mut(range)?.iter_mut().for_each(|(joint, axes)| joint.axes = *axes);
    Some(simpler)
}

fn with_even_steps(scenario: &Scenario, range: Range<usize>) -> Option<Scenario> {
    (range == (0..1) && scenario.steps != [TIME_STEP]).then(|| Scenario { steps: vec![TIME_STEP], ..scenario.clone() })
}
