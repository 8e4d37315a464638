Texture2D day : register(t0);
Texture2D night : register(t1);

struct Layer
{
    Texture2D image;
    float weight;

    float4 read(int2 at) { return image[at] * weight; }
};

float4 main(float4 position : SV_Position) : SV_Target
{
    Layer first = { day, 0.25 };
    Layer second = { night, 0.75 };
    return first.read(int2(position.xy)) + second.read(int2(position.xy));
}
