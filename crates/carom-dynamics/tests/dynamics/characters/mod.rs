//! Characters, and the stage that their tests share.

mod loose;
mod pinning;
mod pushing;
mod riding;
mod walking;

use crate::stage::*;
use carom_dynamics::{Movement, Walk};

/// The gap that a character keeps.
const SKIN: f32 = 0.01;

struct Hero<S: Dim> {
    world: World<S>,
    id: BodyId,
    rise: f32,
}

/// Each is 1.8 m high and 0.6 m wide.
fn figures<S: Dim>() -> [Shape<S>; 3] {
    [Shape::capsule(0.6, 0.3).unwrap(), cuboid([0.3, 0.9, 0.3]), Shape::cylinder(0.9, 0.3).unwrap()]
}

impl<S: Dim> Hero<S> {
    /// A capsule that has settled from just above `feet`.
    fn at(world: World<S>, feet: [f32; 3]) -> Self {
        Self::shaped(world, figures::<S>()[0].clone(), feet)
    }

    fn shaped(mut world: World<S>, shape: Shape<S>, [x, y, z]: [f32; 3]) -> Self {
        let id = world.add(kinematic(shape, [x, y + 0.92, z])).unwrap();
        let mut hero = Self { world, id, rise: 0.0 };
        hero.go(0.0, 10);
        hero
    }

    /// Steps the world, and walks along x under gravity.
    fn go(&mut self, speed: f32, steps: u32) -> Movement<S> {
        let mut step = || {
            let movement = self.ask([speed, self.rise - G * DT, 0.0]);
            self.rise = movement.velocity[1];
            movement
        };
        (1..steps).fold(step(), |_, _| step())
    }

    /// The same for one step, with `options` on the walk.
    fn go_with(&mut self, speed: f32, options: impl Fn(Walk<'static, S>) -> Walk<'static, S>) -> Movement<S> {
        self.world.run(1);
        let walk = options(Walk::new(S::vector([speed, self.rise - G * DT, 0.0]), DT));
        let movement = self.world.move_character(self.id, walk).unwrap();
        self.rise = movement.velocity[1];
        movement
    }

    fn velocity(&self) -> S::Vector {
        self.world.get(self.id).velocity()
    }

    fn ask(&mut self, velocity: [f32; 3]) -> Movement<S> {
        self.world.run(1);
        self.world.move_character(self.id, Walk::new(S::vector(velocity), DT)).unwrap()
    }

    fn x(&self) -> f32 {
        self.world.get(self.id).position()[0]
    }

    fn feet(&self) -> f32 {
        self.world.height(self.id) - 0.9
    }
}

fn with<S: Dim>(bodies: impl IntoIterator<Item = Body<S>>) -> World<S> {
    let mut world = world_with_floor();
    bodies.into_iter().for_each(|body| _ = world.add(body).unwrap());
    world
}

/// A block from `from` to `to` along x, and from `bottom` to `top`.
fn block<S: Dim>([from, to]: [f32; 2], [bottom, top]: [f32; 2]) -> Body<S> {
    fixed(cuboid([0.5 * (to - from), 0.5 * (top - bottom), 5.0]), [0.5 * (from + to), 0.5 * (bottom + top), 0.0])
}

/// A shell through these points of the xy plane.
fn profile<S: Dim>(points: &[[f32; 2]]) -> Body<S> {
    let at = |z: f32| points.iter().map(move |&[x, y]| S::vector([x, y, z]));
    let count = points.len() as u32;
    let triangles = (0..count - 1).flat_map(|i| [[i, i + count, i + 1], [i + 1, i + count, i + count + 1]]);
    Body::fixed().collider(
        if S::DIM == 2 { Shape::polyline(at(0.0)) } else { Shape::mesh(at(-5.0).chain(at(5.0)), triangles) }.unwrap(),
    )
}
