@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    // From (0, 0) at the picture's top left to (1, 1) at its bottom right.
    @location(0) place: vec2f,
}

// One triangle that covers the viewport.
@vertex
fn corner(@builtin(vertex_index) index: u32) -> Corner {
    let place = 2.0 * vec2f(f32(index & 1u), f32(index >> 1u));
    return Corner(vec4f(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y, 0.0, 1.0), place);
}

// Samples at a texel's centre, unless this pixel straddles an edge: then as far across that edge as
// gives each side its share.
@fragment
fn pixel(corner: Corner) -> @location(0) vec4f {
    let size = vec2f(textureDimensions(picture));
    let texel = corner.place * size;
    // A window too short to show every line still has room for each row, which is two of them.
    let pitch = vec2f(1.0, select(1.0, 2.0, fwidth(texel.y) > 1.001));
    let footprint = min(fwidth(texel), pitch);
    let edge = round(texel / pitch) * pitch;
    let sharp = edge + clamp((texel - edge) / footprint, vec2f(-0.5), vec2f(0.5));
    return vec4f(textureSampleLevel(picture, bilinear, sharp / size, 0.0).rgb, 1.0);
}
