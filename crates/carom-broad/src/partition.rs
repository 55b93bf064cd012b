//! Divides lists in two without a branch.

use wide::u32x4;

/// Moves the items that come first to the front, and returns how many they are. Lomuto's partition, without a branch.
#[inline(always)]
pub(crate) fn partition<T>(items: &mut [T], comes_first: impl Fn(&T) -> bool) -> usize {
    let mut count = 0;
    for index in 0..items.len() {
        let first = comes_first(&items[index]);
        items.swap(count, index);
        count += usize::from(first);
    }
    count
}

/// For each mask of four bits, the lanes that are set.
const LANES: [[u32; 4]; 16] = {
    let mut table = [[0; 4]; 16];
    let mut entry: usize = 0;
    while entry < 64 {
        let (mask, lane) = (entry / 4, entry % 4);
        table[mask][(mask & ((1 << lane) - 1)).count_ones() as usize] = lane as u32;
        entry += 1;
    }
    table
};

/// For each mask of four bits, how many are set. Not every target has an instruction for it.
const COUNTS: [u8; 16] = [0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4];

/// The `numbers` whose bits are set in `mask`, moved to the front, and how many they are.
#[inline(always)]
pub(crate) fn compress(numbers: u32x4, mask: u32) -> ([u32; 4], usize) {
    let mask = mask as usize % 16;
    (numbers.shuffle(u32x4::from(LANES[mask])).to_array(), usize::from(COUNTS[mask]))
}
