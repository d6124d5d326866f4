// Sprites that stay on the GPU. src/gpu/retained/segment.rs packs the arrays, and src/draw/retained.rs describes them.

const RADIANS_PER_STEP: f32 = 6.283185307 / 65536.0;

struct Instance {
    @location(0) position_before: vec2f,
    @location(1) position: vec2f,
    @location(2) scale: vec2f,
    // The scale's growth, the rotation and its change, the tint before, and the tint.
    @location(3) look: vec4u,
    @location(4) size_pivot: vec4f,
    @location(5) flags: u32,
    @location(6) frame_before: u32,
    @location(7) frame: u32,
}

fn switch_at(index: u32) -> u32 {
    return detail(index / 4u)[index % 4u];
}

// `SpriteArrays::shown_source` does the same on the CPU.
fn shown_source(sprite: Instance) -> u32 {
    var before = sprite.frame_before;
    if (before & LISTED) != 0u {
        var index = before & INDEX;
        let last = index + MOMENTS;
        before = switch_at(index);
        while index < last && (before >> MOMENT_SHIFT) < min(call.moment, MOMENTS - 1u) {
            index++;
            before = switch_at(index);
        }
    }
    return select(sprite.frame, before, call.moment <= (before >> MOMENT_SHIFT)) & INDEX;
}

fn place(index: u32, sprite: Instance, is_untrimmed: bool) -> Placed {
    let shown = shown_source(sprite);
    let is_gap = shown == HIDDEN;
    let found = source(select(shown, 0u, is_gap));

    // Everything is counted back from its newest value, which is therefore exact.
    let position = select(sprite.position + (sprite.position_before - sprite.position) * call.back, sprite.position, call.back == 0.0);
    var stretch = sprite.size_pivot.xy;
    var axis = vec2(1.0, 0.0);
    if !IS_ALIGNED {
        let scale = sprite.scale - bitcast<vec2f>(vec2(sprite.look.x << 16u, sprite.look.x & 0xffff0000u)) * call.back;
        stretch = stretch * scale / select(vec2(1.0), found.size, (sprite.flags & HAS_SIZE) != 0u);
        let turn = signed_halves(sprite.look.y);
        let angle = (turn.x - turn.y * call.back) * RADIANS_PER_STEP;
        axis = select(vec2(cos(angle), sin(angle)), axis, angle == 0.0);
    }

    let pivot = select(found.pivot, sprite.size_pivot.zw, (sprite.flags & HAS_PIVOT) != 0u);
    var placed: Placed;
    placed.shows = SPRITE;
    placed.found = found;
    placed.point = sprite_point(found, index, is_untrimmed);
    let arm = (found.offset + placed.point - pivot * found.size) * stretch;
    placed.pixel = select(to_pixels(position + select(turned(arm, axis), arm, IS_ALIGNED)), vec2(0.0), is_gap);
    placed.steps = inverted(view_axes() * mat2x2(axis * stretch.x, vec2(-axis.y, axis.x) * stretch.y));
    placed.color = mix(unpack4x8unorm(sprite.look.w), unpack4x8unorm(sprite.look.z), call.back);
    placed.cover = 1.0;
    placed.effects = sprite.flags;
    return placed;
}
