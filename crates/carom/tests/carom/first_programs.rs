//! The programs that fix the names and the manner of the API.

#[test]
fn a_ball_bounces_and_comes_to_rest_among_other_shapes() -> Result<(), Box<dyn std::error::Error>> {
    use carom::d3::*;

    let settings = Settings::default().gravity([0.0, -10.0, 0.0]).substeps(4).sleep(true);
    let mut world = World::new(settings)?; // World::default() has gravity 9.81
    world.add(Body::fixed().position([0.0, -1.0, 0.0]).collider(Shape::cuboid([50.0, 1.0, 50.0])?))?;

    let rubber = Collider::new(Shape::ball(0.5)?).density(900.0).friction(0.9).restitution(0.5);
    let ball: BodyId = world.add(Body::dynamic().position([0.0, 5.0, 0.0]).collider(rubber))?;

    let tipped = Quat::from_axis_angle(Vec3::Z, 0.3);
    let peg = Body::dynamic()
        .position([3.0, 2.0, 0.0])
        .rotation(tipped)
        .velocity([1.0, 0.0, 0.0])
        .angular_velocity([0.0, 2.0, 0.0]);
    world.add(peg.collider(Shape::capsule(0.5, 0.25)?))?; // half height of the segment along y, radius

    let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 0.0, 1.0], [0.0, 1.0, 0.0]];
    world.add(Body::dynamic().position([-3.0, 1.0, 0.0]).collider(Shape::hull(corners)?))?;
    world.add(Body::fixed().position([9.0, 1.0, 0.0]).collider(Shape::mesh(corners, [[0, 2, 1]])?))?;

    for _ in 0..600 {
        world.step(1.0 / 60.0)?;
    }
    let body = world.body(ball)?;
    let position: Vec3 = body.position();
    assert!(
        (position.y - 0.5).abs() < 0.005 && body.velocity().length() < 0.01 && body.angular_velocity().length() < 0.01
    );
    let [_, up, _] = (body.rotation() * Vec3::new(0.0, 1.0, 0.0)).to_array();
    assert!(up > 0.99);
    assert!(Shape::ball(-1.0).is_err() && world.step(f32::NAN).is_err());
    Ok(())
}

#[test]
fn a_wedge_falls_in_2d() -> Result<(), Box<dyn std::error::Error>> {
    use carom::d2::*;
    let mut world = World::default();
    world.add(Body::fixed().position([0.0, -1.0]).collider(Shape::cuboid([50.0, 1.0])?))?;
    let wedge = Shape::hull([[0.0, 0.0], [1.0, 0.0], [0.0, 1.0]])?;
    let id = world.add(Body::dynamic().position([0.0, 2.0]).rotation(Rot2::from_angle(0.1)).collider(wedge))?;
    world.step(1.0 / 60.0)?;
    assert!(world.body(id)?.velocity().y < 0.0);
    Ok(())
}

#[test]
#[cfg(feature = "f64")]
fn double_precision_resolves_a_millimeter_at_a_million_kilometers() -> Result<(), Box<dyn std::error::Error>> {
    use carom::f64::d3::*;
    let mut world = World::default();
    let id =
        world.add(Body::dynamic().position([1e9, 0.0, 0.0]).velocity([0.06, 0.0, 0.0]).collider(Shape::ball(0.5)?))?;
    world.step(1.0 / 60.0)?;
    assert!((world.body(id)?.position().x - 1e9 - 0.001).abs() < 1e-6);
    Ok(())
}

#[test]
fn shapes_answer_queries_without_a_world() -> Result<(), Box<dyn std::error::Error>> {
    use carom::d3::*;

    let (cube, can) = (Shape::cuboid([1.0, 1.0, 1.0])?, Shape::cylinder(1.0, 0.5)?);
    let turned = Pose::new([0.0, 0.0, 0.0], Quat::from_axis_angle(Vec3::X, 0.7));

    let gap = separation(&cube, turned, &can, [3.0, 0.0, 0.0])?;
    assert!((gap.distance - 1.5).abs() < 1e-4 && gap.normal.dot(Vec3::X) > 0.999);
    assert!((gap.point_a + gap.normal * gap.distance - gap.point_b).length() < 1e-4);

    let ray = Ray::new([5.0, 0.0, 0.0], [-2.0, 0.0, 0.0])?.with_max_distance(10.0)?;
    let hit = cube.cast_ray(Pose::IDENTITY, ray)?.ok_or("missed")?;
    assert!((hit.distance - 4.0).abs() < 1e-5 && hit.normal.x > 0.999 && (hit.point.x - 1.0).abs() < 1e-5);

    let flight = Motion::between([5.0, 0.0, 0.0], [-5.0, 0.0, 0.0]);
    match sweep(&can, flight, &cube, Motion::still(Pose::IDENTITY))? {
        Sweep::Hit(impact) => assert!((impact.fraction - 0.35).abs() < 1e-3),
        Sweep::Clear | Sweep::Undecided { .. } => unreachable!(),
    }

    let dumbbell =
        Shape::compound([(Pose::from([-2.0, 0.0, 0.0]), cube.clone()), (Pose::from([2.0, 0.0, 0.0]), cube)])?;
    let mass = dumbbell.mass_properties(1000.0)?;
    assert!((mass.mass - 16_000.0).abs() < 0.1 && mass.center.length() < 1e-6);
    Ok(())
}

#[test]
fn edits_show_in_queries_at_once_and_in_the_next_step_s_events() -> Result<(), Box<dyn std::error::Error>> {
    use carom::d3::*;

    let mut world = World::default();
    let lift = world.add(Body::kinematic().collider(Shape::cuboid([2.0, 0.5, 2.0])?))?;
    let cargo = Collider::new(Shape::cuboid([0.5, 0.5, 0.5])?).layers(Layers::new(0b01, 0b11)); // member of, collides with
    let cargo = world.add(Body::dynamic().position([0.0, 1.0, 0.0]).collider(cargo))?;

    // No step yet, and the ray already sees both.
    let down = Ray::new([0.0, 9.0, 0.0], [0.0, -1.0, 0.0])?;
    assert_eq!(world.cast_ray(down, Filter::default()).map(|hit| hit.body), Some(cargo));
    assert_eq!(world.cast_ray(down, Filter::default().exclude(cargo)).map(|hit| hit.body), Some(lift));

    world.body_mut(lift)?.set_velocity([0.0, 0.5, 0.0])?;
    world.body_mut(cargo)?.apply_impulse([100.0, 0.0, 0.0])?;
    world.step(1.0 / 60.0)?;
    assert_eq!(world.events().contacts_began().len(), 1);

    world.remove(lift)?;
    world.step(1.0 / 60.0)?;
    assert_eq!(world.events().contacts_ended().len(), 1);
    assert!(world.body(lift).is_err());
    Ok(())
}

#[test]
fn a_motor_opens_a_door_to_its_limit() -> Result<(), Box<dyn std::error::Error>> {
    use carom::d3::*;

    let mut world = World::default();
    let post = world.add(Body::fixed())?;
    let leaf = world.add(Body::dynamic().position([0.5, 1.0, 0.0]).collider(Shape::cuboid([0.5, 1.0, 0.05])?))?;
    let knob = world.add(Body::dynamic().position([0.9, 1.0, 0.1]).collider(Shape::ball(0.05)?))?;

    // Anchors and axes are in world space, and the pose at this moment is the joint's zero. In 2D: HingeJoint::new(anchor).
    let door: JointId<HingeJoint> =
        world.join(post, leaf, HingeJoint::new([0.0, 1.0, 0.0], Vec3::Y).limits(0.0..=1.5))?;
    world.join(leaf, knob, BallJoint::new([0.9, 1.0, 0.1]))?;

    world.joint_mut(door)?.set_motor(Motor::velocity(2.0).max_force(5_000.0))?;
    for _ in 0..120 {
        world.step(1.0 / 60.0)?;
    }
    assert!((world.joint(door)?.angle() - 1.5).abs() < 0.01);
    Ok(())
}

#[test]
#[cfg(feature = "parallel")]
fn a_copy_and_a_saved_world_go_on_like_one_on_two_threads() -> Result<(), Box<dyn std::error::Error>> {
    use carom::d3::*;

    let mut world = World::new(Settings::default().threads(2))?;
    world.add(Body::fixed().position([0.0, -1.0, 0.0]).collider(Shape::cuboid([50.0, 1.0, 50.0])?))?;
    for i in 0..20 {
        world.add(
            Body::dynamic().position([0.1 * i as f32, 1.0 + i as f32, 0.0]).collider(Shape::cuboid([0.4, 0.4, 0.4])?),
        )?;
    }
    let run = |world: &mut World| (0..60).try_for_each(|_| world.step(1.0 / 60.0));
    run(&mut world)?;

    let (mut copy, mut loaded) = (world.clone(), World::from_bytes(&world.to_bytes())?);
    run(&mut world)?;
    run(&mut copy)?;
    run(&mut loaded)?;
    let checksum: u64 = world.checksum();
    assert!(copy.checksum() == checksum && loaded.checksum() == checksum);
    Ok(())
}
