use carom_math::d3::*;

#[test]
fn arrays_tuples_and_bytes_are_in_the_order_of_the_fields() {
    let matrix = Mat4::from_translation((1.0, 2.0, 3.0));
    assert_eq!(bytemuck::cast_slice::<Mat4, f32>(&[matrix])[12..], [1.0, 2.0, 3.0, 1.0]);
    assert_eq!(<[[f32; 4]; 4]>::from(matrix)[3], [1.0, 2.0, 3.0, 1.0]);
    assert_eq!(Mat3::from_rows([[1.0, 2.0, 3.0]; 3]).columns[2], Vec3::filled(3.0));
    assert_eq!(<(f32, f32, f32, f32)>::from(Quat::IDENTITY), Vec4::W.into());
    assert_eq!([Vec3::X, Vec3::Y].into_iter().sum::<Vec3>().cast::<f64>().to_array(), [1.0, 1.0, 0.0]);
}

#[cfg(feature = "mint")]
#[test]
fn values_mean_the_same_in_glam_after_passing_through_mint() {
    fn via<From: mint::IntoMint, To: core::convert::From<From::MintType>>(value: From) -> To {
        Into::<From::MintType>::into(value).into()
    }
    let (turn, v) = (Quat::from_axis_angle([1.0, 2.0, 3.0], 0.7), Vec3::new(4.0, 5.0, 6.0));
    let matrix = Mat4::compose(v, turn, v);
    assert!(via::<_, Vec3>(via::<_, glam::Quat>(turn) * via::<_, glam::Vec3>(v)).approx_eq(turn * v, 1e-5));
    let moved = via::<_, glam::Mat4>(matrix).transform_point3(mint::Point3::from(v).into());
    assert!(via::<_, Vec3A>(moved).approx_eq(matrix.transform_point(v).into(), 1e-5));
    assert_eq!(via::<_, Mat4A>(via::<_, glam::Mat4>(matrix)), matrix.into());
    assert_eq!((mint::RowMatrix4::from(matrix).x.w, Mat4::from(mint::RowMatrix4::from(matrix))), (4.0, matrix));
}

#[cfg(feature = "serde")]
#[test]
fn values_are_stored_as_flat_arrays_and_read_back() -> serde_json::Result<()> {
    let values =
        (Pose::from([1.0, 2.0, 3.5]), Vec3A::Y, carom_math::d2::Mat2::IDENTITY, Vec3Batch::from_iter([Vec3::X]));
    let text = serde_json::to_string(&values)?;
    let pose = r#"{"position":[1.0,2.0,3.5],"rotation":[0.0,0.0,0.0,1.0]}"#;
    assert_eq!(text, format!("[{pose},[0.0,1.0,0.0],[1.0,0.0,0.0,1.0],[[1.0,0.0,0.0]]]"));
    assert_eq!(values, serde_json::from_str(&text)?);
    assert!(serde_json::from_str::<Vec3>("[1.0,2.0]").is_err());
    Ok(())
}
