#define TIMES(a, ...) ((a) * (__VA_ARGS__))
#define NAME(base, n) base##n
#if defined(TIMES) && 2 > 1
static const uint COUNT = TIMES(2, 2);
#else
#error unreachable
#endif

namespace shapes {
enum class Kind : uint { Round, Square = 4 };
struct Base { float2 at; float reach() { return length(at); } };
struct Shape : Base {
  Kind kind;
  uint low : 5;
  int high : 11;
  static const int SIDES = 4;
  Shape operator+(Shape other) { Shape sum = other; sum.at += at; return sum; }
  void grow(float by = 2) { at *= by; }
};
}

template <typename T, int N = 2> struct Ring {
  T items[N];
  T get(int i) { return items[i % N]; }
};
template <typename T> T twice(T x) { return x + x; }
template <> bool twice<bool>(bool x) { return x; }

typedef NAME(float, 3) Colour;
RWStructuredBuffer<shapes::Shape> list : register(u0);
RWStructuredBuffer<float4> results : register(u1);
static int calls = 1;
static const float WEIGHTS[] = { 0.5, 0.25, 1e-2, .125f };

void split(inout int2 pair, out float rest) { rest = pair.x % 3; pair.yx = pair.xy << calls++; }

[numthreads(COUNT, 1, 1)]
void main(uint3 id : SV_DispatchThreadID, uint lane : SV_GroupIndex) {
  using namespace shapes;
  Shape shape = twice(list[id.x]);
  list[lane].grow();
  Ring<Colour> ring = { 1, 2, 3, id };
  int2 pair = int2(shape.low, shape.high);
  float4 sum = (float4)0;
  [unroll] for (int i = 0; i < Shape::SIDES; ++i) {
    if (i == pair.y || (lane > 2 && shape.kind != Kind::Round)) continue;
    split(pair, sum[i]);
    sum.xyz += ring.get(i) * WEIGHTS[lane];
  }
  switch (pair.x) {
    case 0: sum.w = shape.reach();
    default: sum = -sum; break;
    case 2: return;
  }
  do { sum.zw /= 2; } while (any(sum.zw > 1) && --pair.x);
  int2x2 whole = { pair, ~pair };
  float3x2 tall = (float3x2)sizeof(Shape);
  tall._m00_m21 = mul(whole, pair);
  results[id.x] = lane ? sum : float4(mul(tall, sum.xy), twice(true));
}
