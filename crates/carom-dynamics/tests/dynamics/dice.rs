//! Seeded random shapes and bodies.

use crate::stage::*;
use quickcheck::{Arbitrary, Gen, QuickCheck};

/// Runs a property on the same seeds every time. A failure names its seed.
pub fn for_seeds(count: u64, property: fn(u64)) {
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 1)).tests(count).quickcheck(property);
}

pub struct Dice(Gen);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Gen::from_size_and_seed(100, seed))
    }

    pub fn below(&mut self, count: usize) -> usize {
        u32::arbitrary(&mut self.0) as usize % count
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.below(10_007) as f32 / 10_006.0
    }

    pub fn within(&mut self, reach: f32) -> [f32; 3] {
        [(); 3].map(|()| self.between(-reach, reach))
    }

    pub fn pick<T: Clone>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())].clone()
    }

    pub fn shape<S: Dim>(&mut self, size: f32) -> Shape<S> {
        let [a, b, c] = [(); 3].map(|()| size * self.between(0.2, 1.0));
        match self.below(4) {
            0 => ball(a),
            1 => cuboid([a, b, c]),
            2 => Shape::capsule(a, b).unwrap(),
            _ => Shape::hull((0..12).map(|_| S::vector(self.within(size)))).unwrap_or_else(|_| cube(size)),
        }
    }

    pub fn body<S: Dim>(&mut self, size: f32, position: [f32; 3]) -> Body<S> {
        let mut body = Body::dynamic().position(S::vector(position)).rotation(S::about(self.within(3.0)));
        for spread in self.pick(&[&[0.0][..], &[0.0], &[0.0], &[0.5, 0.5, 0.5]]) {
            let collider = Collider::new(self.shape(size)).pose(pose(self.within(spread * size)));
            body = body.collider(collider.friction(self.between(0.0, 1.0)).restitution(self.pick(&[0.0, 0.0, 0.6])));
        }
        body
    }
}

pub fn assert_finite<S: Dim>(world: &World<S>) {
    for body in world.bodies() {
        assert!(body.pose().all_finite() && body.velocity().all_finite() && body.angular_velocity().all_finite());
        assert_near(body.rotation().norm_squared(), 1.0, 1e-4);
    }
    assert!(world.joints().all(|joint| joint.force().all_finite() && joint.torque().all_finite()));
    assert!(world.contacts().all(|contact| contact.impulse().all_finite()));
}
