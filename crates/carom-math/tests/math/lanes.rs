use crate::{at_every_width, check};
use carom_math::internal::set_bits;
use carom_math::*;

/// The values on which targets are known to differ, and some plain ones.
const SPECIAL: [f64; 16] = [
    0.0,
    -0.0,
    1.0,
    -1.0,
    0.3,
    -2.5,
    1e-42,
    -1e-310,
    1e-20,
    3e38,
    -3e38,
    f64::MAX,
    f64::INFINITY,
    f64::NEG_INFINITY,
    f64::NAN,
    -f64::NAN,
];

/// IEEE 754 leaves the sign and payload of a computed NaN open, so all NaNs count as one.
fn bits<T: Real>(value: T) -> Option<u64> {
    Some(value.to_f64()).filter(|value| !value.is_nan()).map(f64::to_bits)
}

#[track_caller]
fn assert_same_bits<T: Scalar>(wide: &[T], lane: usize, single: &[T::Real]) {
    let wide: Vec<_> = wide.iter().map(|value| bits(value.lane(lane))).collect();
    assert_eq!(wide, single.iter().copied().map(bits).collect::<Vec<_>>(), "lane {lane} of {}", T::WIDTH);
}

fn number_operations<T: Scalar>([a, b]: [T; 2]) -> Vec<T> {
    let mut assigned = [a; 3];
    assigned[0] += b;
    assigned[1] -= b;
    assigned[2] *= b;
    let (less, equal, finite) = (a.less(b), a.equal(b), [a, b].all_finite());
    let comparisons = [less, equal, a.less_or_equal(b), a.greater(b), a.greater_or_equal(b), finite];
    let masks = comparisons.into_iter().chain([!less, less | equal, less & finite]);
    let arithmetic = [a + b, a - b, a * b, a / b, -a, a.sqrt(), a.abs(), a.inverse_or_zero()];
    let choices = [a.at_least(b), a.at_most(b), a.saturate(), less.select(a, b), T::INFINITY, T::of(0.1)];
    masks.map(|mask| mask.select(T::ONE, T::ZERO)).chain(arithmetic).chain(assigned).chain(choices).collect()
}

fn space_operations<S: Space>(numbers: [S::Scalar; 16]) -> Vec<S::Scalar> {
    fn from<P: Packed>(numbers: &[P::Scalar]) -> P {
        P::from_fields(|index| numbers[index])
    }
    let (t, [u, v]): (_, [S::Vector; 2]) = (numbers[15], from(&numbers));
    let [a, b]: [Pose<S>; 2] = from(&numbers[1..]);
    let (spin, inertia): (S::Angular, S::Inertia) = (from(&numbers[6..]), from(&numbers[9..]));
    let (matrix, symmetric): (_, S::Symmetric) = (S::matrix(a.rotation), from(&numbers[7..]));
    [
        [u.dot(v), u.length(), u.min_element(), u.max_element(), a.rotation.chord(b.rotation)].fields(),
        [u + v, u - v, -u, u * t, u.scale(v), u.abs(), u.min(v), u.max(v), u.lerp(v, t)].fields(),
        [u.normalize(), u.normalize_or(v), u.any_perpendicular(), S::swing(spin, u), a.transform_point(v)].fields(),
        [matrix * u, matrix.transpose_times(u), matrix.transpose() * v, symmetric.inverse_or_zero() * u].fields(),
        [a * b, a.inverse(), a.inverse_times(b)].fields(),
        [a.rotation.normalize(), S::turn(spin)].fields(),
        [S::cross(u, v), S::inertia_times(inertia, spin)].fields(),
        [S::rotate_inertia(inertia, a.rotation), S::invert_inertia(inertia), S::point_inertia(u)].fields(),
    ]
    .concat()
}

#[test]
fn every_operation_on_special_numbers_gives_each_lane_the_bits_of_a_single_value() {
    fn test<T: Scalar>() {
        for first in 0..256 {
            let pair = |lane: usize| [(first + lane) / 16, first + lane].map(|index| Scalar::of(SPECIAL[index % 16]));
            let wide = number_operations::<T>(Packed::from_lanes(pair));
            (0..T::WIDTH).for_each(|lane| assert_same_bits(&wide, lane, &number_operations(pair(lane))));
        }
    }
    at_every_width!(test);
}

#[test]
fn every_operation_of_a_space_gives_each_lane_the_bits_of_a_single_value() {
    fn test<T: Scalar>() {
        fn property<T: Scalar>(seeds: [[i16; 16]; 16]) {
            let number = |seed: i16| if seed % 29 == 0 { SPECIAL[seed as usize % 16] } else { f64::from(seed) / 9e3 };
            let numbers = |lane: usize| seeds[lane].map(|seed| Scalar::of(number(seed)));
            let wide: [T; 16] = Packed::from_lanes(numbers);
            let (plane, space) = (space_operations::<D2<T>>(wide), space_operations::<D3<T>>(wide));
            for lane in 0..T::WIDTH {
                assert_same_bits(&plane, lane, &space_operations::<D2<T::Real>>(numbers(lane)));
                assert_same_bits(&space, lane, &space_operations::<D3<T::Real>>(numbers(lane)));
            }
        }
        check(property::<T> as fn(_));
    }
    at_every_width!(test);
}

/// These are long, and so are compiled for one width only.
#[test]
fn angles_inverses_and_missing_answers_give_each_lane_the_bits_of_a_single_value() {
    fn operations<T: Scalar>(numbers: [T; 16]) -> Vec<T> {
        let (matrix, t) = (Mat4::from(numbers), numbers[0]);
        let [p, q, ..] = matrix.columns.map(|column| Quat::from(column.normalize().to_array()));
        let [.., u, v] = matrix.columns.map(Vec4::truncate);
        let composed = Mat4::compose(u, p, v);
        [
            [u.angle_between(v), p.angle_between(q), u.truncate().angle_to(v.truncate())].fields(),
            [u.slerp(v, t), u.slerp(-u, t), u.try_normalize().unwrap_or(v), u.refract(v, t).unwrap_or(v)].fields(),
            [p.slerp(q, t), Quat::from_arc(u, v), Quat::from_euler(EulerOrder::ZXY, q.to_euler(EulerOrder::YZY))]
                .fields(),
            matrix.try_inverse().unwrap_or(composed).fields(),
            composed.decompose().unwrap_or(Packed::from_fields(|_| t)).fields(),
            Sym3::from_matrix(matrix.linear()).eigen().fields(),
        ]
        .concat()
    }
    fn property(seeds: [[i16; 16]; 4]) {
        let number = |seed: i16| if seed % 61 == 0 { SPECIAL[seed as usize % 16] } else { f64::from(seed) / 9e3 };
        let numbers = |lane: usize| seeds[lane].map(|seed| f32::of(number(seed)));
        let wide = operations::<F32x4>(Packed::from_lanes(numbers));
        (0..4).for_each(|lane| assert_same_bits(&wide, lane, &operations(numbers(lane))));
    }
    check(property as fn(_));
}

#[test]
fn ties_and_nans_go_to_the_second_argument() {
    assert_eq!([0.0.at_least(-0.0), 0.0.at_most(-0.0)].map(f32::is_sign_negative), [true; 2]);
    assert_eq!([f32::NAN.at_least(2.0), f32::NAN.at_most(2.0), f32::NAN.saturate()], [2.0, 2.0, 0.0]);
}

#[test]
fn a_mask_tells_which_lanes_are_true() {
    fn test<T: Scalar>() {
        let every = (1 << T::WIDTH) - 1;
        for pattern in [0, 1, 0x8000, 0x5a6c, 0xfffe, 0xffff].map(|pattern: u32| pattern & every) {
            let mask = T::from_lanes(|lane| Scalar::of((pattern >> lane & 1).into())).greater(T::ZERO);
            assert_eq!((mask.bits(), mask.any(), mask.all()), (pattern, pattern != 0, pattern == every));
            assert!(set_bits(mask).eq((0..T::WIDTH).filter(|lane| pattern >> lane & 1 == 1)));
        }
    }
    at_every_width!(test);
}

#[test]
fn the_largest_lane_is_the_first_that_no_other_exceeds() {
    fn test<T: Scalar>() {
        fn property<T: Scalar>(seeds: [u8; 16], lowest: u8) {
            // Leaving out the start of the list makes room for cases with little but NaNs and infinities.
            let choices = &SPECIAL[usize::from(lowest % 16)..];
            let value = |lane: usize| T::Real::of(choices[usize::from(seeds[lane]) % choices.len()]);
            let wins = |&lane: &usize| bits(value(lane)).is_some() && !(0..T::WIDTH).any(|k| value(k) > value(lane));
            let expected = (0..T::WIDTH).find(wins).unwrap_or(0);
            let (lane, largest) = T::from_lanes(value).largest_lane();
            assert_eq!((lane, bits(largest)), (expected, bits(value(expected))));
        }
        check(property::<T> as fn(_, _));
    }
    at_every_width!(test);
}
