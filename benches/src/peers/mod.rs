//! The plain data of `carom-scenes` in the peers' own types: what the benchmarks and the soak both need of them.

#[cfg(feature = "box2d")]
pub mod box2d;
#[cfg(feature = "box3d")]
pub mod box3d;
#[cfg(feature = "rapier")]
pub mod rapier;

/// Guards the tables in which Box2D and Box3D keep their worlds. Two worlds share nothing else.
#[cfg(any(feature = "box2d", feature = "box3d"))]
fn tables() -> std::sync::MutexGuard<'static, ()> {
    static LOCK: std::sync::Mutex<()> = std::sync::Mutex::new(());
    LOCK.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
