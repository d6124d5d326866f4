// The entry points of a program that draws nothing.

@vertex
fn vertex_main() -> @builtin(position) vec4f {
    return vec4(0.0, 0.0, 0.0, 1.0);
}

@fragment
fn fragment_main() -> @location(0) vec4f {
    return vec4(0.0);
}
