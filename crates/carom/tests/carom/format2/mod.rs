//! A world in format 2, which every release must open whole. The file beside this one must never change.
//!
//! A crate sleeps on the ground, and a ball of 2 kg, which no step has seen, has a force on it.

use carom::d3::*;

#[test]
fn a_world_opens_whole_and_gets_the_default_for_later_settings() -> Result<(), Box<dyn std::error::Error>> {
    let bytes = include_bytes!("3d.carom");
    assert_eq!(bytes[8], 2);
    let mut world = World::from_bytes(bytes)?;
    assert_eq!((world.steps(), world.settings()), (60, &Settings::default().substep_budget(777).impact_speed(0.25)));
    let [block, ball] = [11, 12].map(|tag| world.bodies().find(|body| body.user_data() == tag).unwrap().id());
    assert_eq!(world.body(ball)?.force(), Vec3::new(6.0, 0.0, 0.0));

    world.step(0.1)?;
    assert!(world.body(block)?.is_asleep() && world.body(block)?.contacts().count() == 1);
    assert!(world.body(ball)?.velocity().distance(Vec3::new(0.3, -0.981, 0.0)) < 1e-5);
    Ok(())
}
