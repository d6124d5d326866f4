// What a frame draws one by one. `words` holds the quads of src/draw/list.rs, and `extras` their details.

const SPRITE: u32 = 0u;
const BOX: u32 = 1u;
const UNTEXTURED: u32 = 0xffffffffu;

// In place of a layer.
const SHOWS_BOX: f32 = -1.0;
const SHOWS_COLOR: f32 = -2.0;

struct Corner {
    @builtin(position) clip: vec4<f32>,
    // A texel of the atlas; in a box, pixels from its centre.
    @location(0) point: vec2<f32>,
    @location(1) @interpolate(flat, either) layer_flash: f32,
    // Bounds in the atlas; for a box its half size, corner radius and the width of its band, in pixels.
    @location(2) @interpolate(flat, either) bounds: vec4<f32>,
    @location(3) tint: vec4<f32>,
}

@vertex
fn vertex(@builtin(vertex_index) index: u32) -> Corner {
    let quad = (index >> 2u) * 8u;
    let paint = words[quad + 7u];
    let details = (paint & INDEX) * 4u;
    let kind = paint >> 30u;

    if kind > BOX {
        // A triangle's fourth corner is its third again.
        let corner = min(index & 3u, 2u);
        let clip = to_clip(pair(quad + corner * 2u));
        let tint = tint_of(unpack4x8unorm(extras[details + 4u + corner]), paint);
        let texture = extras[details + 3u];
        if texture == UNTEXTURED {
            return Corner(clip, vec2(0.0), SHOWS_COLOR, vec4(0.0), tint);
        }
        let found = source(texture);
        let uv = vec2<f32>(vec2(extras[details + corner] & 0xffffu, extras[details + corner] >> 16u)) / 32768.0;
        let texel = found.origin + turned(uv * untrimmed_size(texture) - found.offset, found.right);
        // A negative first bound tells the fragment that the triangle can reach over what was trimmed away.
        let is_trimmed = any(found.trimmed != untrimmed_size(texture));
        return Corner(clip, texel, found.layer, bounds_of(found) * vec4(select(1.0, -1.0, is_trimmed), 1.0, 1.0, 1.0), tint);
    }

    var out: Corner;
    var arm: vec2<f32>;
    if kind == SPRITE {
        let found = source(paint & INDEX);
        let within = corner_of(index) * found.trimmed;
        arm = found.offset + within;
        out.point = found.origin + turned(within, found.right);
        out.layer_flash = layer_and_flash(found.layer, paint);
        out.bounds = bounds_of(found);
    } else {
        let density = length(call.axis);
        let shape = vec4(extras[details], extras[details + 1u], extras[details + 2u], extras[details + 3u]);
        out.bounds = bitcast<vec4<f32>>(shape) * density;
        out.point = (corner_of(index) * 2.0 - 1.0) * (out.bounds.xy + 1.0);
        out.layer_flash = SHOWS_BOX;
        arm = out.point / density;
    }
    out.clip = to_clip(pair(quad) + pair(quad + 2u) * arm.x + pair(quad + 4u) * arm.y);
    out.tint = tint_of(unpack4x8unorm(words[quad + 6u]), paint);
    return out;
}

// How much of a pixel a rounded box's band covers.
fn box_cover(point: vec2<f32>, shape: vec4<f32>) -> f32 {
    let beyond = abs(point) - shape.xy + shape.z;
    let distance = length(max(beyond, vec2(0.0))) + min(max(beyond.x, beyond.y), 0.0) - shape.z;
    return saturate(0.5 - distance) - saturate(0.5 - distance - shape.w);
}

@fragment
fn fragment(at: Corner) -> @location(0) vec4<f32> {
    let bounds = abs(at.bounds);
    // Read outside any branch, since sharpening needs the neighbouring pixels.
    let texel = read_atlas(at.point, bounds, max(at.layer_flash, 0.0));
    if at.layer_flash < 0.0 {
        return at.tint * select(1.0, box_cover(at.point, at.bounds), at.layer_flash == SHOWS_BOX);
    }
    let is_clear = at.bounds.x < 0.0 && (any(at.point < bounds.xy - 0.5) || any(at.point > bounds.zw + 0.5));
    return select(texel * at.tint, vec4(0.0), is_clear);
}
