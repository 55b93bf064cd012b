//! Carom's side of each case. An error counts as an answer that is NaN.

use std::hint::black_box;

use anyhow::Result;
use carom_math::Scalar;
use carom_narrow::d3::*;

use super::meshes::{Soup, reach};
use super::pairs::{Form, MARGIN, Query, TRAVEL, Trial, Workload};
use super::{Entrant, NOTHING};

const ENGINE: &str = "carom";

pub fn shape(form: &Form) -> Result<Shape> {
    Ok(match *form {
        Form::Ball { radius } => Shape::ball(radius)?,
        Form::Cuboid { half_extents } => Shape::cuboid(half_extents)?,
        Form::Capsule { half_height, radius } => Shape::capsule(half_height, radius)?,
        Form::Cylinder { half_height, radius } => Shape::cylinder(half_height, radius)?,
        Form::Hull(ref points) => hull(points)?,
        Form::Mesh(ref soup) => mesh(soup)?,
    })
}

fn hull(points: &[Vec3]) -> Result<Shape> {
    Ok(Shape::hull(points.iter().copied())?)
}

fn mesh(soup: &Soup) -> Result<Shape> {
    Ok(Shape::mesh(soup.vertices.iter().copied(), &soup.triangles)?)
}

pub fn pairs(workload: &Workload) -> Result<Entrant<'static>> {
    let (a, b, trials) = (shape(&workload.forms[0])?, shape(&workload.forms[1])?, workload.trials.clone());
    let (cutoff, mut buffer) = (workload.cutoff.unwrap_or(f32::INFINITY), Manifolds::default());
    Ok(match workload.query {
        Query::Apart | Query::Overlap => Entrant::asking(ENGINE, trials, move |&Trial { poses, .. }| {
            let found = separation_with(&a, poses[0], &b, poses[1], SeparationOptions::default().cutoff(cutoff));
            black_box(&found).as_ref().map_or(f32::NAN, |gap| gap.as_ref().map_or(NOTHING, |gap| gap.distance))
        }),
        Query::Manifold => Entrant::asking(ENGINE, trials, move |&Trial { poses, .. }| {
            let Ok(found) = buffer.find(&a, poses[0], &b, poses[1], MARGIN) else { return f32::NAN };
            let gaps = black_box(found).iter().flat_map(|manifold| manifold.points()).map(|point| point.gap);
            gaps.fold(MARGIN, Scalar::at_most)
        }),
        Query::Cast => Entrant::asking(ENGINE, trials, move |&Trial { poses, travel }| {
            match black_box(&sweep(&a, Motion::still(poses[0]), &b, Motion::steady(poses[1], travel, Vec3::ZERO))) {
                Ok(Sweep::Hit(impact)) => impact.fraction * TRAVEL,
                Ok(Sweep::Clear) => NOTHING,
                Ok(Sweep::Undecided { .. }) | Err(_) => f32::NAN,
            }
        }),
    })
}

pub fn build_hull<'a>(points: &'a [Vec3], probes: &[Vec3]) -> Result<Entrant<'a>> {
    let probe = |shape: &Shape| {
        let corners = if let ShapeView::Hull(hull) = shape.view() { hull.vertices() } else { &[] };
        probes.iter().map(|&probe| reach(corners.iter().copied(), probe)).collect()
    };
    Entrant::building(ENGINE, || hull(points), probe)
}

pub fn build_mesh<'a>(soup: &'a Soup, probes: &[Ray]) -> Result<Entrant<'a>> {
    Entrant::building(ENGINE, || mesh(soup), |mesh| probes.iter().map(|&ray| cast(mesh, ray)).collect())
}

pub fn rays(soup: &Soup, rays: &[Ray]) -> Result<Entrant<'static>> {
    let mesh = mesh(soup)?;
    Ok(Entrant::asking(ENGINE, rays.into(), move |&ray| cast(&mesh, ray)))
}

fn cast(mesh: &Shape, ray: Ray) -> f32 {
    let found = mesh.cast_ray(Pose::IDENTITY, ray);
    black_box(&found).as_ref().map_or(f32::NAN, |hit| hit.as_ref().map_or(NOTHING, |hit| hit.distance))
}
