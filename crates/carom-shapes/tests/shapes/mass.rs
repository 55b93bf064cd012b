use crate::samples::*;
use carom_math::Packed;
use carom_shapes::d2;
use carom_shapes::d3::*;
use std::f64::consts::PI;

/// `inertia` is xx, yy, zz, xy, xz, yz.
#[track_caller]
fn assert_mass(found: Result<MassProperties, ShapeError>, mass: f64, center: [f64; 3], inertia: [f64; 6]) {
    let found = found.unwrap();
    assert_near(found.mass, mass, 1e-5 * mass);
    found.center.fields().iter().zip(center).for_each(|(&found, center)| assert_near(found, center, 1e-5));
    found.inertia.fields().iter().zip(inertia).for_each(|(&found, entry)| assert_near(found, entry, 1e-5 * inertia[0]));
}

#[track_caller]
fn assert_mass_2d(found: Result<d2::MassProperties, ShapeError>, mass: f64, inertia: f64) {
    let found = found.unwrap();
    assert_near(found.mass, mass, 1e-5 * mass);
    assert_near(found.inertia, inertia, 1e-5 * inertia);
}

fn diagonal(xx: f64, yy: f64, zz: f64) -> [f64; 6] {
    [xx, yy, zz, 0.0, 0.0, 0.0]
}

#[test]
fn balls_and_cuboids_have_their_textbook_inertia() -> Result<(), ShapeError> {
    let mass = 3.0 * 4.0 / 3.0 * PI * 8.0;
    let inertia = 0.4 * mass * 4.0;
    assert_mass(Ball::new(2.0)?.mass_properties(3.0), mass, [0.0; 3], diagonal(inertia, inertia, inertia));
    assert_mass(Cuboid::new([1.0, 2.0, 3.0])?.mass_properties(1.0), 48.0, [0.0; 3], diagonal(208.0, 160.0, 80.0));
    assert_mass_2d(d2::Ball::new(2.0)?.mass_properties(3.0), 12.0 * PI, 0.5 * 12.0 * PI * 4.0);
    assert_mass_2d(d2::Cuboid::new([1.0, 2.0])?.mass_properties(3.0), 24.0, 24.0 * 5.0 / 3.0);
    Ok(())
}

#[test]
fn a_capsule_is_a_cylinder_and_two_half_balls() -> Result<(), ShapeError> {
    let (h, r) = (1.5, 0.5);
    let (shaft, caps) = (PI * r * r * 2.0 * h, 4.0 / 3.0 * PI * r * r * r);
    let about_axis = shaft * r * r / 2.0 + caps * 0.4 * r * r;
    let across = shaft * (r * r / 4.0 + h * h / 3.0) + caps * (0.4 * r * r + h * h + 0.75 * h * r);
    let capsule = Capsule::new(h as f32, r as f32)?;
    assert_mass(capsule.mass_properties(1.0), shaft + caps, [0.0; 3], diagonal(across, about_axis, across));
    assert_eq!(Capsule::new(0.0, 0.5)?.mass_properties(1.0), Ball::new(0.5)?.mass_properties(1.0));
    Ok(())
}

#[test]
fn a_flat_capsule_weighs_what_a_fine_polygon_of_it_does() -> Result<(), ShapeError> {
    let outline = circle(2000).flat_map(|[x, y]| [[x, y - 1.5], [x, y + 1.5]]);
    let polygon = d2::Hull::new(outline)?.mass_properties(1.0)?;
    assert_mass_2d(d2::Capsule::new(1.5, 1.0)?.mass_properties(1.0), polygon.mass.into(), polygon.inertia.into());
    Ok(())
}

#[test]
fn a_tetrahedron_has_products_of_inertia() -> Result<(), ShapeError> {
    // For legs a and b, the variance of x is 3a²/80 and the covariance of x and y is -ab/80.
    let corners = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 3.0]];
    let mesh = Mesh::new(corners, [[0, 2, 1], [0, 1, 3], [0, 3, 2], [1, 2, 3]])?;
    for found in [mesh.mass_properties(1.0), Hull::new(corners)?.mass_properties(1.0)] {
        assert_mass(found, 1.0, [0.25, 0.5, 0.75], [0.4875, 0.375, 0.1875, 0.025, 0.0375, 0.075]);
    }
    Ok(())
}

#[test]
fn masses_add_by_the_parallel_axis_theorem() -> Result<(), ShapeError> {
    let cube = Cuboid::new([0.5; 3])?.mass_properties(1.0)?;
    let [a, b] = [[1.0, 2.0, 3.0], [-1.0, -2.0, -3.0]].map(|position| cube.transformed(position));
    assert_mass(Ok(a + b), 2.0, [0.0; 3], [79.0 / 3.0, 61.0 / 3.0, 31.0 / 3.0, -4.0, -6.0, -12.0]);

    let nothing = MassProperties::ZERO;
    assert_eq!([a + nothing, nothing + a, nothing + nothing], [a, a, nothing]);
    assert_eq!(Ball::new(1.0)?.mass_properties(0.0)?, nothing);
    Ok(())
}

#[test]
fn a_moved_cuboid_weighs_what_the_hull_of_its_moved_corners_does() {
    fn property(turn: [i16; 3], place: [i16; 3]) {
        let (pose, half) = (Pose::new(point(place), rotation(turn)), Vec3::new(0.5, 1.0, 2.0));
        let cuboid = Cuboid::new(half).unwrap().mass_properties(7.0).unwrap().transformed(pose);
        let hull = Hull::new(lattice(2).into_iter().map(|corner| pose * corner.scale(half))).unwrap();
        let inertia = std::array::from_fn(|index| cuboid.inertia.fields()[index].into());
        assert_mass(hull.mass_properties(7.0), 56.0, cuboid.center.to_array().map(f64::from), inertia);
    }
    check(property as fn(_, _));
}

#[test]
fn a_closed_mesh_has_mass_when_mirrored_doubled_or_in_pieces() -> Result<(), ShapeError> {
    let corners: Vec<_> = lattice(2).into_iter().map(|corner| corner + Vec3::filled(2.0)).collect();
    let mirrored = Mesh::new(corners.iter().map(|corner| [-corner.x, corner.y, corner.z]), cube_triangles())?;
    let soup = cube_triangles().repeat(2).into_iter().flatten().map(|corner| corners[corner as usize]);
    let soup = Mesh::new(soup, (0..24).map(|index| [0, 1, 2].map(|k| 3 * index + k)))?;
    let inertia = diagonal(16.0 / 3.0, 16.0 / 3.0, 16.0 / 3.0);
    assert_mass(mirrored.mass_properties(1.0), 8.0, [-2.0, 2.0, 2.0], inertia);
    assert_mass(soup.mass_properties(1.0), 8.0, [2.0; 3], inertia);
    Ok(())
}

#[test]
fn a_part_wound_the_other_way_is_a_cavity_only_inside_the_rest() -> Result<(), ShapeError> {
    let with_part_at = |x: f32| {
        let part = lattice(2).into_iter().map(|corner| corner * -0.5 + Vec3::X * x);
        let triangles = cube_triangles().into_iter().flat_map(|corners| [corners, corners.map(|corner| corner + 8)]);
        Mesh::new(lattice(2).into_iter().chain(part), triangles)?.mass_properties(1.0)
    };
    assert_mass(with_part_at(0.0), 7.0, [0.0; 3], diagonal(31.0 / 6.0, 31.0 / 6.0, 31.0 / 6.0));
    assert_eq!(with_part_at(9.0)?, MassProperties::ZERO);
    Ok(())
}

#[test]
fn a_mesh_that_encloses_nothing_has_no_mass() -> Result<(), ShapeError> {
    let open = cube_triangles()[1..].to_vec();
    let misoriented = [&open[..], &[[0, 3, 2]]].concat();
    let sheet = vec![[0, 2, 3], [0, 3, 1], [0, 1, 2], [1, 3, 2]];
    for triangles in [open, misoriented, sheet] {
        let corners = lattice(2).into_iter().map(|corner| rotation([9000, -4000, 700]) * corner);
        assert_eq!(Mesh::new(corners, triangles)?.mass_properties(1.0)?, MassProperties::ZERO);
    }
    Ok(())
}

#[test]
fn a_flat_mesh_is_filled_whichever_way_its_triangles_run() -> Result<(), ShapeError> {
    let mesh = d2::Mesh::new([[1.0, 1.0], [3.0, 1.0], [3.0, 5.0], [1.0, 5.0]], [[0, 1, 2], [0, 3, 2], [2, 1, 0]])?;
    assert_mass_2d(mesh.mass_properties(3.0), 24.0, 24.0 * 5.0 / 3.0);
    assert_eq!(mesh.mass_properties(3.0)?.center, d2::Vec2::new(2.0, 3.0));
    Ok(())
}
