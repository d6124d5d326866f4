// Makes a target's mipmaps. Each instance is one level: `Level` in src/gpu/pictures/targets.rs.

@group(0) @binding(0) var picture: texture_2d_array<f32>;

struct Level {
    @location(0) area: vec4u,
    @location(1) frame: vec4u,
    @location(2) chain_block: vec4u,
}

struct Corner {
    @builtin(position) clip: vec4f,
    // The texel of the level, and the pixels under one texel.
    @location(0) texel_block: vec3f,
    @location(1) frame: vec4f,
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, level: Level) -> Corner {
    let texel = vec2f(vec2(index & 1u, index >> 1u) * level.area.zw);
    let share = (vec2f(level.area.xy) + texel) / vec2f(level.chain_block.xy);
    let clip = vec4(share * vec2(2.0, -2.0) + vec2(-1.0, 1.0), 0.0, 1.0);
    return Corner(clip, vec3(texel, f32(level.chain_block.z)), vec4f(level.frame));
}

@fragment
fn fragment_main(at: Corner) -> @location(0) vec4f {
    let frame = vec4i(round(at.frame));
    let block = i32(round(at.texel_block.z));
    let start = vec2i(at.texel_block.xy) * block;
    let end = min(start + block, frame.zw);
    var sum = vec4(0.0);
    for (var y = start.y; y < end.y; y++) {
        for (var x = start.x; x < end.x; x++) {
            sum += textureLoad(picture, frame.xy + vec2(x, y), 0, 0);
        }
    }
    return sum / f32(max((end.x - start.x) * (end.y - start.y), 1));
}
