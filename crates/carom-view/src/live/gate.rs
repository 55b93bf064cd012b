//! Who is let in.
//!
//! Any page that the user has open can try to reach a port of their machine. Its origin gives it away, unless it has
//! pointed its own name at this machine (DNS rebinding). Then the host name does.

use std::net::IpAddr;
use std::sync::{Mutex, PoisonError};

use tungstenite::handshake::server::Request;
use tungstenite::http::header::{HOST, HeaderName, ORIGIN};
use tungstenite::http::uri::Authority;

pub(super) struct Gate {
    is_loopback_only: bool,
    names: Mutex<Vec<String>>,
}

impl Gate {
    pub(super) fn new(listening_on: IpAddr) -> Self {
        Self { is_loopback_only: listening_on.is_loopback(), names: Mutex::new(vec!["localhost".into()]) }
    }

    pub(super) fn allow(&self, name: String) {
        self.names.lock().unwrap_or_else(PoisonError::into_inner).push(name);
    }

    /// Fails with the reason to give. A browser names the origin of every WebSocket, but not of a page that it opens.
    pub(super) fn check(&self, request: &Request, needs_origin: bool) -> Result<(), &'static str> {
        let host = only(request, HOST).filter(|host| self.is_ours(host)).ok_or(
            "This viewer does not answer to that host name. Use its address, or allow the name where it is started.",
        )?;
        let is_same = |origin: &str| origin.strip_prefix("http://").is_some_and(|it| it.eq_ignore_ascii_case(host));
        let may_lack = !needs_origin && !request.headers().contains_key(ORIGIN);
        if may_lack || only(request, ORIGIN).is_some_and(is_same) {
            Ok(())
        } else {
            Err("This viewer answers only its own page.")
        }
    }

    /// The port may be any, since a tunnel has its own. No one can point a numeric address elsewhere.
    fn is_ours(&self, host: &str) -> bool {
        let Some(authority) = host.parse::<Authority>().ok().filter(|_| !host.contains('@')) else { return false };
        match authority.host().trim_matches(['[', ']']).parse::<IpAddr>() {
            Ok(address) => address.is_loopback() || !self.is_loopback_only,
            Err(_) => {
                let names = self.names.lock().unwrap_or_else(PoisonError::into_inner);
                names.iter().any(|name| name.eq_ignore_ascii_case(authority.host()))
            }
        }
    }
}

/// The value of a header that comes exactly once.
fn only(request: &Request, name: HeaderName) -> Option<&str> {
    let mut values = request.headers().get_all(name).into_iter();
    values.next().filter(|_| values.next().is_none())?.to_str().ok()
}
