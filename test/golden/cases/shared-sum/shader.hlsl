StructuredBuffer<uint> values : register(t0);
RWByteAddressBuffer total : register(u1);
groupshared uint groupTotal;

[numthreads(64, 1, 1)]
void main(uint id : SV_DispatchThreadID, uint lane : SV_GroupIndex)
{
    if (lane == 0)
        groupTotal = 0;
    GroupMemoryBarrierWithGroupSync();
    InterlockedAdd(groupTotal, values[id]);
    GroupMemoryBarrierWithGroupSync();
    if (lane == 0)
        total.InterlockedAdd(0, groupTotal);
}
