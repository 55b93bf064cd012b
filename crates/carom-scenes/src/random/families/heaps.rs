//! Loose bodies of every shape, size and mass in a closed box.

use carom_math::d3::*;

use crate::random::draft::{Draft, Drawn, GRAVITY};
use crate::random::scenario::Material;
use crate::random::shapes::{THINNEST, palette, shape};

/// In meters.
const LARGEST: f32 = 10.0;

pub(super) fn draw(draft: &mut Draft) -> Drawn {
    let dice = &mut draft.dice;
    let largest = dice.log(10.0 * THINNEST, LARGEST);
    let span = dice.pick(&[3.0, 30.0, LARGEST / THINNEST]);
    let smallest = (largest / dice.log(1.0, span)).at_least(THINNEST);
    let (is_litter, is_mixed, is_thrown) = (dice.chance(0.35), dice.chance(0.4), dice.chance(0.3));
    let (half_width, height) = (largest * dice.range(1.0, 2.0), largest * dice.range(3.0, 5.0));
    let (palette, count, roughness) = (palette(dice), dice.count(2..=24), dice.pick(&[0.0, 0.05, 0.3]));
    draft.scenario.subject = if is_litter { "litter" } else { "heap" };
    draft.room(half_width, height, roughness)?;

    // Litter is small things that lie on the floor, and one or two large ones that fall on them.
    let large = draft.dice.count(1..=2);
    for index in 0..count {
        let is_lying = is_litter && index + large < count.max(large + 1);
        let size = match (is_litter, is_lying) {
            (false, _) => draft.dice.log(smallest, largest),
            (true, true) => (largest * draft.dice.log(0.02, 0.3)).at_least(THINNEST),
            (true, false) => largest,
        };
        if is_mixed {
            let (friction, restitution) =
                (draft.dice.range(-0.2, 1.2).at_least(0.0), draft.dice.range(-0.5, 0.95).at_least(0.0));
            draft.material = Material { friction, restitution };
        }
        let geometry = shape(&mut draft.dice, &palette, size);
        let mut thing = draft.candidate(geometry, Vec3::ZERO)?;
        let (reach, dice) = (thing.solid.reach, &mut draft.dice);
        if is_thrown && !is_lying {
            let speed = libm::sqrtf(GRAVITY * height);
            (thing.body.velocity, thing.body.spin) = (dice.vector() * speed, dice.spin((speed / size).at_most(20.0)));
        }
        for _ in 0..10 {
            let dice = &mut draft.dice;
            let spread = if is_litter { 0.4 * largest } else { (half_width - reach).at_least(0.0) };
            let mut center = dice.vector() * spread;
            center.y = if is_lying { 0.5 * largest } else { dice.range(reach, height - reach) };
            let on_its_side = Quat::from_axis_angle(Vec3::Z, dice.pick(&[0.0, core::f32::consts::FRAC_PI_2]));
            let rotation = if is_lying { dice.yaw() * on_its_side } else { dice.rotation() };
            thing.body.pose = Pose::new(center - rotation * thing.solid.center, rotation);
            if draft.has_room(&thing)? {
                if is_lying {
                    draft.set_down(&mut thing)?;
                }
                draft.add(thing);
                break;
            }
        }
    }
    draft.limit_mass_ratio();
    Ok(())
}
