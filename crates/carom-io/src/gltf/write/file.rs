//! A glTF file as it grows: its lists, and one buffer.

use std::collections::{BTreeMap, HashMap};

use base64::Engine;
use serde_json::{Value, json};

use super::WriteError;
use crate::gltf::{IMPLICIT_SHAPES, RIGID_BODIES};
use crate::limits::MAX_BYTES;

/// Where in the JSON a list is.
pub(super) type List = &'static [&'static str];

pub(super) const NODES: List = &["nodes"];
pub(super) const SHAPES: List = &["extensions", IMPLICIT_SHAPES, "shapes"];
pub(super) const SURFACES: List = &["extensions", RIGID_BODIES, "physicsMaterials"];
pub(super) const FILTERS: List = &["extensions", RIGID_BODIES, "collisionFilters"];
pub(super) const JOINTS: List = &["extensions", RIGID_BODIES, "physicsJoints"];

const FLOAT: u32 = gltf::json::accessor::FLOAT;
const VERTEX_DATA: u32 = gltf::json::buffer::ARRAY_BUFFER;
const INDEX_DATA: u32 = gltf::json::buffer::ELEMENT_ARRAY_BUFFER;

#[derive(Clone, Debug, Default)]
pub(super) struct File {
    lists: BTreeMap<List, Vec<Value>>,
    /// The places of the items that are shared, by their text.
    shared: HashMap<(List, String), usize>,
    buffer: Vec<u8>,
    /// The nodes at the top of the scene.
    pub roots: Vec<usize>,
}

impl File {
    pub fn push(&mut self, list: List, item: Value) -> usize {
        let list = self.lists.entry(list).or_default();
        list.push(item);
        list.len() - 1
    }

    /// Pushes an item unless the same is there.
    pub fn share(&mut self, list: List, item: Value) -> usize {
        let key = (list, item.to_string());
        self.shared.get(&key).copied().unwrap_or_else(|| {
            let index = self.push(list, item);
            *self.shared.entry(key).or_insert(index)
        })
    }

    pub fn node(&mut self, index: usize) -> &mut Value {
        &mut self.lists.entry(NODES).or_default()[index]
    }

    pub fn add_child(&mut self, parent: usize, child: Value) -> usize {
        let child = self.push(NODES, child);
        match &mut self.node(parent)["children"] {
            Value::Array(children) => children.push(child.into()),
            none => *none = json!([child]),
        }
        child
    }

    /// Moves the last `children` of `parent` into a new child.
    pub fn group(&mut self, parent: usize, children: &[usize], mut group: Value) {
        if let Value::Array(all) = &mut self.node(parent)["children"] {
            group["children"] = all.split_off(all.len() - children.len()).into();
        }
        self.add_child(parent, group);
    }

    /// The accessor of at least one scalar, vector or quaternion.
    pub fn floats<const N: usize>(&mut self, items: &[[f32; N]]) -> usize {
        self.floats_for(items, None)
    }

    /// A primitive of at least one triangle. It has no normals, so it is shaded flat.
    pub fn primitive(&mut self, vertices: &[[f32; 3]], triangles: &[[u32; 3]]) -> Value {
        let corners = triangles.as_flattened();
        let view = self.view(corners.iter().map(|corner| corner.to_le_bytes()), Some(INDEX_DATA));
        let component = gltf::json::accessor::UNSIGNED_INT;
        let indices =
            json!({ "bufferView": view, "componentType": component, "count": corners.len(), "type": "SCALAR" });
        let indices = self.push(&["accessors"], indices);
        json!({ "attributes": { "POSITION": self.floats_for(vertices, Some(VERTEX_DATA)) }, "indices": indices })
    }

    pub fn into_glb(self) -> Result<Vec<u8>, WriteError> {
        let (json, buffer) = self.finish(|_| None);
        check_size(json.len() + buffer.len())?;
        let header = gltf::binary::Header { magic: *b"glTF", version: 2, length: 0 };
        let glb =
            gltf::Glb { header, json: json.into_bytes().into(), bin: (!buffer.is_empty()).then(|| buffer.into()) };
        glb.to_vec().map_err(|_| WriteError::TooLarge)
    }

    pub fn into_gltf(self) -> Result<String, WriteError> {
        check_size(self.buffer.len() / 3 * 4)?;
        let encode = |bytes: &[u8]| base64::engine::general_purpose::STANDARD.encode(bytes);
        let (json, _) = self.finish(|buffer| Some(format!("data:application/octet-stream;base64,{}", encode(buffer))));
        check_size(json.len()).map(|()| json)
    }

    fn floats_for<const N: usize>(&mut self, items: &[[f32; N]], target: Option<u32>) -> usize {
        let view = self.view(items.as_flattened().iter().map(|number| number.to_le_bytes()), target);
        let parts = |part: usize| items.iter().map(move |item| item[part]);
        let min: Vec<_> = (0..N).map(|part| parts(part).min_by(f32::total_cmp)).collect();
        let max: Vec<_> = (0..N).map(|part| parts(part).max_by(f32::total_cmp)).collect();
        let kind = if N == 1 { "SCALAR".to_owned() } else { format!("VEC{N}") };
        let count = items.len();
        let json =
            json!({ "bufferView": view, "componentType": FLOAT, "count": count, "type": kind, "min": min, "max": max });
        self.push(&["accessors"], json)
    }

    fn view(&mut self, words: impl Iterator<Item = [u8; 4]>, target: Option<u32>) -> usize {
        let start = self.buffer.len();
        self.buffer.extend(words.flatten());
        let mut view = json!({ "buffer": 0, "byteOffset": start, "byteLength": self.buffer.len() - start });
        if let Some(target) = target {
            view["target"] = target.into();
        }
        self.push(&["bufferViews"], view)
    }

    /// glTF allows no empty list and no empty buffer.
    fn finish(self, uri: impl FnOnce(&[u8]) -> Option<String>) -> (String, Vec<u8>) {
        let scene = if self.roots.is_empty() { json!({}) } else { json!({ "nodes": self.roots }) };
        let generator = concat!("carom ", env!("CARGO_PKG_VERSION"));
        let mut root = json!({ "asset": { "version": "2.0", "generator": generator }, "scene": 0, "scenes": [scene] });

        let has_physics = self.lists.get(NODES).into_iter().flatten().any(|node| node.get("extensions").is_some());
        let used = [(RIGID_BODIES, has_physics), (IMPLICIT_SHAPES, self.lists.contains_key(SHAPES))];
        if has_physics {
            root["extensionsUsed"] = used.iter().filter(|(_, is_used)| *is_used).map(|(name, _)| *name).collect();
        }
        for (path, items) in self.lists {
            *path.iter().fold(&mut root, |json, key| &mut json[key]) = items.into();
        }
        if !self.buffer.is_empty() {
            root["buffers"] = json!([{ "byteLength": self.buffer.len() }]);
            if let Some(uri) = uri(&self.buffer) {
                root["buffers"][0]["uri"] = uri.into();
            }
        }
        (root.to_string(), self.buffer)
    }
}

/// What is written can be read again.
fn check_size(bytes: usize) -> Result<(), WriteError> {
    let container = 64;
    if bytes as u64 + container > MAX_BYTES { Err(WriteError::TooLarge) } else { Ok(()) }
}
