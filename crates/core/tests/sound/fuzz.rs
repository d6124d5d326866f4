use truetick::prelude::*;

use crate::build::{self, FLAC_IN_OGG, IMA_ADPCM, MP3, MS_ADPCM, OGG};
use crate::run;

fn damage(bytes: &mut [u8], rng: &mut Rng) {
    let reach = if rng.chance(0.5) { bytes.len().min(96) } else { bytes.len() };
    for _ in 0..rng.range(1..4) {
        let values = [0, 1, 0x7F, 0xFF, rng.u32() as u8];
        bytes[rng.range(0..reach)] = *rng.choose(&values).unwrap();
    }
}

#[test]
fn a_damaged_sound_loads_and_plays_or_gives_an_error() {
    let files = [
        OGG.to_vec(),
        FLAC_IN_OGG.to_vec(),
        MP3.repeat(2),
        MS_ADPCM.to_vec(),
        IMA_ADPCM.to_vec(),
        build::tagged_flac(&["LOOPSTART=0:00.1", "LOOPEND=4000"]),
        [build::wav(1, 2, 8000, 16, &[9; 400]), build::sampler(10, 60)].concat(),
    ];
    test_support::fuzzing::fuzz(700, 512, |seed| {
        let mut rng = Rng::new(seed);
        let mut bytes = rng.choose(&files).unwrap().clone();
        if bytes.starts_with(b"OggS") && rng.chance(0.8) {
            // With its checksum mended, the damage reaches the decoder.
            let mut pages = build::pages(&bytes);
            let page = rng.range(0..pages.len());
            damage(&mut pages[page].body, &mut rng);
            bytes = build::ogg(&pages);
        } else {
            damage(&mut bytes, &mut rng);
        }
        bytes.truncate(rng.range(0..4 * bytes.len()));

        let music = Music::from_bytes(&bytes).map_err(|error| format!("file: {error}"))?;
        let length = music.length();
        let game = run(5, move |ctx, tick| {
            if tick == 0 {
                ctx.play(Play::music(&music).pitch(16.0));
            }
        });
        assert!(game.mix(8000).unwrap().samples().flatten().all(f32::is_finite));
        let sound = Sound::from_bytes(&bytes).map_err(|error| format!("file: {error}"))?;
        assert!(sound.length() == length && sound.samples().flatten().all(f32::is_finite));
        Ok(())
    });
}
