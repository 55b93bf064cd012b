//! A scene that uses every shape, joint and feature, in any space. It is made to be hashed and saved, and not to be seen.

use core::error::Error;

use carom_dynamics::*;
use carom_math::internal::of;
use carom_math::{D2, D3, Packed, Pose, Real, Rotation};
use carom_narrow::{BodyId, Filter, Layers, Shape};
use carom_shapes::{HeightField, Mesh, Ray, ShapeError};

type Fallible<T> = Result<T, Box<dyn Error>>;

/// A space in which the tour can be built.
pub trait TourSpace: WorldSpace {
    /// A height field of four samples each way.
    fn field(heights: [Self::Scalar; 16]) -> Result<HeightField<Self>, ShapeError>;
}

impl<T: Real> TourSpace for D2<T>
where
    Self: WorldSpace<Scalar = T>,
{
    fn field(heights: [T; 16]) -> Result<HeightField<Self>, ShapeError> {
        HeightField::<Self>::new(&heights[..4], of(2.0))
    }
}

impl<T: Real> TourSpace for D3<T>
where
    Self: WorldSpace<Scalar = T>,
{
    fn field(heights: [T; 16]) -> Result<HeightField<Self>, ShapeError> {
        HeightField::<Self>::new(heights, 4, [of(2.0); 2])?.with_holes([0])
    }
}

/// The world, and the script that edits it as it runs.
#[derive(Clone)]
pub struct Tour<S: TourSpace> {
    /// The world.
    pub world: World<S>,
    lift: BodyId,
    walker: BodyId,
    loose: Vec<BodyId>,
}

fn at<S: TourSpace>(x: f64, y: f64, z: f64) -> S::Vector {
    Packed::from_fields(|axis| of([x, y, z][axis]))
}

fn pose<S: TourSpace>(position: S::Vector, angle: f64) -> Pose<S> {
    Pose::new(position, S::turn(Packed::from_fields(|axis| of(angle * [1.0, 0.4, 0.7][axis]))))
}

/// One of each kind that can fall, all less than a meter across.
fn shapes<S: TourSpace>() -> Result<Vec<Shape<S>>, ShapeError> {
    let corners =
        [[-0.3, -0.3, -0.3], [0.4, -0.2, -0.3], [0.0, -0.3, 0.4], [0.0, 0.3, 0.0]].map(|[x, y, z]| at::<S>(x, y, z));
    let faces = &[[0, 3, 1], [0, 1, 2], [1, 3, 2], [2, 3, 0]][..if S::DIM == 2 { 1 } else { 4 }];
    let (ball, cube) = (Shape::ball(of(0.3))?, Shape::cuboid(at::<S>(0.3, 0.25, 0.2))?);
    Ok(vec![
        Shape::capsule(of(0.15), of(0.2))?,
        Shape::hull(corners)?,
        Shape::cylinder(of(0.2), of(0.3))?,
        Shape::cone(of(0.3), of(0.3))?,
        Shape::tapered_cylinder(of(0.2), of(0.3), of(0.2))?,
        Shape::tapered_capsule(of(0.15), of(0.25), of(0.1))?,
        Shape::ellipsoid(at::<S>(0.4, 0.2, 0.3))?,
        Shape::segment(corners[0], corners[3])?,
        Shape::triangle(corners[0], corners[1], corners[3])?,
        cube.rounded(of(0.05))?,
        Shape::solid_mesh(corners, faces)?,
        Shape::compound([
            (pose::<S>(at::<S>(0.1, 0.0, 0.0), 0.0), &ball),
            (pose(at::<S>(-0.1, 0.0, 0.0), 0.3), &cube),
        ])?,
        ball,
        cube,
    ])
}

impl<S: TourSpace> Tour<S> {
    /// How many steps the script has something to do in.
    pub const STEPS: u32 = 80;

    /// Enough bodies for a world to share its steps among its threads.
    pub const CROWD: u32 = 1_600;

    /// The tour, with a `crowd` of more bodies.
    pub fn new(crowd: u32, threads: u32) -> Fallible<Self> {
        let mut world = World::new(Settings::default().threads(threads).impact_speed(of(0.5)))?;
        let (ground, shapes) = (add_ground(&mut world)?, shapes::<S>()?);
        let body = |shape: &Shape<S>, position| Body::dynamic().position(position).collider(shape.clone());
        let [.., ball, cube] = &shapes[..] else { return Err("there are no shapes".into()) };

        let mut loose = Vec::new();
        for (number, shape) in (0u8..).zip(&shapes) {
            let collider = Collider::new(shape.clone()).user_data(number.into()).friction_mix(Mix::Mean);
            let collider = collider
                .restitution(of(f64::from(number % 3) * 0.3))
                .rolling_resistance(of(f64::from(number % 2) * 0.1));
            let Pose { position, rotation } = pose::<S>(at::<S>(f64::from(number) - 7.0, 1.0, 0.1), number.into());
            loose.push(
                world.add(Body::dynamic().position(position).rotation(rotation).collider(collider).user_data(7))?,
            );
        }
        let held = body(cube, at::<S>(9.0, 2.0, 0.0)).locks(Locks::X | Locks::ROTATION).gravity_scale(of(0.5));
        world.add(held.damping(of(0.2)).angular_damping(of(0.3)).can_sleep(false))?;
        let lopsided = body(cube, at::<S>(11.0, 1.0, 0.0)).mass(of(3.0)).center_of_mass(at::<S>(0.1, 0.0, 0.0));
        world.add(lopsided.collider(Collider::new(ball.clone()).pose(pose(at::<S>(0.0, 0.4, 0.0), 0.2))))?;
        world.add(body(cube, at::<S>(-11.0, 0.25, 0.0)))?;
        world.set_ignored(loose[0], loose[1], true)?;
        add_joints(&mut world, ground, cube, crowd / 10)?;

        // The plank has more contacts than there are colors.
        let plank = Shape::cuboid(at::<S>(14.0, 0.1, 1.0))?;
        (crowd > 0).then(|| world.add(body(&plank, at::<S>(53.0, 0.1, 0.0)))).transpose()?;
        for number in 0..crowd {
            let [column, row, deep] = [number % 200, number / 200, number % 2].map(f64::from);
            let shape = if number % 3 == 0 {
                &shapes[number as usize / 3 % shapes.len()]
            } else {
                [ball, cube][number as usize % 2]
            };
            world.add(
                body(shape, at::<S>(40.0 + 0.68 * column + 0.05 * row, 0.6 + 0.7 * row, 0.1 * deep)).mass(of(20.0)),
            )?;
        }
        let lift = world.add(
            Body::kinematic().position(at::<S>(-15.0, 0.3, 0.0)).collider(Shape::cuboid(at::<S>(2.0, 0.2, 2.0))?),
        )?;
        let walker = Body::kinematic().position(at::<S>(-15.0, 1.4, 0.0)).collider(Shape::capsule(of(0.5), of(0.3))?);
        Ok(Self { walker: world.add(walker)?, world, lift, loose })
    }

    /// Makes the edits that are due, and a step.
    pub fn step(&mut self) -> Fallible<()> {
        let (Self { world, lift, walker, loose }, dt) = (self, of(1.0 / 60.0));
        let time = world.steps() as f64 / 60.0;
        world.body_mut(*lift)?.move_to(pose(at::<S>(-15.0, 0.3 + 0.2 * time, 0.0), 0.05 * time))?;
        world.body_mut(loose[2])?.apply_force_at(at::<S>(50.0, 0.0, 0.0), at::<S>(-5.0, 1.0, 0.0))?;
        match world.steps() {
            10 => world.remove(loose[3])?,
            15 | 16 => {
                let bullet = Body::dynamic().position(at::<S>(-9.0, 0.6, 0.1)).velocity(at::<S>(150.0, -9.0, 0.0));
                world.add(bullet.collider(Shape::ball(of(0.05))?))?;
            }
            20 => world.body_mut(loose[4])?.set_enabled(false),
            25 => world.body_mut(loose[5])?.set_kind(BodyKind::Kinematic)?,
            30 => world.body_mut(loose[9])?.set_drops_through(true),
            45 => world.body_mut(loose[6])?.set_pose(pose(at::<S>(0.0, 3.0, 0.0), 1.0))?,
            50 => world.shift_origin(at::<S>(0.01, 0.0, 0.0))?,
            55 => drop(world.explode(Explosion::new(at::<S>(0.0, 0.6, 0.0), of(6.0), of(300.0)).shielded(true))?),
            60 => world.set_settings(world.settings().clone().substeps(3).max_speed(of(40.0)))?,
            _ => {}
        }
        world.step(dt)?;
        world.move_character(*walker, Walk::new(at::<S>(1.0, -2.0, 0.2), dt))?;
        Ok(())
    }

    /// Runs the script to its end, and half way goes on from saved bytes. The hash is of the state and of a ray at each
    /// step, and of all that is saved at the end.
    pub fn checksum(mut self) -> Fallible<u64> {
        let mut hash = 0u64;
        let mut mix = |word: u64| hash = (hash.rotate_left(23) ^ word).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        for step in 0..Self::STEPS {
            self.step()?;
            let ray = Ray::new(at::<S>(0.2 * f64::from(step) - 8.0, 9.0, 0.1), at::<S>(0.01, -1.0, 0.0))?;
            mix(self.world.cast_ray(ray, Filter::default()).map_or(0, |hit| hit.distance.to_f64().to_bits()));
            mix(self.world.checksum());
            if step == Self::STEPS / 2 {
                let settings = self.world.settings().clone();
                self.world = World::from_bytes(&self.world.to_bytes())?;
                self.world.set_settings(settings)?;
            }
        }
        self.world.to_bytes().into_iter().for_each(|byte| mix(byte.into()));
        Ok(hash)
    }
}

/// A half-space with, from left to right, a mesh, a wire, a one-way belt, a height field and a sensor.
fn add_ground<S: TourSpace>(world: &mut World<S>) -> Fallible<BodyId> {
    let placed = |shape: Shape<S>, x: f64, y: f64| Collider::new(shape).pose(pose(at::<S>(x, y, 0.0), 0.0));
    let roof = [at::<S>(-2.0, 0.0, 1.0), at::<S>(2.0, 0.0, 1.0), at::<S>(0.0, 0.3, -2.0), at::<S>(3.0, 0.2, -2.0)];
    let mesh = Shape::from_mesh(Mesh::new(roof, [[0, 1, 2], [1, 3, 2]])?.with_materials([5, 6])?)?;
    let wire = Shape::polyline([at::<S>(-1.0, 0.0, 0.0), at::<S>(0.0, 0.2, 0.2), at::<S>(1.0, 0.0, 0.0)])?;
    let belt = placed(Shape::cuboid(at::<S>(1.5, 0.05, 1.0))?, 1.5, 0.3).one_way(at::<S>(0.0, 1.0, 0.0));
    let field = S::field(core::array::from_fn(|sample| of((sample * 7 % 5) as f64 * 0.05)))?;
    let sensor = placed(Shape::cuboid(at::<S>(40.0, 0.4, 2.0))?, 42.0, 0.4).sensor(true).layers(Layers::new(3, 1));
    let colliders = [
        placed(Shape::half_space(at::<S>(0.0, 1.0, 0.0))?, 0.0, 0.0).material(4),
        placed(mesh, -6.0, 0.1),
        placed(wire, -2.0, 0.1),
        belt.surface_velocity(at::<S>(1.0, 0.0, 0.0)),
        placed(Shape::height_field(field)?, 6.0, 0.1),
        sensor,
    ];
    Ok(world.add(colliders.into_iter().fold(Body::fixed(), Body::collider))?)
}

/// A chain with one joint of each kind, and a row of `more` pendulums of two links.
fn add_joints<S: TourSpace>(world: &mut World<S>, ground: BodyId, shape: &Shape<S>, more: u32) -> Fallible<()> {
    let link = |world: &mut World<S>, x: f64, y: f64| {
        world.add(Body::dynamic().position(at::<S>(x, y, 0.0)).collider(shape.clone()))
    };
    let (near, far) = (pose::<S>(at::<S>(0.4, 0.0, 0.0), 0.0), pose::<S>(at::<S>(-0.4, 0.0, 0.0), 0.0));
    let links = (0..9).map(|number| link(world, 20.0 + 0.8 * f64::from(number), 6.0)).collect::<Result<Vec<_>, _>>()?;
    let (spring, range) = (Spring::new(of(3.0), of(0.5)), of(-0.2)..=of(0.3));
    let motor = Motor::position(of(0.2)).max_force(of(900.0));
    world.join(ground, links[0], DragJoint::new(at::<S>(20.0, 6.0, 0.0)).max_force(of(1e5)))?;
    world.join(
        links[0],
        links[1],
        HingeJoint::from_frames(near, far).limits(range.clone()).motor(motor).user_data(9),
    )?;
    world.join(links[1], links[2], SliderJoint::from_frames(near, far).spring(spring).collides(true))?;
    world.join(links[2], links[3], FixedJoint::from_frames(near, far))?;
    world.join(links[3], links[4], DistanceJoint::rope(at::<S>(22.5, 6.0, 0.0), at::<S>(23.1, 6.0, 0.0)))?;
    world.join(links[4], links[5], WheelJoint::from_frames(near, far).motor(Motor::velocity(of(9.0))))?;
    world.join(links[5], links[6], GeneralJoint::from_frames(near, far).axis(JointAxis::Y, Freedom::limited(range)))?;
    let pin = |world: &mut World<S>, a, b| match S::DIM {
        2 => world.join(a, b, HingeJoint::from_frames(near, far)).map(drop),
        _ => world.join(a, b, BallJoint::from_frames(near, far)).map(drop),
    };
    pin(world, links[6], links[7])?;
    world.join(links[7], links[8], FixedJoint::from_frames(near, far).break_force(of(300.0)))?;

    for x in (0..2 * more).map(|number| -30.0 - 3.5 * f64::from(number)) {
        let (upper, lower, hook) = (link(world, x + 0.4, 3.0)?, link(world, x + 1.2, 3.0)?, at::<S>(x, 3.0, 0.0));
        let hinge = HingeJoint::from_frames(Pose::new(hook, Rotation::IDENTITY), far).break_force(of(3000.0 - 9.0 * x));
        world.join(ground, upper, hinge)?;
        pin(world, upper, lower)?;
    }
    Ok(())
}
