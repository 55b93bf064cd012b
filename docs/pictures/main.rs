//! Makes the book's pictures. `cargo xtask docs` runs this before mdBook.
//!
//! The figures are kept in the repository, so that the chapters can be read there. The replays are not.

mod figures;
mod replays;

use std::fs;
use std::path::Path;

type Fallible<T = ()> = Result<T, Box<dyn std::error::Error>>;

fn main() -> Fallible {
    write("images", "svg", figures::all()?)?;
    write("replays", "html", replays::all()?)
}

fn write(folder: &str, extension: &str, files: Vec<(&str, String)>) -> Fallible {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("src").join(folder);
    fs::create_dir_all(&folder).map_err(|error| format!("cannot make {}: {error}", folder.display()))?;
    for (name, text) in files {
        let path = folder.join(name).with_extension(extension);
        fs::write(&path, text).map_err(|error| format!("cannot write {}: {error}", path.display()))?;
    }
    Ok(())
}
