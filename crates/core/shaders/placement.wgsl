// What a game's `place_instance` gives, and can ask. docs/shaders.md describes that.

struct Placement {
    position: vec2f,
    x_axis: vec2f,
    y_axis: vec2f,
    picture: u32,
    tint: vec4f,
}

fn instance_source(picture: u32) -> Source {
    return source(call.first_picture + min(picture, max(call.picture_count, 1u) - 1u));
}

fn picture_size(picture: u32) -> vec2f {
    return select(vec2(1.0), instance_source(picture).size, call.picture_count > 0u);
}
