//! Random shapes of every kind, in any space. They are made from single-precision numbers, so that both precisions get
//! the very same ones from one seed.

pub use carom_math::{D2, D3, Linear, Packed, Pose, Real, Rotation, Scalar, Vector};
pub use carom_narrow::{QuerySpace, Shape, ShapeView};

use crate::samples::Dice;
use carom_math::{Quat, Rot2, Vec3};
use carom_shapes::HeightField;

pub trait Any: QuerySpace {
    type Twin: Any<Scalar = f64>;
    const EPSILON: f64;

    fn turned(angles: [f32; 3]) -> Self::Rotation;
    fn spin(angles: [f32; 3]) -> Self::Angular;
    fn field(heights: [f32; 16], spacing: f32) -> HeightField<Self>;

    fn number(value: f32) -> Self::Scalar {
        Scalar::of(value.into())
    }

    fn point(xyz: [f32; 3]) -> Self::Vector {
        Packed::from_fields(|axis| Self::number(xyz[axis]))
    }
}

macro_rules! spaces {
    ($($t:ident: $epsilon:expr),*) => {$(
        impl Any for D2<$t> {
            type Twin = D2<f64>;
            const EPSILON: f64 = $epsilon;

            fn turned(angles: [f32; 3]) -> Rot2<$t> {
                Rot2::from_angle(angles[2].into())
            }
            fn spin(angles: [f32; 3]) -> $t {
                angles[2].into()
            }
            fn field(heights: [f32; 16], spacing: f32) -> HeightField<Self> {
                HeightField::<Self>::new(heights[..4].iter().map(|&h| $t::from(h)), spacing.into()).unwrap()
            }
        }

        impl Any for D3<$t> {
            type Twin = D3<f64>;
            const EPSILON: f64 = $epsilon;

            fn turned(angles: [f32; 3]) -> Quat<$t> {
                Quat::from_rotation_vector(Self::point(angles))
            }
            fn spin(angles: [f32; 3]) -> Vec3<$t> {
                Self::point(angles)
            }
            fn field(heights: [f32; 16], spacing: f32) -> HeightField<Self> {
                HeightField::<Self>::new(heights.map($t::from), 4, [spacing.into(); 2]).unwrap().with_holes([4]).unwrap()
            }
        }
    )*};
}
spaces!(f32: 1.2e-7, f64: 1e-11);

pub const CONVEX_KINDS: u32 = 15;
pub const KINDS: u32 = 21;

pub fn convert<A: Packed<Scalar: Real>, B: Packed>(value: A) -> B {
    B::from_fields(|index| Scalar::of(value.fields()[index].to_f64()))
}

/// A box as 12 triangles, wound outward, or in 2D as 2.
pub fn box_mesh<S: Any>(low: [f32; 3], high: [f32; 3]) -> (Vec<S::Vector>, Vec<[u32; 3]>) {
    let corner =
        |bits: usize| S::point([0, 1, 2].map(|axis| if bits >> axis & 1 == 0 { low[axis] } else { high[axis] }));
    let faces = [[0, 1, 3, 2], [4, 6, 7, 5], [0, 4, 5, 1], [2, 3, 7, 6], [0, 2, 6, 4], [1, 5, 7, 3]];
    let faces = faces[..if S::DIM == 2 { 1 } else { 6 }].iter();
    ((0..1 << S::DIM).map(corner).collect(), faces.flat_map(|&[a, b, c, d]| [[a, c, b], [a, d, c]]).collect())
}

/// A shape that reaches about `size` from its origin. With `even`, its measures are quarters of that.
pub fn shape<S: Any>(kind: u32, size: f32, even: bool, dice: &mut Dice) -> Shape<S> {
    let mut length = || size * if even { (1 + dice.below(4)) as f32 / 4.0 } else { dice.between(0.1, 1.0) };
    let lengths = [length(), length(), length()];
    let [a, b, c] = lengths.map(S::number);
    let mut point = || {
        let xyz = dice.within(1.0);
        S::point(xyz.map(|x| size * if even { (x * 4.0) as i32 as f32 / 4.0 } else { x }))
    };
    let points = [(); 12].map(|()| point());
    let corner = S::point([size * 1.25; 3]);
    let rounding = c * Scalar::of(0.25);
    let (vertices, triangles) = box_mesh::<S>(lengths.map(|x| -x), lengths);
    let made = match kind {
        0 => Shape::ball(a),
        1 => Shape::cuboid(S::point(lengths)),
        2 => Shape::capsule(a, b * Scalar::of(0.5)),
        3 => Shape::hull(points),
        4 => Shape::cylinder(a, b),
        5 => Shape::cone(a, b),
        6 => Shape::tapered_cylinder(a, b, c),
        7 => Shape::tapered_capsule(a + b * Scalar::of(0.25), b * Scalar::of(0.5), rounding * Scalar::of(0.5)),
        8 => Shape::ellipsoid(S::point(lengths)),
        9 => Shape::segment(points[0], corner),
        10 => Shape::triangle(points[0], points[1], corner),
        11 => Shape::cuboid(S::point(lengths)).and_then(|shape| shape.rounded(rounding)),
        12 => Shape::cylinder(a, b).and_then(|shape| shape.rounded(rounding)),
        13 => shape::<S>([3, 5, 8, 9, 10][dice.below(5) as usize], size, even, dice).rounded(rounding),
        14 => Shape::half_space(if even { S::point([0.0, 1.0, 0.0]) } else { corner + points[0] }),
        15 => Shape::mesh(vertices, triangles),
        16 => Shape::solid_mesh(vertices, triangles),
        17 => Shape::mesh([points[0], points[1], corner, -corner], [[0, 1, 2], [1, 0, 3], [0, 2, 3]]),
        18 => Shape::polyline([points[0], points[1], points[1], corner, points[2]]),
        19 => Shape::height_field(S::field([(); 16].map(|()| dice.below(3) as f32 * size / 4.0), size / 2.0)),
        _ => {
            let mut part = |place: S::Vector| {
                let kind = Some(dice.below(KINDS - 1)).filter(|&kind| kind != 14).unwrap_or(0);
                let rotation = S::turned(dice.within(if even { 0.0 } else { 2.0 }));
                (Pose::new(place * Scalar::of(0.5), rotation), shape::<S>(kind, size / 2.0, even, dice))
            };
            let inner = Shape::compound([part(points[0]), part(points[1])]).unwrap();
            Shape::compound([part(points[2]), (Pose::IDENTITY, inner)])
        }
    };
    // Even points may fall in one plane.
    made.unwrap_or_else(|_| shape::<S>(kind, size, even, dice))
}
