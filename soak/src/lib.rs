//! Runs random scenes, and holds them to laws of mechanics that need no reference. `docs/src/soak.md` is its manual.
//!
//! ```
//! let scenario = carom_scenes::random::FAMILIES[0].scenario(1)?;
//! for breach in carom_soak::judge(&carom_soak::CAROM, &scenario)? {
//!     println!("{} is broken at {} s", breach.law.name, breach.time);
//! }
//! # Ok::<(), anyhow::Error>(())
//! ```
//!
//! | Module | Job |
//! |---|---|
//! | `engine`, `carom` | What an engine has to do, and how carom does it |
//! | `moment`, `joints` | What is measured from poses and velocities |
//! | `laws` | The laws, a file each |
//! | `run`, `edits` | Steps a scenario, makes its edits, and asks the laws |
//! | `scripts` | Sends kinematic bodies along their courses, and walks characters |
//! | `rerun` | A second run that is turned, moves, or takes shorter steps |
//! | `shrink` | Takes from a failing scenario whatever it fails without |
//! | `describe`, `report`, `replay` | Scenes and breaches in words, the counts, and the replay page |
//! | `command` | The command line |

mod carom;
mod command;
mod describe;
mod edits;
mod engine;
mod joints;
mod laws;
mod moment;
mod replay;
mod report;
mod rerun;
mod run;
mod scripts;
mod shrink;

pub use carom::CAROM;
pub use command::main;
pub use engine::{Engine, Simulation};
pub use laws::{LAWS, Law, Reading};
pub use replay::replay;
pub use run::{Breach, judge};
pub use shrink::shrink;
