use truetick::prelude::*;

#[test]
fn the_stream_is_pcg32s() {
    // The first outputs of the PCG reference implementation's demo, for seed 42 and stream 54.
    let mut rng = Rng::new(42);
    let expected = [0xa15c02b7, 0x7b47f409, 0xba1d3330, 0x83d2f293, 0xbfa4784b, 0xcbed606e];
    assert_eq!(expected.map(|_| rng.u32()), expected);
}

#[test]
fn what_is_made_from_the_stream_is_frozen_too() {
    let first = f64::from(0x7b47_f409_u32) / 2_f64.powi(32);
    assert_eq!(Rng::new(42).u64(), 0x7b47f409_a15c02b7);
    assert_eq!(Rng::new(42).f32(), 0xa15c02 as f32 / 16_777_216.0);
    assert_eq!(Rng::new(42).range(0..1000), (first * 1000.0) as i32);
    assert_eq!(Rng::new(42).range(-5..=4_i8), (first * 10.0) as i8 - 5);
    assert_eq!(Rng::new(42).range(0.0..2.0_f32), 0xa15c02 as f32 / 8_388_608.0 * (1.0 - f32::EPSILON / 2.0));
}

#[test]
fn ranges_hold_their_ends_as_they_are_written_and_are_even() {
    let (mut rng, mut counts) = (Rng::new(1), [0; 4]);
    for _ in 0..30_000 {
        counts[rng.range(0..3_usize)] += 1;
        assert!((1.0..1.000_000_2).contains(&rng.range(1.0..1.000_000_2_f32)));
    }
    assert!(counts[..3].iter().all(|count| (9_700..10_300).contains(count)) && counts[3] == 0, "{counts:?}");
    assert!((0..100).any(|_| rng.range(0..=1) == 1));
    assert!((0..100).any(|_| rng.range(0..=u64::MAX) > u64::MAX / 2));
}

#[test]
#[allow(clippy::reversed_empty_ranges)]
fn an_empty_range_gives_its_start() {
    let mut rng = Rng::new(1);
    assert_eq!((rng.range(5..5), rng.range(5..=2), rng.range(1.5..1.5), rng.range(3.0..-3.0)), (5, 5, 1.5, 3.0));
    assert_eq!(rng.choose::<u8>(&[]), None);
}

#[test]
fn a_fork_goes_its_own_way_and_a_shuffle_keeps_every_item() {
    let (mut used, mut spared) = (Rng::new(9), Rng::new(9));
    let (mut fork, _) = (used.fork(), spared.fork());
    let mut cards: Vec<u32> = (0..52).collect();
    fork.shuffle(&mut cards);
    assert_eq!(used, spared);
    assert!(!cards.is_sorted());
    cards.sort_unstable();
    assert!(cards.into_iter().eq(0..52));
}
