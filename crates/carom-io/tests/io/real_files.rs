//! Files from other programs, against what the Python library trimesh computes for them.

use std::array::from_fn;
use std::collections::HashMap;
use std::path::PathBuf;

use carom_io::{Model, read_model};

use crate::measure::{self, Point, cone_volume};

#[test]
#[ignore = "needs the folder that CAROM_TEST_DATA names"]
fn real_files_measure_what_trimesh_measures() {
    let folder = PathBuf::from(std::env::var_os("CAROM_TEST_DATA").expect("CAROM_TEST_DATA is not set"));
    let table = std::fs::read_to_string(folder.join("expected.tsv")).unwrap();
    let mut rows = table.lines().map(|line| line.split('\t'));
    let columns = rows.next().unwrap();
    let rows = rows.map(|cells| columns.clone().zip(cells).collect::<HashMap<_, _>>());
    let rows: Vec<_> = rows.filter(|row| !row["file"].ends_with(".glb")).collect();
    assert!(!rows.is_empty());

    for row in rows {
        match read_model(folder.join(row["file"])) {
            Ok(model) => check(&model, &row),
            Err(error) => assert!(row["triangles"] == "0" && error.to_string().contains("no triangles"), "{error}"),
        }
    }
}

#[expect(clippy::disallowed_methods, reason = "the sign of a zero does not matter to a tolerance")]
fn check(model: &Model, row: &HashMap<&str, &str>) {
    let triangles = measure::triangles(model);
    assert_eq!(triangles.len().to_string(), row["triangles"], "{}", row["file"]);

    let extreme = |pick: fn(f64, f64) -> f64| -> Point {
        from_fn(|axis| triangles.iter().flatten().map(|point| point[axis]).reduce(pick).unwrap())
    };
    let (min, max) = (extreme(f64::min), extreme(f64::max));
    let diagonal = from_fn(|axis| max[axis] - min[axis]);
    let size = measure::dot(diagonal, diagonal).sqrt();
    let area = measure::area(model);
    let volume: f64 = triangles.iter().copied().map(cone_volume).sum();
    let moment = |axis: usize, t: &[Point; 3]| cone_volume(*t) * (t[0][axis] + t[1][axis] + t[2][axis]) / 4.0;
    let center: Point = from_fn(|axis| triangles.iter().map(|t| moment(axis, t)).sum::<f64>() / volume);

    let compare = |column: &str, found: &[f64], scale: f64| {
        for (expected, found) in row[column].split(' ').filter(|&cell| cell != "-").zip(found) {
            let error = (expected.parse::<f64>().unwrap() - found).abs();
            assert!(error <= 1e-4 * scale, "{}: {column} has {found}, not {expected}", row["file"]);
        }
    };
    compare("area", &[area], area);
    compare("volume", &[volume], volume);
    compare("min", &min, size);
    compare("max", &max, size);
    compare("center_of_mass", &center, size);
}
