//! Parry's side of each case. Its manifolds, casts and rays stay in the shapes' own frames, which spares it some work.

use std::hint::black_box;

use anyhow::{Context, Result};
use carom_math::Scalar;
use carom_narrow::d3::{Pose, Ray, Vec3};
use parry3d::math::{Pose as TheirPose, Rotation, Vector};
use parry3d::query::details::contact_manifold_capsule_capsule;
use parry3d::query::{
    self, ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher, RayCast, ShapeCastOptions,
};
use parry3d::shape::{ConvexPolyhedron, SharedShape, TriMesh, TriMeshFlags};

use super::meshes::{Soup, reach};
use super::pairs::{Form, MARGIN, Query, TRAVEL, Trial, Workload};
use super::{Entrant, NOTHING};

const ENGINE: &str = "parry";

/// Farther than any two shapes are apart.
const PREDICTION: f32 = 100.0;

fn vector(vector: Vec3) -> Vector {
    vector.to_array().into()
}

fn pose(pose: Pose) -> TheirPose {
    TheirPose::from_parts(vector(pose.position), Rotation::from_array(pose.rotation.to_array()))
}

fn ray(ray: &Ray) -> query::Ray {
    query::Ray::new(vector(ray.origin()), vector(ray.direction()))
}

fn shape(form: &Form) -> Result<SharedShape> {
    Ok(match *form {
        Form::Ball { radius } => SharedShape::ball(radius),
        Form::Cuboid { half_extents: Vec3 { x, y, z } } => SharedShape::cuboid(x, y, z),
        Form::Capsule { half_height, radius } => SharedShape::capsule_y(half_height, radius),
        Form::Cylinder { half_height, radius } => SharedShape::cylinder(half_height, radius),
        Form::Hull(ref points) => SharedShape::new(hull(&vectors(points))?),
        Form::Mesh(ref soup) => SharedShape::new(mesh(soup)?),
    })
}

fn vectors(points: &[Vec3]) -> Vec<Vector> {
    points.iter().copied().map(vector).collect()
}

fn hull(points: &[Vector]) -> Result<ConvexPolyhedron> {
    ConvexPolyhedron::from_convex_hull(points).context("Parry cannot build the hull")
}

/// With the flag it welds vertices and knows inner edges from both sides, as every mesh of carom does.
fn mesh(soup: &Soup) -> Result<TriMesh> {
    Ok(TriMesh::with_flags(
        vectors(&soup.vertices),
        soup.triangles.clone(),
        TriMeshFlags::FIX_INTERNAL_EDGES_TWO_SIDED,
    )?)
}

pub fn pairs(workload: &Workload) -> Result<Entrant<'static>> {
    let (a, b) = (shape(&workload.forms[0])?, shape(&workload.forms[1])?);
    let trials = workload.trials.iter().map(|&Trial { poses, travel }| (poses.map(pose), vector(travel))).collect();
    let prediction = workload.cutoff.unwrap_or(PREDICTION);
    let (mut manifolds, mut workspace) = (Vec::<ContactManifold<(), ()>>::new(), None);
    Ok(match (workload.query, a.as_capsule().copied().zip(b.as_capsule().copied())) {
        // `contact` takes two capsules through GJK and EPA. Their manifold has a closed form, and tells as much.
        (Query::Apart | Query::Overlap, Some((a, b))) => {
            let mut manifold = ContactManifold::<(), ()>::new();
            Entrant::asking(ENGINE, trials, move |([pose_a, pose_b], _)| {
                contact_manifold_capsule_capsule(&pose_a.inv_mul(pose_b), &a, &b, prediction, &mut manifold);
                let Some(point) = manifold.find_deepest_contact() else { return NOTHING };
                black_box([pose_a * point.local_p1, pose_b * point.local_p2, pose_a.rotation * manifold.local_n1]);
                point.dist
            })
        }
        (Query::Apart | Query::Overlap, None) => Entrant::asking(ENGINE, trials, move |([pose_a, pose_b], _)| {
            let found = query::contact(pose_a, &*a, pose_b, &*b, prediction);
            black_box(&found).as_ref().map_or(f32::NAN, |gap| gap.as_ref().map_or(NOTHING, |gap| gap.dist))
        }),
        (Query::Manifold, _) => Entrant::asking(ENGINE, trials, move |([pose_a, pose_b], _)| {
            let b_in_a = &pose_a.inv_mul(pose_b);
            let found =
                DefaultQueryDispatcher.contact_manifolds(b_in_a, &*a, &*b, MARGIN, &mut manifolds, &mut workspace);
            let gaps = black_box(&manifolds).iter().flat_map(|manifold| &manifold.points).map(|point| point.dist);
            found.map_or(f32::NAN, |()| gaps.fold(MARGIN, Scalar::at_most))
        }),
        (Query::Cast, _) => Entrant::asking(ENGINE, trials, move |([pose_a, pose_b], travel)| {
            let options = ShapeCastOptions::with_max_time_of_impact(1.0);
            match black_box(&query::cast_shapes(pose_a, Vector::ZERO, &*a, pose_b, *travel, &*b, options)) {
                Ok(hit) => hit.as_ref().map_or(NOTHING, |hit| hit.time_of_impact * TRAVEL),
                Err(_) => f32::NAN,
            }
        }),
    })
}

pub fn build_hull(points: &[Vec3], probes: &[Vec3]) -> Result<Entrant<'static>> {
    let points = vectors(points);
    let probe = |hull: &ConvexPolyhedron| {
        probes.iter().map(|&probe| reach(hull.points().iter().map(|point| point.to_array().into()), probe)).collect()
    };
    Entrant::building(ENGINE, move || hull(&points), probe)
}

pub fn build_mesh<'a>(soup: &'a Soup, probes: &[Ray]) -> Result<Entrant<'a>> {
    Entrant::building(ENGINE, || mesh(soup), |mesh| probes.iter().map(|probe| cast(mesh, &ray(probe))).collect())
}

pub fn rays(soup: &Soup, rays: &[Ray]) -> Result<Entrant<'static>> {
    let mesh = mesh(soup)?;
    Ok(Entrant::asking(ENGINE, rays.iter().map(ray).collect(), move |ray| cast(&mesh, ray)))
}

fn cast(mesh: &TriMesh, ray: &query::Ray) -> f32 {
    let found = mesh.cast_local_ray_and_get_normal(ray, f32::MAX, true);
    black_box(&found).as_ref().map_or(NOTHING, |hit| hit.time_of_impact)
}
