//! An invitation: where a host is, and the code that it asks for.

use std::net::SocketAddr;

use truetick_core::Error;

const CODE_LENGTH: usize = 12;
const ROOM_LENGTH: usize = 4;
/// There are 32, so a random byte picks one fairly. None can be mistaken for another.
const LETTERS: &[u8; 32] = b"23456789ABCDEFGHJKLMNPQRSTUVWXYZ";
/// It stands for a code that is left out on loopback.
const OPEN_CODE: &str = "LOOPBACKONLY";
/// In a link to a game's page, it comes before the invitation. A browser sends no server what follows `#`.
const LINK_MARK: &str = "#join=";

pub(crate) struct Invitation {
    pub(crate) address: String,
    pub(crate) code: Option<Code>,
}

/// It has no `Debug` and no `Display`, so that it cannot slip into a log.
#[derive(Clone)]
pub(crate) struct Code(String);

impl Invitation {
    /// Reads `ADDRESS`, `ADDRESS/CODE`, `CODE`, or a link that ends in `#join=` and one of the last two.
    pub(crate) fn parse(text: &str) -> Result<Self, Error> {
        let (page, text) = text.trim().split_once(LINK_MARK).unwrap_or(("", text.trim()));
        let after_scheme = text.find("://").map_or(0, |at| at + "://".len());
        let (address, code) = match text[after_scheme..].rfind('/') {
            Some(at) => (&text[..after_scheme + at], &text[after_scheme + at + 1..]),
            None if !page.is_empty() || Code::parse(text).is_ok() => (page, text),
            None => (text, ""),
        };
        let code = match code {
            "" => is_loopback(address).then(|| Code(OPEN_CODE.into())),
            given => Some(Code::parse(given)?),
        };
        Ok(Self { address: address.into(), code })
    }
}

impl Code {
    /// Its secret part has 40 bits.
    pub(crate) fn random() -> Result<Self, Error> {
        let mut bytes = [0; CODE_LENGTH];
        getrandom::getrandom(&mut bytes).map_err(|cause| Error::network(format!("cannot make a code: {cause}")))?;
        Ok(Self(bytes.iter().map(|&byte| char::from(LETTERS[usize::from(byte) % LETTERS.len()])).collect()))
    }

    /// The error does not repeat `text`, which may be most of a secret.
    fn parse(text: &str) -> Result<Self, Error> {
        if text.len() == CODE_LENGTH && text.bytes().all(|byte| byte.is_ascii_alphanumeric()) {
            return Ok(Self(text.to_ascii_uppercase()));
        }
        Err(Error::network(format!("the invitation must end in a code of {CODE_LENGTH} letters and digits")))
    }

    pub(crate) fn room(&self) -> &str {
        &self.0[..ROOM_LENGTH]
    }

    pub(crate) fn secret(&self) -> &str {
        &self.0
    }
}

/// The words that name `address` in a message. A page has none for its own server.
pub(crate) fn at(address: &str) -> String {
    if address.is_empty() { String::new() } else { format!(" at {address}") }
}

fn is_loopback(address: &str) -> bool {
    address.starts_with("localhost:") || address.parse().is_ok_and(|address: SocketAddr| address.ip().is_loopback())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_form_gives_its_address_and_its_code() {
        const CODE: Option<&str> = Some("K7QD2MXW9RTB");
        for (text, address, code) in [
            (" 192.168.1.5:7000/k7qd2mxw9rtb\n", "192.168.1.5:7000", CODE),
            ("[::1]:7000", "[::1]:7000", Some(OPEN_CODE)),
            ("0.0.0.0:7000", "0.0.0.0:7000", None),
            ("localhost.example.com:7000", "localhost.example.com:7000", None),
            ("ws://localhost:8000", "ws://localhost:8000", None),
            ("wss://example.com/game/", "wss://example.com/game", None),
            ("wss://example.com/K7QD2MXW9RTB", "wss://example.com", CODE),
            ("https://example.com/index.html#join=K7QD2MXW9RTB", "https://example.com/index.html", CODE),
            ("https://example.org/#join=wss://example.com/K7QD2MXW9RTB", "wss://example.com", CODE),
            ("K7QD2MXW9RTB", "", CODE),
        ] {
            let invitation = Invitation::parse(text).unwrap();
            assert_eq!((&*invitation.address, invitation.code.as_ref().map(Code::secret)), (address, code), "{text}");
        }
    }

    #[test]
    fn a_code_that_is_cut_short_is_refused_and_not_repeated() {
        for text in ["host:7000/K7QD2MXW9RT", "https://example.com/#join=K7QD2MXW9RT", "host:7000/K7QD2MXW9Ré"] {
            let error = Invitation::parse(text).err().unwrap().to_string();
            assert!(error.contains("12 letters") && !error.contains("2MXW"), "{error}");
        }
    }
}
