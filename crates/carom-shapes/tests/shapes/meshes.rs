use crate::samples::*;
use carom_shapes::d2;
use carom_shapes::d3::*;
use carom_shapes::internal::{Facet, Surface};

const NONE: u32 = Facet::NONE;

fn facets<S: carom_math::RealSpace>(mesh: &carom_shapes::Mesh<S>) -> Vec<Facet> {
    Surface::of(mesh).numbers().map(|number| Surface::facet(mesh, number)).collect()
}

#[test]
fn each_side_of_a_cube_in_pieces_knows_its_neighbor() -> Result<(), ShapeError> {
    let mut triangles = cube_triangles();
    triangles[3].reverse();
    let soup: Vec<_> = triangles.iter().flatten().map(|&corner| lattice(2)[corner as usize]).collect();
    let mesh = Mesh::new(&soup, (0..12).map(|index| [0, 1, 2].map(|k| 3 * index + k)))?;
    assert_eq!((facets(&mesh).len(), mesh.vertices(), mesh.triangles()[1]), (12, &soup[..], [3, 4, 5]));
    for (facet, k) in facets(&mesh).into_iter().flat_map(|facet| [0, 1, 2].map(|k| (facet, k))) {
        let neighbor = [facet.corners[k], facet.corners[(k + 1) % 3], facet.beyond[k]].map(|at| soup[at as usize]);
        assert!(!facet.corners.contains(&facet.beyond[k]));
        assert!(soup.chunks(3).any(|triangle| neighbor.iter().all(|corner| triangle.contains(corner))));
    }
    Ok(())
}

#[test]
fn doubles_and_triangles_without_area_do_not_collide() -> Result<(), ShapeError> {
    let vertices = [Vec3::ZERO, Vec3::X, Vec3::Z, Vec3::X * 2.0, -Vec3::ZERO, -Vec3::Z];
    let mesh = Mesh::new(vertices, [[0, 1, 2], [2, 1, 4], [0, 1, 3], [1, 1, 2], [4, 1, 5]])?;
    let expected = [([0, 1, 2], [5, NONE, NONE]), ([4, 1, 5], [2, NONE, NONE])];
    assert_eq!(facets(&mesh), expected.map(|(corners, beyond)| Facet { corners, beyond }));
    assert_eq!(mesh.triangles().len(), 5);
    Ok(())
}

#[test]
fn of_several_neighbors_the_flattest_counts() {
    fn property(tips: Vec<[i16; 3]>) -> bool {
        let tips = tips.into_iter().map(point).chain([Vec3::X, Vec3::Z]);
        let vertices: Vec<_> = [Vec3::ZERO, Vec3::Y].into_iter().chain(tips).collect();
        let mesh = Mesh::new(&vertices, (2..vertices.len() as u32).map(|tip| [0, 1, tip])).unwrap();
        let outward = |tip: u32| vertices[tip as usize].scale(Vec3::X + Vec3::Z).normalize();
        facets(&mesh).iter().all(|facet| {
            let fold = |tip| outward(tip).dot(outward(facet.corners[2]));
            facet.beyond[0] != facet.corners[2]
                && facets(&mesh).iter().all(|other| fold(facet.beyond[0]) <= fold(other.corners[2]) + 1e-6)
        })
    }
    check(property as fn(_) -> bool);
}

#[test]
fn in_a_huge_fan_on_one_edge_each_triangle_finds_the_opposite_one() -> Result<(), ShapeError> {
    const COUNT: u32 = 100_000;
    let vertices = circle(COUNT).map(|[x, z]| Vec3::new(x, 0.5, z)).chain([Vec3::ZERO, Vec3::Y]);
    let mesh = Mesh::new(vertices, (0..COUNT).map(|tip| [COUNT, COUNT + 1, tip]))?;
    assert_eq!(facets(&mesh).len(), COUNT as usize);
    assert!(facets(&mesh).iter().all(|facet| facet.beyond[0] == (facet.corners[2] + COUNT / 2) % COUNT));
    Ok(())
}

#[test]
fn a_flat_mesh_collides_with_its_outline() -> Result<(), ShapeError> {
    let mesh = d2::Mesh::new(circle(6), [[0, 1, 2], [0, 3, 2], [0, 3, 4], [5, 4, 0]])?;
    assert_eq!(facets(&mesh).len(), 6);
    for Facet { corners: [start, end, _], beyond: [before, after, _] } in facets(&mesh) {
        assert_eq!([before, end, after], [5, 1, 2].map(|ahead| (start + ahead) % 6));
    }
    Ok(())
}

#[test]
fn where_two_regions_touch_the_outline_goes_straight_on() -> Result<(), ShapeError> {
    let mesh = d2::Mesh::new([[0.0, 0.0], [-1.0, 0.0], [-1.0, -1.0], [1.0, 0.0], [1.0, -1.0]], [[0, 1, 2], [0, 3, 4]])?;
    let top = facets(&mesh).into_iter().find(|facet| facet.corners[..2] == [0, 1]);
    assert_eq!(top.map(|facet| facet.beyond), Some([3, 2, NONE]));
    Ok(())
}
