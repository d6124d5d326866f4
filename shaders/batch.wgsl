// A SpriteBatch. `words` holds its arrays one after another, as src/gpu/batches.rs lays them out, and `extras`
// holds the lists of switches that src/draw/batch/animator.rs describes.

const LISTED: u32 = 1u << 22u;
const MOMENT_SHIFT: u32 = 23u;
const MOMENTS: f32 = 512.0;
const HAS_SIZE: u32 = 1u;
const HAS_PIVOT: u32 = 2u;
const RADIANS_PER_STEP: f32 = 6.283185307 / 65536.0;

struct Corner {
    @builtin(position) clip: vec4<f32>,
    @location(0) texel: vec2<f32>,
    @location(1) @interpolate(flat, either) layer_flash: f32,
    @location(2) @interpolate(flat, either) bounds: vec4<f32>,
    @location(3) @interpolate(flat, either) tint: vec4<f32>,
}

fn shown_source(sprite: u32) -> u32 {
    let now = words[call.capacity * 16u + sprite] & INDEX;
    if call.fraction >= 1.0 {
        return now;
    }
    let moment = u32(call.fraction * MOMENTS);
    var before = words[call.capacity * 15u + sprite];
    if (before & LISTED) != 0u {
        var at = before & INDEX;
        while at + 1u < arrayLength(&extras) && (extras[at] >> MOMENT_SHIFT) < moment {
            at++;
        }
        before = extras[at];
    }
    return select(now, before & INDEX, moment <= (before >> MOMENT_SHIFT));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let sprite = index >> 2u;
    let shown = shown_source(sprite);
    if shown == INDEX {
        return Corner();
    }
    let found = source(shown);

    // Everything is counted back from its newest value, which is therefore exact.
    let back = 1.0 - call.fraction;
    let newest = pair((call.capacity + sprite) * 2u);
    let position = select(newest + (pair(sprite * 2u) - newest) * back, newest, back == 0.0);
    let look = call.capacity * 4u + sprite * 6u;
    let growth = words[look + 2u];
    let scale = pair(look) - bitcast<vec2<f32>>(vec2(growth << 16u, growth & 0xffff0000u)) * back;
    let turn = halves(words[look + 3u]);
    let angle = (turn.x - turn.y * back) * RADIANS_PER_STEP;
    let color = mix(unpack4x8unorm(words[look + 5u]), unpack4x8unorm(words[look + 4u]), back);

    let form = call.capacity * 10u + sprite * 5u;
    let flags = words[form + 4u];
    let natural = untrimmed_size(shown);
    let stretch = pair(form) * scale / select(vec2(1.0), natural, (flags & HAS_SIZE) != 0u);
    var pivot = bitcast<vec2<f32>>(vec2(sources[shown * 8u + 5u], sources[shown * 8u + 6u]));
    if (flags & HAS_PIVOT) != 0u {
        pivot = pair(form + 2u);
    }

    let within = corner_of(index) * found.trimmed;
    var arm = (found.offset + within - pivot * natural) * stretch;
    if angle != 0.0 {
        arm = turned(arm, vec2(cos(angle), sin(angle)));
    }
    let texel = found.origin + turned(within, found.right);
    let layer_flash = layer_and_flash(found.layer, flags);
    return Corner(to_clip(position + arm), texel, layer_flash, bounds_of(found), tint_of(color, flags));
}

@fragment
fn fragment(at: Corner) -> @location(0) vec4<f32> {
    return read_atlas(at.texel, at.bounds, at.layer_flash) * at.tint;
}
