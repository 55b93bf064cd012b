//! Models from other projects: open ones, ones that pass through themselves, and ones with every triangle twice.

use crate::models::within;
use carom_decompose::f64::d3::*;
use std::path::Path;
use std::{env, fs};

#[test]
#[ignore = "needs CAROM_TEST_DATA"]
fn sampling_confirms_the_containment_and_the_error_of_every_solid() {
    let files = fs::read_dir(Path::new(&env::var_os("CAROM_TEST_DATA").unwrap()).join("solids")).unwrap();
    let paths: Vec<_> = files.map(|file| file.unwrap().path()).collect();
    assert!(!paths.is_empty());
    for path in paths {
        println!("{}", path.display());
        let object = carom_io::read_model(path).unwrap().merged();
        let mesh = Mesh::new(object.vertices, object.triangles).unwrap();
        let solid = within(&mesh, 0.06 * mesh.bounds(Pose::IDENTITY).half_extents().length());
        assert!(solid.parts().len() < 32, "{} parts", solid.parts().len());
    }
}
