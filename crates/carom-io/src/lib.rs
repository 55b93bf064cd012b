//! Reads mesh files for carom. The format is Wavefront OBJ.
//!
//! ```
//! let model = carom_io::parse_obj(b"o lid\nv 0 0 0\nv 1 0 0\nv 1 0 1\nv 0 0 1\nf 4 3 2 1\n")?;
//! let lid = &model.objects[0];
//! assert_eq!((lid.name.as_deref(), lid.triangles.len()), (Some("lid"), 2));
//!
//! let error = carom_io::parse_obj(b"v 0 0 0\nf 1 2 3\n").unwrap_err();
//! assert_eq!(error.to_string(), "line 2: face refers to vertex 2, but the file has 1");
//! # Ok::<(), carom_io::ReadError>(())
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `file` | a path into bytes, within the size limit |
//! | `text` | bytes in any encoding into lines |
//! | `obj` | lines into vertices, faces and objects |
//! | `polygon` | a face into triangles |
//! | `model` | what a reader returns |
//! | `error` | what it returns otherwise |

mod error;
mod file;
mod format;
mod model;
mod obj;
mod polygon;
mod stl;
mod text;
mod weld;

pub use error::{ReadError, ReadErrorKind};
pub use format::read_model;
pub use model::{Model, Object};
pub use obj::{parse_obj, read_obj};
pub use stl::parse_stl;
pub use weld::WeldError;
