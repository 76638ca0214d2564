@group(0) @binding(0) var picture: texture_2d<f32>;
@group(0) @binding(1) var bilinear: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    // From (0, 0) at the picture's top left to (1, 1) at its bottom right.
    @location(0) place: vec2f,
    // How many scan lines to show, or zero.
    @location(1) @interpolate(flat) lines: u32,
}

// One triangle that covers the viewport. The number of its instance is the number of scan lines.
@vertex
fn corner(@builtin(vertex_index) index: u32, @builtin(instance_index) lines: u32) -> Corner {
    let place = 2.0 * vec2f(f32(index & 1u), f32(index >> 1u));
    return Corner(vec4f(2.0 * place.x - 1.0, 1.0 - 2.0 * place.y, 0.0, 1.0), place, lines);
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
    let colour = textureSampleLevel(picture, bilinear, sharp / size, 0.0).rgb;
    // The same curve as `Viewport::brightness`. It dims sRGB levels, and `colour` is light.
    let gap = 0.5 + 0.5 * cos(radians(360.0) * (corner.place.y - 0.5 * fwidth(corner.place.y)) * f32(corner.lines));
    let brightness = 1.0 - 0.45 * gap;
    if corner.lines == 0u {
        return vec4f(colour, 1.0);
    }
    let level = brightness * select(1.055 * pow(colour, vec3f(1.0 / 2.4)) - 0.055, 12.92 * colour, colour < vec3f(0.0031308));
    return vec4f(select(pow((level + 0.055) / 1.055, vec3f(2.4)), level / 12.92, level < vec3f(0.04045)), 1.0);
}
