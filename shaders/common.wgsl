// What both pipelines share: the bindings, placing a point, and reading the atlas.
// Colours are premultiplied, and are blended as they are stored, in gamma space.
//
// Each sprite is an instance of four vertices, and no output is `flat`: on Mesa's software rasteriser, reading sprites
// from a storage buffer or passing a flat value takes about twice as long.

// One draw call's parameters: `Parameters` in src/gpu/renderer.rs.
struct Parameters {
    focus: vec2<f32>,
    pixel: vec2<f32>,
    axis: vec2<f32>,
    clip_per_pixel: vec2<f32>,
    uv_per_texel: vec2<f32>,
    fraction: f32,
    pixels_per_unit: f32,
}

override PIXEL_ART: bool = false;
// Whether the call can need its shader's second table. Without that, a software rasteriser has less to run.
override HAS_EXTRAS: bool = true;
// Whether to read `first_sources`, which a software rasteriser does faster.
override HAS_FEW_SOURCES: bool = false;

@group(0) @binding(0) var<uniform> call: Parameters;
@group(0) @binding(1) var atlas: texture_2d_array<f32>;
@group(0) @binding(2) var bilinear: sampler;
@group(1) @binding(0) var<storage, read> sources: array<vec4<u32>>;
// The start of the same buffer.
@group(1) @binding(2) var<uniform> first_sources: array<vec4<u32>, 1024>;

const INDEX: u32 = (1u << 22u) - 1u;

// A region's place in the atlas: `Atlas::encode` in src/gpu/atlas.rs.
struct Source {
    // The stored pixels within the untrimmed frame.
    offset: vec2<f32>,
    trimmed: vec2<f32>,
    // The atlas texel under their top left corner.
    origin: vec2<f32>,
    // The atlas step for one texel to the right in the frame.
    right: vec2<f32>,
    layer: f32,
    // The untrimmed frame's size, and its pivot as fractions of that.
    size: vec2<f32>,
    pivot: vec2<f32>,
}

fn halves(word: u32) -> vec2<f32> {
    return vec2<f32>(vec2(i32(word << 16u) >> 16u, i32(word) >> 16u));
}

fn half_source(at: u32) -> vec4<u32> {
    if HAS_FEW_SOURCES {
        return first_sources[at];
    }
    return sources[at];
}

fn source(index: u32) -> Source {
    let place = half_source(index * 2u);
    let frame = half_source(index * 2u + 1u);
    let right = vec2<f32>(vec2(i32(place.w & 3u), i32((place.w >> 2u) & 3u))) - 1.0;
    let layer = f32(i32(place.w >> 4u));
    return Source(halves(place.x), halves(place.y), halves(place.z), right, layer, halves(frame.x), bitcast<vec2<f32>>(frame.yz));
}

// Complex multiplication: `point` turned and scaled as the x axis is to become `axis`.
fn turned(point: vec2<f32>, axis: vec2<f32>) -> vec2<f32> {
    return axis * point.x + vec2(-axis.y, axis.x) * point.y;
}

fn to_pixels(point: vec2<f32>) -> vec2<f32> {
    return call.pixel + turned(point - call.focus, call.axis);
}

fn pixels_to_clip(pixel: vec2<f32>) -> vec4<f32> {
    return vec4(pixel * call.clip_per_pixel + vec2(-1.0, 1.0), 0.0, 1.0);
}

fn to_clip(point: vec2<f32>) -> vec4<f32> {
    return pixels_to_clip(to_pixels(point));
}

// (0, 0), (1, 0), (0, 1) and (1, 1).
fn corner_of(vertex: u32) -> vec2<f32> {
    return vec2<f32>(vec2(i32(vertex & 1u), i32((vertex >> 1u) & 1u)));
}

// The centres of a source's first and last texels. Sampling stays between them, so no neighbour bleeds in.
fn bounds_of(found: Source) -> vec4<f32> {
    let far = found.origin + turned(found.trimmed, found.right);
    return vec4(min(found.origin, far) + 0.5, max(found.origin, far) - 0.5);
}

// What multiplies a texel. Additive light covers nothing.
fn tint_of(color: vec4<f32>, effects: u32) -> vec4<f32> {
    return vec4(color.rgb * color.a, select(color.a, 0.0, (effects & (1u << 29u)) != 0u));
}

// The layer in the whole part, and the flash from 0.25 to 0.75 in the rest, where rounding cannot reach the layer.
fn layer_and_flash(layer: f32, effects: u32) -> f32 {
    return layer + 0.25 + f32(i32((effects >> 22u) & 127u)) * (0.5 / 127.0);
}

// Keeps texels square. At a whole scale each pixel takes one texel. At any other, only the pixels on a border
// between texels are blended, by how much of them each covers, so that nothing shimmers as it moves.
fn sharpened(texel: vec2<f32>) -> vec2<f32> {
    let across = dpdx(texel);
    let down = dpdy(texel);
    let width = max(abs(across) + abs(down), vec2(1e-5));
    let scale = 1.0 / width;
    let is_upright = min(abs(across), abs(down)) < width * 0.001;
    let is_whole = is_upright & (abs(scale - round(scale)) < 0.002 * scale);
    // A pixel whose centre is on a border goes to the texel after it, as it does at the quad's own edge.
    let nearest = floor(texel + (across + down) / 128.0) + 0.5;
    let border = round(texel);
    let blended = border + clamp((texel - border) * max(scale, vec2(1.0)), vec2(-0.5), vec2(0.5));
    return select(blended, nearest, is_whole);
}

fn flashed(color: vec4<f32>, layer_flash: f32) -> vec4<f32> {
    return mix(color, color.aaaa, 2.0 * fract(layer_flash) - 0.5);
}

fn read_atlas(texel: vec2<f32>, bounds: vec4<f32>, layer_flash: f32) -> vec4<f32> {
    var at = texel;
    if PIXEL_ART {
        at = sharpened(texel);
    }
    let uv = clamp(at, bounds.xy, bounds.zw) * call.uv_per_texel;
    return flashed(textureSampleLevel(atlas, bilinear, uv, i32(layer_flash), 0.0), layer_flash);
}
