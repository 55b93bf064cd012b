//! A scene of another family, whose bodies are changed while it runs, in steps of uneven length.

use carom_math::d3::*;

use super::{heaps, loads, mechanisms};
use crate::random::draft::{Draft, Drawn, MASS_RATIO};
use crate::random::scenario::{Change, Edit, Kind};
use crate::random::shapes::{palette, shape};

/// The shortest and the longest step, in seconds.
const STEPS: [f32; 2] = [1.0 / 1000.0, 1.0 / 20.0];

pub(super) fn draw(draft: &mut Draft) -> Drawn {
    let families = [heaps::draw, mechanisms::draw, loads::draw];
    draft.dice.pick(&families)(draft)?;

    let dice = &mut draft.dice;
    if dice.chance(0.7) {
        // Steps that are all very short would only take long.
        draft.scenario.steps = vec![dice.log(1.0 / 120.0, STEPS[1])];
        draft.scenario.steps.extend((0..dice.pick(&[0, 1, 1, 6, 30])).map(|_| dice.log(STEPS[0], STEPS[1])));
    }

    let bodies = &draft.scenario.bodies;
    let dynamic: Vec<_> = (0..bodies.len()).filter(|&body| bodies[body].is_dynamic()).collect();
    // Masses stay in a range around those that there are.
    let [least, most] = draft.masses();
    let spare = libm::sqrtf(MASS_RATIO * least / most);
    for _ in 0..draft.dice.count(1..=6).min(6 * dynamic.len()) {
        let (body, time) = (draft.dice.pick(&dynamic), draft.dice.range(0.0, 0.6 * draft.scenario.duration));
        let change = match draft.dice.count(0..=4) {
            0 | 1 => teleport(draft, body),
            2 => Change::Mass(draft.dice.log(least / spare, most * spare)),
            3 => {
                let (palette, size) = (palette(&mut draft.dice), draft.solids[body].size * draft.dice.log(0.4, 1.2));
                Change::Shape(shape(&mut draft.dice, &palette, size))
            }
            _ => {
                let time = time + draft.dice.log(0.02, 1.5);
                draft.scenario.edits.push(Edit { time, body, change: Change::Kind(Kind::Dynamic) });
                Change::Kind(draft.dice.pick(&[Kind::Fixed, Kind::Kinematic]))
            }
        };
        draft.scenario.edits.push(Edit { time, body, change });
    }
    draft.scenario.edits.sort_by(|a, b| a.time.total_cmp(&b.time));
    Ok(())
}

/// To anywhere in the upper part of the room. Without a room nothing collides, and a body may be torn from its joints.
fn teleport(draft: &mut Draft, body: usize) -> Change {
    let (dice, start) = (&mut draft.dice, draft.scenario.bodies[body].pose);
    let Some([_, corner]) = draft.scenario.room else {
        let way = dice.direction() * dice.log(0.1, 100.0);
        return if dice.chance(0.5) { Change::Tear(way) } else { Change::Teleport(Pose::from(way) * start) };
    };
    if draft.scenario.assembly(body).len() > 1 {
        return Change::Teleport(Pose::from(dice.vector() * (0.1 * corner.x)) * start);
    }
    let mut position = dice.vector() * (0.5 * corner.x);
    position.y = corner.y * dice.range(0.3, 0.8);
    Change::Teleport(Pose::new(position, dice.rotation()))
}
