use crate::at_every_width;
use carom_math::internal::{Ids, Table, Zeroable};
use carom_math::{D3, Mat3, Packed, Pose, Quat, Scalar};

/// Gathers scattered rows of `W`, and writes them back negated.
fn gather_and_scatter<T: Scalar, W: Packed<Scalar = T, Single: Packed<Scalar = T::Real>>>() {
    let row = |row: u32, sign: f64| {
        W::Single::from_fields(|field| Scalar::of(sign * f64::from(100 * row + field as u32 + 1)))
    };
    let mut table = Table::default();
    table.grow(37);
    assert_eq!(table.get(36), W::Single::zeroed());
    (0..37).for_each(|index| table.set(index, row(index, 1.0)));
    table.grow(5);

    let mut ids = Ids::<T>::zeroed();
    (0..).zip(ids.as_mut()).for_each(|(lane, id)| *id = (36 + 11 * lane) % 37);
    let gathered: W = table.gather(&ids);
    assert_eq!(gathered, W::from_lanes(|lane| row(ids.as_ref()[lane], 1.0)));

    let (negated, quads) = (W::from_fields(|field| -gathered.fields()[field]), Table::<W::Single>::QUADS);
    Table::scatter_with(negated, |lane, row| {
        table.quads_mut()[ids.as_ref()[lane] as usize * quads..][..quads].copy_from_slice(row);
    });
    for index in 0..37 {
        assert_eq!(table.get(index), row(index, if ids.as_ref().contains(&index) { -1.0 } else { 1.0 }));
    }
}

#[test]
fn lanes_read_and_write_their_own_rows_and_no_others() {
    fn test<T: Scalar>() {
        gather_and_scatter::<T, T>();
        gather_and_scatter::<T, Quat<T>>();
        gather_and_scatter::<T, Pose<D3<T>>>();
        gather_and_scatter::<T, Mat3<T>>();
    }
    at_every_width!(test);
}
