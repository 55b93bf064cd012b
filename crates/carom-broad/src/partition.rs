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

/// For each mask of four bits and each shift, all ones in the places whose lane in [`LANES`] is that much further on.
static SHIFTS: [[[u32; 4]; 4]; 16] = {
    let mut table = [[[0; 4]; 4]; 16];
    let mut entry: usize = 0;
    while entry < 64 {
        let (mask, place) = (entry / 4, entry % 4);
        table[mask][(LANES[mask][place] as usize + 4 - place) % 4][place] = u32::MAX;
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
    let picked = if cfg!(all(target_feature = "sse2", not(target_feature = "avx"))) {
        // These have no shuffle by a table, and picking numbers one by one makes a search half again as slow.
        let [a, b, c, d] = numbers.to_array();
        let shifted = |shift: usize, numbers: [u32; 4]| u32x4::from(numbers) & u32x4::from(SHIFTS[mask][shift]);
        shifted(0, [a, b, c, d]) | shifted(1, [b, c, d, a]) | shifted(2, [c, d, a, b]) | shifted(3, [d, a, b, c])
    } else {
        numbers.shuffle(u32x4::from(LANES[mask]))
    };
    (picked.to_array(), usize::from(COUNTS[mask]))
}
