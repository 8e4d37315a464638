float4 main(nointerpolation uint seed : SEED) : SV_Target
{
    uint steps = 0;
    while (seed > 1)
    {
        seed = (seed & 1) ? seed * 3 + 1 : seed >> 1;
        steps++;
    }
    float sum = 0;
    for (uint i = 0; i < steps; i++)
    {
        if (i == 2)
            continue;
        else if (sum > 8)
            break;
        sum += i;
    }
    switch (steps)
    {
    case 0:
    case 1:
        return 0;
    default:
        return sum;
    }
}
