//! Turns a code that two machines share into keys that only they have, and encrypts with those.
//!
//! A code is short enough to be guessed from a capture if it were used as a key. So SPAKE2 first makes a long key of it,
//! and each try at the code then takes an exchange with the host. Noise proves that both have that key, and encrypts.
//!
//! ```text
//! guest ── guess:     SPAKE2 ──────────────▶ host
//!       ◀─ challenge: SPAKE2, Noise ────────
//!       ── proof:     Noise ───────────────▶
//! ```

use serde::{Deserialize, Serialize};
use snow::{Builder, HandshakeState, StatelessTransportState};
use spake2::{Ed25519Group, Identity, Password, Spake2};

use crate::invitation::Code;

const NOISE: &str = "Noise_NNpsk0_25519_ChaChaPoly_BLAKE2s";
const GUEST: &[u8] = b"truetick guest";
const HOST: &[u8] = b"truetick host";
/// Each message of that Noise pattern is a key and a tag.
const NOISE_MESSAGE: usize = 32 + TAG;
const TAG: usize = 16;
/// The first byte of an encrypted datagram, which no other begins with.
const SEALED: u8 = 0;
/// What encryption adds to a datagram: that byte, a counter and a tag.
pub(crate) const OVERHEAD: usize = 1 + size_of::<u64>() + TAG;

/// A guest that waits for the challenge.
pub(crate) struct Guesser(Spake2<Ed25519Group>);

/// A host that waits for the proof.
pub(crate) struct Challenger(HandshakeState);

#[derive(Clone, Serialize, Deserialize)]
pub(crate) struct Challenge {
    spake: Vec<u8>,
    noise: Vec<u8>,
}

pub(crate) struct Cipher {
    keys: StatelessTransportState,
    sealed: u64,
}

impl Guesser {
    /// Also gives the guess.
    pub(crate) fn new(code: &Code) -> (Self, Vec<u8>) {
        let (spake, guess) =
            Spake2::start_a(&Password::new(code.secret()), &Identity::new(GUEST), &Identity::new(HOST));
        (Self(spake), guess)
    }

    /// Gives the proof, unless the host has another code.
    pub(crate) fn answer(self, challenge: &Challenge) -> Option<(Cipher, Vec<u8>)> {
        let key = self.0.finish(&challenge.spake).ok()?.try_into().ok()?;
        let mut noise = builder(&key)?.build_responder().ok()?;
        noise.read_message(&challenge.noise, &mut []).ok()?;
        let proof = write(&mut noise)?;
        Some((Cipher::new(noise)?, proof))
    }
}

impl Challenger {
    /// It gives nothing for a `guess` that no guest would send.
    pub(crate) fn new(code: &Code, guess: &[u8]) -> Option<(Self, Challenge)> {
        let (state, spake) =
            Spake2::<Ed25519Group>::start_b(&Password::new(code.secret()), &Identity::new(GUEST), &Identity::new(HOST));
        let key = state.finish(guess).ok()?.try_into().ok()?;
        let mut noise = builder(&key)?.build_initiator().ok()?;
        let challenge = Challenge { spake, noise: write(&mut noise)? };
        Some((Self(noise), challenge))
    }

    /// After a `proof` that is wrong, it can still take the right one.
    pub(crate) fn accepts(&mut self, proof: &[u8]) -> bool {
        self.0.read_message(proof, &mut []).is_ok()
    }

    /// It must have accepted a proof.
    pub(crate) fn into_cipher(self) -> Option<Cipher> {
        Cipher::new(self.0)
    }
}

impl Cipher {
    fn new(noise: HandshakeState) -> Option<Self> {
        Some(Self { keys: noise.into_stateless_transport_mode().ok()?, sealed: 0 })
    }

    pub(crate) fn seal(&mut self, plain: &[u8]) -> Option<Vec<u8>> {
        self.sealed += 1;
        let mut datagram = vec![SEALED];
        datagram.extend(self.sealed.to_le_bytes());
        datagram.resize(plain.len() + OVERHEAD, 0);
        self.keys.write_message(self.sealed, plain, &mut datagram[OVERHEAD - TAG..]).ok()?;
        Some(datagram)
    }

    /// Gives what the other end has sealed, and how many it had sealed by then.
    pub(crate) fn open(&self, datagram: &[u8]) -> Option<(Vec<u8>, u64)> {
        let (count, secret) = datagram.strip_prefix(&[SEALED])?.split_first_chunk()?;
        let count = u64::from_le_bytes(*count);
        let mut plain = vec![0; secret.len().checked_sub(TAG)?];
        self.keys.read_message(count, secret, &mut plain).ok()?;
        Some((plain, count))
    }
}

fn builder(key: &[u8; 32]) -> Option<Builder<'_>> {
    Builder::new(NOISE.parse().ok()?).psk(0, key).ok()
}

fn write(noise: &mut HandshakeState) -> Option<Vec<u8>> {
    let mut message = vec![0; NOISE_MESSAGE];
    noise.write_message(&[], &mut message).ok()?;
    Some(message)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_same_code_gives_ciphers_that_add_25_bytes_and_open_only_each_others_datagrams() {
        let code = Code::random().unwrap();
        let (guesser, guess) = Guesser::new(&code);
        let (mut challenger, challenge) = Challenger::new(&code, &guess).unwrap();
        let (mut guest, proof) = guesser.answer(&challenge).unwrap();
        assert!(!challenger.accepts(&challenge.noise) && challenger.accepts(&proof));
        let datagram = guest.seal(b"secret").unwrap();
        assert_eq!(datagram.len(), 6 + 25);
        assert_eq!(challenger.into_cipher().unwrap().open(&datagram), Some((b"secret".to_vec(), 1)));
        assert_eq!(guest.open(&datagram), None);
    }
}
