//! Listens, serves the page, and gives each connection a thread.

use std::io::{self, Read, Write};
use std::net::{Ipv4Addr, Ipv6Addr, SocketAddr, TcpListener, TcpStream};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::SyncSender;
use std::thread::{self, JoinHandle};
use std::time::{Duration, Instant};

use tungstenite::handshake::machine::TryParse;
use tungstenite::handshake::server::{Request, create_response, write_response};

use super::connection::{self, Link};
use super::gate::Gate;
use crate::page;

/// Pages and requests at one time. More are turned away.
pub(super) const MAX_CONNECTIONS: usize = 32;

/// Of a request's line and headers. Other programs on `localhost` may have left many cookies.
const MAX_REQUEST_BYTES: usize = 32 << 10;

/// How long a request may take to arrive, and each part of its answer to leave.
const PATIENCE: Duration = Duration::from_secs(5);

/// Stops listening when it is dropped.
pub(super) struct Server {
    /// One that a browser on this machine can reach.
    pub address: SocketAddr,
    pub shared: Arc<Shared>,
    listener: Option<JoinHandle<()>>,
}

pub(super) struct Shared {
    pub gate: Gate,
    arrivals: SyncSender<Link>,
    is_closed: AtomicBool,
}

impl Server {
    pub(super) fn start(address: SocketAddr, arrivals: SyncSender<Link>) -> io::Result<Self> {
        let listener = TcpListener::bind(address)?;
        let mut address = listener.local_addr()?;
        let shared = Arc::new(Shared { gate: Gate::new(address.ip()), arrivals, is_closed: AtomicBool::new(false) });
        if address.ip().is_unspecified() {
            address.set_ip(if address.is_ipv4() { Ipv4Addr::LOCALHOST.into() } else { Ipv6Addr::LOCALHOST.into() });
        }
        let for_thread = shared.clone();
        let listener =
            thread::Builder::new().name("carom-view".into()).spawn(move || listen(&listener, &for_thread))?;
        Ok(Self { address, shared, listener: Some(listener) })
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        self.shared.is_closed.store(true, Ordering::SeqCst);
        // Only a connection wakes the listener. Once it has ended, the port is free.
        if TcpStream::connect_timeout(&self.address, Duration::from_secs(1)).is_ok() {
            self.listener.take().map(JoinHandle::join);
        }
    }
}

fn listen(listener: &TcpListener, shared: &Arc<Shared>) {
    let mut threads: Vec<JoinHandle<io::Result<()>>> = Vec::new();
    for stream in listener.incoming().take_while(|_| !shared.is_closed.load(Ordering::SeqCst)) {
        threads.retain(|thread| !thread.is_finished());
        match stream {
            Ok(stream) if threads.len() < MAX_CONNECTIONS => {
                let shared = shared.clone();
                threads.extend(thread::Builder::new().name("carom-view".into()).spawn(move || serve(stream, &shared)));
            }
            Ok(_) => {}
            // The process may be out of files for now.
            Err(_) => thread::sleep(Duration::from_millis(100)),
        }
    }
}

/// An error ends this connection, and concerns no one else.
fn serve(mut stream: TcpStream, shared: &Shared) -> io::Result<()> {
    stream.set_write_timeout(Some(PATIENCE))?;
    let Some(request) = read_request(&mut stream)? else {
        return refuse(stream, "400 Bad Request", "This viewer takes only short GET requests.");
    };
    let is_socket = request.uri() == "/live";
    if let Err(reason) = shared.gate.check(&request, is_socket) {
        return refuse(stream, "403 Forbidden", reason);
    }
    if request.uri().path() == "/" {
        return answer(stream, "200 OK", "text/html", &page::live());
    }
    let Some(response) = create_response(&request).ok().filter(|_| is_socket) else {
        return refuse(stream, "404 Not Found", "This viewer serves only its own page.");
    };
    let mut head = Vec::new();
    write_response(&mut head, &response).map_err(io::Error::other)?;
    stream.write_all(&head)?;
    connection::run(stream, &shared.arrivals).map_err(io::Error::other)
}

/// `None` if it is malformed, too long, or no GET.
fn read_request(stream: &mut TcpStream) -> io::Result<Option<Request>> {
    let (start, mut bytes, mut chunk) = (Instant::now(), Vec::new(), [0; 4096]);
    while bytes.len() < MAX_REQUEST_BYTES {
        stream.set_read_timeout(Some(PATIENCE.checked_sub(start.elapsed()).ok_or(io::ErrorKind::TimedOut)?))?;
        match stream.read(&mut chunk)? {
            0 => return Err(io::ErrorKind::UnexpectedEof.into()),
            count => bytes.extend_from_slice(&chunk[..count]),
        }
        match Request::try_parse(&bytes) {
            Ok(None) => {}
            parsed => return Ok(parsed.ok().flatten().map(|(_, request)| request)),
        }
    }
    Ok(None)
}

fn refuse(stream: TcpStream, status: &str, reason: &str) -> io::Result<()> {
    answer(stream, status, "text/plain", reason)
}

fn answer(mut stream: TcpStream, status: &str, media_type: &str, body: &str) -> io::Result<()> {
    let response = format!(
        "HTTP/1.1 {status}\r\nContent-Type: {media_type}; charset=utf-8\r\nContent-Length: {}\r\n\
         Cache-Control: no-store\r\nX-Content-Type-Options: nosniff\r\n\
         Content-Security-Policy: frame-ancestors 'none'\r\nConnection: close\r\n\r\n{body}",
        body.len()
    );
    stream.write_all(response.as_bytes())
}
