//! The plain values in saves and checksums. `frozen/everything.json` is a save that every later version must read.

use std::collections::{BTreeMap, HashMap};

use serde::Serialize;
use truetick::{Actions, Binding, Checksum, Tilt};

use crate::*;

pub const FROZEN: &str = include_str!("frozen/everything.json");

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
enum Move {
    Jump,
    Left,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Everything {
    pub rng: Rng,
    position: Smooth<Vec2>,
    cell: IVec2,
    times: [Time; 3],
    colors: [Color; 2],
    angle: Angle,
    area: Rect,
    camera: Camera,
    easing: Easing,
    looping: Looping,
    buttons: (Key, MouseButton, PadButton, Button, PadAxis),
    actions: Actions<Move>,
}

fn everything() -> Everything {
    let mut rng = Rng::new(42);
    rng.u32();
    Everything {
        rng,
        position: Smooth::new(vec2(0.1, -1e-7)),
        cell: ivec2(3, -4),
        times: [Time::from_millis(250), Time::from_units(1), Time::MAX - Time::from_units(1)],
        colors: [Color::rgb(255, 128, 0), Color::rgba(1, 2, 3, 4)],
        angle: Angle::from_radians(1.5),
        area: Rect::new(vec2(1.0, 2.0), vec2(3.0, 4.0)),
        camera: Camera::new(vec2(5.0, 6.0)).with_zoom(2.0),
        easing: Easing::CubicBezier(0.4, 0.0, 0.2, 1.0),
        looping: Looping::PingPong,
        buttons: (Key::Digit1, MouseButton::Left, PadButton::LeftBumper, Key::PageUp.into(), PadAxis::RightY),
        actions: Actions::new()
            .with(Move::Left, Tilt::LeftStickLeft)
            .with(Move::Jump, Key::Space)
            .with(Move::Jump, PadButton::South),
    }
}

#[test]
fn the_save_from_version_1_is_read_exactly_and_its_random_numbers_go_on() {
    let folder = Folder::new();
    let mut game = start(folder.write("saves/everything.json", FROZEN).config());
    let mut saved: Everything = tick(&mut game, |ctx| ctx.saved("everything").unwrap().unwrap());
    assert_eq!((format!("{saved:?}"), saved.times), (format!("{:?}", everything()), everything().times));
    // The second and third outputs of the PCG32 reference program, for seed 42 and stream 54.
    assert_eq!([saved.rng.u32(), saved.rng.u32()], [0x7b47_f409, 0xba1d_3330]);
}

#[test]
fn the_plain_values_are_written_as_version_1_wrote_them() {
    let folder = Folder::new();
    tick(&mut start(folder.config()), |ctx| ctx.save("everything", &everything()).unwrap());
    assert_eq!(folder.read("saves/everything.json"), FROZEN.replace("\r\n", "\n"));
}

#[test]
fn every_name_of_a_button_from_version_1_is_read() {
    let names: Vec<String> = serde_json::from_str(include_str!("frozen/buttons.json")).unwrap();
    let bindings: Vec<Binding> = names.iter().map(|name| name.parse().unwrap()).collect();
    assert!(bindings.is_sorted_by(|one, next| one < next) && bindings.len() == 137);
}

#[test]
fn an_rng_that_could_never_leave_zero_is_refused() {
    let error = serde_json::from_str::<Rng>(r#"{"state": 0, "increment": 0}"#).unwrap_err();
    assert!(error.to_string().contains("must be odd"), "{error}");
}

fn sum(value: &impl Serialize) -> u64 {
    Checksum::new().with(value).get()
}

/// FNV-1a, from its description.
fn fnv(bytes: &[u8]) -> u64 {
    bytes
        .iter()
        .fold(14_695_981_039_346_656_037, |hash, &byte| (hash ^ u64::from(byte)).wrapping_mul(1_099_511_628_211))
}

fn words(words: &[u64]) -> Vec<u8> {
    words.iter().flat_map(|word| word.to_le_bytes()).collect()
}

#[test]
fn a_checksum_is_fnv_1a_over_eight_bytes_for_each_number() {
    assert_eq!(fnv(b"foobar"), 0x8594_4171_f739_67e8, "the published test vector");
    assert_eq!(sum(&u64::from_le_bytes(*b"truetick")), fnv(b"truetick"));
    let value = (true, -2_i8, 7_usize, 1.5_f32, Some('a'), None::<u8>, Move::Left, vec![4_u8, 5], Time::from_units(9));
    let expected = [1, -2_i64 as u64, 7, 1.5_f64.to_bits(), 1, 97, 0, 1, 4, 5, 2, 9];
    assert_eq!(sum(&value), fnv(&words(&expected)));
    assert_eq!(sum(&"hi"), fnv(&[b"hi", &words(&[2])[..]].concat()));
    let entries = fnv(&words(&[1, 10])).wrapping_add(fnv(&words(&[2, 20])));
    assert_eq!(sum(&(3, BTreeMap::from([(1, 10), (2, 20)]))), fnv(&words(&[3, entries, 2])));
    assert_eq!(Checksum::new().with_all([4, 5]).with(&6).get(), sum(&(vec![4, 5], 6)));
}

#[test]
fn a_checksum_ignores_what_differs_between_machines_and_nothing_else() {
    assert_eq!(sum(&[f32::NAN, 0.0]), sum(&[-f32::NAN, -0.0]));
    let pairs = || (0..100).map(|key| (key, key * key));
    assert_eq!(sum(&HashMap::<_, _>::from_iter(pairs())), sum(&BTreeMap::from_iter(pairs())));
    assert_ne!(sum(&1.0_f32), sum(&1.0_f32.next_up()));
    assert_ne!(sum(&(vec![1, 2], vec![3])), sum(&(vec![1], vec![2, 3])));
    assert_ne!(sum(&BTreeMap::from([(1, 2), (3, 4)])), sum(&BTreeMap::from([(1, 4), (3, 2)])));
}
