// Returns smooth value noise, from 0 to 1.
float noiseAt(vec2 point) {
    vec2 cell = floor(point);
    vec2 within = smoothstep(0.0, 1.0, point - cell);
    uvec4 bits = (uint(int(cell.x)) + uvec4(0U, 1U, 0U, 1U)) * 0x9E3779B9U ^ (uint(int(cell.y)) + uvec4(0U, 0U, 1U, 1U)) * 0x85EBCA6BU;
    vec4 corners = vec4(((bits ^ bits >> 15U) * 0x2C1B3C6DU) >> 8U) / 16777216.0;
    return mix(mix(corners.x, corners.y, within.x), mix(corners.z, corners.w, within.x), within.y);
}

// Sums five octaves of value noise.
float roughNoiseAt(vec2 point) {
    float sum = 0.0;
    float weight = 0.5;
    for (int octave = 0; octave < 5; ++octave) {
        sum += weight * noiseAt(point);
        point = mat2(1.9, 0.7, -0.5, 2.1) * point + 7.3;
        weight *= 0.52;
    }
    return sum;
}
