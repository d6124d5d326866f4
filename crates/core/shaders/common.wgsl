// What every program shares: the bindings, placing a point, and a picture's place in its texture.
//
// src/shader/program.rs joins the constants of src/shader/word.rs, this file, sampling.wgsl, a file with `place` for
// the geometry, and a file with the entry points. Colours are premultiplied, and are blended in gamma space.
//
// Each sprite is an instance of four vertices. What is the same at all four is a flat output.

// `CallUniforms` in src/gpu/uniforms.rs, which describes the fields.
struct Call {
    focus: vec2f,
    pixel: vec2f,
    x_axis: vec2f,
    y_axis: vec2f,
    corner: vec2f,
    clip_per_pixel: vec2f,
    back: f32,
    moment: u32,
    opacity: f32,
    cover: f32,
    canvas_origin: vec2f,
    canvas_per_pixel: vec2f,
    uv_per_unit: vec2f,
    turned_scissors: u32,
    brightest: f32,
    first_picture: u32,
    picture_count: u32,
    extras: array<vec4u, 8>,
}

// From pixels to the unit square.
struct Scissor {
    axes: vec4f,
    origin: vec4f,
}

@group(0) @binding(0) var<uniform> call: Call;
@group(0) @binding(1) var<uniform> scissors: array<Scissor, MOST_TURNED_SCISSORS>;
@group(0) @binding(2) var bilinear: sampler;
// Tables are textures, since WebGL2 has no storage buffers.
@group(1) @binding(0) var sources: texture_2d<u32>;
@group(1) @binding(1) var details: texture_2d<u32>;
@group(2) @binding(0) var pictures: texture_2d_array<f32>;

// `EncodedSource` in src/gpu/source.rs, which describes the fields.
struct Source {
    offset: vec2f,
    trimmed: vec2f,
    origin: vec2f,
    right: vec2f,
    size: vec2f,
    pivot: vec2f,
    layer: u32,
    is_sharp: bool,
    has_mipmaps: bool,
    is_in_shared_chain: bool,
}

// One corner of an instance, as `place` gives it to the entry points.
struct Placed {
    pixel: vec2f,
    // SPRITE for all that shows a picture, BOX, or SPAN for a flat colour.
    shows: u32,
    found: Source,
    // In a picture, texels from the top left of its stored pixels. In a box, units from its centre.
    point: vec2f,
    // How `point` changes for one pixel to the right, and for one down.
    steps: mat2x2f,
    // Where it is in a box or a flat colour, from 0 to 1.
    uv: vec2f,
    // A box's half size, the radius of its corners, and the width of its band, which is negative for hard edges.
    shape: vec4f,
    // Straight alpha.
    color: vec4f,
    // How much of the pixel a polygon covers.
    cover: f32,
    effects: u32,
    // It is a triangle, and so can reach over what was trimmed from its picture.
    is_triangle: bool,
}

fn table_place(index: u32) -> vec2i {
    return vec2(i32(index % TABLE_WIDTH), i32(index / TABLE_WIDTH));
}

fn detail(index: u32) -> vec4u {
    return textureLoad(details, table_place(index), 0);
}

fn signed_halves(word: u32) -> vec2f {
    return vec2f(vec2(i32(word << 16u) >> 16u, i32(word) >> 16u));
}

fn decode_source(first: vec4u, second: vec4u) -> Source {
    return Source(
        signed_halves(first.x),
        signed_halves(first.y),
        signed_halves(first.z),
        signed_halves(first.w),
        signed_halves(second.x),
        bitcast<vec2f>(second.yz),
        second.w & 0xffu,
        (second.w & 0xff00u) != 0u,
        (second.w & 0xff0000u) != 0u,
        (second.w & 0xff000000u) != 0u,
    );
}

fn source(index: u32) -> Source {
    let at = table_place(index * 2u);
    return decode_source(textureLoad(sources, at, 0), textureLoad(sources, at + vec2(1, 0), 0));
}

// Complex multiplication: `point` turned and scaled as the x axis is to become `axis`.
fn turned(point: vec2f, axis: vec2f) -> vec2f {
    return axis * point.x + vec2(-axis.y, axis.x) * point.y;
}

fn inverted(axes: mat2x2f) -> mat2x2f {
    let scale = 1.0 / (axes[0].x * axes[1].y - axes[0].y * axes[1].x);
    return mat2x2(vec2(axes[1].y, -axes[0].y) * scale, vec2(-axes[1].x, axes[0].x) * scale);
}

fn view_axes() -> mat2x2f {
    return mat2x2(call.x_axis, call.y_axis);
}

fn to_pixels(point: vec2f) -> vec2f {
    return call.pixel + view_axes() * (point - call.focus);
}

fn to_clip(pixel: vec2f) -> vec4f {
    return vec4((pixel - call.corner) * call.clip_per_pixel + vec2(-1.0, 1.0), 0.0, 1.0);
}

// (0, 0), (1, 0), (0, 1) and (1, 1).
fn corner_of(index: u32) -> vec2f {
    return vec2f(vec2(i32(index & 1u), i32((index >> 1u) & 1u)));
}

// The first and the last corner of a picture's frame and its stored pixels together, from the top left of the latter.
fn extent_of(found: Source) -> vec4f {
    return vec4(min(-found.offset, vec2(0.0)), max(found.size - found.offset, found.trimmed));
}

// A corner of a sprite's stored pixels, or of its untrimmed frame.
fn sprite_point(found: Source, index: u32, is_untrimmed: bool) -> vec2f {
    if is_untrimmed {
        let extent = extent_of(found);
        return extent.xy + (extent.zw - extent.xy) * corner_of(index);
    }
    return corner_of(index) * found.trimmed;
}

fn premultiplied(color: vec4f) -> vec4f {
    return vec4(color.rgb * color.a, color.a);
}

// What multiplies the finished colour, and its alpha. Additive light covers nothing.
fn output_of(placed: Placed) -> vec2f {
    return vec2(call.opacity, select(call.cover, 0.0, (placed.effects & ADDITIVE) != 0u)) * placed.cover;
}

fn tint_of(placed: Placed) -> vec4f {
    return premultiplied(placed.color) * output_of(placed).xxxy;
}

// 1 inside all the turned scissors, and 0 outside. In every blend mode, a colour of 0 changes nothing.
fn scissor_cover(pixel: vec2f) -> f32 {
    var cover = 1.0;
    if HAS_EVERYTHING {
        for (var index = 0u; index < call.turned_scissors; index++) {
            let scissor = scissors[index];
            let point = mat2x2(scissor.axes.xy, scissor.axes.zw) * (pixel - scissor.origin.xy);
            cover *= f32(all(point >= vec2(0.0)) && all(point < vec2(1.0)));
        }
    }
    return cover;
}
