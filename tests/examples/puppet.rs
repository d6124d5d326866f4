//! The example of a skeleton.

#[allow(dead_code)]
#[path = "../../examples/puppet/main.rs"]
mod example;

use example::{Puppet, hills};
use truetick::prelude::*;

fn pose(game: &Headless<Puppet>) -> SkeletonPose {
    game.app().fox.pose(Alpha::new(Tick::new(game.ticks() - 1, 60), 1.0)).unwrap()
}

#[test]
fn a_foot_that_is_down_stays_on_its_spot_of_the_slope_while_the_fox_walks_or_runs() {
    for (keys, speed) in [(&[Key::D][..], 104.0 / 0.8), (&[Key::A, Key::ShiftLeft], -208.0 / 0.52)] {
        let mut game = Headless::<Puppet>::new(example::config().with_args_from(["--check"])).unwrap();
        keys.iter().for_each(|&key| game.press(key));
        game.step(30).unwrap();
        let (from, mut before, mut planted) = (game.app().fox.x.get(), Vec2::ZERO, 0);
        for _ in 0..600 {
            game.step(1).unwrap();
            let pose = pose(&game);
            let ankle = pose.bone("foot").unwrap().start();
            assert!(pose.bone("shin").unwrap().end().distance(ankle) < 6.0 && ankle.y <= hills::height(ankle.x) - 15.9);
            planted +=
                u32::from(ankle.distance(before) < 0.05 && (hills::height(ankle.x) - ankle.y - 16.0).abs() < 0.05);
            before = ankle;
        }
        assert!(planted > 120 && (game.app().fox.x.get() - from - 10.0 * speed).abs() < 1.0, "{planted}");
    }
}

#[test]
fn it_aims_while_it_runs_and_a_rewind_takes_its_hat_and_its_pose_back() {
    let mut game = Headless::<Puppet>::new(example::config()).unwrap();
    [Key::D, Key::ShiftLeft].into_iter().for_each(|key| game.press(key));
    game.move_cursor(vec2(480.0, -100_000.0));
    game.step(50).unwrap();
    let look = |game: &Headless<Puppet>| {
        let mut slots = Vec::new();
        pose(game).for_each_slot(|slot| slots.push((slot.attachment.to_owned(), slot.vertices.to_vec())));
        slots
    };
    let before = look(&game);
    assert!(pose(&game).bone("wand").unwrap().direction().y < -0.999);
    game.tap(Key::H);
    game.step(50).unwrap();
    assert!(look(&game).iter().any(|(attachment, _)| attachment == "crown"));
    game.seek(50).unwrap();
    assert_eq!(look(&game), before);
}
