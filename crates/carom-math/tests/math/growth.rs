use carom_math::internal::Grow;

#[test]
fn a_list_keeps_its_items_and_leaves_at_most_a_fifth_of_its_room_unused() {
    let (mut list, mut moves) = (Vec::new(), 0);
    for item in 0..100_000u32 {
        let room = list.capacity();
        if item % 2 == 0 {
            list.grow_by(item)
        } else {
            *list.grow_to(item, 0) = item
        }
        moves += u32::from(list.capacity() != room);
        assert!(list.capacity() <= list.len() + (list.len() / 4).max(64));
    }
    assert_eq!(*list.grow_to(7, 0), 7);
    assert!(list.into_iter().eq(0..100_000) && moves < 40, "{moves}");
}
