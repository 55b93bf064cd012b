//! Shapes and poses that serve both dimensions. 2D drops z from a vector, and turns about z alone.

pub use carom_math::{Linear, Packed, Pose, Rotation, Scalar, Vector};
pub use carom_narrow::{Manifold, Shape, ShapeView, manifolds};

use carom_math::{D2, D3, Quat, Rot2, Vec3};
use carom_narrow::QuerySpace;
use quickcheck::{Arbitrary, Gen, QuickCheck};

pub trait Dim: QuerySpace<Scalar = f32> {
    /// The rotation about `angles`, by its length.
    fn about(angles: [f32; 3]) -> Self::Rotation;

    fn vector(xyz: [f32; 3]) -> Self::Vector {
        Packed::from_fields(|axis| xyz[axis])
    }

    fn pose(position: [f32; 3], angles: [f32; 3]) -> Pose<Self> {
        Pose::new(Self::vector(position), Self::about(angles))
    }

    fn at(position: [f32; 3]) -> Pose<Self> {
        Self::pose(position, [0.0; 3])
    }
}

impl Dim for D2<f32> {
    fn about(angles: [f32; 3]) -> Rot2<f32> {
        Rot2::from_angle(angles[2])
    }
}

impl Dim for D3<f32> {
    fn about(angles: [f32; 3]) -> Quat<f32> {
        Quat::from_axis_angle(Vec3::from(angles).normalize_or(Vec3::X), Vec3::from(angles).length())
    }
}

#[track_caller]
pub fn assert_near(value: f32, expected: f32, tolerance: f32) {
    assert!((value - expected).abs() <= tolerance, "{value} is not within {tolerance} of {expected}");
}

pub fn cuboid<S: Dim>(half_extents: [f32; 3]) -> Shape<S> {
    Shape::cuboid(S::vector(half_extents)).unwrap()
}

/// The least gap of any point; infinite if there is none.
pub fn deepest<S: Dim>(found: &[Manifold<S>]) -> f32 {
    found.iter().flat_map(Manifold::points).fold(f32::INFINITY, |least, point| least.at_most(point.gap))
}

/// Runs a property on the same seeds every time. A failure names its seed.
pub fn for_seeds(count: u64, property: fn(u64)) {
    QuickCheck::new().rng(Gen::from_size_and_seed(100, 1)).tests(count).quickcheck(property);
}

pub struct Dice(Gen);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Self(Gen::from_size_and_seed(100, seed))
    }

    pub fn below(&mut self, count: u32) -> u32 {
        u32::arbitrary(&mut self.0) % count
    }

    pub fn between(&mut self, low: f32, high: f32) -> f32 {
        low + (high - low) * self.below(10_007) as f32 / 10_006.0
    }

    pub fn within(&mut self, reach: f32) -> [f32; 3] {
        [(); 3].map(|()| self.between(-reach, reach))
    }

    /// Half of them are quarter turns or very nearly so, where faces and edges are parallel.
    pub fn pose<S: Dim>(&mut self, reach: f32) -> Pose<S> {
        let mut quarter = [0.0; 3];
        quarter[self.below(3) as usize] = self.below(4) as f32 * std::f32::consts::FRAC_PI_2;
        let wobble = [0.0, 1e-3, 3.0, 3.0][self.below(4) as usize];
        S::pose(self.within(reach), quarter) * S::pose([0.0; 3], self.within(wobble))
    }

    /// A ball, a capsule, a cuboid and a hull, each within about 1 of its origin along every axis.
    pub fn solids<S: Dim>(&mut self) -> [Shape<S>; 4] {
        let [a, b, c, d, e, f] = [(); 6].map(|()| self.between(0.15, 1.0));
        let corner = |k: u8| [1, 2, 4].map(|bit| if k & bit == 0 { -0.6 } else { 0.6 });
        let hull = Shape::hull((0..8).map(|k| S::vector(corner(k)) + S::vector(self.within(0.4))));
        [Shape::ball(a).unwrap(), Shape::capsule(b, 0.5 * c).unwrap(), cuboid([d, e, f]), hull.unwrap()]
    }
}
