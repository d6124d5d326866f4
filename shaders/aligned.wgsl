// The picture of textured.wgsl for less work, when each texel of a sharp picture covers whole pixels.

const IS_ALIGNED: bool = true;

struct Corner {
    @builtin(position) clip: vec4f,
    // A texel and `layer_and_flash`.
    @location(0) point: vec3f,
    @location(1) tint: vec4f,
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, instance: Instance) -> Corner {
    let placed = place(index, instance, false);
    let texel = placed.found.origin + turned(placed.point, placed.found.right);
    // On whole pixels, every pixel's centre lies well inside a texel.
    let clip = to_clip(ceil(placed.pixel - 0.5));
    return Corner(clip, vec3(texel, layer_and_flash(placed)), premultiplied(placed.color) * output_of(placed));
}

@fragment
fn fragment_main(at: Corner) -> @location(0) vec4f {
    return flashed(textureLoad(pictures, vec2i(at.point.xy), i32(at.point.z), 0), at.point.z) * at.tint;
}
