//! Tests of the readers and writers, through the public API.

mod conformance;
mod drafts;
mod errors;
mod gltf_bodies;
mod gltf_joints;
mod gltf_meshes;
mod gltf_writing;
mod measure;
mod models;
mod polygons;
mod real_files;
mod spellings;
mod stl;
