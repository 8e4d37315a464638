#ifndef MATH_HLSLI
#define MATH_HLSLI

static const float PI = 3.14159265;

#define SQUARE(x) ((x) * (x))

float luminance(float3 color) { return dot(color, float3(0.2126, 0.7152, 0.0722)); }

float remap(float value, float2 from, float2 to) {
    return lerp(to.x, to.y, saturate((value - from.x) / (from.y - from.x)));
}

float2 rotate(float2 p, float angle) {
    float s, c;
    sincos(angle, s, c);
    return mul(float2x2(c, -s, s, c), p);
}

float3 toLinear(float3 color) {
    return lerp(color / 12.92, pow((color + 0.055) / 1.055, 2.4), step(0.04045, color));
}

float3 tonemap(float3 color, float exposure) {
    color *= exp2(exposure);
    return color / (1 + luminance(color));
}

uint packColor(float4 color) {
    uint4 bytes = uint4(saturate(color) * 255 + 0.5);
    return bytes.r | bytes.g << 8 | bytes.b << 16 | bytes.a << 24;
}

float4 unpackColor(uint word) { return ((word >> uint4(0, 8, 16, 24)) & 255) / 255.0; }

#endif
