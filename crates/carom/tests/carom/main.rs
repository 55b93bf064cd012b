//! What the library promises as a whole.

mod allocations;
mod auto_traits;
mod first_programs;
mod forgery;
mod format1;
mod format2;
mod levels;
mod saved;
mod threads;
