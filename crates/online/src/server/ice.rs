//! The STUN and TURN servers that players are told of, with credentials that expire.

use std::io;
use std::time::{Duration, SystemTime};

use base64::prelude::{BASE64_STANDARD, Engine};
use hmac::{Hmac, KeyInit, Mac};
use sha1::Sha1;

use crate::signal::Ice;

/// A relay cannot be opened with credentials that are older.
const LIFETIME: Duration = Duration::from_secs(3600);

pub(super) struct IceServers {
    urls: Vec<String>,
    key: Option<Hmac<Sha1>>,
}

impl IceServers {
    /// A page would fail on an address that is checked here.
    pub(super) fn new(urls: Vec<String>, secret: Option<String>) -> io::Result<Self> {
        let refuse = |cause: String| Err(io::Error::new(io::ErrorKind::InvalidInput, cause));
        for url in &urls {
            let (scheme, place) = url.split_once(':').unwrap_or_default();
            if !matches!(scheme, "stun" | "turn" | "turns") || place.is_empty() || place.contains(['/', '@', ' ', ','])
            {
                return refuse(format!("write {url:?} as stun:example.com:3478 or turn:example.com:3478"));
            }
            if scheme != "stun" && secret.as_ref().is_none_or(String::is_empty) {
                return refuse(format!("{url} needs the TURN server's secret"));
            }
        }
        let key = secret.map(|secret| Hmac::new_from_slice(secret.as_bytes())).transpose().map_err(io::Error::other)?;
        Ok(Self { urls, key })
    }

    /// These are what coturn checks under `use-auth-secret`: a name that begins with the end of its life, and its HMAC.
    pub(super) fn grant(&self, guest: u64, now: SystemTime) -> Ice {
        let end = (now + LIFETIME).duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default().as_secs();
        let username = format!("{end}:{guest}");
        let sign = |key: Hmac<Sha1>| BASE64_STANDARD.encode(key.chain_update(&username).finalize().into_bytes());
        let credential = self.key.clone().map(sign);
        Ice { urls: self.urls.clone(), username: credential.is_some().then_some(username), credential }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn credentials_end_in_an_hour_and_are_signed_as_openssl_signs_them() {
        let servers = IceServers::new(vec!["turn:example.com".into()], Some("north".into())).unwrap();
        let ice = servers.grant(7, SystemTime::UNIX_EPOCH + Duration::from_secs(1000));
        assert_eq!(ice.username.as_deref(), Some("4600:7"));
        assert_eq!(ice.credential.as_deref(), Some("sMJeqR5JKd+SOjqA+eoDWp3jca4="));
    }
}
