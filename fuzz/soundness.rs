//! What holds for every model that a reader returns.

use carom::io::{Model, parse_obj};

pub fn check(model: Model) {
    assert!(!model.objects.is_empty());
    for object in &model.objects {
        assert!(!object.triangles.is_empty());
        assert!(object.vertices.as_flattened().iter().all(|coordinate| coordinate.is_finite()));
        assert!(object.triangles.as_flattened().iter().all(|&index| (index as usize) < object.vertices.len()));
    }
    assert_eq!(corners(&parse_obj(model.to_obj().as_bytes()).unwrap()), corners(&model));

    assert!(model.inspect().area >= 0.0);
    let mut all = model.merged();
    all.weld(1e-3).unwrap();
    drop(all.to_shape());
}

fn corners(model: &Model) -> Vec<[f64; 3]> {
    let all = model.merged();
    all.triangles.as_flattened().iter().map(|&index| all.vertices[index as usize]).collect()
}
