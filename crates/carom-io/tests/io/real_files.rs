//! Files from other programs, against what the Python library trimesh computes for them.

use std::collections::HashMap;

use carom_io::{Inspection, read_model};

use crate::drafts::data;

#[test]
#[ignore = "needs the folder that CAROM_TEST_DATA names"]
fn real_files_measure_what_trimesh_measures() {
    let table = std::fs::read_to_string(data("expected.tsv")).unwrap();
    let mut rows = table.lines().map(|line| line.split('\t'));
    let columns = rows.next().unwrap();
    let rows: Vec<HashMap<_, _>> = rows.map(|cells| columns.clone().zip(cells).collect()).collect();
    assert!(!rows.is_empty());

    for mut row in rows {
        // The file's polygons are closed: a cube of 10 with a roof of 5 and a door of 2 by 5. The fan that trimesh makes
        // of a concave one lays a diagonal on an edge of the door.
        if row["file"] == "formats/wallhole.obj" {
            row.extend([("closed", "yes"), ("volume", "1066.667")]);
        }
        match read_model(data(row["file"])) {
            Ok(model) => check(&model.inspect(), &row),
            Err(error) => assert!(row["triangles"] == "0" && error.to_string().contains("no triangles"), "{error}"),
        }
    }
}

fn check(found: &Inspection, row: &HashMap<&str, &str>) {
    let closed = if found.closed { "yes" } else { "no" };
    assert_eq!([&*found.triangles.to_string(), closed], [row["triangles"], row["closed"]], "{}", row["file"]);
    let size = found.max.iter().zip(found.min).map(|(max, min)| (max - min) * (max - min)).sum::<f64>().sqrt();

    let compare = |column: &str, found: &[f64], scale: f64| {
        for (place, expected) in row[column].split(' ').filter(|&cell| cell != "-").enumerate() {
            let error = (expected.parse::<f64>().unwrap() - found[place]).abs();
            assert!(error <= 1e-4 * scale, "{}: {column} is {found:?}, not {}", row["file"], row[column]);
        }
    };
    compare("area", &[found.area], found.area);
    compare("volume", found.volume.as_slice(), found.volume.unwrap_or(0.0));
    compare("min", &found.min, size);
    compare("max", &found.max, size);
    compare("center_of_mass", found.center_of_mass.as_slice().as_flattened(), size);
}
