//! The cases that build hulls and meshes, and cast rays at meshes.

use std::f32::consts::TAU;

use anyhow::Result;
use carom_narrow::d3::*;
use libm::{cosf, sinf};

use super::pairs::{direction, in_ball};
use super::{Judge, Session, agree, carom, referee};
use crate::Options;
use crate::random::Random;

const RAYS: usize = 1 << 15;

/// How many rays or directions show that something was built right.
const PROBES: usize = 256;

/// How far off a length may be, as a share of the size of the hull or the mesh.
const TOLERANCE: f32 = 1e-4;

type Spread = fn(&mut Random) -> Vec3;

/// Few points of a ball are on their hull, and all of a sphere.
const CLOUDS: [(&str, Spread, usize); 3] =
    [("ball", in_ball, 1_000), ("sphere", direction, 1_000), ("ball", in_ball, 100_000)];

#[derive(Clone, Default)]
pub struct Soup {
    pub vertices: Vec<Vec3>,
    pub triangles: Vec<[u32; 3]>,
}

impl Soup {
    /// 8,192 triangles on a square of 32 m.
    pub fn hills() -> Self {
        Self::grid([64, 64], false, |u, v| {
            let (x, z) = (32.0 * u - 16.0, 32.0 * v - 16.0);
            Vec3::new(x, 0.5 * sinf(0.7 * x) * cosf(0.6 * z), z)
        })
    }

    /// A closed, lumpy tube that winds three times through a ring, with about `count` triangles.
    fn knot(count: usize) -> Self {
        let around = (count as u32 / 20).isqrt();
        Self::grid([count as u32 / 2 / around, around], true, |u, v| {
            let (u, v) = (TAU * u, TAU * v);
            let thickness = 0.45 + 0.05 * sinf(40.0 * u) * cosf(5.0 * v);
            let (out, up) = (2.5 + cosf(3.0 * u) + thickness * cosf(v), sinf(3.0 * u) + thickness * sinf(v));
            Vec3::new(out * cosf(2.0 * u), up, out * sinf(2.0 * u))
        })
    }

    /// Two triangles for each cell of a surface over the unit square.
    fn grid([columns, rows]: [u32; 2], wraps: bool, point: impl Fn(f32, f32) -> Vec3) -> Self {
        let cells = |columns: u32, rows: u32| (0..rows).flat_map(move |row| (0..columns).map(move |at| (at, row)));
        let [width, depth] = [columns, rows].map(|cells| cells + u32::from(!wraps));
        let vertices = cells(width, depth).map(|(i, j)| point(i as f32 / columns as f32, j as f32 / rows as f32));
        let at = |i: u32, j: u32| j % depth * width + i % width;
        let triangles = cells(columns, rows).flat_map(|(i, j)| {
            [[at(i, j), at(i, j + 1), at(i + 1, j)], [at(i + 1, j), at(i, j + 1), at(i + 1, j + 1)]]
        });
        Self { vertices: vertices.collect(), triangles: triangles.collect() }
    }

    pub fn corners(&self) -> impl Iterator<Item = [Vec3; 3]> {
        self.triangles.iter().map(|triangle| triangle.map(|vertex| self.vertices[vertex as usize]))
    }

    /// Rays from all around to points in the bounds, in no order, and the radius that they start at.
    fn rays(&self) -> Result<(Vec<Ray>, f32)> {
        let (bounds, random) = (Aabb::from_points(self.vertices.iter().copied())?, &mut Random(1));
        let (center, half) = (bounds.center(), bounds.half_extents());
        let rays = (0..RAYS).map(|_| {
            let start = direction(random) * half.length();
            Ray::new(center + start, random.vector().scale(half) - start)
        });
        Ok((rays.collect::<Result<_, _>>()?, half.length()))
    }
}

/// A mesh, which is made or read only if it is wanted.
pub struct Source {
    pub name: String,
    pub soup: Box<dyn Fn() -> Result<Soup>>,
}

#[cfg_attr(not(feature = "obj"), expect(unused_variables))]
pub fn sources(options: &Options) -> Result<Vec<Source>> {
    #[cfg(feature = "obj")]
    if let Some(folder) = &options.meshes {
        return super::folder::sources(folder);
    }
    let knot = |count| Source { name: format!("{count}"), soup: Box::new(move || Ok(Soup::knot(count))) };
    Ok([10_000, 100_000, 1_000_000].map(knot).into())
}

pub fn cases(sources: &[Source]) -> Vec<String> {
    CLOUDS.iter().map(cloud_case).chain(sources.iter().flat_map(mesh_cases)).collect()
}

fn cloud_case((spread, _, count): &(&str, Spread, usize)) -> String {
    format!("build-hull-{spread}-{count}")
}

fn mesh_cases(source: &Source) -> [String; 2] {
    ["build-mesh", "rays"].map(|task| format!("{task}-{}", source.name))
}

pub fn measure(session: &mut Session<'_>, sources: &[Source]) -> Result<()> {
    for cloud @ &(_, spread, count) in &CLOUDS {
        if session.wants_case(&cloud_case(cloud)) {
            measure_hull(session, cloud_case(cloud), spread, count)?;
        }
    }
    for source in sources {
        if mesh_cases(source).iter().any(|case| session.wants_case(case)) {
            measure_mesh(session, mesh_cases(source), &(source.soup)()?)?;
        }
    }
    Ok(())
}

/// How far `points` reach along `direction`.
pub fn reach(points: impl IntoIterator<Item = Vec3>, direction: Vec3) -> f32 {
    points.into_iter().map(|point| point.dot(direction)).fold(f32::MIN, libm::fmaxf)
}

fn measure_hull(session: &mut Session<'_>, name: String, spread: Spread, count: usize) -> Result<()> {
    let random = &mut Random(1);
    let points: Vec<_> = (0..count).map(|_| spread(random)).collect();
    let probes = [(); PROBES].map(|()| direction(random));
    let entrants = vec![
        carom::build_hull(&points, &probes)?,
        #[cfg(feature = "parry")]
        super::parry::build_hull(&points, &probes)?,
    ];
    let is_right = &|at: usize, answer| agree(answer, reach(points.iter().copied(), probes[at]), TOLERANCE);
    session.measure(name, count, entrants, Judge { tolerance: TOLERANCE, is_right })?;
    Ok(())
}

fn measure_mesh(session: &mut Session<'_>, [build, cast]: [String; 2], soup: &Soup) -> Result<()> {
    let (rays, size) = soup.rays()?;
    let tolerance = size * TOLERANCE;
    let is_right = &|at: usize, answer| agree(answer, referee::first_hit(soup, rays[at]), tolerance);
    if session.wants_case(&build) {
        let entrants = vec![
            carom::build_mesh(soup, &rays[..PROBES])?,
            #[cfg(feature = "parry")]
            super::parry::build_mesh(soup, &rays[..PROBES])?,
        ];
        session.measure(build, soup.triangles.len(), entrants, Judge { tolerance, is_right })?;
    }
    if session.wants_case(&cast) {
        let entrants = vec![
            carom::rays(soup, &rays)?,
            #[cfg(feature = "parry")]
            super::parry::rays(soup, &rays)?,
            #[cfg(feature = "obvhs")]
            super::obvhs::binary(soup, &rays),
            #[cfg(feature = "obvhs")]
            super::obvhs::wide(soup, &rays),
        ];
        session.measure(cast, RAYS, entrants, Judge { tolerance, is_right })?;
    }
    Ok(())
}
