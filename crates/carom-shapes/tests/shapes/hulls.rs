use crate::samples::*;
use carom_shapes::d3::*;
use carom_shapes::{d2, f64 as double};
use std::collections::BTreeMap;

fn counts(hull: &Hull) -> (usize, usize, usize) {
    (hull.vertices().len(), hull.face_count(), hull.edges().len())
}

fn widen(point: Vec3) -> double::d3::Vec3 {
    point.to_array().map(f64::from).into()
}

/// The hull of `points`, once it is seen to be a closed convex polyhedron around them.
#[track_caller]
fn sound_hull(points: &[Vec3]) -> Result<Hull, ShapeError> {
    let hull = Hull::new(points)?;
    let slack = 1e-5 * f64::from(points.iter().fold(0.0, |reach: f32, point| reach.max(point.length())));
    let vertex = |index: u32| widen(hull.vertices()[index as usize]);
    let (mut face_of_side, mut degrees) = (BTreeMap::new(), vec![0; hull.vertices().len()]);
    for (index, &normal) in hull.normals().iter().enumerate() {
        let (face, normal) = (hull.face(index), widen(normal));
        let height = |point| normal.dot(point - vertex(face[0]));
        assert_near(normal.length(), 1.0, 1e-6);
        assert!(points.iter().step_by(1 + points.len() / 500).all(|&point| height(widen(point)) <= slack));
        for k in 0..face.len() {
            let [a, b, c] = [k, k + 1, k + 2].map(|k| face[k % face.len()]);
            assert_near(height(vertex(a)), 0.0, slack);
            assert!((vertex(b) - vertex(a)).cross(vertex(c) - vertex(b)).dot(normal) > 0.0);
            assert_eq!(face_of_side.insert([a, b], index as u32), None);
            degrees[a as usize] += 1;
        }
    }
    for &HullEdge { vertices: [a, b], faces, .. } in hull.edges() {
        assert_eq!([face_of_side.remove(&[a, b]), face_of_side.remove(&[b, a])], faces.map(Some));
    }
    let (vertices, faces, edges) = counts(&hull);
    assert!(face_of_side.is_empty() && degrees.iter().all(|&degree| degree >= 3));
    assert_eq!(vertices + faces, edges + 2, "Euler's formula");
    Ok(hull)
}

#[test]
fn a_cube_has_eight_corners_however_it_is_turned_placed_and_sampled() {
    fn property(turn: [i16; 3], place: [i16; 3], side: u8, power: u8) -> bool {
        let pose = Pose::new(point(place) * 10f32.powi(i32::from(power % 6) - 1), rotation(turn));
        let points: Vec<_> = lattice(2 + u16::from(side % 8)).into_iter().map(|point| pose * point).collect();
        counts(&sound_hull(&points.repeat(2)).unwrap()) == (8, 6, 12)
    }
    check(property as fn(_, _, _, _) -> bool);
}

#[test]
fn random_points_give_a_sound_hull_with_the_volume_of_double_precision() {
    fn property(bits: Vec<[i16; 3]>, coarseness: u8) -> bool {
        // Coarse points are often equal, on one line or in one plane.
        let step = 1 << (coarseness % 4 * 4 + 2);
        let points: Vec<_> = bits.iter().map(|bits| point(bits.map(|bits| bits / step * step))).collect();
        match (sound_hull(&points), double::d3::Hull::new(points.iter().copied().map(widen))) {
            (Ok(single), Ok(double)) => {
                let volume = f64::from(single.mass_properties(1.0).unwrap().mass);
                (volume - double.mass_properties(1.0).unwrap().mass).abs() < 1e-4
            }
            (single, double) => single.err() == double.err(),
        }
    }
    check(property as fn(_, _) -> bool);
}

#[test]
fn noise_of_any_size_on_faces_plates_and_needles_leaves_a_sound_hull() {
    fn property(noise: Vec<[i16; 3]>, turn: [i16; 3], power: u8, squeeze: [u8; 2]) -> bool {
        let [y, z] = squeeze.map(|power| 0.1f32.powi(i32::from(power % 8)));
        let size = 0.5f32.powi(12 + i32::from(power % 14));
        let noise = noise.into_iter().chain([[0; 3]]).map(point).cycle();
        let shaken = |(point, noise): (Vec3, Vec3)| rotation(turn) * (point.scale(Vec3::new(1.0, y, z)) + noise * size);
        let points: Vec<_> = lattice(5).into_iter().zip(noise).map(shaken).collect();
        sound_hull(&points).is_ok() || y.min(z) < 5e-6
    }
    check(property as fn(_, _, _, _) -> bool);
}

#[test]
fn a_prism_keeps_its_caps_whole() {
    for sides in [3, 6, 64, 200] {
        let ends = |[x, z]: [f32; 2]| [-1.0, 1.0].map(|y| rotation([9000, -4000, 700]) * Vec3::new(x, y, z));
        let hull = sound_hull(&circle(sides).flat_map(ends).collect::<Vec<_>>()).unwrap();
        let sides = sides as usize;
        assert_eq!(counts(&hull), (2 * sides, sides + 2, 3 * sides));
    }
}

#[test]
fn dense_spheres_and_cones_have_their_volumes() {
    let volume = |points: &[Vec3]| sound_hull(points).unwrap().mass_properties(1.0).unwrap().mass;
    assert_near(volume(&sphere(20_000)), 4.0 / 3.0 * std::f64::consts::PI, 3e-3);
    let cone: Vec<_> = circle(20_000).map(|[x, z]| Vec3::new(x, 0.0, z)).chain([Vec3::Y * 3.0]).collect();
    assert_near(volume(&cone), std::f64::consts::PI, 1e-4);
}

#[test]
fn double_precision_keeps_a_cube_far_out_or_very_small() {
    for (center, size) in [(1e9, 1.0), (0.0, 1e-29), (0.0, 1e29)] {
        let turn = double::d3::Quat::from_axis_angle([1.0, 2.0, 3.0], 0.7);
        let place = |point| turn * widen(point) * size + double::d3::Vec3::filled(center);
        let hull = double::d3::Hull::new(lattice(5).into_iter().map(place)).unwrap();
        assert_eq!((hull.vertices().len(), hull.face_count(), hull.edges().len()), (8, 6, 12));
        assert_near(hull.mass_properties(1.0).unwrap().mass / size.powi(3), 8.0, 1e-5);
    }
}

#[test]
fn flat_points_are_refused() {
    for turn in [Quat::IDENTITY, Quat::from_axis_angle([0.6, 0.0, 0.8], 0.5)] {
        let square = lattice(3).into_iter().map(|point| turn * Vec3::new(point.x, 0.0, point.z));
        assert!(matches!(Hull::new(square), Err(ShapeError::FlatHull { count: 27, .. })));
    }
    for points in [&[[0.0, 0.0], [2.0, 1.0], [6.0, 3.0], [4.0, 2.0]][..], &[[1.0, 1.0]; 3], &[[0.0; 2]; 3], &[]] {
        assert!(matches!(d2::Hull::new(points), Err(ShapeError::FlatHull { .. })));
    }
}

#[test]
fn a_polygon_drops_repeated_and_collinear_points() {
    let square = d2::Hull::new(lattice(3).iter().map(|point| [point.x, point.y])).unwrap();
    assert_eq!(square.vertices().len(), 4);
    assert_near(square.mass_properties(1.0).unwrap().mass, 4.0, 1e-5);

    let slope = (0..=10u8).map(f32::from).map(|i| [0.1 * i, 0.3 * i]);
    let triangle = d2::Hull::new(slope.chain([[1.0, 0.0]])).unwrap();
    assert_eq!(triangle.vertices().len(), 3);
    assert_near(triangle.mass_properties(1.0).unwrap().mass, 1.5, 1e-5);
}

#[test]
fn a_polygon_runs_counterclockwise_around_its_points() {
    fn property(bits: Vec<[i16; 3]>) -> bool {
        let points = bits.into_iter().map(point).map(|point| [point.x, point.y]);
        let points: Vec<_> = points.chain(circle(3).map(|[x, y]| [x / 9.0, y / 9.0])).map(d2::Vec2::from).collect();
        let hull = d2::Hull::new(&points).unwrap();
        let (vertices, count) = (hull.vertices(), hull.face_count());
        (0..count).all(|side| {
            let [a, b, c] = [side, side + 1, side + 2].map(|index| vertices[index % count]);
            hull.face(side) == [side as u32, ((side + 1) % count) as u32]
                && (b - a).cross(c - b) > 0.0
                && (hull.normals()[side] - (a - b).perpendicular().normalize()).length() < 1e-5
                && points.iter().all(|&point| hull.normals()[side].dot(point - a) < 1e-5)
        }) && (vertices.len(), hull.edges().len()) == (count, 0)
    }
    check(property as fn(_) -> bool);
}
