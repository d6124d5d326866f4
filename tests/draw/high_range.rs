//! Groups and targets with a high range.

use crate::*;

fn add(frame: &mut Frame, count: u32, color: Color) {
    (0..count).for_each(|_| frame.draw(block(rect(0.0, 0.0, 64.0, 64.0), WHITE).color(color).additive(true)));
}

fn grey(level: u8) -> [u8; 4] {
    [level, level, level, 255]
}

#[test]
#[ignore = "needs a GPU"]
fn four_whites_times_a_quarter_are_white_only_in_a_high_range() {
    for (hdr, level) in [(false, 64), (true, 255)] {
        let draw =
            move |frame: &mut Frame| frame.group(Group::new().hdr(hdr).opacity(0.25), |it| add(it, 4, Color::WHITE));
        assert_draws(canvas(2, 2), draw, 1, |_, _| grey(level));
    }
}

#[test]
#[ignore = "needs a GPU"]
fn sixteen_sixteenths_of_a_faint_level_add_up_to_it() {
    let draw = |frame: &mut Frame| frame.group(Group::new().hdr(true), |it| add(it, 16, Color::rgba(23, 23, 23, 16)));
    assert_draws(canvas(2, 2), draw, 0, |_, _| grey(23));
}

#[test]
#[ignore = "needs a GPU"]
fn a_target_keeps_what_a_shader_gives_past_white_and_so_do_its_mipmaps() {
    let target = Target::new(64, 64).unwrap().with_filter(Filter::Smooth).with_hdr(true);
    let bright = shading("return vec4(3.0, 3.0, 3.0, 1.0);");
    let draw = move |frame: &mut Frame| {
        frame.draw_to(&target, |frame| {
            frame.shade(&bright, |frame| frame.draw(block(rect(0.0, 0.0, 64.0, 64.0), WHITE)))
        });
        frame.draw(laid(&target).size(Vec2::splat(4.0)).tint(Color::rgb(50, 50, 50)));
    };
    assert_draws(canvas(4, 4), draw, 1, |_, _| grey(150));
}
