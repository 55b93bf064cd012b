//! Every public type may cross threads and unwinding. A break shows as a compile error here.

use std::panic::{RefUnwindSafe, UnwindSafe};

fn is_plain<T: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe>() {}
fn is_shareable<T: Send + Sync>() {}

macro_rules! assert_plain {
    ($($space:ident)::+, $joint:ident) => {{
        use carom::$($space)::+::*;
        is_plain::<(World, Settings, Body, Collider, BodyRef, ColliderRef, Events, BodyEvent, BodyKind)>();
        is_plain::<($joint, JointId<$joint>, BodyId, ColliderId, Layers, Shape, Manifold, Pose)>();
        is_plain::<(Aabb, Ball, Capsule, Cuboid, Hull, Mesh, Segment, MassProperties)>();
        is_plain::<(Scene, Filter, Hit, Nearby, NearPair, Obstacle, Motion, Sweep, SweepOptions, Manifolds)>();
        is_plain::<(Separation, SeparationCache, SeparatingAxis, ShapeHit, Triangles, Part, HeightField)>();
        is_plain::<(Clock, Drawn, Explosion, Blast, FreeBody, Collision, DebugLine, DebugOptions, Counters, Timings)>();
        is_plain::<(ContactRef, ContactPoint, ContactEvent, SensorEvent, ImpactEvent, JointEvent, Locks, Mix)>();
        is_plain::<(SliderJoint, FixedJoint, DistanceJoint, WheelJoint, DragJoint, GeneralJoint, JointRef, JointId)>();
        is_plain::<(Walk, Movement, Ground, Freedom, Motor, Spring)>();
        is_plain::<(WorldError, QueryError, ShapeError, LoadError)>();
        // No `&mut` is unwind safe.
        is_shareable::<(BodyMut, ColliderMut, JointMut)>();
    }};
}

#[test]
fn public_types_are_send_sync_and_unwind_safe() {
    assert_plain!(d2, HingeJoint);
    assert_plain!(d3, BallJoint);
    #[cfg(feature = "f64")]
    assert_plain!(f64::d2, HingeJoint);
    #[cfg(feature = "f64")]
    assert_plain!(f64::d3, BallJoint);
    #[cfg(feature = "view")]
    is_plain::<carom::view::Recorder<carom::math::D3<f32>>>();
}

#[test]
fn a_world_steps_to_the_same_bits_on_another_thread() -> Result<(), Box<dyn std::error::Error>> {
    use carom::d3::*;

    let mut world = World::default();
    world.add(Body::fixed().collider(Shape::cuboid([5.0, 0.5, 5.0])?))?;
    world
        .add(Body::dynamic().position([0.0, 2.0, 0.0]).velocity([1.0, 0.0, 0.0]).collider(Shape::capsule(0.5, 0.2)?))?;
    let run = |mut world: World| (0..90).try_for_each(|_| world.step(1.0 / 60.0)).map(|()| world.checksum());
    let copy = world.clone();
    assert_eq!(std::thread::spawn(move || run(copy)).join().unwrap()?, run(world)?);
    Ok(())
}
