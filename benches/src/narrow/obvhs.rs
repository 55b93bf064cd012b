//! Rays through both trees of `obvhs`, at its preset `medium_build`. The triangles are precomputed and in the tree's
//! order, which is its fastest way.

use std::hint::black_box;
use std::time::Duration;

use carom_narrow::d3::{Ray, Vec3};
use obvhs::BvhBuildParams;
use obvhs::bvh2::builder::build_bvh2_from_tris;
use obvhs::cwbvh::builder::build_cwbvh_from_tris;
use obvhs::ray::{Ray as TheirRay, RayHit};
use obvhs::rt_triangle::RtTriangle;
use obvhs::triangle::Triangle;

use super::meshes::Soup;
use super::{Entrant, NOTHING};

pub fn binary(soup: &Soup, rays: &[Ray]) -> Entrant<'static> {
    let triangles = triangles(soup);
    let tree = build_bvh2_from_tris(&triangles, BvhBuildParams::medium_build(), &mut Duration::default());
    entrant("obvhs-bvh2", ordered(&triangles, &tree.primitive_indices), rays, move |ray, hit, triangles| {
        tree.ray_traverse(ray, hit, |ray, at| triangles[at].intersect(ray))
    })
}

pub fn wide(soup: &Soup, rays: &[Ray]) -> Entrant<'static> {
    let triangles = triangles(soup);
    let tree = build_cwbvh_from_tris(&triangles, BvhBuildParams::medium_build(), &mut Duration::default());
    entrant("obvhs-cwbvh", ordered(&triangles, &tree.primitive_indices), rays, move |ray, hit, triangles| {
        tree.ray_traverse(ray, hit, |ray, at| triangles[at].intersect(ray))
    })
}

fn triangles(soup: &Soup) -> Vec<Triangle> {
    let corners = soup.corners().map(|corners| corners.map(|corner| corner.to_array().into()));
    corners.map(|[v0, v1, v2]| Triangle { v0, v1, v2 }).collect()
}

fn ordered(triangles: &[Triangle], order: &[u32]) -> Vec<RtTriangle> {
    order.iter().map(|&at| RtTriangle::from(&triangles[at as usize])).collect()
}

fn entrant(
    engine: &'static str,
    triangles: Vec<RtTriangle>,
    rays: &[Ray],
    traverse: impl Fn(TheirRay, &mut RayHit, &[RtTriangle]) -> bool + 'static,
) -> Entrant<'static> {
    let rays = rays.iter().map(|ray| [ray.origin(), ray.direction()].map(Vec3::to_array)).collect();
    Entrant::asking(engine, rays, move |&[origin, direction]| {
        let mut hit = RayHit::none();
        if !traverse(TheirRay::new_inf(origin.into(), direction.into()), &mut hit, &triangles) {
            return NOTHING;
        }
        black_box(triangles[hit.primitive_id as usize].compute_normal());
        hit.t
    })
}
