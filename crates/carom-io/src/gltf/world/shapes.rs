//! A `geometry` as a shape, stretched as its node is.

use std::collections::HashMap;

use carom_dynamics::d3::{Collider, Mesh, Pose, Shape, ShapeError};
use carom_dynamics::f64::d3::{Mat3, Mat4, Vec3};
use carom_math::{Linear, Matrix, Scalar, Vector};

use super::rounded;
use crate::ReadErrorKind;
use crate::error::quote;
use crate::gltf::physics::{Geometry, Plane, Tapered};
use crate::gltf::tree::Placement;
use crate::gltf::{Document, Outcome, invalid, item, within};

/// Scales that differ by less than this share are the same, and less shear is none. Exporters round that much.
const ROUNDING: f64 = 1e-4;

/// The sides to a circle, of the hull that stands for a stretched capsule or cylinder.
const SEGMENTS: u32 = 32;

/// The most such hulls that differ. Each takes a millisecond and 100 kB.
const MAX_STRETCHED: u64 = 10_000;

/// The length in meters of an endless plane that is no half-space.
const ENDLESS: f64 = 2000.0;

pub(super) struct Shapes<'a> {
    document: &'a Document<'a>,
    /// Instances share their shape.
    built: HashMap<(Source, [u32; 9]), Collider>,
    stretched: u64,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Source {
    Implicit(usize),
    Node(usize, Form),
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Form {
    Hull,
    Shell,
    /// If the mesh is closed.
    Solid,
}

impl<'a> Shapes<'a> {
    pub fn new(document: &'a Document<'a>) -> Self {
        Self { document, built: HashMap::new(), stretched: 0 }
    }

    /// The geometry of `node` on the body of `owner`. Nothing if its scale is 0, which switches it off.
    pub fn collider(&mut self, node: usize, owner: usize, json: &Geometry, solid: bool) -> Outcome<Option<Collider>> {
        let stretch = tidied(self.document.tree.placements[node].stretch());
        if stretch == Mat3::ZERO {
            return Ok(None);
        }
        let source = match (json.shape, json.node) {
            (Some(shape), None) => Source::Implicit(shape),
            (None, Some(top)) if json.convex_hull => Source::Node(top, Form::Hull),
            (None, Some(top)) => Source::Node(top, if solid { Form::Solid } else { Form::Shell }),
            _ => return Err(invalid("a geometry needs either a `shape` or a `node`")),
        };
        let key = (source, stretch.to_array().map(|entry| (entry as f32).to_bits()));
        let own = match (self.built.get(&key), source) {
            (Some(known), _) => known.clone(),
            (None, Source::Implicit(index)) => {
                self.implicit(node, index, stretch).map_err(|kind| within(format!("shape {index}"), kind))?
            }
            (None, Source::Node(top, form)) => self.mesh(node, top, form, stretch)?.into(),
        };
        self.built.entry(key).or_insert_with(|| own.clone());
        let pose = rounded(self.document.pose_on(owner, node)) * own.pose;
        Ok(Some(own.pose(pose)))
    }

    fn mesh(&self, node: usize, top: usize, form: Form, stretch: Mat3) -> Outcome<Shape> {
        let document = self.document;
        let offset = Placement::of(&document.root.nodes[top])?.matrix - Mat4::IDENTITY;
        if top != node && offset.to_array().iter().any(|entry| entry.abs() > ROUNDING) {
            document.note(node, "a geometry lies in its collider's frame, so its own node's transform is ignored");
        }
        let object = document.geometry_below(top, stretch)?;
        if object.triangles.is_empty() {
            return Err(invalid(format!("its geometry, node {top}, has no triangles")));
        }
        let points = || object.vertices.iter().map(|vertex| vertex.map(|x| x as f32));
        if form == Form::Hull {
            match Shape::hull(points()) {
                Err(ShapeError::FlatHull { .. }) => document.note(node, "a flat convex hull collides as its triangles"),
                hull => return hull.map_err(invalid),
            }
        }
        let mesh = Mesh::new(points(), &object.triangles).map_err(invalid)?;
        let is_solid = form == Form::Solid && mesh.is_closed();
        if is_solid { Shape::from_solid_mesh(mesh) } else { Shape::from_mesh(mesh) }.map_err(invalid)
    }

    fn implicit(&mut self, node: usize, index: usize, stretch: Mat3) -> Outcome<Collider> {
        let json = item(&self.document.root.extensions.implicit.shapes, "shape", index)?;
        // Building at about the final size keeps a shape in tiny or vast units within the engine's limits.
        let size = (0..3).map(|axis| stretch.column(axis).length()).fold(0.0, Scalar::at_least);
        let sized = |length: f64| (length * size) as f32;
        let (shape, lift) = match &*json.kind {
            "plane" => return self.plane(node, json.plane.unwrap_or_default(), stretch),
            "sphere" => (Shape::ball(sized(json.sphere.unwrap_or_default().radius)), 0.0),
            "box" => (Shape::cuboid(json.cuboid.unwrap_or_default().size.map(|side| sized(side / 2.0))), 0.0),
            "cylinder" => {
                let Tapered { height, radius_bottom, radius_top } = json.cylinder.unwrap_or_default();
                (Shape::tapered_cylinder(sized(height / 2.0), sized(radius_bottom), sized(radius_top)), 0.0)
            }
            "capsule" => capsule(json.capsule.unwrap_or_default(), sized),
            other => return Err(invalid(format!("its type {} is unknown", quote(other)))),
        };
        let shape = self.stretched(node, &shape.map_err(invalid)?, stretch * size.recip())?;
        Ok(Collider::new(shape).pose(Pose::from((stretch.column(1) * lift).cast::<f32>())))
    }

    fn stretched(&mut self, node: usize, shape: &Shape, stretch: Mat3) -> Outcome<Shape> {
        let factors = diagonal(stretch);
        if stretch == Mat3::from_diagonal(factors)
            && let Ok(exact) = shape.scaled(factors.cast::<f32>())
        {
            return Ok(exact);
        }
        self.stretched += 1;
        ReadErrorKind::check_count("shapes that a stretch or shear makes into hulls", self.stretched, MAX_STRETCHED)?;
        let corners = shape.triangles(SEGMENTS).map_err(invalid)?.vertices;
        if corners.len() > 8 {
            self.document.note(node, "a round shape that is stretched out of its kind collides as a hull of it");
        }
        Shape::hull(corners.into_iter().map(|corner| (stretch * corner.cast::<f64>()).cast::<f32>())).map_err(invalid)
    }

    fn plane(&self, node: usize, json: Plane, stretch: Mat3) -> Outcome<Collider> {
        let up = [0.0, stretch.column(1).y.signum() as f32, 0.0];
        let [x, z] = [0, 2].map(|axis| stretch.column(axis));
        let facing = z.cross(x).normalize_or(Vec3::Y);
        let normal = (facing * facing.y.signum()).cast::<f32>() * up[1];
        let sizes = [json.size_x, json.size_z];
        if let Some(size) = sizes.into_iter().flatten().find(|&size| size <= 0.0) {
            return Err(invalid(format!("a plane's size must be positive, but is {size}")));
        }
        if sizes == [None; 2] && !json.double_sided {
            return Ok(Shape::half_space(normal).map_err(invalid)?.into());
        }
        if sizes.contains(&None) {
            self.document.note(node, "an endless plane that has two sides or a width is cut to a length of 2 km");
        }
        let half = |axis: Vec3, size: Option<f64>| size.map_or(axis.normalize() * ENDLESS, |size| axis * size) / 2.0;
        let (x, z) = (half(x, json.size_x), half(z, json.size_z));
        let corners = [-x - z, z - x, x + z, x - z].map(|corner| corner.cast::<f32>());
        let sheet = Collider::new(Shape::mesh(corners, [[0, 1, 2], [0, 2, 3]]).map_err(invalid)?);
        Ok(if json.double_sided { sheet } else { sheet.one_way(normal) })
    }
}

/// The shape, and how far up its middle is: a ball that swallows the other is all that is left.
fn capsule(json: Tapered, sized: impl Fn(f64) -> f32) -> (Result<Shape, ShapeError>, f64) {
    let (half, bottom, top) = (json.height / 2.0, json.radius_bottom, json.radius_top);
    if bottom == top {
        (Shape::capsule(sized(half), sized(top)), 0.0)
    } else if half >= 0.0 && bottom.at_most(top) >= 0.0 && (top - bottom).abs() >= json.height * (1.0 - ROUNDING) {
        (Shape::ball(sized(top.at_least(bottom))), half.copysign(top - bottom))
    } else {
        (Shape::tapered_capsule(sized(half), sized(bottom), sized(top)), 0.0)
    }
}

fn diagonal(matrix: Mat3) -> Vec3 {
    [0, 1, 2].map(|axis| matrix.column(axis)[axis]).into()
}

/// Without what rounding has added: a little shear, and scales that are nearly the same.
fn tidied(stretch: Mat3) -> Mat3 {
    let mut factors = diagonal(stretch);
    let shear = stretch - Mat3::from_diagonal(factors);
    if !(0..3).all(|axis| shear.column(axis).length() <= ROUNDING * factors[axis].abs()) {
        return stretch;
    }
    for (axis, model) in [(1, 0), (2, 0)] {
        if (factors[axis].abs() - factors[model].abs()).abs() <= ROUNDING * factors[model].abs() {
            factors[axis] = factors[model].copysign(factors[axis]);
        }
    }
    Mat3::from_diagonal(factors)
}
