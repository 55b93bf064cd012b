//! The boxes and the queries, in 3D and single precision.

use anyhow::Result;
use carom_broad::d3::*;

use crate::random::Random;

/// How many queries of each kind there are.
pub const QUERIES: usize = 1 << 15;

/// The mean distance between neighbors, where boxes are about 1 long. Each then overlaps about one other.
const SPACING: f32 = 2.0;

/// The most that a box moves along an axis in a frame: 6 m/s at 60 Hz.
const SPEED: f32 = 0.1;

#[derive(Clone, Copy, PartialEq)]
pub enum Spread {
    /// Boxes of like size all over a cube.
    Even,
    /// The same boxes in 20 heaps, in a cube that is 8 times as wide.
    Clustered,
    /// All over a cube, with the share that is longer than some length falling with its cube, up to 100 times the least.
    Mixed,
}

pub const SPREADS: [(&str, Spread); 3] =
    [("even", Spread::Even), ("clustered", Spread::Clustered), ("mixed", Spread::Mixed)];

pub struct Workload {
    pub boxes: Vec<Aabb>,
    velocities: Vec<Vec3>,
    /// The queries are spread as the boxes are. These are 3 long.
    pub windows: Vec<Aabb>,
    pub rays: Vec<Ray>,
}

impl Workload {
    pub fn new(spread: Spread, count: usize) -> Result<Self> {
        let (random, reach) = (&mut Random(1), 0.5 * SPACING * libm::cbrtf(count as f32));
        let heaps = [(); 20].map(|()| random.vector() * (8.0 * reach));
        let place = |random: &mut Random| match spread {
            Spread::Clustered => {
                let heap = heaps[(random.unit() * heaps.len() as f32) as usize];
                heap + (random.vector() + random.vector() + random.vector()) * (0.22 * reach)
            }
            _ => random.vector() * reach,
        };
        let about = |center: Vec3, half: Vec3| Aabb::new(center - half, center + half);
        let mut workload = Self { boxes: Vec::new(), velocities: Vec::new(), windows: Vec::new(), rays: Vec::new() };
        for _ in 0..count {
            let length = if spread == Spread::Mixed { 0.5 / libm::cbrtf(random.unit() + 1e-6) } else { 1.0 };
            workload.boxes.push(about(place(random), (Vec3::filled(0.5) + random.vector() * 0.2) * length)?);
            workload.velocities.push(random.vector() * SPEED);
        }
        for _ in 0..QUERIES {
            workload.windows.push(about(place(random), Vec3::filled(1.5))?);
            workload.rays.push(Ray::new(place(random), random.vector())?);
        }
        Ok(workload)
    }

    /// Where a box is after some frames.
    pub fn at(&self, key: usize, frames: usize) -> Aabb {
        self.boxes[key].transformed(Pose::from(self.velocities[key] * frames as f32))
    }
}
