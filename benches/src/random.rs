//! Seeded inputs that are the same on every machine.

use carom_math::d3::Vec3;

/// A linear congruential generator with Knuth's constants.
pub struct Random(pub u64);

impl Random {
    /// From 0 to 1.
    pub fn unit(&mut self) -> f32 {
        self.0 = self.0.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1_442_695_040_888_963_407);
        (self.0 >> 40) as f32 / (1 << 24) as f32
    }

    /// In the cube from -1 to 1.
    pub fn vector(&mut self) -> Vec3 {
        [(); 3].map(|()| 2.0 * self.unit() - 1.0).into()
    }
}
