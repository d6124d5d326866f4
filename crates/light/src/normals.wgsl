// Turns a normal map with its sprite. A file's green points up; in the result it points down, as the pixels count.

fn shade(at: Pixel) -> vec4f {
    let stored = picture(at.uv);
    let own = 2.0 * straight(stored).rgb - 1.0;
    let right = normalize(vec2(dpdx(at.uv.x), dpdy(at.uv.x)));
    let down = normalize(vec2(dpdx(at.uv.y), dpdy(at.uv.y)));
    return premultiplied(vec4(0.5 + 0.5 * vec3(right * own.x - down * own.y, own.z), stored.a * at.tint.a));
}
