//! The signalling server. It also serves the game's page.

mod census;
mod ice;
mod rooms;
mod session;
mod site;

use std::io;
use std::net::{IpAddr, SocketAddr};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use axum::extract::ws::WebSocketUpgrade;
use axum::extract::ws::rejection::WebSocketUpgradeRejection;
use axum::extract::{Path, Request, State};
use axum::response::Response;
use axum::routing::get;
use axum::{Extension, Router};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::io::AsyncWriteExt;
use tokio::net::{TcpListener, TcpStream};

use self::census::{Census, Ticket};
use self::ice::IceServers;
use self::session::Exchange;

/// There may be this many connections for each room, and as many again as one address may have.
const CONNECTIONS_PER_ROOM: usize = 4;
const CONNECTIONS_OF_ONE: usize = 64;
/// A request's head must come in this long and this many bytes.
const HEAD_TIME: Duration = Duration::from_secs(10);
const HEAD_BYTES: usize = 16 << 10;
/// A connection that is no WebSocket is closed after this long.
const DOWNLOAD_TIME: Duration = Duration::from_secs(600);
const BUSY: &[u8] =
    b"HTTP/1.1 503 Service Unavailable\r\nconnection: close\r\n\r\nThe server has too many connections.\n";

/// How a [`Server`] is set up.
#[derive(Clone)]
pub struct Settings {
    /// Where it listens.
    pub address: SocketAddr,
    /// The folder that it serves, if any.
    pub site: Option<PathBuf>,
    /// The STUN and TURN servers that it names to players, such as `turn:example.com:3478`.
    pub ice_urls: Vec<String>,
    /// What the TURN servers have as their `static-auth-secret`.
    pub turn_secret: Option<String>,
    /// The most rooms.
    pub rooms: usize,
    /// Whether all comes through a proxy, which gives each player's address last in `X-Forwarded-For`.
    pub is_behind_proxy: bool,
}

/// A server that has its port.
pub struct Server {
    listener: std::net::TcpListener,
    shared: Arc<Shared>,
}

struct Shared {
    site: Option<PathBuf>,
    is_behind_proxy: bool,
    connections: Census,
    exchange: Exchange,
}

impl Settings {
    /// The most connections that the server takes.
    pub fn connections(&self) -> usize {
        self.rooms.saturating_mul(CONNECTIONS_PER_ROOM).saturating_add(CONNECTIONS_OF_ONE)
    }
}

impl Server {
    /// It fails if the port is taken, the site is no folder, or the STUN and TURN servers make no sense.
    pub fn bind(settings: Settings) -> io::Result<Self> {
        let (most, address) = (settings.connections(), settings.address);
        let shared = Shared {
            site: settings.site.as_deref().map(site::open).transpose()?,
            is_behind_proxy: settings.is_behind_proxy,
            connections: Census::new(most, if settings.is_behind_proxy { most } else { CONNECTIONS_OF_ONE }),
            exchange: Exchange::new(settings.rooms, IceServers::new(settings.ice_urls, settings.turn_secret)?),
        };
        let listener = std::net::TcpListener::bind(address)
            .map_err(|cause| io::Error::new(cause.kind(), format!("cannot listen at {address}: {cause}")))?;
        listener.set_nonblocking(true)?;
        Ok(Self { listener, shared: Arc::new(shared) })
    }

    /// Where it listens, with the port that it was given.
    pub fn address(&self) -> io::Result<SocketAddr> {
        self.listener.local_addr()
    }

    /// Serves on this thread, for as long as the process lives. It returns only if it cannot begin.
    pub fn run(self) -> io::Result<()> {
        let router =
            Router::new().route("/", get(answer)).route("/{*path}", get(answer)).with_state(Arc::clone(&self.shared));
        tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
            let listener = TcpListener::from_std(self.listener)?;
            loop {
                match listener.accept().await {
                    Ok((stream, from)) => {
                        let ticket = self.shared.connections.enter(from.ip());
                        tokio::spawn(serve(stream, from.ip(), ticket, router.clone()));
                    }
                    // The process may be out of files for now.
                    Err(cause) => {
                        log::warn!("cannot take a connection: {cause}");
                        tokio::time::sleep(Duration::from_millis(100)).await;
                    }
                }
            }
        })
    }
}

async fn serve(mut stream: TcpStream, from: IpAddr, ticket: Option<Ticket>, router: Router) {
    let Some(ticket) = ticket else {
        _ = stream.write_all(BUSY).await;
        return;
    };
    _ = stream.set_nodelay(true);
    let service = TowerToHyperService::new(router.layer(Extension((from, Arc::new(ticket)))));
    let connection = hyper::server::conn::http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(HEAD_TIME)
        .max_buf_size(HEAD_BYTES)
        .serve_connection(TokioIo::new(stream), service);
    _ = tokio::time::timeout(DOWNLOAD_TIME, connection.with_upgrades()).await;
}

/// A WebSocket at any path is for a room, so that a page in any folder finds the server.
async fn answer(
    State(shared): State<Arc<Shared>>,
    Extension((from, ticket)): Extension<(IpAddr, Arc<Ticket>)>,
    path: Option<Path<String>>,
    upgrade: Result<WebSocketUpgrade, WebSocketUpgradeRejection>,
    request: Request,
) -> Response {
    let Ok(upgrade) = upgrade else {
        return site::serve(shared.site.as_deref(), path.as_ref().map_or("", |path| path), request).await;
    };
    let player = forwarded_for(&request).filter(|_| shared.is_behind_proxy).unwrap_or(from);
    let query = request.uri().query().unwrap_or_default().to_owned();
    session::limit(upgrade).on_upgrade(move |socket| async move {
        shared.exchange.attend(socket, player, &query).await;
        drop(ticket);
    })
}

/// The proxy has added the last one. The player may have made the others up.
fn forwarded_for(request: &Request) -> Option<IpAddr> {
    let header = request.headers().get_all("x-forwarded-for").iter().next_back()?;
    header.to_str().ok()?.rsplit(',').next()?.trim().parse().ok()
}
