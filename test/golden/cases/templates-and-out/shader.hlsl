template <typename T>
void order(inout T low, inout T high)
{
    T least = min(low, high);
    high = max(low, high);
    low = least;
}

float4 main(float4 bounds : BOUNDS) : SV_Target
{
    order(bounds.xy, bounds.zw);
    order(bounds.x, bounds.y);
    return bounds;
}
