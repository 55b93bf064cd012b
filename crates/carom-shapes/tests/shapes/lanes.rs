use crate::samples::*;
use carom_math::{D3, F32x4, Mask, Optional, Packed, Scalar, Space, Vector};
use carom_shapes::{BoundingBall, Line, Obb, Plane, Ray, ShapeError, Triangle, d3};

type Inputs<S> = (Triangle<S>, Line<S>, Plane<S>, Ray<S>, [Obb<S>; 2], [BoundingBall<S>; 2]);

fn kernels<S: Space>((triangle, line, plane, ray, [a, b], [c, d]): Inputs<S>) -> Vec<S::Scalar> {
    let (p, missing) = (ray.origin(), S::Scalar::of(-9.0));
    let tests = [a.overlaps(b), a.contains(b), c.overlaps(d), c.overlaps_obb(a), triangle.is_collapsed()];
    [
        triangle.nearest(p).fields(),
        &triangle.barycentric(p).unwrap_or([missing; 3]),
        line.nearest(p).fields(),
        [plane.nearest_point(p), a.nearest_point(p), c.nearest_point(p)].fields(),
        c.union(d).fields(),
        &[a.ray_distance(ray), c.ray_distance(ray)].map(|distance| distance.unwrap_or(missing)),
        &tests.map(|test| test.select(Scalar::ONE, missing)),
    ]
    .concat()
}

#[test]
fn lanes_give_the_bits_of_single_values() {
    fn inputs(bits: [[i16; 3]; 6]) -> Result<Inputs<D3<f32>>, ShapeError> {
        let [p, q, r, s, ..] = bits.map(point);
        let (direction, obb) =
            (s.normalize_or(d3::Vec3::X), |at, turn| Obb::new(d3::Pose::new(at, rotation(turn)), r.abs()));
        let triangle = Triangle::new(p, q, if r.x > 0.5 { q } else { r });
        let (boxes, balls) =
            ([obb(p, bits[4])?, obb(q, bits[5])?], [BoundingBall::new(p, q.x.abs())?, BoundingBall::new(r, 0.5)?]);
        Ok((triangle, Line::new(q, direction)?, Plane::new(r, direction)?, Ray::new(s, -direction)?, boxes, balls))
    }
    fn property(bits: [[[i16; 3]; 6]; 4]) {
        let singles = bits.map(|bits| inputs(bits).unwrap());
        macro_rules! in_lanes {
            ($($field:tt)*) => { ($(Packed::from_lanes(|lane| singles[lane].$field)),*) };
        }
        let wide = kernels::<D3<F32x4>>(in_lanes!(0 1 2 3 4 5));
        for (lane, single) in singles.into_iter().enumerate() {
            assert!(
                wide.iter().map(|value| value.lane(lane).to_bits()).eq(kernels(single).into_iter().map(f32::to_bits))
            );
        }
    }
    check(property as fn(_));
}
