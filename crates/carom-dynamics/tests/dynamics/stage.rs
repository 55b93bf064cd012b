//! Floors, shapes and measures that serve both dimensions. 2D drops z from a vector, and keeps only z of a spin.

pub use carom_dynamics::{
    Body, BodyKind, BodyMut, BodyRef, Collider, ColliderMut, Events, Locks, Settings, World, WorldError,
};
pub use carom_math::{Linear, Packed, Pose, Rotation, Scalar, Vector};
pub use carom_narrow::{BodyId, ColliderId, Filter, Layers, Shape};
pub use carom_shapes::Ray;

use carom_dynamics::{BallJoint, ColliderRef, HingeJoint, WheelJoint, WorldSpace};
use carom_math::{D2, D3, Quat, Rot2, Vec3};
use carom_narrow::{ShapeView, Triangles};
use carom_shapes::HeightField;

pub const DT: f32 = 1.0 / 60.0;
pub const G: f32 = 9.81;
/// The overlap or gap that the library promises to stay within, in meters.
pub const SLOP: f32 = 0.005;

pub trait Dim: WorldSpace<Scalar = f32> {
    /// The rotation about `angles`, by its length.
    fn about(angles: [f32; 3]) -> Self::Rotation;
    fn pin(world: &mut World<Self>, bodies: [BodyId; 2], anchor: [f32; 3]) -> Result<(), WorldError>;
    /// A hinge along z.
    fn hinge(anchor: [f32; 3]) -> HingeJoint<Self>;
    /// A wheel that is sprung along y and spins about z.
    fn wheel(anchor: [f32; 3]) -> WheelJoint<Self>;
    /// A height field at y = 0 with `side` samples each way.
    fn level_field(side: usize, spacing: f32) -> HeightField<Self>;

    fn vector(xyz: [f32; 3]) -> Self::Vector {
        Packed::from_fields(|axis| xyz[axis])
    }

    fn spin(xyz: [f32; 3]) -> Self::Angular {
        Packed::from_fields(|axis| xyz[if Self::DIM == 2 { 2 } else { axis }])
    }

    fn about_z(spin: Self::Angular) -> f32 {
        spin.dot(Self::spin([0.0, 0.0, 1.0]))
    }
}

impl Dim for D2<f32> {
    fn hinge(anchor: [f32; 3]) -> HingeJoint<Self> {
        HingeJoint::<Self>::new(Self::vector(anchor))
    }

    fn wheel(anchor: [f32; 3]) -> WheelJoint<Self> {
        WheelJoint::<Self>::new(Self::vector(anchor), [0.0, 1.0])
    }

    fn level_field(side: usize, spacing: f32) -> HeightField<Self> {
        HeightField::<Self>::new(vec![0.0; side], spacing).unwrap()
    }

    fn about(angles: [f32; 3]) -> Rot2<f32> {
        Rot2::from_angle(angles[2])
    }

    fn pin(world: &mut World<Self>, [a, b]: [BodyId; 2], anchor: [f32; 3]) -> Result<(), WorldError> {
        world.join(a, b, Self::hinge(anchor)).map(drop)
    }
}

impl Dim for D3<f32> {
    fn hinge(anchor: [f32; 3]) -> HingeJoint<Self> {
        HingeJoint::<Self>::new(anchor, Vec3::Z)
    }

    fn wheel(anchor: [f32; 3]) -> WheelJoint<Self> {
        WheelJoint::<Self>::new(anchor, Vec3::Y, Vec3::Z)
    }

    fn level_field(side: usize, spacing: f32) -> HeightField<Self> {
        HeightField::<Self>::new(vec![0.0; side * side], side, [spacing; 2]).unwrap()
    }

    fn about(angles: [f32; 3]) -> Quat<f32> {
        Quat::from_axis_angle(Vec3::from(angles).normalize_or(Vec3::X), Vec3::from(angles).length())
    }

    fn pin(world: &mut World<Self>, [a, b]: [BodyId; 2], anchor: [f32; 3]) -> Result<(), WorldError> {
        world.join(a, b, BallJoint::new(anchor)).map(drop)
    }
}

#[track_caller]
pub fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}

pub fn ball<S: Dim>(radius: f32) -> Shape<S> {
    Shape::ball(radius).unwrap()
}

pub fn cuboid<S: Dim>(half_extents: [f32; 3]) -> Shape<S> {
    Shape::cuboid(S::vector(half_extents)).unwrap()
}

pub fn cube<S: Dim>(half: f32) -> Shape<S> {
    cuboid([half; 3])
}

/// A hull with a flat bottom at `-half`, which narrows toward its top at `half`.
pub fn frustum<S: Dim>(half: f32) -> Shape<S> {
    let level = |y: f32, w: f32| [[-w, y, -w], [w, y, -w], [w, y, w], [-w, y, w]];
    Shape::hull([level(-half, half), level(half, 0.7 * half)].concat().into_iter().map(S::vector)).unwrap()
}

/// One shape of each convex kind, reaching `half` below its origin.
pub fn solids<S: Dim>(half: f32) -> [Shape<S>; 4] {
    [ball(half), cube(half), Shape::capsule(0.4 * half, 0.6 * half).unwrap(), frustum(half)]
}

/// A level surface at y = 0 about the origin, of `cells` squares of edge `cell` to each side. In 2D the squares hang
/// below that line.
pub fn tiles<S: Dim>(cells: u32, cell: f32) -> Shape<S> {
    let (columns, rows) = (2 * cells + 1, if S::DIM == 2 { 2 } else { 2 * cells + 1 });
    let at = |index: u32| (index as f32 - cells as f32) * cell;
    let vertex = |i: u32| match S::DIM {
        2 => S::vector([at(i % columns), -((i / columns) as f32) * cell, 0.0]),
        _ => S::vector([at(i % columns), 0.0, at(i / columns)]),
    };
    let corners = (0..columns * (rows - 1)).filter(|i| i % columns < columns - 1);
    let triangles = corners.flat_map(|i| [[i, i + columns, i + 1], [i + 1, i + columns, i + columns + 1]]);
    Shape::mesh((0..columns * rows).map(vertex), triangles).unwrap()
}

pub fn as_mesh<S: Dim>(shape: &Shape<S>, is_solid: bool) -> Shape<S> {
    let Triangles { vertices, indices, .. } = shape.triangles(8).unwrap();
    if is_solid { Shape::solid_mesh(vertices, indices) } else { Shape::mesh(vertices, indices) }.unwrap()
}

/// A block whose top is at y = 0, and reaches `half` to each side.
pub fn slab<S: Dim>(half: f32) -> Collider<S> {
    Collider::new(cuboid([half, half / 50.0, half])).pose(pose([0.0, -half / 50.0, 0.0]))
}

/// A block and a mesh with the same top.
pub fn floors<S: Dim>(half: f32) -> [Collider<S>; 2] {
    [slab(half), tiles(10, half / 10.0).into()]
}

pub fn pose<S: Dim>(position: [f32; 3]) -> Pose<S> {
    Pose::new(S::vector(position), Rotation::IDENTITY)
}

pub fn dynamic<S: Dim>(collider: impl Into<Collider<S>>, position: [f32; 3]) -> Body<S> {
    Body::dynamic().position(S::vector(position)).collider(collider)
}

pub fn world_on<S: Dim>(floor: impl Into<Collider<S>>, settings: Settings<S>) -> World<S> {
    let mut world = World::new(settings).unwrap();
    world.add(Body::fixed().collider(floor)).unwrap();
    world
}

pub fn world_with_floor<S: Dim>() -> World<S> {
    world_on(slab(50.0), Settings::default())
}

pub fn weightless<S: Dim>() -> World<S> {
    World::new(sleepless().gravity(S::Vector::ZERO)).unwrap()
}

pub fn sleepless<S: Dim>() -> Settings<S> {
    Settings::default().sleep(false)
}

pub fn fixed<S: Dim>(collider: impl Into<Collider<S>>, position: [f32; 3]) -> Body<S> {
    dynamic(collider, position).kind(BodyKind::Fixed)
}

pub fn kinematic<S: Dim>(collider: impl Into<Collider<S>>, position: [f32; 3]) -> Body<S> {
    dynamic(collider, position).kind(BodyKind::Kinematic)
}

pub fn ray<S: Dim>(origin: [f32; 3], direction: [f32; 3]) -> Ray<S> {
    Ray::new(S::vector(origin), S::vector(direction)).unwrap()
}

/// Unit cubes on top of each other, from the floor up.
pub fn tower<S: Dim>(world: &mut World<S>, x: f32, count: u16) -> Vec<BodyId> {
    (0..count).map(|level| world.add(dynamic(cube(0.5), [x, 0.5 + f32::from(level), 0.0])).unwrap()).collect()
}

pub trait Running<S: Dim> {
    fn run(&mut self, steps: u32);
    /// Runs, and gathers one list of each step's events.
    fn gather<E: Copy>(&mut self, steps: u32, list: fn(&Events<S>) -> &[E]) -> Vec<E>;
    fn edit(&mut self, body: BodyId) -> BodyMut<'_, S>;
    fn edit_collider(&mut self, body: BodyId) -> ColliderMut<'_, S>;
    fn get(&self, body: BodyId) -> BodyRef<'_, S>;

    fn first_collider(&self, body: BodyId) -> ColliderId {
        self.get(body).colliders().next().unwrap().id()
    }

    fn height(&self, body: BodyId) -> f32 {
        self.get(body).position()[1]
    }
}

impl<S: Dim> Running<S> for World<S> {
    fn run(&mut self, steps: u32) {
        (0..steps).for_each(|_| self.step(DT).unwrap());
    }

    fn gather<E: Copy>(&mut self, steps: u32, list: fn(&Events<S>) -> &[E]) -> Vec<E> {
        (0..steps).flat_map(|_| self.step(DT).map(|()| list(self.events()).to_vec()).unwrap()).collect()
    }

    #[track_caller]
    fn edit(&mut self, body: BodyId) -> BodyMut<'_, S> {
        self.body_mut(body).unwrap()
    }

    #[track_caller]
    fn edit_collider(&mut self, body: BodyId) -> ColliderMut<'_, S> {
        self.collider_mut(self.first_collider(body)).unwrap()
    }

    #[track_caller]
    fn get(&self, body: BodyId) -> BodyRef<'_, S> {
        self.body(body).unwrap()
    }
}

/// The height of the lowest point of a body.
pub fn lowest<S: Dim>(body: BodyRef<'_, S>) -> f32 {
    let bottoms = body.colliders().map(|collider| {
        let pose = body.pose() * collider.pose();
        let up = pose.rotation.inverse() * S::Vector::along(1, 1.0);
        let depth = |vertices: &[S::Vector]| vertices.iter().fold(f32::MIN, |most, v| most.at_least(-v.dot(up)));
        pose.position[1]
            - match collider.shape().view() {
                ShapeView::Ball { radius } => radius,
                ShapeView::Cuboid { half_extents } => half_extents.dot(up.abs()),
                ShapeView::Capsule { half_height, radius } => half_height * up[1].abs() + radius,
                ShapeView::Hull(hull) => depth(hull.vertices()),
                ShapeView::Mesh(mesh) => depth(mesh.vertices()),
                other => unreachable!("{other:?}"),
            }
    });
    bottoms.fold(f32::INFINITY, f32::at_most)
}

/// The angular momentum about its own center.
pub fn own_momentum<S: Dim>(body: BodyRef<'_, S>) -> S::Angular {
    let weighed =
        |part: ColliderRef<'_, S>| part.shape().mass_properties(part.density()).unwrap().transformed(part.pose());
    let inertia = body.colliders().map(weighed).reduce(|sum, part| sum + part).unwrap().inertia;
    S::inertia_times(S::rotate_inertia(inertia, body.rotation()), body.angular_velocity())
}

/// The momentum, the angular momentum about the origin, and the kinetic energy of all dynamic bodies.
pub fn totals<S: Dim>(world: &World<S>) -> (S::Vector, S::Angular, f32) {
    let moving = world.bodies().filter(|body| body.kind() == BodyKind::Dynamic);
    moving.fold((Vector::ZERO, S::spin([0.0; 3]), 0.0), |(linear, angular, energy), body| {
        let (momentum, own) = (body.velocity() * body.mass(), own_momentum(body));
        let kinetic = 0.5 * (momentum.dot(body.velocity()) + own.dot(body.angular_velocity()));
        (linear + momentum, angular + own + S::cross(body.center_of_mass(), momentum), energy + kinetic)
    })
}

/// Kinetic energy, and potential energy above y = 0.
pub fn energy<S: Dim>(world: &World<S>) -> f32 {
    totals(world).2 + world.bodies().map(|body| body.mass() * G * body.center_of_mass()[1]).sum::<f32>()
}
