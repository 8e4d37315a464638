#ifndef NOISE_HLSLI
#define NOISE_HLSLI
#include "math.hlsli"

float random(int2 cell) {
    uint state = uint(cell.x) * 374761393u + uint(cell.y) * 668265263u;
    state = (state ^ (state >> 13)) * 1274126177u;
    return (state >> 8) / 16777216.0;
}

float valueNoise(float2 p) {
    int2 cell = int2(floor(p));
    float2 weight = smoothstep(0, 1, frac(p));
    float below = lerp(random(cell), random(cell + int2(1, 0)), weight.x);
    float above = lerp(random(cell + int2(0, 1)), random(cell + 1), weight.x);
    return lerp(below, above, weight.y);
}

float clouds(float2 p, int octaves) {
    float sum = 0;
    float amplitude = 0.5;
    for (int i = 0; i < octaves; i++) {
        sum += amplitude * valueNoise(p);
        p = rotate(p * 2, PI / 5);
        amplitude *= 0.5;
    }
    return sum;
}

#endif
