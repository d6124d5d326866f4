//! Which server an address means, and whether this machine may use it.

use std::io;

use url::Url;

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Role {
    Host,
    Guest,
}

pub(super) struct Place {
    /// The server's folder, by HTTP or HTTPS.
    server: Url,
    /// The page that this game runs in.
    page: Option<Url>,
}

impl Place {
    /// It is `None` for an address of UDP's. `named` is the game's own server.
    pub(super) fn find(address: &str, role: Role, named: Option<&str>, page: Option<&str>) -> io::Result<Option<Self>> {
        let (named, page) = (named.map(web_address).transpose()?, page.map(web_address).transpose()?);
        let server = match &page {
            _ if address.contains("://") => web_address(address)?,
            None if !address.is_empty() => return Ok(None),
            Some(_) if !address.is_empty() && role == Role::Guest => {
                return Err(io::Error::other("that match is played over UDP, which a page cannot do"));
            }
            // A page has no port to host on, so the same source hosts through the server.
            _ => named.clone().or(page.clone()).ok_or_else(|| io::Error::other("the game names no server"))?,
        };
        if page.is_some() && !page.iter().chain(&named).any(|allowed| allowed.origin() == server.origin()) {
            return Err(io::Error::other("this page plays only through its own server, or one that the game names"));
        }
        let folder = if server.path().ends_with(".html") {
            "./".into()
        } else {
            server.path().trim_end_matches('/').to_owned() + "/"
        };
        Ok(Some(Self { server: server.join(&folder).map_err(io::Error::other)?, page }))
    }

    pub(super) fn room_address(&self, room: &str, role: Role) -> String {
        format!("{}?{}={room}", self.socket_address(), if role == Role::Host { "host" } else { "join" })
    }

    /// A link to the game's page. A desktop takes it too.
    pub(super) fn invitation(&self, code: &str) -> String {
        match &self.page {
            Some(page) if page.origin() != self.server.origin() => {
                format!("{page}#join={}{code}", self.socket_address())
            }
            page => format!("{}#join={code}", page.as_ref().unwrap_or(&self.server)),
        }
    }

    fn socket_address(&self) -> String {
        self.server.as_str().replacen("http", "ws", 1)
    }
}

/// `ws` becomes `http`, so that origins can be compared. All after the path is left out.
fn web_address(address: &str) -> io::Result<Url> {
    let address = address.strip_prefix("ws").map_or(address.into(), |rest| format!("http{rest}"));
    let mut url = Url::parse(&address).map_err(io::Error::other)?;
    if !matches!(url.scheme(), "http" | "https") || url.path().starts_with("//") {
        return Err(io::Error::other("write a server's address as wss://example.com"));
    }
    url.set_query(None);
    url.set_fragment(None);
    Ok(url)
}

#[cfg(test)]
mod tests {
    use super::*;

    const PAGE: Option<&str> = Some("https://games.example/sumo/index.html?seed=1#join=X");
    const NAMED: Option<&str> = Some("wss://rooms.example");

    fn room_and_link(address: &str, named: Option<&str>, page: Option<&str>) -> [String; 2] {
        let place = Place::find(address, Role::Host, named, page).unwrap().unwrap();
        [place.room_address("ROOM", Role::Host), place.invitation("CODE")]
    }

    #[test]
    fn an_address_leads_to_its_servers_room_and_a_link() {
        assert_eq!(
            room_and_link("ws://a.example:81", None, None),
            ["ws://a.example:81/?host=ROOM", "http://a.example:81/#join=CODE"]
        );
        assert_eq!(room_and_link("https://a.example/b/index.html", None, None)[0], "wss://a.example/b/?host=ROOM");
        assert_eq!(room_and_link("", NAMED, None)[0], "wss://rooms.example/?host=ROOM");
        assert_eq!(
            room_and_link("0.0.0.0:7000", None, PAGE),
            ["wss://games.example/sumo/?host=ROOM", "https://games.example/sumo/index.html#join=CODE"]
        );
        assert_eq!(
            room_and_link("", NAMED, PAGE)[1],
            "https://games.example/sumo/index.html#join=wss://rooms.example/CODE"
        );
        assert!(Place::find("0.0.0.0:7000", Role::Host, NAMED, None).unwrap().is_none());
    }

    #[test]
    fn a_page_uses_only_its_own_server_and_the_games() {
        let is_allowed = |address| Place::find(address, Role::Guest, NAMED, PAGE).is_ok();
        assert!(
            ["wss://games.example", "https://games.example/other/", "wss://rooms.example/", ""].map(is_allowed)
                == [true; 4]
        );
        for address in [
            "wss://evil.example",
            "ws://games.example",
            "wss://games.example:444",
            "wss://games.example@evil.example",
            "wss://games.example//evil.example",
            "wss://games.example.evil.example",
            "ftp://games.example",
            "192.168.1.5:7000",
        ] {
            assert!(!is_allowed(address), "{address}");
        }
    }
}
