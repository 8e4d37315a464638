#pragma once

// A tent over an odd number of taps, which sums to 1.
float weight(uint tap)
{
    const float peak = (TAPS + 1) / 2;
    return (peak - abs(tap + 1 - peak)) / (peak * peak);
}
