//! Skeletons across a reload.

use truetick::prelude::*;

use crate::studio::*;

fn rig(bones: &str, reach: u32) -> String {
    let rest = r#"{ name = "hand", from = [0, 0] }]
slots = [{ name = "0", bones = ["hand"] }]"#;
    format!("sheet = 'hand.png'\nbones = [{bones} {rest}\nclips.reach.moves.hand = [[0, [0, 0]], [1, [{reach}, 0]]]")
}

#[test]
fn a_playback_keeps_its_time_and_its_part_when_its_rig_or_its_picture_is_saved() {
    let studio = Studio::new();
    studio.save("hand.png", strip(4, &[RED])).save("hand.toml", rig("", 100));
    let clip = studio.load::<Skeleton>("hand.toml").clip("reach").unwrap().part("hand").unwrap();
    let mut playback = Playback::new(clip);
    (0..50).for_each(|index| playback.advance(tick(index)));

    studio.change("hand.toml", rig(r#"{ name = "new", from = [0, 0] },"#, 300));
    let pose = playback.at(Alpha::new(tick(49), 1.0)).pose();
    assert_eq!((pose.bones().len(), pose.bone("hand").unwrap().start()), (2, vec2(150.0, 0.0)));

    studio.save("hand.png", strip(8, &[RED]));
    studio.reload_until(|| playback.at(Alpha::new(tick(49), 1.0)).pose().bounds().unwrap().size == Vec2::splat(8.0));
}
