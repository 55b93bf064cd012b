//! Benchmarks of carom and its peers.
