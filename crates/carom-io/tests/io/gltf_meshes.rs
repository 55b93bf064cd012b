//! The triangles of glTF files, and what is refused of those files.

use std::fs;
use std::path::Path;

use carom_io::{Model, ReadErrorKind, ReadOptions, Up, parse_gltf, parse_world, read_model};
use quickcheck::quickcheck;
use serde_json::{Value, json};

use crate::drafts::{CORNERS, Draft, FACES, cube, node};
use crate::measure::{self, area_vector, cone_volume, triangles};

fn plain() -> Draft {
    Draft::new(json!([{ "mesh": 0 }]))
}

/// Negative if it faces inward.
fn volume(model: &Model) -> f64 {
    triangles(model).into_iter().map(cone_volume).sum()
}

#[test]
fn nested_and_mirrored_nodes_are_placed_and_face_outward() {
    let shear = [1, 0, 0, 0, 1, 1, 0, 0, 0, 0, -1, 0, 0, 0, 0, 1];
    let model = Draft::new(json!([
        { "children": [1, 2], "translation": [1e9, 0, 0], "rotation": [0, 0, 1, 0], "scale": [2, 2, 2] },
        { "mesh": 0, "name": "left", "scale": [-1, 1, 1], "translation": [0, 0.125, 0] },
        { "mesh": 0, "matrix": shear },
        { "mesh": 0, "name": "in no scene" },
    ]))
    .with("scenes", json!([{ "nodes": [0] }]))
    .model();
    let [left, sheared] = &model.objects[..] else { panic!("{model:?}") };
    assert_eq!((left.name.as_deref(), left.node, left.vertices[1]), (Some("left"), Some(1), [1e9 + 2.0, -0.25, 0.0]));
    assert_eq!(sheared.vertices[2], [1e9 - 4.0, -4.0, 0.0]);
    for found in model.objects.into_iter().map(|object| Model::new([object]).inspect()) {
        assert!(!found.inside_out && (found.volume.unwrap() - 8.0).abs() < 1e-9);
    }
}

#[test]
fn strips_and_fans_face_one_way_and_lines_are_reported() {
    for (mode, corners) in [(5, [[0, 0], [1, 0], [0, 1], [1, 1]]), (6, [[0, 0], [1, 0], [1, 1], [0, 1]])] {
        let mut draft = plain();
        let square = draft.floats("VEC3", &corners.map(|[x, y]| [x as f32, y as f32, 0.0]));
        let primitives = [mode, 1].map(|mode| json!({ "attributes": { "POSITION": square }, "mode": mode }));
        let model = draft.with("meshes/0/primitives", json!(primitives)).model();
        assert_eq!(Vec::from_iter(triangles(&model).into_iter().map(area_vector)), [[0.0, 0.0, 0.5]; 2]);
        assert_eq!(model.notes, ["node 0: points and lines are skipped"]);
    }
}

#[test]
fn quantized_and_interleaved_positions_are_decoded() {
    let mut draft = plain();
    let bytes = [0, 0, 0, 9, 127, 0, 0, 9, 0, 128, 0, 9, 0, 0, 127, 9];
    let positions = draft.accessor(5120, "VEC3", 4, &bytes);
    let draft = draft.with("accessors/2/normalized", json!(true)).with("bufferViews/2/byteStride", json!(4));
    let model = draft.with("meshes/0/primitives/0/attributes/POSITION", json!(positions)).model();
    assert_eq!(model.objects[0].vertices, [[0.0; 3], [1.0, 0.0, 0.0], [0.0, -1.0, 0.0], [0.0, 0.0, 1.0]]);
}

#[test]
fn a_sparse_morph_target_moves_its_vertex_by_the_weight() {
    let mut draft = plain();
    let (places, values) = (draft.accessor(5121, "SCALAR", 1, &[2]), draft.floats("VEC3", &[[0.0, 4.0, 0.0]]));
    let sparse = json!({ "count": 1, "indices": { "bufferView": places, "componentType": 5121 }, "values": { "bufferView": values } });
    let draft = draft
        .with("accessors/2", json!({ "componentType": 5126, "type": "VEC3", "count": 4, "sparse": sparse }))
        .with("meshes/0/primitives/0/targets", json!([{ "POSITION": 2 }]))
        .with("meshes/0/weights", json!([0.5]));
    assert_eq!(volume(&draft.model()), 2.0);
    assert_eq!(volume(&draft.with("nodes/0/weights", json!([1])).model()), 3.0);
}

#[test]
fn a_skinned_mesh_follows_its_joints_and_not_its_node() {
    let mut draft = Draft::new(json!([{ "mesh": 0, "skin": 0, "scale": [9, 9, 9] }, {}, { "translation": [0, 4, 0] }]));
    let joints = draft.accessor(5121, "VEC4", 4, &[0, 1, 0, 0].repeat(4));
    let weights = draft.floats("VEC4", &[1.0, 1.0, 0.5, 1.0].map(|first| [first, 1.0 - first, 0.0, 0.0]));
    let attributes = json!({ "POSITION": 0, "JOINTS_0": joints, "WEIGHTS_0": weights });
    let draft = draft.with("skins", json!([{ "joints": [1, 2] }])).with("meshes/0/primitives/0/attributes", attributes);
    assert_eq!(draft.model().objects[0].vertices[1..3], [[1.0, 0.0, 0.0], [0.0, 4.0, 0.0]]);
}

#[test]
fn every_instance_is_read() {
    let instancing = json!({ "attributes": { "TRANSLATION": 0 } });
    let model = plain().with("nodes/0/extensions/EXT_mesh_gpu_instancing", instancing).model();
    assert_eq!((volume(&model), model.inspect().max), (4.0, [2.0, 4.0, 6.0]));
}

#[test]
fn the_json_may_have_any_encoding_and_the_look_may_be_broken() {
    let draft = plain()
        .with("extensionsRequired", json!(["KHR_texture_basisu", "KHR_materials_unlit"]))
        .with("extensionsUsed", json!(["KHR_texture_basisu", "OMI_physics_body"]))
        .with("images", json!([{ "uri": "lost.png" }]))
        .with("meshes/0/primitives/0/material", json!(7));
    let text = format!("\u{feff}{:#}", draft.0).replace('\n', "\r\n");
    for bytes in [text.encode_utf16().flat_map(u16::to_le_bytes).collect(), text.into_bytes()] {
        let model = parse_gltf(&bytes).unwrap();
        assert_eq!(
            (measure::area(&model), model.notes),
            (9.0, vec!["the extension `OMI_physics_body` is ignored".into()])
        );
    }
}

#[test]
fn a_broken_file_is_refused_with_the_place_and_the_cause() {
    for (path, value, cause) in [
        ("asset/version", json!("1.0"), "only glTF 2 can be read, but the version is `1.0`"),
        (
            "extensionsRequired",
            json!(["KHR_draco_mesh_compression"]),
            "needs the extension `KHR_draco_mesh_compression`",
        ),
        ("extensionsRequired", json!(["EXT_meshopt_compression"]), "needs the extension `EXT_meshopt_compression`"),
        ("nodes/0/mesh", json!(3), "node 0: there is no mesh 3; the file has 1"),
        ("nodes/0/mesh", json!("\x1b[2J"), "the JSON is not glTF's at line 1 column"),
        ("nodes/0/children", json!([0]), "some node is its own ancestor"),
        ("nodes", json!([{ "children": [2] }, { "children": [2] }, {}]), "node 2 is a child of both node 0 and node 1"),
        ("nodes/0/rotation", json!([0, 0, 0, 0]), "must be a unit quaternion, but is [0.0, 0.0, 0.0, 0.0]"),
        ("nodes/0/scale", json!([1, 1e308, 1]), "a coordinate must be a finite number, but is inf"),
        ("nodes", json!([]), "the file has no triangles"),
        (
            "accessors/0/count",
            json!(5),
            "node 0: mesh 0: accessor 0: its 5 elements reach past the end of buffer view 0",
        ),
        ("accessors/0/count", json!(3), "accessor 0 has no element 3; it has 3"),
        ("accessors/0/byteOffset", json!(u64::MAX), "reach past the end"),
        ("accessors/0/type", json!("VEC2"), "must have 3 numbers for this use, but have 2"),
        ("accessors/0/bufferView", Value::Null, "its positions have no data"),
        ("accessors/1/count", json!(11), "11 corners do not make whole triangles"),
        ("accessors/1/componentType", json!(5120), "its indices must be unsigned"),
        ("accessors/1/count", json!(u64::MAX), "limit of 25,000,000 triangles"),
        ("bufferViews/0/byteStride", json!(4), "have 12 bytes, but are only 4 apart"),
        ("bufferViews/0/byteOffset", json!(4), "buffer view 0 reaches past its buffer's 48 bytes"),
        ("buffers/0/byteLength", json!(49), "buffer 0: it should have 49 bytes, but has 48"),
        ("buffers/0/byteLength", json!(1 << 30), "limit of 1,073,741,824 bytes in its buffers"),
        ("buffers/0/uri", json!("data:;base64,?"), "its base64 is broken"),
        ("buffers/0/uri", json!("beside.bin"), "must be read by its path"),
    ] {
        let message = parse_gltf(&plain().with(path, value).bytes()).unwrap_err().to_string();
        assert!(message.contains(cause) && !message.contains('\x1b'), "{path}: {message}");
    }
}

#[test]
fn a_container_that_is_cut_or_lies_about_its_length_is_refused() {
    let mut whole = plain().model().to_glb().unwrap();
    assert!((0..whole.len()).all(|length| parse_gltf(&whole[..length]).is_err()));
    assert!(parse_gltf(&[&whole[..], b"\r\n"].concat()).is_ok());
    assert!(parse_gltf(b"\r\n").unwrap_err().to_string().starts_with("the file is empty"));
    whole[8..12].fill(0);
    assert!(parse_gltf(&whole).unwrap_err().to_string().starts_with("the file should have 0 bytes"));
}

#[test]
fn a_small_file_that_unfolds_into_a_vast_one_is_refused() {
    let mut draft = Draft::new(json!(vec![json!({ "mesh": 0 }); 3000]));
    let indices = draft.accessor(5121, "SCALAR", 30_000, &FACES.repeat(2500));
    let draft = draft.with("meshes/0/primitives/0/indices", json!(indices));
    assert!(parse_gltf(&draft.bytes()).unwrap_err().to_string().ends_with("with every instance counted"));
    let collider = node(json!({ "mesh": 0 }), json!({ "collider": { "geometry": { "node": 0 } } }));
    let draft = draft.with("nodes", json!(vec![collider; 3000]));
    assert!(parse_world(&draft.bytes()).unwrap_err().to_string().ends_with("with every instance counted"));

    let chain = |links: usize| {
        Draft::new((1..links).map(|next| json!({ "children": [next] })).chain([json!({ "mesh": 0 })]).collect())
    };
    assert_eq!(volume(&chain(10_000).model()), 1.0);
    assert!(parse_gltf(&chain(10_001).bytes()).unwrap_err().to_string().ends_with("10,000 levels of nested nodes"));
    assert!(parse_gltf(&b"[".repeat(10_000_001)).unwrap_err().to_string().ends_with("objects and lists of JSON"));
}

#[test]
fn buffers_come_from_the_files_own_folder_unless_more_is_allowed() {
    let top = tempfile::tempdir().unwrap();
    let (folder, outside) = (top.path().join("model"), top.path().join("outside.bin"));
    fs::create_dir_all(folder.join("data")).unwrap();
    for path in [&folder.join("data/my ü.bin"), &folder.join("50%25.bin"), &outside] {
        fs::write(path, CORNERS.map(|corner| corner.map(f32::to_le_bytes)).as_flattened().as_flattened()).unwrap();
    }
    let read = |uri: &str, outside_files: bool| {
        fs::write(folder.join("a.GLTF"), plain().with("buffers/0/uri", json!(uri)).bytes()).unwrap();
        ReadOptions::default().outside_files(outside_files).read_model(folder.join("a.GLTF"))
    };
    for uri in ["data/my%20%C3%BC.bin", "./data/my ü.bin", "data\\my ü.bin", "data/../50%25.bin"] {
        assert_eq!(read(uri, false).map(|model| (volume(&model), model.files.len())).unwrap(), (1.0, 1));
    }

    let mut escapes = vec!["../outside.bin", "%2e%2e%2foutside.bin", "..\\outside.bin", outside.to_str().unwrap()];
    #[cfg(unix)]
    escapes.extend(std::os::unix::fs::symlink(&outside, folder.join("link.bin")).map(|()| "link.bin"));
    for uri in escapes {
        assert!(matches!(read(uri, false).unwrap_err().kind(), ReadErrorKind::OutsideFolder(_)), "{uri}");
        assert_eq!(volume(&read(uri, true).unwrap()), 1.0);
    }
    assert!(matches!(read(&format!("file://{}", outside.display()), true).unwrap_err().kind(), ReadErrorKind::Url(_)));
    assert!(read("data", false).unwrap_err().to_string().ends_with("cannot read `data`: it is not a plain file"));
    assert!(read("lost.bin", false).unwrap_err().to_string().contains("a.GLTF: buffer 0: cannot read `lost.bin`"));
}

#[test]
fn contents_decide_the_format_and_the_options_hold_for_each() {
    let (folder, model) = (tempfile::tempdir().unwrap(), plain().model());
    let saved = |name: &str, bytes: &[u8]| {
        fs::write(folder.path().join(name), bytes).unwrap();
        folder.path().join(name)
    };
    let stl = b"solid\nfacet vertex 1 0 0 vertex 0 2 0 vertex 0 0 3 endfacet".to_vec();
    for (name, bytes) in [
        ("a", model.to_obj().into_bytes()),
        ("a.obj", stl),
        ("a.stl", model.to_glb().unwrap()),
        ("a.txt", plain().bytes()),
    ] {
        let found = ReadOptions::default().up(Up::Z).scale(2.0).read_model(saved(name, &bytes)).unwrap().inspect();
        assert_eq!((found.min, found.max), ([0.0, 0.0, -4.0], [2.0, 6.0, 0.0]), "{name}");
    }
    for (bytes, cause) in [(&b"\x1f\x8b\x08"[..], "compressed with gzip"), (b"ply\nformat ascii 1.0", "is PLY")] {
        assert!(read_model(saved("a.stl", bytes)).unwrap_err().to_string().contains(cause));
    }
    assert!(ReadOptions::default().scale(0.0).read(Path::new("a")).unwrap_err().to_string().ends_with("but is 0.0"));
}

quickcheck! {
    fn a_file_with_other_numbers_is_refused_or_gives_a_sound_model(changes: Vec<(u8, u8)>) -> bool {
        fn numbers(json: &mut Value) -> Vec<&mut Value> {
            match json {
                Value::Array(items) => items.iter_mut().flat_map(numbers).collect(),
                Value::Object(fields) => fields.values_mut().flat_map(numbers).collect(),
                Value::Number(_) => vec![json],
                _ => Vec::new(),
            }
        }
        let hull = json!({ "collider": { "geometry": { "node": 1, "convexHull": true } } });
        let own = json!({ "mesh": 0, "scale": [1, 2, 3], "rotation": [0, 0, 0, 1], "children": [1] });
        let mut draft = Draft::new(json!([node(own, cube(json!({ "mass": 1 }))), node(json!({ "mesh": 0 }), hull)]));
        let values = json!([0, 1, 2, 4, -1, 0.5, 1e-300, 1e300, 5125, u32::MAX, u64::MAX]);
        for &(place, value) in changes.iter().take(2) {
            let mut places = numbers(&mut draft.0);
            let place = usize::from(place) % places.len();
            *places[place] = values[usize::from(value) % 11].clone();
        }
        parse_world(&draft.bytes()).into_iter().all(|mut scene| scene.world.step(0.01).is_ok())
            && parse_gltf(&draft.bytes()).into_iter().all(|model| triangles(&model).as_flattened().as_flattened().iter().all(|x| x.is_finite()))
    }
}
