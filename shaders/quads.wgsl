// What a frame draws one by one: the quads of src/draw/list.rs.

const SPRITE: u32 = 0u;
const BOX: u32 = 1u;
const UNTEXTURED: u32 = 0xffffffffu;

// In place of a layer.
const SHOWS_BOX: f32 = -1.0;
const SHOWS_COLOR: f32 = -3.0;

@group(1) @binding(1) var<storage, read> details: array<vec4<u32>>;

struct Quad {
    @location(0) first: vec2<f32>,
    @location(1) second_third: vec4<f32>,
    @location(2) color_paint: vec2<u32>,
}

struct Corner {
    @builtin(position) clip: vec4<f32>,
    // A texel of the atlas and `layer_and_flash`; in a box, pixels from its centre.
    @location(0) point: vec3<f32>,
    // Bounds in the atlas; for a box its half size, corner radius and the width of its band, in pixels.
    @location(1) bounds: vec4<f32>,
    @location(2) tint: vec4<f32>,
}

// Its fourth corner is its third again.
fn triangle(index: u32, quad: Quad) -> Corner {
    let paint = quad.color_paint.y;
    let corner = min(index, 2u);
    let clip = to_clip(select(select(quad.second_third.zw, quad.second_third.xy, corner == 1u), quad.first, corner == 0u));
    let mapping = details[paint & INDEX];
    let tint = tint_of(unpack4x8unorm(details[(paint & INDEX) + 1u][corner]), paint);
    if mapping.w == UNTEXTURED {
        return Corner(clip, vec3(0.0, 0.0, SHOWS_COLOR), vec4(0.0), tint);
    }
    let found = source(mapping.w);
    let uv = vec2<f32>(vec2(mapping[corner] & 0xffffu, mapping[corner] >> 16u)) / 32768.0;
    let texel = found.origin + turned(uv * found.size - found.offset, found.right);
    // A negative first bound tells the fragment that the triangle can reach over what was trimmed away.
    let mark = vec4(select(1.0, -1.0, any(found.trimmed != found.size)), 1.0, 1.0, 1.0);
    return Corner(clip, vec3(texel, layer_and_flash(found.layer, paint)), bounds_of(found) * mark, tint);
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, quad: Quad) -> Corner {
    let paint = quad.color_paint.y;
    let kind = select(SPRITE, paint >> 30u, HAS_EXTRAS);
    if kind > BOX {
        return triangle(index, quad);
    }
    var out: Corner;
    var arm: vec2<f32>;
    if kind == SPRITE {
        let found = source(paint & INDEX);
        let within = corner_of(index) * found.trimmed;
        arm = found.offset + within;
        out.point = vec3(found.origin + turned(within, found.right), layer_and_flash(found.layer, paint));
        out.bounds = bounds_of(found);
    } else {
        out.bounds = bitcast<vec4<f32>>(details[paint & INDEX]) * call.pixels_per_unit;
        out.point = vec3((corner_of(index) * 2.0 - 1.0) * (out.bounds.xy + 1.0), SHOWS_BOX);
        arm = out.point.xy / call.pixels_per_unit;
    }
    out.clip = to_clip(quad.first + quad.second_third.xy * arm.x + quad.second_third.zw * arm.y);
    out.tint = tint_of(unpack4x8unorm(quad.color_paint.x), paint);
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
    let texel = read_atlas(at.point.xy, bounds, max(at.point.z, 0.0));
    if !HAS_EXTRAS {
        return texel * at.tint;
    }
    if at.point.z < 0.0 {
        return at.tint * select(box_cover(at.point.xy, at.bounds), 1.0, at.point.z < SHOWS_COLOR + 1.0);
    }
    let is_clear = at.bounds.x < 0.0 && (any(at.point.xy < bounds.xy - 0.5) || any(at.point.xy > bounds.zw + 0.5));
    return select(texel * at.tint, vec4(0.0), is_clear);
}
