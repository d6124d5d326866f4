// Reading a picture, and covering a box. How much a sprite is scaled is worked out for each vertex, from its axes:
// far into a texture, the derivatives of f32 coordinates are too coarse for that.
//
// A texel is counted from the corner of its picture's area until the last moment. So the result is the same, to the bit,
// wherever in the atlas the picture happens to lie.

// The bits of a mode, which says how a picture is read: its layer, its flash, its kind of chain, and its mipmap level in fixed point.
const MODE_FLASH_SHIFT: u32 = 8u;
const MODE_SHARED_CHAIN: u32 = 0x8000u;
const MODE_LEVEL_SHIFT: u32 = 16u;
const MODE_LEVEL_STEPS: f32 = 4096.0;

// How to read a picture at one corner.
struct Sampling {
    // Where the corner goes.
    pixel: vec2f,
    texel: vec2f,
    // For each axis: 0 takes the nearest texel, 1 blends smoothly, and more narrows the blend to that many times less.
    sharpness: vec2f,
    mode: u32,
}

// A corner of a picture whose texels each cover whole pixels. Every pixel's centre then lies well inside a texel, so the
// picture does not depend on how a GPU rounds.
fn snapped(pixel: vec2f) -> vec2f {
    return ceil(pixel - 0.5);
}

fn mode_of(placed: Placed) -> u32 {
    return placed.found.layer | (((placed.effects >> FLASH_SHIFT) & FULL_FLASH) << MODE_FLASH_SHIFT);
}

// A sharp picture keeps its texels square. At a whole scale each pixel takes one texel. At any other, only the pixels on
// a border between texels are blended, by how much of them each covers, so that nothing shimmers as it moves.
fn sampling_of(placed: Placed) -> Sampling {
    let across = turned(placed.steps[0], placed.found.right);
    let down = turned(placed.steps[1], placed.found.right);
    let width = max(abs(across) + abs(down), vec2(1e-5));
    let scale = 1.0 / width;
    let is_upright = min(abs(across), abs(down)) < width * 0.001;
    let is_whole = is_upright & (abs(scale - round(scale)) < 0.002 * scale) & vec2(placed.found.is_sharp);
    let sharpness = select(vec2(1.0), max(scale, vec2(1.0)), placed.found.is_sharp);
    // A pixel whose centre is on a border goes to the texel after it, as it does at the quad's own edge.
    let nudge = select(vec2(0.0), (across + down) / 128.0, is_whole);

    var mode = mode_of(placed);
    if HAS_EVERYTHING && placed.found.has_mipmaps {
        let squares = across * across + down * down;
        let halvings = clamp(0.5 * log2(max(max(squares.x, squares.y), 1.0)), 0.0, f32(LAST_LEVEL));
        // Each level shows alone for a while. So a picture near its own size needs none: see `MIPMAPS_BELOW`.
        let level = floor(halvings) + saturate((fract(halvings) - 0.25) / 0.75);
        mode |= u32(level * MODE_LEVEL_STEPS) << MODE_LEVEL_SHIFT;
        mode |= select(0u, MODE_SHARED_CHAIN, placed.found.is_in_shared_chain);
    }
    let pixel = select(placed.pixel, snapped(placed.pixel), all(is_whole) && !placed.is_triangle);
    return Sampling(pixel, texel_of(placed.found, placed.point) + nudge, select(sharpness, vec2(0.0), is_whole), mode);
}

// The top left corner and the size of a source's stored pixels, in its texture.
fn area_of(found: Source) -> vec4f {
    let diagonal = turned(found.trimmed, found.right);
    return vec4(found.origin + min(diagonal, vec2(0.0)), abs(diagonal));
}

// From the upright pixels to the texture's own axes.
fn texel_of(found: Source, point: vec2f) -> vec2f {
    return turned(point, found.right) - min(turned(found.trimmed, found.right), vec2(0.0));
}

// The point of the texture to sample. It stays between the centres of the area's first and last texels, so no neighbour
// bleeds in. GPUs blend in 256ths, and a whole number of those is exact in the sum.
fn in_area(texel: vec2f, area: vec4f) -> vec2f {
    return area.xy + round(clamp(texel, vec2(0.5), area.zw - 0.5) * 256.0) / 256.0;
}

fn flashed(color: vec4f, mode: u32) -> vec4f {
    return mix(color, color.aaaa, f32((mode >> MODE_FLASH_SHIFT) & FULL_FLASH) / f32(FULL_FLASH));
}

fn layer_of(mode: u32) -> i32 {
    return i32(mode & 0xffu);
}

fn level_size(size: vec2i, level: u32) -> vec2i {
    return (size + (1i << level) - 1) >> vec2(level);
}

// Where a level lies in its chain. src/gpu/pictures/mipmaps.rs has the same layout.
fn level_corner(size: vec2i, level: u32, is_in_column: bool) -> vec2f {
    let along = size - level_size(size, max(level, 1u) - 1u) + i32(level) - 1;
    let beside = select(vec2(along.x, size.y), vec2(size.x, along.y), is_in_column);
    return select(vec2f(beside), vec2(0.0), level == 0u);
}

// As `in_area`, in a mipmap.
fn in_level(texel: vec2f, area: vec4f, level: u32, mode: u32) -> vec2f {
    let side = f32(1i << level);
    if (mode & MODE_SHARED_CHAIN) != 0u {
        let chain = vec2i(textureDimensions(pictures));
        let corner = level_corner(vec2(chain.x - i32(LAST_LEVEL), chain.y * 2 / 3), level, false);
        // Only the texels that lie wholly inside the crop are read.
        let first = ceil(area.xy / side);
        return in_area((area.xy + texel) / side - first, vec4(corner + first, floor((area.xy + area.zw) / side) - first));
    }
    let size = vec2i(area.zw);
    return in_area(texel / side, vec4(area.xy + level_corner(size, level, size.y > size.x), vec2f(level_size(size, level))));
}

fn read_texture(texel: vec2f, layer: i32) -> vec4f {
    return textureSampleLevel(pictures, bilinear, texel / vec2f(textureDimensions(pictures)), layer, 0.0);
}

fn read_picture(texel: vec2f, area: vec4f, sharpness: vec2f, mode: u32) -> vec4f {
    let border = round(texel);
    let blended = border + clamp((texel - border) * sharpness, vec2(-0.5), vec2(0.5));
    let point = select(blended, floor(texel) + 0.5, sharpness == vec2(0.0));
    let level = f32(mode >> MODE_LEVEL_SHIFT) / MODE_LEVEL_STEPS;
    if !HAS_EVERYTHING || level == 0.0 {
        return flashed(read_texture(in_area(point, area), layer_of(mode)), mode);
    }
    let larger = read_texture(in_level(point, area, u32(level), mode), layer_of(mode));
    let smaller = read_texture(in_level(point, area, u32(ceil(level)), mode), layer_of(mode));
    return flashed(mix(larger, smaller, fract(level)), mode);
}

// The units of a box that one pixel spans, along each of the box's axes.
fn pixel_span(steps: mat2x2f) -> vec2f {
    return sqrt(steps[0] * steps[0] + steps[1] * steps[1]);
}

// How much of a pixel a rounded box's band covers.
fn box_cover(point: vec2f, shape: vec4f, span: vec2f) -> f32 {
    let beyond = abs(point) - shape.xy + shape.z;
    let outside = max(beyond, vec2(0.0));
    let gap = length(outside) + min(max(beyond.x, beyond.y), 0.0) - shape.z;
    if shape.w < 0.0 {
        return f32(gap < 0.0 && gap >= shape.w);
    }
    // A pixel's width across the nearest edge. It depends on the edge only where the box is stretched.
    let around_corner = length(outside * span) / max(length(outside), 1e-20);
    let width = select(select(span.y, span.x, beyond.x > beyond.y), around_corner, all(beyond > vec2(1e-4)));
    return saturate(0.5 - gap / width) - saturate(0.5 - (gap + shape.w) / width);
}
