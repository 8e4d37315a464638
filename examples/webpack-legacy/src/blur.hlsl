#include "weights.hlsli"

StructuredBuffer<float> signal : register(t0);
RWStructuredBuffer<float> blurred : register(u1);

[numthreads(64, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    float sum = 0;
    for (uint tap = 0; tap < TAPS; tap++)
        sum += signal[id.x + tap] * weight(tap);
    blurred[id.x] = sum;
}
