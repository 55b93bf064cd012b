//! The adapters build what carom builds. In a mild scene and short steps, all engines then agree.

use anyhow::Result;
use carom_math::d3::*;
use carom_scenes::random::{Body, FAMILIES, Joint, JointKind, Kind, Scenario, TWIST};
use carom_scenes::{Geometry, Motion};
use carom_soak::{CAROM, Engine};

use crate::PEERS;

/// The last body of `scenario` after `time`, in a peer and in carom.
fn outcomes(peer: &Engine, scenario: Scenario, time: f32) -> Result<[Motion; 2]> {
    let scenario = (peer.adapt)(scenario)?;
    let outcome = |engine: &Engine| {
        let mut simulation = (engine.build)(&scenario)?;
        (0..300).try_for_each(|_| simulation.step(time / 300.0))?;
        anyhow::Ok(simulation.motions()[scenario.bodies.len() - 1])
    };
    Ok([outcome(peer)?, outcome(&CAROM)?])
}

fn distance([a, b]: [Motion; 2]) -> f32 {
    a.pose().position.distance(b.pose().position) + a.pose().rotation.angle_between(b.pose().rotation)
}

#[test]
fn every_shape_tumbles_as_in_carom() -> Result<()> {
    for (peer, seed) in PEERS.iter().flat_map(|peer| (0..100).map(move |seed| (peer, seed))) {
        let mut scenario = FAMILIES[0].scenario(seed)?;
        scenario.bodies.drain(..scenario.bodies.len() - 1);
        let body = &mut scenario.bodies[0];
        (body.mass, body.spin) = (1000.0, Vec3::Z);
        let apart = distance(outcomes(peer, scenario, 0.5)?);
        assert!(apart < 0.02, "seed {seed} in {}: {apart}", peer.name);
    }
    Ok(())
}

/// Whether a joint means the same in a peer as in carom.
fn is_alike(peer: &Engine, joint: &Joint) -> bool {
    let twist = joint.axes[TWIST];
    match (peer.name, joint.kind) {
        // Carom's also calms the spin.
        (_, JointKind::Drag) => false,
        // Rapier has no spring or motor on the swing in a cone.
        ("rapier", JointKind::Ball) => joint.cone.is_none() || (twist.motor.is_none() && twist.spring.is_none()),
        // Box3D's warm start applies this motor's impulse twice.
        ("box", JointKind::Wheel) => twist.motor.is_none(),
        _ => true,
    }
}

#[test]
fn every_joint_lets_a_cube_move_as_in_carom() -> Result<()> {
    for (peer, seed) in PEERS.iter().flat_map(|peer| (0..100).map(move |seed| (peer, seed))) {
        let drawn = FAMILIES[1].scenario(seed)?;
        for mut joint in drawn.joints.iter().filter(|joint| is_alike(peer, joint)).cloned() {
            let cube = |end: usize, kind| {
                let body = &drawn.bodies[joint.bodies[end]];
                let (pose, geometry) = (body.pose * joint.frames[end], Geometry::Cuboid { half_extents: [0.5; 3] });
                let (velocity, spin) = (Vec3::ZERO, Vec3::Z * end as f32);
                Body { kind, geometry, mass: 1.0, pose, velocity, spin, locked_rotation: None, ..body.clone() }
            };
            let bodies = vec![cube(0, Kind::Fixed), cube(1, Kind::Dynamic)];
            (joint.bodies, joint.frames) = ([0, 1], [Pose::IDENTITY; 2]);
            joint.axes.iter_mut().flat_map(|axis| &mut axis.motor).for_each(|motor| motor.max_force = 1.0);
            let scenario = Scenario { bodies, joints: vec![joint.clone()], ..drawn.clone() };
            let apart = distance(outcomes(peer, scenario, 0.4)?);
            assert!(apart < 0.03, "seed {seed} in {}: {apart} for {joint:?}", peer.name);
        }
    }
    Ok(())
}
