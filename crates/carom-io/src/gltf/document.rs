//! Opens a glTF file, and collects what is ignored of it.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::Path;

use super::buffers::Buffers;
use super::schema::{Preface, Root};
use super::tree::Tree;
use super::{IMPLICIT_SHAPES, Outcome, RIGID_BODIES, invalid, within};
use crate::error::{quote, shortened};
use crate::{ReadErrorKind, ReadOptions, file, text};

/// The most objects and lists in the JSON. A few bytes of those take hundreds in memory.
const MAX_JSON_ITEMS: u64 = 10_000_000;

/// The most numbers, strings and other values in the JSON.
const MAX_JSON_VALUES: u64 = 50_000_000;

const UNDERSTOOD: [&str; 4] = [RIGID_BODIES, IMPLICIT_SHAPES, "KHR_mesh_quantization", "EXT_mesh_gpu_instancing"];

/// An extension with one of these in its name changes only how things look, or says who made them.
const COSMETIC: [&str; 6] = ["_materials_", "_texture_", "_lights_", "_xmp", "_techniques_", "_visibility"];

pub(crate) struct Document<'a> {
    pub(super) root: Root,
    pub(super) buffers: Buffers<'a>,
    pub(super) tree: Tree,
    /// The meters in one of the file's units.
    pub(super) scale: f64,
    /// Each text with the first node that it is about, and how many more there are.
    notes: RefCell<BTreeMap<String, (Option<usize>, usize)>>,
}

/// Whether the contents alone show that this is glTF.
pub(crate) fn is_evident(bytes: &[u8]) -> bool {
    bytes.starts_with(b"glTF")
        || text::opening(bytes).is_some_and(|it| text::trimmed(&it).trim_start().starts_with('{'))
}

impl<'a> Document<'a> {
    /// Without a `folder`, no other file is opened.
    pub(crate) fn open(bytes: &'a [u8], folder: Option<&Path>, options: &ReadOptions) -> Outcome<Self> {
        file::check_size(bytes.len() as u64)?;
        let (json, binary) = if bytes.starts_with(b"glTF") { unpack(bytes)? } else { (bytes.into(), None) };
        let json = text::decode(&json)?;
        let (root, notes) = parse(text::trimmed(&json))?;
        Ok(Self {
            buffers: Buffers::load(&root.buffers, binary, folder, options.outside_files)?,
            tree: Tree::new(&root, options)?,
            root,
            scale: options.scale,
            notes: RefCell::new(notes.into_iter().map(|text| (text, (None, 0))).collect()),
        })
    }

    /// Reports something that is ignored or changed.
    pub(super) fn note(&self, node: impl Into<Option<usize>>, text: &str) {
        self.notes.borrow_mut().entry(text.to_owned()).and_modify(|(_, more)| *more += 1).or_insert((node.into(), 0));
    }

    pub(super) fn notes(&self) -> Vec<String> {
        let line = |(text, place): (&String, &(Option<usize>, usize))| match *place {
            (None, _) => text.clone(),
            (Some(node), 0) => format!("{}: {text}", self.describe(node)),
            (Some(node), more) => format!("{} and {more} more: {text}", self.describe(node)),
        };
        self.notes.borrow().iter().map(line).collect()
    }

    /// Names the node in any error of `work`.
    pub(super) fn at<T>(&self, node: usize, work: impl FnOnce() -> Outcome<T>) -> Outcome<T> {
        work().map_err(|kind| within(self.describe(node), kind))
    }

    fn describe(&self, node: usize) -> String {
        match &self.root.nodes[node].name {
            Some(name) => format!("node {node} ({})", quote(name)),
            None => format!("node {node}"),
        }
    }
}

type Chunk<'a> = std::borrow::Cow<'a, [u8]>;

/// The JSON and the binary chunk of a `.glb` file.
fn unpack(bytes: &[u8]) -> Outcome<(Chunk<'_>, Option<Chunk<'_>>)> {
    let stated = bytes.as_chunks().0.get(2).map_or(12, |&word| u32::from_le_bytes(word) as usize);
    let Some(whole) = bytes.get(..stated).filter(|whole| whole.len() >= 12) else {
        return Err(invalid(format!("the file should have {stated} bytes, but has {}", bytes.len())));
    };
    let glb = gltf::Glb::from_slice(whole).map_err(|error| invalid(format!("the GLB container is broken: {error}")))?;
    Ok((glb.json, glb.bin))
}

fn parse(json: &str) -> Outcome<(Root, Vec<String>)> {
    if json.trim().is_empty() {
        return Err(invalid("the file is empty, and so has no triangles"));
    }
    let count = |signs: [u8; 2]| json.bytes().filter(|byte| signs.contains(byte)).count() as u64;
    ReadErrorKind::check_count("objects and lists of JSON", count(*b"{["), MAX_JSON_ITEMS)?;
    ReadErrorKind::check_count("values of JSON", count(*b",["), MAX_JSON_VALUES)?;
    let mut notes = check_preface(serde_json::from_str(json).map_err(malformed)?)?;

    let root: Root = serde_ignored::deserialize(&mut serde_json::Deserializer::from_str(json), |path| {
        if let serde_ignored::Path::Map { parent, key } = &path
            && !["name", "extras", "extensions"].contains(&&**key)
            && is_in_physics(parent)
        {
            notes.push(format!("the physics property {} is unknown, and is ignored", quote(key)));
        }
    })
    .map_err(malformed)?;
    if !root.animations.is_empty() {
        notes.push("animations are not played".into());
    }
    if root.scenes.len() > 1 {
        notes.push(format!("of the {} scenes, only scene {} is read", root.scenes.len(), root.scene.unwrap_or(0)));
    }
    Ok((root, notes))
}

/// Gives notes on the extensions that are ignored.
fn check_preface(Preface { asset, extensions_used, extensions_required }: Preface) -> Outcome<Vec<String>> {
    let version = asset.ok_or_else(|| invalid("the file is JSON, but has no `asset` as glTF does"))?.version;
    if version.split('.').next() != Some("2") {
        return Err(invalid(format!("only glTF 2 can be read, but the version is {}", quote(&version))));
    }
    let matters = |name: &String| !UNDERSTOOD.contains(&&**name) && !COSMETIC.iter().any(|part| name.contains(part));
    if let Some(name) = extensions_required.into_iter().find(matters) {
        return Err(ReadErrorKind::Extension(name));
    }
    let ignored = extensions_used.into_iter().filter(matters);
    Ok(ignored.map(|name| format!("the extension {} is ignored", quote(&name))).collect())
}

fn is_in_physics(path: &serde_ignored::Path<'_>) -> bool {
    use serde_ignored::Path::*;
    match path {
        Map { key, .. } if key == RIGID_BODIES || key == IMPLICIT_SHAPES => true,
        Map { parent, .. } | Seq { parent, .. } | Some { parent } => is_in_physics(parent),
        _ => false,
    }
}

fn malformed(error: serde_json::Error) -> ReadErrorKind {
    let message = error.to_string();
    let (cause, place) = message.rsplit_once(" at line ").unwrap_or((&message, "1"));
    invalid(format!("the JSON is not glTF's at line {place}: {}", shortened(cause, 200)))
}
