//! The live viewer.
//!
//! | Module | Job |
//! |---|---|
//! | `session`, `watcher`, `pace` | On the thread that steps: obeys the pages, and copies frames for them |
//! | `server`, `gate` | Listens, and lets only its own page in |
//! | `connection`, `protocol` | On a thread for each page: encodes, sends and receives |

mod connection;
mod gate;
mod pace;
mod protocol;
mod server;
mod session;
mod watcher;

use std::any::Any;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Mutex, PoisonError};
use std::time::Duration;
use std::{fmt, io, mem};

use carom_math::Real;
use carom_narrow::QuerySpace;

use self::connection::Link;
use self::pace::Pace;
use self::server::{MAX_CONNECTIONS, Server};
use self::session::{House, Session};
use self::watcher::Watcher;
use crate::format::Heading;
use crate::names::Named;
use crate::sketch::Sketch;
use crate::subject::Subject;

/// Why a viewer did not start, or showed nothing.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ViewError {
    /// Something listens at this address already.
    #[error("port {} of {} is in use, perhaps by another viewer; choose another, or 0 for any that is free", .0.port(), .0.ip())]
    PortInUse(SocketAddr),
    /// The system does not let it listen there.
    #[error("cannot listen on {address}: {cause}")]
    #[non_exhaustive]
    Listen {
        /// Where it was to listen.
        address: SocketAddr,
        /// What the system said.
        cause: io::Error,
    },
    /// The length of a step is out of range.
    #[error("a shown step's length must be above 0 and at most an hour, but is {0}")]
    StepLength(f64),
}

/// What the page asks of a program that has made an [offer](Viewer::offer).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Request {
    /// To begin the present scene again.
    Restart,
    /// To go on to the scene of this name.
    Scene(String),
}

/// Shows a running world or a scene in a browser. The [crate's page](crate) has an example.
///
/// It serves its page until it is dropped. Whoever can open that page can pause the program and move its bodies.
pub struct Viewer {
    server: Server,
    /// A channel's end cannot be shared, and a viewer should be `Sync`. No one ever waits for this.
    house: Mutex<(House, Receiver<Link>)>,
    /// The [`Session`] of what was last shown.
    session: Option<Box<dyn Any + Send + Sync>>,
    sketch: Sketch,
    /// What the last call of `show` was given and gave.
    dt: Duration,
    has_stepped: bool,
}

impl Viewer {
    /// The port of [`Self::new`]: "carom" on a telephone's keys.
    pub const DEFAULT_PORT: u16 = 22766;

    /// Serves the page at `http://127.0.0.1:22766`, to this machine alone.
    ///
    /// # Errors
    ///
    /// If the port is in use.
    pub fn new() -> Result<Self, ViewError> {
        Self::bind((Ipv4Addr::LOCALHOST, Self::DEFAULT_PORT))
    }

    /// Serves the page at another address. Port 0 is any that is free.
    ///
    /// There is no password and no encryption, so go beyond loopback only on a network that you trust.
    ///
    /// # Errors
    ///
    /// If the port is in use, or the system refuses the address.
    pub fn bind(address: impl Into<SocketAddr>) -> Result<Self, ViewError> {
        let (address, (sender, arrivals)) = (address.into(), mpsc::sync_channel(MAX_CONNECTIONS));
        let server = Server::start(address, sender).map_err(|cause| match cause.kind() {
            io::ErrorKind::AddrInUse => ViewError::PortInUse(address),
            _ => ViewError::Listen { address, cause },
        })?;
        let (watchers, heading, names, scenes, request) = Default::default();
        let marks = Arc::new(Sketch::new());
        let house =
            Mutex::new((House { watchers, pace: Pace::new(), heading, names, marks, scenes, request }, arrivals));
        let mut sketch = Sketch::new();
        sketch.is_muted = true;
        Ok(Self { server, house, session: None, sketch, dt: Duration::from_secs(1) / 60, has_stepped: false })
    }

    /// Also answers a browser that calls this machine by `name`, such as `robot.local`. By default it answers only to
    /// `localhost` and to numeric addresses.
    #[must_use]
    pub fn allow_host(self, name: impl Into<String>) -> Self {
        self.server.shared.gate.allow(name.into());
        self
    }

    /// Lists these scenes in the page, and leaves restarts to you: see [`Self::take_request`]. The list may be empty.
    #[must_use]
    pub fn offer(mut self, scenes: impl IntoIterator<Item: Into<String>>) -> Self {
        self.house().scenes = Some(scenes.into_iter().map(Into::into).collect());
        self.session = None;
        self
    }

    /// Where a browser on this machine finds the page.
    pub fn address(&self) -> SocketAddr {
        self.server.address
    }

    /// The [address](Self::address) as it is typed into a browser.
    pub fn url(&self) -> String {
        format!("http://{}", self.address())
    }

    /// Shows the world, does to it what was asked in the page, and gives whether to step it now, by `dt` seconds.
    ///
    /// Call it once for each step that you would make, also while it says no. It never waits. While no one watches, it
    /// does not touch the world and says yes. Only the first call copies it, for a restart, unless you have made an
    /// [offer](Self::offer).
    ///
    /// # Errors
    ///
    /// If `dt` is not above 0, or is over an hour.
    pub fn show<S: QuerySpace, W: Subject<S>>(&mut self, world: &mut W, dt: S::Scalar) -> Result<bool, ViewError> {
        let seconds = dt.to_f64();
        if !(seconds > 0.0 && seconds <= 3600.0) {
            return Err(ViewError::StepLength(seconds));
        }
        self.dt = Duration::from_secs_f64(seconds);
        let (house, arrivals) = self.house.get_mut().unwrap_or_else(PoisonError::into_inner);
        house.watchers.extend(arrivals.try_iter().map(Watcher::new));

        // Marks that are drawn along with each step stay during a pause.
        if !self.sketch.is_empty() || (self.has_stepped && !house.marks.is_empty()) {
            house.marks = Arc::new(mem::replace(&mut self.sketch, Sketch::new()));
        }
        if !self.session.as_ref().is_some_and(|session| session.is::<Session<S, W>>()) {
            house.watchers.iter_mut().filter_map(|watcher| watcher.hand.take()).for_each(|hand| world.release(hand));
            self.session = Some(Box::new(Session::new(world, house)));
            self.has_stepped = false;
        }
        let session = self.session.as_mut().and_then(|session| session.downcast_mut::<Session<S, W>>());
        self.has_stepped = session.is_some_and(|session| session.show(world, self.dt, self.has_stepped, house));
        self.sketch.is_muted = house.watchers.is_empty() && !house.pace.is_held;
        Ok(self.has_stepped)
    }

    /// Sleeps until a step's length has passed since the last wait. It holds a loop that has no clock to real time.
    pub fn wait(&mut self) {
        let dt = self.dt;
        self.house().pace.wait(dt);
    }

    /// Whether a page was open at the last call of [`Self::show`].
    pub fn is_watched(&self) -> bool {
        !self.house.lock().unwrap_or_else(PoisonError::into_inner).0.watchers.is_empty()
    }

    /// Pauses, like a breakpoint: [`Self::show`] says no until someone opens the page and goes on.
    pub fn pause(&mut self) {
        let pace = &mut self.house().pace;
        (pace.is_paused, pace.is_held) = (true, true);
        self.sketch.is_muted = false;
    }

    /// Has the next call of [`Self::show`] begin a new world, under this heading in plain text. It forgets all names.
    pub fn begin(&mut self, title: impl Into<String>, caption: impl Into<String>) {
        let house = self.house();
        (house.heading, house.names) = (Heading { title: title.into(), caption: caption.into() }, Arc::default());
        house.marks = Arc::new(Sketch::new());
        self.session = None;
    }

    /// Names a body or a collider. The name is shown as plain text; an empty one is none.
    pub fn set_name(&mut self, id: impl Into<Named>, name: impl AsRef<str>) {
        let (names, id, name) = (&mut self.house().names, id.into(), name.as_ref());
        if names.get(id) != name {
            Arc::make_mut(names).set(id, name);
        }
    }

    /// Your own marks, for the next call of [`Self::show`]. They stay until the world steps or you draw others. While
    /// no one watches, drawing does nothing.
    pub fn sketch(&mut self) -> &mut Sketch {
        &mut self.sketch
    }

    /// What the page has asked for, after an [offer](Self::offer). Build that world, and call [`Self::begin`].
    pub fn take_request(&mut self) -> Option<Request> {
        self.house().request.take()
    }

    fn house(&mut self) -> &mut House {
        &mut self.house.get_mut().unwrap_or_else(PoisonError::into_inner).0
    }
}

impl fmt::Debug for Viewer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Viewer").field("address", &self.address()).finish_non_exhaustive()
    }
}
