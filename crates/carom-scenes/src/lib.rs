//! The scenes that carom's demos, benchmarks and tests share.
