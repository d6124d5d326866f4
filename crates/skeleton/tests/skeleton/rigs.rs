//! Rigs from files, and how they are saved.

use std::fs;

use test_support::{Scene, painted};
use truetick_core::prelude::*;
use truetick_skeleton::*;

use crate::files::*;

pub const ARM: &str = r##"
sheet = "sleeve.png"
origin = [100, 100]
bones = [
  { name = "upper", from = [100, 100], to = [100, 140] },
  { name = "lower", parent = "upper", from = [100, 140], to = [100, 180] },
  { name = "goal", from = [200, 100] },
  { name = "eye", parent = "upper", from = [100, 100], to = [100, 110] },
]
ik = [{ bones = ["eye"], target = "goal" }]
slots = [{ name = "sleeve", bones = ["upper", "lower"], pictures = ["0"], at = [100, 140] }]
[clips.a]
looping = "Once"
turns.lower = [[0, 0, "InQuad"], [1, 90]]
moves.eye = [[0, [0, 0]], [1, [8, 0]]]
tints.sleeve = [[0, "#ffffff"], [1, "#ffffff00"]]
shows.sleeve = [[1.5, ""]]
events = [[0.5, "half"]]
"##;

/// Its picture is 20 × 100, and shows 10 × 80 in its middle.
pub fn rig_folder() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    let sleeve = painted(20, 100, |x, y| if (5..15).contains(&x) && (10..90).contains(&y) { [255; 4] } else { [0; 4] });
    sleeve.save(folder.path().join("sleeve.png")).unwrap();
    fs::write(folder.path().join("arm.toml"), ARM).unwrap();
    folder
}

#[test]
fn a_rigs_points_are_where_its_file_says_and_its_picture_bends_with_its_bones() {
    let arm: Skeleton = Assets::new(rig_folder().path()).load("arm.toml").unwrap();
    let rest = arm.setup().pose().bounds().unwrap();
    assert_near(rest.position, -6.0, -1.0);
    assert_near(rest.end(), 6.0, 81.0);
    assert_eq!(arm.clip("a").unwrap().length(), Time::from_millis(1500));

    assert_about(degrees(&pose_at(&arm, 5.0), "lower"), 90.0 + 22.5);
    let bent = pose_at(&arm, 10.0);
    assert_near(bent.bone("lower").unwrap().end(), -40.0, 40.0);
    assert_near(bent.bone("eye").unwrap().end(), 18.0, 0.0);
    let (_, _, opacity, vertices) = &slots(&bent)[0];
    assert!(
        *opacity == 0.0
            && vertices[0].distance(vec2(-6.0, -1.0)) < 0.1
            && vertices[vertices.len() - 1].distance(vec2(-41.0, 46.0)) < 0.1
    );
    assert!(slots(&pose_at(&arm, 15.0)).is_empty());
}

#[test]
fn a_mistake_in_a_rig_is_named_with_its_place() {
    let folder = rig_folder();
    for (right, wrong, words) in [
        ("parent = \"upper\", from = [100, 140]", "parent = \"uper\", from = [100, 140]", "bone \"lower\": "),
        ("name = \"upper\",", "name = \"upper\", parent = \"lower\",", "depends on itself"),
        ("[\"0\"]", "[\"cuff\"]", "slot \"sleeve\": "),
        ("[\"eye\"]", "[\"eye\", \"lower\"]", "a bone and then its child"),
        ("turns.lower", "turns.elbow", "clip \"a\": "),
        ("[1, 90]", "[-1, 90]", "lower: key 1"),
        ("origin", "orign", "line 3"),
    ] {
        fs::write(folder.path().join("arm.toml"), ARM.replace(right, wrong)).unwrap();
        let error = Assets::new(folder.path()).load::<Skeleton>("arm.toml").unwrap_err().to_string();
        assert!(error.contains("arm.toml") && error.contains(words), "{error}");
    }
}

/// Never change it: saves hold skeletons in this form.
const SAVED: &str =
    r#"{"skeleton":{"file":"arm.toml","armature":"rig"},"clip":"a","part":"lower","additive":true,"in_place":"eye"}"#;

#[test]
fn a_clip_is_saved_by_its_names_and_a_mixer_comes_back_in_the_same_pose() {
    let folder = rig_folder();
    let save_and_load = |ctx: &mut Context| {
        let clip = ctx.load::<Skeleton>("arm.toml")?.clip("a")?;
        let part = clip.clone().part("lower")?.additive().in_place("eye")?;
        assert_eq!(serde_json::to_string(&part)?, SAVED);
        let mut mixer =
            Mixer::new().with("whole", Playback::new(clip)).with("part", Playback::new(part).with_weight(0.5));
        mixer.advance(Tick::new(0, 2));
        ctx.save("mixer", &mixer)?;
        Ok(Scene::new(ctx.saved::<Mixer<SkeletonClip>>("mixer")?.unwrap(), |_, _| {}, |_, _, _| {}))
    };
    let game = Headless::with(Config::new("Arm").asset_dir(folder.path()), save_and_load).unwrap();
    assert_about(degrees(&game.app().state.get().unwrap().pose(), "lower"), 90.0 + 1.5 * 22.5);
}
