//! A debug drawing.

use crate::Fallible;
use carom::d2::*;

pub fn lines() -> Fallible<String> {
    let mut world = World::default();
    let ground = world.add(Body::fixed().collider(Shape::polyline([[-4.0, 0.0], [1.0, 0.0], [4.0, 1.0]])?))?;
    world.add(Body::fixed().position([2.8, 2.0]).collider(Collider::new(Shape::cuboid([0.6, 0.5])?).sensor(true)))?;
    for position in [[-3.0, 0.4], [-2.8, 1.2]] {
        world.add(Body::dynamic().position(position).collider(Shape::cuboid([0.5, 0.4])?))?;
    }
    world.add(Body::dynamic().position([3.0, 1.1]).collider(Shape::ball(0.4)?))?;
    let limb = Body::dynamic().position([-1.2, 2.4]).rotation(Rot2::from_angle(1.57));
    let limb = world.add(limb.collider(Shape::capsule(0.4, 0.15)?))?;
    world.join(ground, limb, HingeJoint::new([0.0, 2.4]))?;

    (0..45).try_for_each(|_| world.step(1.0 / 60.0))?;
    Ok(world.to_svg(DebugOptions::ALL.bounds(false).axes(false), None))
}
