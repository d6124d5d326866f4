// A SpriteBatch. src/gpu/batches.rs packs its arrays, and src/draw/batch/animator.rs describes its frames.

const LISTED: u32 = 1u << 22u;
const MOMENT_SHIFT: u32 = 23u;
const MOMENTS: f32 = 512.0;
const HAS_SIZE: u32 = 1u;
const HAS_PIVOT: u32 = 2u;
const RADIANS_PER_STEP: f32 = 6.283185307 / 65536.0;

@group(1) @binding(1) var<storage, read> switches: array<u32>;

struct Sprite {
    @location(0) position_before: vec2<f32>,
    @location(1) position: vec2<f32>,
    @location(2) scale: vec2<f32>,
    // The scale's growth, the rotation and its change, the tint before, and the tint.
    @location(3) look: vec4<u32>,
    @location(4) size_pivot: vec4<f32>,
    @location(5) flags: u32,
    @location(6) frame_before: u32,
    @location(7) frame: u32,
}

struct Corner {
    @builtin(position) clip: vec4<f32>,
    // The texel, and `layer_and_flash`.
    @location(0) texel: vec3<f32>,
    @location(1) bounds: vec4<f32>,
    @location(2) tint: vec4<f32>,
}

fn shown_source(sprite: Sprite) -> u32 {
    let moment = u32(call.fraction * MOMENTS);
    var before = sprite.frame_before;
    if HAS_EXTRAS && (before & LISTED) != 0u {
        var at = before & INDEX;
        while at + 1u < arrayLength(&switches) && (switches[at] >> MOMENT_SHIFT) < min(moment, u32(MOMENTS) - 1u) {
            at++;
        }
        before = switches[at];
    }
    return select(sprite.frame, before, moment <= (before >> MOMENT_SHIFT)) & INDEX;
}

fn place(index: u32, sprite: Sprite, is_aligned: bool) -> Corner {
    let shown = shown_source(sprite);
    let is_gap = shown == INDEX;
    let found = source(select(shown, 0u, is_gap));

    // Everything is counted back from its newest value, which is therefore exact.
    let back = 1.0 - call.fraction;
    let position = select(sprite.position + (sprite.position_before - sprite.position) * back, sprite.position, back == 0.0);
    let scale = sprite.scale - bitcast<vec2<f32>>(vec2(sprite.look.x << 16u, sprite.look.x & 0xffff0000u)) * back;
    let turn = halves(sprite.look.y);
    let angle = (turn.x - turn.y * back) * RADIANS_PER_STEP;
    let color = mix(unpack4x8unorm(sprite.look.w), unpack4x8unorm(sprite.look.z), back);

    let stretch = sprite.size_pivot.xy * scale / select(vec2(1.0), found.size, (sprite.flags & HAS_SIZE) != 0u);
    let pivot = select(found.pivot, sprite.size_pivot.zw, (sprite.flags & HAS_PIVOT) != 0u);
    let within = corner_of(index) * found.trimmed;
    let arm = (found.offset + within - pivot * found.size) * stretch;
    var pixel: vec2<f32>;
    if is_aligned {
        // On whole pixels, every pixel's centre lies well inside a texel.
        pixel = ceil(to_pixels(position + arm) - 0.5);
    } else {
        pixel = to_pixels(position + turned(arm, select(vec2(cos(angle), sin(angle)), vec2(1.0, 0.0), angle == 0.0)));
    }
    let clip = pixels_to_clip(select(pixel, vec2(0.0), is_gap));
    let texel = vec3(found.origin + turned(within, found.right), layer_and_flash(found.layer, sprite.flags));
    return Corner(clip, texel, bounds_of(found), tint_of(color, sprite.flags));
}

@vertex
fn vertex(@builtin(vertex_index) index: u32, sprite: Sprite) -> Corner {
    return place(index, sprite, false);
}

@fragment
fn fragment(at: Corner) -> @location(0) vec4<f32> {
    return read_atlas(at.texel.xy, at.bounds, at.texel.z) * at.tint;
}

// The same picture for less work, when each texel covers whole pixels.

struct AlignedCorner {
    @builtin(position) clip: vec4<f32>,
    @location(0) texel: vec3<f32>,
    @location(1) tint: vec4<f32>,
}

@vertex
fn aligned_vertex(@builtin(vertex_index) index: u32, sprite: Sprite) -> AlignedCorner {
    let corner = place(index, sprite, true);
    return AlignedCorner(corner.clip, corner.texel, corner.tint);
}

@fragment
fn aligned_fragment(at: AlignedCorner) -> @location(0) vec4<f32> {
    return flashed(textureLoad(atlas, vec2<i32>(at.texel.xy), i32(at.texel.z), 0), at.texel.z) * at.tint;
}
