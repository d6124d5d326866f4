use std::ops::Range;

use truetick::prelude::*;

use crate::build::{self, MP3, OGG, SONG, VBR_MP3};
use crate::{RATE, SECOND, heap, heard, run, warnings};

/// Two seconds, at the music's own rate.
fn played(play: Play, rate: u32) -> Vec<[f32; 2]> {
    let game = run(200, move |ctx, tick| {
        if tick == 0 {
            ctx.play(play.clone());
        }
    });
    game.mix(rate).unwrap().samples().collect()
}

/// Checks that `music` plays the samples of `file` up to the end of `looped`, and then those in it again and again.
#[track_caller]
fn assert_loops(music: &Music, file: &[u8], looped: Range<usize>) {
    let samples: Vec<_> = Sound::from_bytes(file).unwrap().samples().collect();
    let expected = samples[..looped.start].iter().chain(samples[looped.clone()].iter().cycle());
    let found = played(music.into(), music.sample_rate());
    assert_eq!(
        found.iter().zip(expected).position(|(found, expected)| found != expected),
        None,
        "{music:?} {looped:?}"
    );
}

fn time(samples: usize, rate: u32) -> Time {
    Time::from_secs(samples as i64) / rate.into()
}

/// Sample `n` is `n / 32768`.
fn counting_wav() -> Vec<u8> {
    build::wav(1, 1, 44_100, 16, &(0..22_050).flat_map(i16::to_le_bytes).collect::<Vec<_>>())
}

#[test]
fn music_loops_sample_for_sample_in_every_format() {
    let (joined_mp3, joined_ogg, wav) = (MP3.repeat(2), OGG.repeat(2), counting_wav());
    let others = [("joined.mp3", &joined_mp3[..]), ("joined.ogg", &joined_ogg), ("counting.wav", &wav)];
    for (name, file) in build::TONES.into_iter().chain(others).chain([("varying.mp3", VBR_MP3), ("song.ogg", SONG)]) {
        let music = Music::from_bytes(file).unwrap().with_name(name);
        let length = Sound::from_bytes(file).unwrap().samples().len().min(48_000);
        for looped in [0..length, length / 2 + 1..length - 7, 4095..4097] {
            let range = time(looped.start, music.sample_rate())..time(looped.end, music.sample_rate());
            assert_loops(&music.clone().with_loop(range).unwrap(), file, looped);
        }
    }
}

#[test]
fn an_intro_plays_once_before_the_loop_that_the_file_marks() {
    let wav = [counting_wav(), build::sampler(11_000, 20_999)].concat();
    for file in [&wav, SONG] {
        assert_loops(&Music::from_bytes(file).unwrap(), file, 11_000..21_000);
    }
}

#[test]
fn loop_tags_are_read_in_each_of_their_spellings() {
    let cases: [(&[&str], _); 7] = [
        (&[], 0..16_000),
        (&["LOOPSTART=1000"], 1000..16_000),
        (&["loopstart=1000", "LoopEnd= 3000"], 1000..3000),
        (&["LOOP_START=0.125", "LOOP_END=0:00:00.25"], 4000..8000),
        (&["LOOPLENGTH=500"], 0..500),
        (&["LOOPSTART=1000", "LOOPLENGTH=0"], 1000..16_000),
        (&["LOOPSTART=1000", "LOOPLENGTH=99999"], 1000..16_000),
    ];
    for (tags, looped) in cases {
        let music = Music::from_bytes(&build::tagged_flac(tags)).unwrap();
        assert_eq!(music.loop_range(), time(looped.start, 32_000)..time(looped.end, 32_000), "{tags:?}");
    }
}

#[test]
fn with_senseless_loop_points_all_of_it_loops_and_a_warning_says_why() {
    for (tag, cause) in [("LOOPSTART=soon", "LOOPSTART is \"soon\""), ("LOOPSTART=20000", "starts at sample 20000")] {
        let load = || Music::from_bytes(&build::tagged_flac(&[tag])).unwrap();
        let logged = warnings(|| assert_eq!(load().loop_range(), Time::ZERO..SECOND / 2));
        assert!(matches!(&logged[..], [only] if only.contains(cause)), "{logged:?}");
    }
}

#[test]
fn a_loop_that_is_empty_or_outside_the_music_is_refused() {
    for (start, end) in [(100, 100), (200, 100), (-1, 100), (0, 501)] {
        let refused = Music::from_bytes(OGG).unwrap().with_loop(Time::from_millis(start)..Time::from_millis(end));
        assert!(refused.unwrap_err().to_string().contains("which lasts 0.5s"));
    }
}

#[test]
fn music_that_does_not_loop_plays_past_its_loop_to_its_end_as_a_sound_would() {
    let (music, sound) = (Music::from_bytes(SONG).unwrap(), Sound::from_bytes(SONG).unwrap());
    let heard = |play: Play| played(play.looping(false).pitch(0.9).pan(0.3), 44_100);
    assert!(heard(Play::music(&music)) == heard(Play::new(&sound)));
}

#[test]
fn a_packet_that_does_not_decode_refuses_a_sound_and_is_a_gap_in_music() {
    let mut file = build::MS_ADPCM.to_vec();
    // The predictor of the second block of 1,012 samples.
    let second_block = file.len() - 15 * 1024;
    file[second_block] = 99;
    assert!(Sound::from_bytes(&file).unwrap_err().to_string().contains("adpcm"));
    let mut expected: Vec<_> = Sound::from_bytes(build::MS_ADPCM).unwrap().samples().collect();
    expected[1012..2024].fill([0.0; 2]);
    let logged =
        warnings(|| assert!(played(Play::music(&Music::from_bytes(&file).unwrap()), 32_000) == expected.repeat(4)));
    assert!(matches!(&logged[..], [only] if only.contains("a gap at 0.032 s")), "{logged:?}");
}

#[test]
fn a_cross_fade_keeps_the_power_and_ends_the_first_piece() {
    let side = |frame: [i16; 2]| Music::from_bytes(&build::wav(1, 2, RATE, 16, &frame.map(i16::to_le_bytes).concat()));
    let (left, right) = (side([16_384, 0]).unwrap(), side([0, 16_384]).unwrap());
    let mixed = heard(Play::music(&left), move |ctx, tick, id| {
        if tick == 50 {
            ctx.cross_fade(id, &right, SECOND);
        }
    });
    assert_eq!([mixed[48 * 499], mixed[48 * 1505]], [[0.5, 0.0], [0.0, 0.5]]);
    assert!(mixed[48_000].iter().all(|sample| (sample * sample - 0.125).abs() < 0.002));
    assert!(mixed.iter().all(|[left, right]| (0.23..0.28).contains(&(left * left + right * right))));
}

#[test]
fn at_most_32_pieces_play_and_those_that_fade_out_make_room() {
    let quiet = Music::from_bytes(&build::wav(1, 1, RATE, 16, &328_i16.to_le_bytes())).unwrap();
    let mixed = heard(Play::music(&quiet), move |ctx, tick, _| match tick {
        1..50 => drop(ctx.play(&quiet)),
        50 => ctx.stop_all_sounds(SECOND),
        51 => drop(ctx.play(&quiet)),
        _ => {}
    });
    crate::assert_left(&mixed, &[(499, 0.32), (1900, 0.01)]);
}

#[test]
fn music_is_an_asset_that_plays_on_its_own_bus() {
    let music: Music =
        Assets::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../test-support/src/sounds")).load("song.ogg").unwrap();
    let game = run(5, move |ctx, _| {
        ctx.set_bus_volume(Bus::MUSIC, 0.0, Time::ZERO);
        ctx.play(&music);
    });
    let first = &game.sounds()[0];
    assert_eq!((first.name(), first.bus(), first.is_looping()), ("song.ogg", Bus::MUSIC, true));
    assert!(game.mix(RATE).unwrap().samples().all(|sample| sample == [0.0; 2]));
}

#[test]
fn five_minutes_of_music_take_the_size_of_their_file_and_less_than_2_mb_more() {
    // The count is of the whole process, so the test needs one of its own.
    test_support::caps::capped(|| {
        let folder = tempfile::tempdir().unwrap();
        let file = build::five_minute_ogg();
        std::fs::write(folder.path().join("long.ogg"), &file).unwrap();
        let peak = heap::peak_during(|| {
            let music: Music = Assets::new(folder.path()).load("long.ogg").unwrap();
            assert!(music.length() > SECOND * 299);
            let music = music.with_loop(Time::ZERO..SECOND * 299).unwrap();
            assert!(played(Play::music(&music).pitch(16.0), 1000).iter().any(|[left, _]| *left > 0.2));
        });
        assert!((0..2_000_000).contains(&(peak as i64 - file.len() as i64)), "{peak} for {}", file.len());
    });
}

#[test]
fn a_sound_loops_between_its_files_points_as_music_does() {
    let (sound, music) = (Sound::from_bytes(build::SONG).unwrap(), Music::from_bytes(build::SONG).unwrap());
    assert_eq!(sound.loop_range(), music.loop_range());
    let play = Play::new(&sound).looping(true);
    let mix = run(60, move |ctx, tick| _ = (tick == 0).then(|| ctx.play(play.clone()))).mix(48_000).unwrap();
    let samples = Vec::from_iter(mix.samples());
    assert!(samples[11_000..18_000] == samples[21_000..28_000] && samples[11_000..18_000] != samples[1000..8000]);
}
