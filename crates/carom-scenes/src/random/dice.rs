//! Random numbers, vectors and rotations that are the same on every machine.

use core::f32::consts::PI;
use core::ops::RangeInclusive;

use carom_math::d3::*;
use rand_pcg::Pcg32;
use rand_pcg::rand_core::{Rng, SeedableRng};

use crate::blueprint::Dimension;

/// In 2D its vectors lie in the xy plane, and its rotations are about z.
pub(super) struct Dice {
    stream: Pcg32,
    pub is_flat: bool,
}

impl Dice {
    pub fn new(seed: u64, dimension: Dimension) -> Self {
        Self { stream: Pcg32::seed_from_u64(seed), is_flat: dimension == Dimension::Two }
    }

    pub fn range(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * ((self.stream.next_u32() >> 8) as f32 / (1 << 24) as f32)
    }

    pub fn signed(&mut self, most: f32) -> f32 {
        self.range(-most, most)
    }

    /// Every factor of ten is as likely as any other.
    pub fn log(&mut self, low: f32, high: f32) -> f32 {
        libm::expf(self.range(libm::logf(low), libm::logf(high)))
    }

    pub fn count(&mut self, range: RangeInclusive<usize>) -> usize {
        range.start() + self.stream.next_u32() as usize % (range.end() - range.start() + 1)
    }

    pub fn chance(&mut self, probability: f32) -> bool {
        self.range(0.0, 1.0) < probability
    }

    pub fn maybe<T>(&mut self, probability: f32, draw: impl FnOnce(&mut Self) -> T) -> Option<T> {
        self.chance(probability).then(|| draw(self))
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.count(0..=choices.len() - 1)]
    }

    /// In the cube from -1 to 1.
    pub fn vector(&mut self) -> Vec3 {
        Vec3::new(self.signed(1.0), self.signed(1.0), if self.is_flat { 0.0 } else { self.signed(1.0) })
    }

    pub fn direction(&mut self) -> Vec3 {
        let (z, (sin, cos)) = (self.vector().z, libm::sincosf(self.signed(PI)));
        let across = libm::sqrtf(1.0 - z * z);
        Vec3::new(across * cos, across * sin, z)
    }

    /// An angular velocity or a rotation vector.
    pub fn spin(&mut self, most: f32) -> Vec3 {
        (if self.is_flat { Vec3::Z } else { self.direction() }) * self.signed(most)
    }

    pub fn rotation(&mut self) -> Quat {
        Quat::from_rotation_vector(self.spin(PI))
    }

    /// A turn about y, of which 2D has none.
    pub fn yaw(&mut self) -> Quat {
        if self.is_flat { Quat::IDENTITY } else { Quat::from_axis_angle(Vec3::Y, self.signed(PI)) }
    }
}
