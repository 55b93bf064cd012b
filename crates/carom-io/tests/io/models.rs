//! Welding, inspecting and writing a model.

use carom_io::{Model, Object, parse_gltf, parse_obj};
use quickcheck::quickcheck;

use crate::drafts::{CORNERS, FACES};
use crate::measure::triangles;

fn tetrahedron(offset: f64) -> Object {
    let faces = FACES.as_chunks().0.iter().map(|face: &[u8; 3]| face.map(u32::from));
    Object::new(CORNERS.map(|corner| corner.map(|x| f64::from(x) + offset)), faces)
}

#[test]
fn a_solid_has_its_volume_and_center_even_far_away_or_inside_out() {
    for (offset, is_inside_out) in [(0.0, false), (1e12, false), (0.0, true)] {
        let mut object = tetrahedron(offset);
        object.triangles.iter_mut().filter(|_| is_inside_out).for_each(|corners| corners.reverse());
        let found = Model::new([object]).inspect();
        assert!(found.closed && found.inside_out == is_inside_out);
        assert!((found.volume.unwrap() - 1.0).abs() < 1e-12 && (found.area - 9.0).abs() < 1e-12);
        let mut center = found.center_of_mass.unwrap().into_iter().zip([0.25, 0.5, 0.75]);
        assert!(center.all(|(found, expected)| (found - offset - expected).abs() < 1e-9));
    }
}

#[test]
fn each_kind_of_flaw_is_counted() {
    let flaws = |change: fn(&mut Vec<[u32; 3]>)| {
        let mut object = tetrahedron(0.0);
        change(&mut object.triangles);
        let it = Model::new([object]).inspect();
        assert_eq!(it.closed, it.volume.is_some());
        let all = [it.open_edges, it.flipped_edges, it.crowded_edges, it.doubled_triangles, it.collapsed_triangles];
        (it.closed, all.map(|flaws| flaws.count))
    };
    assert_eq!(flaws(|faces| faces.truncate(3)), (false, [3, 0, 0, 0, 0]));
    assert_eq!(flaws(|faces| faces[0].reverse()), (false, [0, 3, 0, 0, 0]));
    assert_eq!(flaws(|faces| faces.push([1, 2, 0])), (false, [0, 0, 3, 1, 0]));
    assert_eq!(flaws(|faces| faces.extend([[1, 1, 0], [0, 1, 9]])), (true, [0, 0, 0, 0, 1]));
}

#[test]
fn a_seam_is_closed_if_it_is_within_a_millionth_of_the_diagonal() {
    for (gap, closed) in [(3.6e-6, true), (3.9e-6, false)] {
        let mut object = tetrahedron(0.0);
        object.vertices.push([gap, 0.0, 0.0]);
        object.triangles[0][0] = 4;
        assert_eq!(Model::new([object]).inspect().closed, closed);
    }
}

#[test]
fn a_bad_distance_is_refused_and_welds_nothing() {
    let mut object = tetrahedron(0.0);
    assert!(object.weld(-1.0).unwrap_err().to_string().ends_with("but is -1") && object.weld(f64::NAN).is_err());
    assert_eq!(object, tetrahedron(0.0));
}

#[test]
fn written_objects_stay_apart_whatever_their_names() {
    let names = ["part", "part", "", "two\nf 1 2 3", "C:\\", "a #b", "part_1"];
    let model = Model::new(names.into_iter().zip(0..).map(|(name, at)| tetrahedron(1e9 * f64::from(at)).name(name)));
    let names_of = |model: &Model| Vec::from_iter(model.objects.iter().map(|it| it.name.clone().unwrap()));

    let [obj, glb] = [parse_obj(model.to_obj().as_bytes()), parse_gltf(&model.to_glb().unwrap())].map(Result::unwrap);
    assert_eq!(names_of(&obj), ["part", "part_1", "object_2", "two_f 1 2 3", "C:_", "a _b", "part_1_6"]);
    assert_eq!(names_of(&glb), names);
    assert!(triangles(&obj) == triangles(&model) && triangles(&glb) == triangles(&model));
}

#[test]
fn a_model_that_gltf_cannot_hold_is_refused() {
    let refusal = |object| Model::new([object]).to_glb().unwrap_err().to_string();
    assert!(refusal(Object::new([[0.0; 3]], [[0, 0, 7]])).ends_with("but is 7"));
    assert!(refusal(Object::new([[f64::NAN; 3]], [[0; 3]])).ends_with("but is NaN"));
}

quickcheck! {
    fn welding_agrees_with_a_search_of_all_vertices(points: Vec<(i8, i8, i8)>, distance: u8) -> bool {
        let points: Vec<_> = points.iter().map(|&(x, y, z)| [x, y % 4, z % 4].map(f64::from)).collect();
        let distance = f64::from(distance % 12) * 0.55;
        let (mut kept, mut places) = (Vec::<[f64; 3]>::new(), Vec::new());
        for point in &points {
            let gap = |other: &[f64; 3]| (0..3).map(|i| (point[i] - other[i]) * (point[i] - other[i])).sum::<f64>().sqrt();
            let place = kept.iter().position(|other| gap(other) <= distance).unwrap_or(kept.len());
            kept.extend((place == kept.len()).then_some(point));
            places.push([place as u32; 3]);
        }
        let mut object = Object::new(points.clone(), (0..points.len() as u32).map(|index| [index; 3]));
        object.weld(distance).is_ok() && object.vertices == kept && object.triangles == places
    }

    fn obj_keeps_every_bit(a: f64, b: f64, c: f64) -> bool {
        let vertex = [a, b, c].map(|x| if x.is_finite() { x } else { 1e-300 });
        let text = Model::new([Object::new([vertex], [[0; 3]])]).to_obj();
        parse_obj(text.as_bytes()).unwrap().objects[0].vertices[0].map(f64::to_bits) == vertex.map(f64::to_bits)
    }
}
