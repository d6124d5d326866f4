//! A server on loopback, and machines that call it.

use std::net::{SocketAddr, TcpStream};
use std::time::Duration;

use serde_json::Value;
use truetick_online::server::{Server, Settings};
use tungstenite::client::IntoClientRequest;
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, WebSocket};

/// Behind a proxy, a test can call from any address.
pub fn settings() -> Settings {
    let address = ([127, 0, 0, 1], 0).into();
    Settings { address, site: None, ice_urls: Vec::new(), turn_secret: None, rooms: 1000, is_behind_proxy: true }
}

/// It serves until the process ends.
pub fn serve(settings: Settings) -> SocketAddr {
    let server = Server::bind(settings).unwrap();
    let address = server.address().unwrap();
    std::thread::spawn(|| server.run());
    address
}

pub struct Call(WebSocket<TcpStream>);

impl Call {
    /// `home` tells the callers' addresses apart. It gives the cause if it is refused.
    pub fn open(server: SocketAddr, query: &str, home: u16) -> Result<Self, String> {
        let mut request = format!("ws://{server}/any/folder/?{query}").into_client_request().unwrap();
        let forwarded = format!("192.0.2.1, 10.0.{}.{}", home >> 8, home & 255);
        request.headers_mut().insert("x-forwarded-for", forwarded.parse().unwrap());
        let stream = TcpStream::connect(server).unwrap();
        // Only a failing test waits this long.
        stream.set_read_timeout(Some(Duration::from_secs(20))).unwrap();
        let config = WebSocketConfig::default().read_buffer_size(1024);
        let mut call = Self(tungstenite::client::client_with_config(request, stream, Some(config)).unwrap().0);
        match call.next_message() {
            opened if opened == "Opened" => Ok(call),
            refusal => Err(refusal["Refused"]["cause"].as_str().unwrap().into()),
        }
    }

    pub fn send(&mut self, message: impl ToString) {
        self.0.send(Message::text(message.to_string())).unwrap();
    }

    /// It passes over the server's signs of life.
    pub fn hear(&mut self) -> Value {
        std::iter::repeat_with(|| self.next_message()).find(|message| message != "Opened").unwrap()
    }

    fn next_message(&mut self) -> Value {
        loop {
            if let Message::Text(text) = self.0.read().unwrap() {
                return serde_json::from_str(&text).unwrap();
            }
        }
    }
}
