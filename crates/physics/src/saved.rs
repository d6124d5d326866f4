//! `Physics` in a save, in a checksum and in the inspector.
//!
//! To go on exactly, a save needs all that Rapier remembers, which has no plain form. So it holds that as one packed text. The
//! plain list of bodies beside it is what checksums and the inspector see.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use rapier2d::prelude::PhysicsWorld;
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};
use truetick_core::limits::Limit;
use truetick_core::{Unsummed, Vec2};

use crate::contacts::RigidContact;
use crate::physics::Physics;
use crate::rigid::RigidId;

/// The layout of the packed text. Another version of Rapier needs another, and a way to read this one.
const LAYOUT: &str = "rapier 0.36";
const STATE_BYTES: Limit = Limit::new(1 << 28, "bytes of Rapier's state");

#[derive(Serialize, Deserialize)]
struct Saved<State> {
    bodies: Vec<SavedBody>,
    contacts: Vec<RigidContact>,
    layout: String,
    state: Unsummed<State>,
}

#[derive(Serialize, Deserialize)]
struct SavedBody {
    id: RigidId,
    position: Vec2,
    rotation: f32,
    velocity: Vec2,
    spin: f32,
}

/// It is packed only when it is written.
struct Packed<'a>(&'a PhysicsWorld);

impl Serialize for Packed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let bytes = postcard::to_allocvec(self.0).map_err(ser::Error::custom)?;
        STATE_BYTES.check(bytes.len() as u64).map_err(ser::Error::custom)?;
        serializer.serialize_str(&STANDARD.encode(compress_to_vec_zlib(&bytes, 1)))
    }
}

impl Serialize for Physics {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let body = |id| {
            let pose = self.pose(id);
            SavedBody {
                id,
                position: pose.position,
                rotation: pose.rotation,
                velocity: self.velocity(id),
                spin: self.spin(id),
            }
        };
        let (bodies, state) = (self.bodies().map(body).collect(), Unsummed(Packed(&self.world)));
        Saved { bodies, contacts: self.contacts.clone(), layout: LAYOUT.into(), state }.serialize(serializer)
    }
}

impl<'de> Deserialize<'de> for Physics {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let Saved { contacts, layout, state: Unsummed(text), .. } = Saved::<String>::deserialize(deserializer)?;
        if layout != LAYOUT {
            return Err(de::Error::custom(format!("the bodies were saved by {layout:?}, and this is {LAYOUT:?}")));
        }
        let world =
            unpack(&text).ok_or_else(|| de::Error::custom("the state of the bodies is damaged, or too large"))?;
        Ok(Self::of(world, contacts))
    }
}

/// zlib's own checksum finds damage, before Rapier sees it.
fn unpack(text: &str) -> Option<PhysicsWorld> {
    let bytes = decompress_to_vec_zlib_with_limit(&STANDARD.decode(text).ok()?, STATE_BYTES.most as usize).ok()?;
    postcard::from_bytes(&bytes).ok()
}
