use crate::samples::*;
use carom_shapes::d3::*;
use serde_json::{from_str, to_string};

#[test]
fn every_shape_reads_back_as_it_was() -> Result<(), Box<dyn std::error::Error>> {
    let (points, p, q) = (sphere(9), Vec3::new(0.1, 0.2, 0.7), Vec3::new(3.0, -1.0, 0.3));
    let volumes = (Aabb::from_points(&points)?, Obb::from_points(&points)?, BoundingBall::from_points(&points)?);
    let straight = (Line::new(p, q)?, Plane::new(p, q)?, Ray::new(p, q)?, Ray::new(p, q)?.with_max_distance(2.0)?);
    let pieces = (Segment::new(p, q), Triangle::new(p, q, p), Polyline::closed(&points)?);
    let mesh = Mesh::new(lattice(2), cube_triangles())?;
    let solids = (Ball::new(0.5)?, Cuboid::new(p)?, Capsule::new(1.0, 0.5)?, mesh.mass_properties(1.0)?, mesh);
    let all = (volumes, straight, pieces, solids);
    assert_eq!(all, from_str(&to_string(&all)?)?);

    let hull = Hull::new(&points)?;
    let read: Hull = from_str(&to_string(&hull)?)?;
    assert!(read.vertices().len() == 9 && read.vertices().iter().all(|vertex| hull.vertices().contains(vertex)));
    Ok(())
}

#[test]
fn a_file_cannot_hold_an_invalid_shape() {
    let cases = [
        (from_str::<Aabb>(r#"{"min":[0,2,0],"max":[1,1,1]}"#).err(), "its y runs from 2 to 1"),
        (from_str::<Ray>(r#"{"origin":[0,0,0],"direction":[0,0,0]}"#).err(), "a ray's direction must have some length"),
        (from_str::<Ball>(r#"{"radius":-1}"#).err(), "a ball's radius must be positive and finite, but is -1"),
        (from_str::<Mesh>(r#"{"vertices":[[0,0,0]],"triangles":[[0,0,7]]}"#).err(), "refers to vertex 7"),
    ];
    for (error, expected) in cases {
        assert!(error.is_some_and(|error| error.to_string().contains(expected)), "{expected}");
    }
}
