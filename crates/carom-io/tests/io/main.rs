//! Tests of the readers, through the public API.

mod errors;
mod measure;
mod polygons;
mod real_files;
mod spellings;
