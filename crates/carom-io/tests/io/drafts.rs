//! glTF files that tests make up.

use base64::Engine;
use carom_dynamics::d3::*;
use carom_io::{GltfWorld, Model, parse_gltf, parse_world};
use serde_json::{Value, json};

pub const G: f32 = 9.81;

/// A tetrahedron that faces outward, with a volume of 1.
pub const CORNERS: [[f32; 3]; 4] = [[0.0, 0.0, 0.0], [1.0, 0.0, 0.0], [0.0, 2.0, 0.0], [0.0, 0.0, 3.0]];
pub const FACES: [u8; 12] = [0, 2, 1, 0, 1, 3, 0, 3, 2, 1, 2, 3];

/// Its mesh 0 is the tetrahedron, from the accessors 0 and 1. Its shape 0 is a cube of 1 m.
pub struct Draft(pub Value);

impl Draft {
    pub fn new(nodes: Value) -> Self {
        let mut draft = Self(json!({
            "asset": { "version": "2.0" }, "nodes": nodes, "buffers": [], "bufferViews": [], "accessors": [],
            "meshes": [{ "primitives": [{ "attributes": { "POSITION": 0 }, "indices": 1 }] }],
            "extensions": { "KHR_implicit_shapes": { "shapes": [{ "type": "box" }] } },
        }));
        draft.floats("VEC3", &CORNERS);
        draft.accessor(5121, "SCALAR", FACES.len(), &FACES);
        draft
    }

    /// Sets what is at a path such as `meshes/0/name`.
    pub fn with(mut self, path: &str, value: Value) -> Self {
        *path.split('/').fold(&mut self.0, |json, key| match key.parse::<usize>() {
            Ok(index) => &mut json[index],
            Err(_) => &mut json[key],
        }) = value;
        self
    }

    pub fn shapes(self, shapes: Value) -> Self {
        self.with("extensions/KHR_implicit_shapes/shapes", shapes)
    }

    pub fn library(self, list: &str, items: Value) -> Self {
        self.with(&format!("extensions/KHR_physics_rigid_bodies/{list}"), items)
    }

    pub fn floats<const N: usize>(&mut self, kind: &str, items: &[[f32; N]]) -> usize {
        let bytes: Vec<_> = items.as_flattened().iter().flat_map(|number| number.to_le_bytes()).collect();
        self.accessor(5126, kind, items.len(), &bytes)
    }

    /// With a buffer and a view of its own, which have the same index.
    pub fn accessor(&mut self, component: u32, kind: &str, count: usize, bytes: &[u8]) -> usize {
        let index = self.0["accessors"].as_array().unwrap().len();
        let uri = format!("data:application/gltf-buffer;base64,{}", base64::prelude::BASE64_STANDARD.encode(bytes));
        for (list, item) in [
            ("buffers", json!({ "byteLength": bytes.len(), "uri": uri })),
            ("bufferViews", json!({ "buffer": index, "byteLength": bytes.len() })),
            ("accessors", json!({ "bufferView": index, "componentType": component, "type": kind, "count": count })),
        ] {
            self.0[list].as_array_mut().unwrap().push(item);
        }
        index
    }

    pub fn bytes(&self) -> Vec<u8> {
        self.0.to_string().into_bytes()
    }

    #[track_caller]
    pub fn model(&self) -> Model {
        parse_gltf(&self.bytes()).unwrap()
    }

    #[track_caller]
    pub fn scene(&self) -> GltfWorld {
        parse_world(&self.bytes()).unwrap()
    }
}

/// A node with these `properties` of its own, and this physics.
pub fn node(mut properties: Value, physics: Value) -> Value {
    properties["extensions"]["KHR_physics_rigid_bodies"] = physics;
    properties
}

/// The physics of a moving cube.
pub fn cube(motion: Value) -> Value {
    json!({ "motion": motion, "collider": { "geometry": { "shape": 0 } } })
}

pub trait Running {
    fn run(&mut self, steps: u32);
    /// The body of a node.
    fn at(&self, node: usize) -> BodyRef<'_>;
    /// The least and the most of a measure over so many steps.
    fn range(&mut self, steps: u32, measure: impl Fn(&Self) -> f32) -> [f32; 2];
}

impl Running for GltfWorld {
    fn run(&mut self, steps: u32) {
        (0..steps).for_each(|_| self.world.step(1.0 / 60.0).unwrap());
    }

    fn at(&self, node: usize) -> BodyRef<'_> {
        self.world.body(self.bodies.iter().find(|body| body.node == node).unwrap().id).unwrap()
    }

    fn range(&mut self, steps: u32, measure: impl Fn(&Self) -> f32) -> [f32; 2] {
        let step = |_| {
            self.run(1);
            measure(self)
        };
        let mut values: Vec<_> = (0..steps).map(step).collect();
        values.sort_by(f32::total_cmp);
        [values[0], values[values.len() - 1]]
    }
}

#[track_caller]
pub fn near(found: f32, expected: f32, tolerance: f32) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected} ± {tolerance}");
}

#[track_caller]
pub fn close(found: Vec3, expected: impl Into<Vec3>, tolerance: f32) {
    let expected = expected.into();
    assert!(found.distance(expected) <= tolerance, "{found:?} is not {expected:?} ± {tolerance}");
}

pub fn data(path: &str) -> std::path::PathBuf {
    std::path::PathBuf::from(std::env::var_os("CAROM_TEST_DATA").expect("CAROM_TEST_DATA is not set")).join(path)
}
