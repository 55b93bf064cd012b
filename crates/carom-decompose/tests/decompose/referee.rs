//! Judges convex parts by sampling, with none of the code that made them. The benchmark uses it too.
//!
//! Winding numbers are sums of solid angles over the triangles, and distances come from the narrow phase.

use carom_decompose::f64::d3::*;
use std::collections::{BTreeMap, BTreeSet};
use std::f64::consts::TAU;

/// The solid of a mesh.
pub struct Referee {
    surface: Shape,
    clusters: Vec<Cluster>,
    bounds: Aabb,
    pub is_closed: bool,
}

/// Triangles that are near each other, and from afar count as one.
struct Cluster {
    triangles: Vec<[Vec3; 3]>,
    center: Vec3,
    radius: f64,
    normal: Vec3,
}

impl Referee {
    pub fn new(mesh: &Mesh) -> Self {
        let (triangles, is_closed) = tidy(mesh);
        let bounds = mesh.bounds(Pose::IDENTITY);
        let mut cubes = BTreeMap::<_, Vec<_>>::new();
        for triangle in triangles {
            let cube = ((triangle[0] - bounds.min()) / bounds.half_extents().length() * 8.0).to_array();
            cubes.entry(cube.map(|value| value as i32)).or_default().push(triangle);
        }
        let cluster = |triangles: Vec<[Vec3; 3]>| {
            let center = mean(triangles.as_flattened());
            let radius = triangles.iter().flatten().map(|corner| corner.distance(center)).fold(0.0, f64::max);
            Cluster { normal: triangles.iter().map(area_normal).sum(), center, radius, triangles }
        };
        let clusters = cubes.into_values().map(cluster).collect();
        Self { surface: Shape::from_mesh(mesh.clone()).unwrap(), clusters, bounds, is_closed }
    }

    /// The surface alone.
    pub fn shell(mesh: &Mesh) -> Self {
        Self { clusters: Vec::new(), is_closed: true, ..Self::new(mesh) }
    }

    /// The diagonal of the mesh's box.
    pub fn size(&self) -> f64 {
        self.bounds.half_extents().length() * 2.0
    }

    /// The greatest distance from the solid among about `samples` points on and in the parts.
    pub fn error(&self, parts: &[Hull], samples: usize) -> f64 {
        let points = parts.iter().flat_map(|part| points_of(part, samples / parts.len()));
        let mut points: Vec<_> = points.map(|point| (distance(&self.surface, point), point)).collect();
        points.sort_by(|a, b| b.0.total_cmp(&a.0));
        let mut error = 0.0;
        for (to_surface, point) in points {
            if to_surface > error && !self.contains(point) {
                error =
                    f64::max(error, if self.is_closed { to_surface } else { self.across(point, error, to_surface) });
            }
        }
        error
    }

    /// The greatest distance from the parts among the corners of the mesh and `samples` points on and in the solid:
    /// first of those on the surface, and then of those inside.
    pub fn left_out(&self, mesh: &Mesh, parts: &[Hull], samples: usize) -> [f64; 2] {
        let shapes = parts.iter().map(|part| (Pose::IDENTITY, Shape::from_hull(part.clone()).unwrap()));
        let whole = Shape::compound(shapes).unwrap();
        let triangles = mesh.triangles().iter().map(|corners| corners.map(|it| mesh.vertices()[it as usize]));
        let triangles: Vec<_> = triangles.collect();
        let on_surface = (0..samples).map(|index| in_triangle(triangles[index % triangles.len()], index));
        let on_surface = on_surface.chain(triangles.iter().flatten().copied()).map(|point| distance(&whole, point));

        let in_box = |index| self.bounds.min() + Vec3::from(spread(index)).scale(self.bounds.half_extents() * 2.0);
        let inside = (0..samples).map(in_box).map(|point| (distance(&whole, point), point));
        let inside = inside.fold(0.0, |most, (gap, point)| if gap > most && self.contains(point) { gap } else { most });
        [on_surface.fold(0.0, f64::max), inside]
    }

    fn contains(&self, point: Vec3) -> bool {
        let rough = self.winding(point, 2.5);
        (if (rough - 0.5).abs() > 0.1 { rough } else { self.winding(point, f64::INFINITY) }) > 0.5
    }

    /// A cluster counts as one from `far` times its radius on.
    fn winding(&self, point: Vec3, far: f64) -> f64 {
        let half_angle = |triangle: &[Vec3; 3]| {
            let [a, b, c] = triangle.map(|corner| (corner - point).normalize_or_zero());
            a.dot(b.cross(c)).atan2(1.0 + a.dot(b) + b.dot(c) + c.dot(a))
        };
        let of_cluster = |cluster: &Cluster| match cluster.center - point {
            arm if arm.length() > far * cluster.radius => cluster.normal.dot(arm) / arm.length().powi(3) / 4.0,
            _ => cluster.triangles.iter().map(half_angle).sum(),
        };
        self.clusters.iter().map(of_cluster).sum::<f64>() / TAU
    }

    /// The distance to an open mesh's solid, which may be nearer across an opening than the surface is. It looks the
    /// way that the winding number rises, and is exact only between `least` and `most`.
    fn across(&self, point: Vec3, least: f64, mut most: f64) -> f64 {
        let mut foot = point;
        for _ in 0..3 {
            let winding = |offset: Vec3| self.winding(foot + offset * (self.size() * 1e-7), f64::INFINITY);
            let here = winding(Vec3::ZERO);
            let way = Vec3::from([Vec3::X, Vec3::Y, Vec3::Z].map(|axis| winding(axis) - here)).normalize_or_zero();
            let mut stops = (0..=4).map(|stop| least + (most - least) * f64::from(stop) / 4.0);
            let Some(mut inner) = stops.find(|&stop| self.contains(point + way * stop)) else { break };
            let mut outer = least;
            while inner - outer > inner * 1e-3 + self.size() * 1e-9 {
                let middle = inner.midpoint(outer);
                *if self.contains(point + way * middle) { &mut inner } else { &mut outer } = middle;
            }
            (most, foot) = (inner, point + way * inner);
            if most <= least {
                break;
            }
        }
        most
    }
}

/// The triangles without doubles, each connected sheet wound one way and so that it encloses a positive volume; and
/// whether they are closed. A mesh that is sound already stays as it is, with its cavities.
fn tidy(mesh: &Mesh) -> (Vec<[Vec3; 3]>, bool) {
    let key = |point: Vec3| point.to_array().map(|value| (value + 0.0).to_bits());
    let mut seen = BTreeSet::new();
    let triangles = mesh.triangles().iter().map(|corners| corners.map(|it| mesh.vertices()[it as usize]));
    let mut triangles: Vec<_> = triangles.filter(|it| seen.insert(BTreeSet::from(it.map(key)))).collect();
    let sides = |[a, b, c]: [Vec3; 3]| [[a, b], [b, c], [c, a]].map(|side| side.map(key));
    let mut users = BTreeMap::<_, Vec<usize>>::new();
    for (index, &triangle) in triangles.iter().enumerate() {
        sides(triangle).into_iter().for_each(|side| users.entry(BTreeSet::from(side)).or_default().push(index));
    }
    let is_closed = users.values().all(|users| users.len() == 2);
    let volume = |triangles: &[[Vec3; 3]]| {
        let center = mean(triangles.as_flattened());
        triangles.iter().map(|it| area_normal(it).dot(it[0] - center)).sum::<f64>()
    };
    if is_closed && mesh.mass_properties(1.0).unwrap().mass > 0.0 && volume(&triangles) > 0.0 {
        return (triangles, true);
    }

    let (mut unseen, mut oriented) = (BTreeSet::from_iter(0..triangles.len()), Vec::new());
    while let Some(first) = unseen.pop_first() {
        let (mut waiting, mut sheet) = (vec![first], Vec::new());
        while let Some(index) = waiting.pop() {
            sheet.push(triangles[index]);
            for side in sides(triangles[index]) {
                let &[a, b] = &users[&BTreeSet::from(side)][..] else { continue };
                let other = a + b - index;
                if unseen.remove(&other) {
                    if sides(triangles[other]).contains(&side) {
                        triangles[other].reverse();
                    }
                    waiting.push(other);
                }
            }
        }
        let is_inside_out = volume(&sheet) < 0.0;
        oriented.extend(sheet.into_iter().map(|[a, b, c]| if is_inside_out { [c, b, a] } else { [a, b, c] }));
    }
    (oriented, is_closed)
}

/// The corners of a hull, the middles of its edges, and about `count` points on its faces and inside it.
fn points_of(hull: &Hull, count: usize) -> Vec<Vec3> {
    let (mut points, center) = (hull.vertices().to_vec(), mean(hull.vertices()));
    let vertex = |index: u32| hull.vertices()[index as usize];
    points.extend(hull.edges().iter().map(|edge| vertex(edge.vertices[0]).lerp(vertex(edge.vertices[1]), 0.5)));
    let faces = (0..hull.face_count()).map(|index| hull.face(index));
    let fans = faces.flat_map(|face| face[1..].windows(2).map(|side| [face[0], side[0], side[1]].map(vertex)));
    let triangles: Vec<_> = fans.collect();
    let density = count as f64 / triangles.iter().map(|it| area_normal(it).length()).sum::<f64>();
    for triangle in triangles {
        for _ in 0..(area_normal(&triangle).length() * density).round() as usize {
            let index = points.len();
            let depth = if index % 5 == 0 { spread(index)[2] } else { 0.0 };
            points.push(in_triangle(triangle, index).lerp(center, depth));
        }
    }
    points
}

/// Points that fill the unit cube evenly: Roberts, "The Unreasonable Effectiveness of Quasirandom Sequences".
fn spread(index: usize) -> [f64; 3] {
    [0.819_172_513_396_164_4, 0.671_043_606_703_789_2, 0.549_700_477_901_970_2].map(|it| (it * index as f64).fract())
}

fn in_triangle([a, b, c]: [Vec3; 3], index: usize) -> Vec3 {
    let [u, v, _] = spread(index);
    a.lerp(b.lerp(c, v), u.sqrt())
}

fn distance(shape: &Shape, point: Vec3) -> f64 {
    shape.nearest_point(Pose::IDENTITY, point).unwrap().distance.max(0.0)
}

fn mean(points: &[Vec3]) -> Vec3 {
    points.iter().copied().sum::<Vec3>() / points.len() as f64
}

fn area_normal(&[a, b, c]: &[Vec3; 3]) -> Vec3 {
    (b - a).cross(c - a)
}
