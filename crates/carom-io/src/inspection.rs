//! The measures of a model, and what is wrong with it as a solid.

use std::array::from_fn;

use carom_dynamics::f64::d3::*;
use carom_math::Scalar;

use crate::{Model, Object};

/// Vertices within this share of the bounding box's diagonal count as one.
const WELDING: f64 = 1e-6;

/// What [`Model::inspect`] finds. All objects count together, and vertices within a millionth of the bounding box's
/// diagonal count as one.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Inspection {
    /// How many triangles there are, before welding.
    pub triangles: usize,
    /// Whether every edge is used exactly once in each direction.
    pub closed: bool,
    /// The area of all triangles.
    pub area: f64,
    /// What a closed model encloses, whichever way it faces.
    pub volume: Option<f64>,
    /// The low corner of the bounding box.
    pub min: [f64; 3],
    /// Its high corner.
    pub max: [f64; 3],
    /// The center of the volume, unless that is 0.
    pub center_of_mass: Option<[f64; 3]>,
    /// Whether it is closed, and faces inward.
    pub inside_out: bool,
    /// Edges with one triangle: the rims of holes.
    pub open_edges: Flaws,
    /// Edges with more than two triangles.
    pub crowded_edges: Flaws,
    /// Edges whose two triangles face opposite ways.
    pub flipped_edges: Flaws,
    /// Triangles with the corners of an earlier one, in any order.
    pub doubled_triangles: Flaws,
    /// Triangles with two corners in one place. Their edges are not counted.
    pub collapsed_triangles: Flaws,
}

/// The flaws of one kind.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Flaws {
    /// How many there are.
    pub count: usize,
    /// A vertex of one of them.
    pub example: Option<[f64; 3]>,
}

impl Flaws {
    fn add(&mut self, count: usize, place: [f64; 3]) {
        self.count += count;
        self.example = self.example.or((count > 0).then_some(place));
    }
}

impl Model {
    /// Measures the model, and counts what keeps it from being a solid. A triangle with an index that has no vertex is
    /// passed over. Whether the surface passes through itself is not checked.
    pub fn inspect(&self) -> Inspection {
        let is_whole =
            |object: &Object, corners: &[u32; 3]| corners.iter().all(|&it| (it as usize) < object.vertices.len());
        let mut all = Object::default();
        for object in &self.objects {
            let triangles = object.triangles.iter().filter(|corners| is_whole(object, corners));
            all.append(&Object::new(object.vertices.iter().copied(), triangles.copied()));
        }
        let extreme = |pick: fn(f64, f64) -> f64| -> [f64; 3] {
            from_fn(|axis| all.vertices.iter().map(|vertex| vertex[axis]).reduce(pick).unwrap_or(0.0))
        };
        let (min, max) = (extreme(Scalar::at_most), extreme(Scalar::at_least));
        let mut found = Inspection { triangles: all.triangles.len(), min, max, ..Inspection::default() };

        // Measuring from the middle, and in sizes of the model, loses no digits and cannot overflow.
        let (middle, half) =
            (Vec3::from(min) * 0.5 + Vec3::from(max) * 0.5, Vec3::from(max) * 0.5 - Vec3::from(min) * 0.5);
        let size = half.max_element().at_least(f64::MIN_POSITIVE);
        let (mut volume, mut moment) = (0.0, Vec3::ZERO);
        for corners in &all.triangles {
            let [a, b, c] = corners.map(|corner| (Vec3::from(all.vertices[corner as usize]) - middle) / size);
            let (normal, cone) = ((b - a).cross(c - a), a.dot(b.cross(c)) / 6.0);
            found.area += normal.length() / 2.0;
            (volume, moment) = (volume + cone, moment + (a + b + c) * (cone / 4.0));
        }
        let has_volume = volume.abs() > 1e-12 * found.area;
        found.area = found.area * size * size;

        if all.weld(2.0 * WELDING * (half / size).length() * size).is_ok() {
            found.count_flaws(&all);
        }
        if found.closed {
            found.volume = Some(if has_volume { volume.abs() * size * size * size } else { 0.0 });
            found.center_of_mass = has_volume.then(|| (middle + moment / volume * size).to_array());
            found.inside_out = has_volume && volume < 0.0;
        }
        found
    }
}

impl Inspection {
    fn count_flaws(&mut self, welded: &Object) {
        let place = |vertex: u32| welded.vertices[vertex as usize];
        let (mut faces, mut edges) = (Vec::new(), Vec::new());
        for &[a, b, c] in &welded.triangles {
            if a == b || b == c || c == a {
                self.collapsed_triangles.add(1, place(a));
                continue;
            }
            let mut corners = [a, b, c];
            corners.sort_unstable();
            faces.push(corners);
            edges.extend([(a, b), (b, c), (c, a)].map(|(from, to)| ([from.min(to), from.max(to)], from < to)));
        }
        faces.sort_unstable();
        faces.chunk_by(PartialEq::eq).for_each(|same| self.doubled_triangles.add(same.len() - 1, place(same[0][0])));

        edges.sort_unstable();
        self.closed = !edges.is_empty();
        for uses in edges.chunk_by(|a, b| a.0 == b.0) {
            let flaws = match uses {
                [(_, false), (_, true)] => continue,
                [_] => &mut self.open_edges,
                [_, _] => &mut self.flipped_edges,
                _ => &mut self.crowded_edges,
            };
            flaws.add(1, place(uses[0].0[0]));
            self.closed = false;
        }
    }
}
