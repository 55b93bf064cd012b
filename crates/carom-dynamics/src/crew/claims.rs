//! Checks that no share touches a row that another writes. Only a debug build with threads does that work.

#[cfg(all(feature = "parallel", debug_assertions))]
pub(super) use checked::*;
#[cfg(not(all(feature = "parallel", debug_assertions)))]
pub(super) use unchecked::*;

#[cfg(not(all(feature = "parallel", debug_assertions)))]
mod unchecked {
    pub struct Claims;

    impl Claims {
        #[inline(always)]
        pub fn new(_: usize, _: &super::super::Crew) -> Self {
            Self
        }
        #[inline(always)]
        pub fn read(&self, _: usize) {}
        #[inline(always)]
        pub fn write(&self, _: usize) {}
    }

    #[cfg(feature = "parallel")]
    pub struct Round;

    #[cfg(feature = "parallel")]
    impl Round {
        pub fn new() -> Self {
            Self
        }
        pub fn within(&self, _: usize, task: impl FnOnce()) {
            task();
        }
    }
}

#[cfg(all(feature = "parallel", debug_assertions))]
mod checked {
    use alloc::vec::Vec;
    use core::cell::Cell;
    use core::sync::atomic::AtomicU64;
    use core::sync::atomic::Ordering::Relaxed;

    /// A stamp has the round in its upper bits, then the share, and last whether that has written.
    const ROUND: u32 = 16;
    const WRITTEN: u64 = 1;
    const SEVERAL_READERS: u64 = (1 << ROUND) - 2;

    std::thread_local! {
        /// Of the share that this thread works on; 0 if there is none.
        static STAMP: Cell<u64> = const { Cell::new(0) };
    }

    /// One call on the crew.
    pub struct Round(u64);

    impl Round {
        pub fn new() -> Self {
            static ROUNDS: AtomicU64 = AtomicU64::new(1);
            Self(ROUNDS.fetch_add(1, Relaxed))
        }

        pub fn within(&self, share: usize, task: impl FnOnce()) {
            STAMP.set(self.0 << ROUND | (share as u64) << 1);
            task();
            STAMP.set(0);
        }
    }

    /// The stamp of whoever touched each row last.
    pub struct Claims(Vec<AtomicU64>);

    impl Claims {
        pub fn new(rows: usize, crew: &super::super::Crew) -> Self {
            Self((0..if crew.threads() > 1 { rows } else { 0 }).map(|_| AtomicU64::new(0)).collect())
        }

        #[inline(always)]
        pub fn read(&self, row: usize) {
            self.0.get(row).into_iter().for_each(|claim| touch(claim, row, 0));
        }

        #[inline(always)]
        pub fn write(&self, row: usize) {
            self.0.get(row).into_iter().for_each(|claim| touch(claim, row, WRITTEN));
        }
    }

    #[inline(never)]
    fn touch(claim: &AtomicU64, row: usize, writes: u64) {
        let own = STAMP.get();
        _ = claim.fetch_update(Relaxed, Relaxed, |last| match last {
            _ if own == 0 => None,
            _ if last >> ROUND != own >> ROUND => Some(own | writes),
            _ if last & !WRITTEN == own => Some(last | writes),
            _ => {
                assert!((last | writes) & WRITTEN == 0, "two shares have met in row {row}");
                Some(own | SEVERAL_READERS)
            }
        });
    }
}

#[cfg(all(test, feature = "parallel", debug_assertions))]
mod tests {
    use crate::crew::{Crew, SharedTable};
    use carom_math::internal::Table;

    /// Has each of two shares read one row of a table and write another.
    fn touch(rows: [[u32; 2]; 2]) -> f32 {
        let (mut crew, mut table) = (Crew::new(2, false).unwrap(), Table::<f32>::default());
        crew.set_busy(true);
        table.grow(3);
        let shared = SharedTable::new(&mut table, &crew);
        for _ in 0..2 {
            crew.each(&mut rows.clone(), 1, |_, &mut [read, written]| {
                let sum = shared.gather::<f32>(&[read]) + shared.gather::<f32>(&[written]);
                shared.scatter(&[written], sum + 1.0);
            });
        }
        table.get(1) + table.get(2)
    }

    #[test]
    fn shares_may_read_one_row_and_write_their_own() {
        assert_eq!(touch([[0, 1], [0, 2]]), 4.0);
    }

    #[test]
    #[should_panic = "two shares have met in row 1"]
    fn two_shares_that_write_one_row_are_caught() {
        touch([[0, 1], [0, 1]]);
    }

    #[test]
    #[should_panic = "two shares have met in row 1"]
    fn a_share_that_reads_what_another_writes_is_caught() {
        touch([[0, 1], [1, 2]]);
    }
}
