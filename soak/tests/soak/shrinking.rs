//! A failing scene is cut down to what it fails by.

use anyhow::Result;
use carom_scenes::Dimension;
use carom_scenes::random::{Change, Edit, Kind};
use carom_soak::{CAROM, judge, replay, shrink};

use crate::props::{cube_aloft, cube_at, cuboid, scripted};

#[test]
fn a_scene_shrinks_to_the_two_bodies_that_overlap() -> Result<()> {
    // A cube between a floor and a lid that leave it no room, among others that are well.
    let mut scenario = cube_at(Dimension::Three, 0.5);
    scenario.bodies[1].pose.position.x = -5.0;
    scenario.bodies.extend((0..9).map(|x| cuboid(Kind::Dynamic, [0.5; 3], [4.0 * x as f32, 0.5, 0.0])));
    scenario.bodies.push(cuboid(Kind::Fixed, [2.0, 0.5, 2.0], [20.0, 1.3, 0.0]));
    scenario.edits.push(Edit { time: 0.1, body: 9, change: Change::Mass(2.0) });
    (scenario.steps, scenario.duration) = (vec![0.01, 0.02], 3.0);

    let breach = judge(&CAROM, &scenario)?.into_iter().find(|it| it.law.name == "rigid").expect("the cube is crushed");
    let (small, breach) = shrink(&CAROM, scenario, breach)?;
    let places: Vec<_> = small.bodies.iter().map(|body| body.pose.position.x).collect();
    assert_eq!((places, small.edits.len(), small.steps.len()), (vec![0.0, 20.0, 20.0], 0, 1));
    assert!(breach.law.name == "rigid" && breach.reading.bodies.contains(&1), "{breach:?}");
    Ok(())
}

#[test]
fn a_replay_shows_what_the_engine_did() -> Result<()> {
    let page = |engine| replay(&engine, &cube_aloft(Dimension::Three), "A cube", "");
    let (still, moved) = (page(scripted!(|_, _| {}))?, page(scripted!(|time, it| it.position[0] = time))?);
    assert!(still.starts_with("<!doctype html>") && still != moved);
    Ok(())
}
