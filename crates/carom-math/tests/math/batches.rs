use crate::samples::{convert, rotation};
use crate::{at_every_width, check};
use carom_math::d3::*;
use carom_math::{F32x4, F32x16, F64x8, Packed, Scalar, d2};

/// Items whose fields all differ.
fn numbered<P: Packed>(count: usize) -> Vec<P> {
    (0..count).map(|item| P::from_fields(|field| Scalar::of((100 * item + field) as f64))).collect()
}

#[test]
fn items_of_any_size_and_number_come_back_as_they_went_in() {
    fn round_trip<W: Packed>() {
        let (mut batch, mut back) = (Batch::<W>::new(), Vec::new());
        for count in (0..40).chain([64, 3]) {
            let items = numbered::<W::Single>(count);
            batch.copy_from(&items);
            batch.copy_to(&mut back);
            assert_eq!((&back, &Vec::from_iter(batch.iter())), (&items, &items));
            assert_eq!(batch, items.into_iter().collect());
        }
    }
    fn test<T: Scalar>() {
        round_trip::<carom_math::Vec3<T>>();
    }
    at_every_width!(test);
    round_trip::<F32x16>();
    round_trip::<carom_math::Vec2<F64x8>>();
    round_trip::<carom_math::Mat3<F32x4>>();
}

#[test]
fn edits_do_what_they_do_to_a_vec() {
    fn property(edits: Vec<(u8, u8)>) {
        let (mut batch, mut model) = (Batch::<F32x4>::new(), Vec::new());
        for (step, (kind, index)) in edits.into_iter().enumerate() {
            let (item, index) = (step as f32, usize::from(index) % (model.len() + 1));
            match kind % 12 {
                0 => assert_eq!(batch.pop(), model.pop()),
                1 => assert_eq!(batch.swap_remove(index), (index < model.len()).then(|| model.swap_remove(index))),
                2 | 3 => {
                    assert_eq!(batch.replace(index, item), model.get_mut(index).map(|old| std::mem::replace(old, item)))
                }
                4 => drop((batch.truncate(index + 2), model.truncate(index + 2))),
                _ => drop((batch.push(item), model.push(item))),
            }
            // This compares the spare lanes too.
            assert_eq!((&batch, batch.get(index)), (&Batch::from_slice(&model), model.get(index).copied()));
        }
    }
    check(property as fn(_));
}

#[test]
fn kernels_give_the_bits_of_a_loop_over_single_values() {
    fn property(bits: Vec<[[i8; 3]; 2]>, turn: [i16; 3]) -> Result<(), MathError> {
        let [a, b] =
            [0, 1].map(|side| Vec::from_iter(bits.iter().map(|pair| Vec3::from(pair[side].map(f32::from)) / 7.0)));
        let (batch, other) = (Vec3Batch::from_slice(&a), Vec3Batch::from_iter(&b));
        let pose = Pose::new([1.0, 2.0, 3.0], convert(rotation(turn)));
        let each =
            |kernel: &dyn Fn(Vec3, Vec3) -> Vec3| Vec3Batch::from_iter(a.iter().zip(&b).map(|(&a, &b)| kernel(a, b)));

        assert_eq!(batch.normalize_or_zero(), each(&|a, _| a.normalize_or_zero()));
        assert_eq!(batch.cross(&other)?, each(&Vec3::cross));
        assert_eq!(batch.dot(&other)?, a.iter().zip(&b).map(|(&a, &b)| a.dot(b)).collect());
        assert_eq!(batch.rotate(pose.rotation), each(&|a, _| pose.rotation.to_matrix() * a));
        assert_eq!(batch.transform(pose), each(&|a, _| Mat4::from_pose(pose).transform_point(a)));
        assert_eq!(batch.bounds(), a.iter().copied().reduce(Vec3::min).zip(a.iter().copied().reduce(Vec3::max)));
        let mut shifted = batch.clone();
        shifted.map_in_place(|a| a + Vec3Lanes::X);
        assert_eq!(shifted, each(&|a, _| a + Vec3::X));

        let above: Vec<_> = (0..a.len()).filter(|&index| a[index].y > a[index].x).collect();
        assert_eq!(Vec::from_iter(batch.indices_where(|a| a.y.greater(a.x))), above);
        assert_eq!(batch.count_where(|a| a.y.greater(a.x)), above.len());
        assert_eq!(batch.least(|a| a.z), a.iter().map(|a| a.z).enumerate().min_by(|a, b| a.1.total_cmp(&b.1)));
        Ok(())
    }
    check(property as fn(_, _) -> _);
}

#[test]
fn batches_work_in_the_plane() -> Result<(), MathError> {
    let batch = d2::Vec2Batch::from_iter([[3.0, 4.0], [0.0, -2.0]]);
    let turned = batch.transform(d2::Pose::new([1.0, 0.0], [0.0, 1.0].into()));
    assert_eq!(turned, [[-3.0, 3.0], [3.0, 0.0]].into_iter().collect());
    assert_eq!((batch.cross(&turned)?.to_vec(), batch.normalize().get(1)), (vec![21.0, 6.0], Some(-d2::Vec2::Y)));
    Ok(())
}

#[test]
fn nan_is_passed_over_and_infinity_is_not() {
    let (nan, far) = (f32::NAN, f32::INFINITY);
    let least = |items: &[f32]| Batch::<F32x4>::from_slice(items).least(|item| item);
    assert_eq!(
        [least(&[]), least(&[nan; 5]), least(&[nan, nan, nan, nan, nan, far, far])],
        [None, None, Some((5, far))]
    );
    let points = d2::Vec2Batch::from_iter([[nan, 1.0], [2.0, nan], [3.0, 0.0]]);
    assert_eq!(points.bounds(), Some(([2.0, 0.0].into(), [3.0, 1.0].into())));
}

#[test]
fn batches_of_unequal_length_are_refused_and_nothing_changes() {
    let [long, short] = [5, 4].map(|count| ScalarBatch::from_slice(&numbered(count)));
    let mut results = short.clone();
    let error = long.zip_map_into(&short, &mut results, |a, b| a + b).unwrap_err();
    assert_eq!(
        (error.to_string().as_str(), results),
        ("the batches must have the same length, but have 5 and 4 items", short)
    );
}
