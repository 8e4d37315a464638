#include "lygia/generative/snoise.hlsl"
#include "lygia/color/space/hsv2rgb.hlsl"
