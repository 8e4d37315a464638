import { expect, test } from 'vitest'
import { compile } from '../../packages/core/src/compiler.ts'
import { testProgram } from './program.ts'

testProgram("a template's default argument is checked only where it is used", {
  before: `
    struct Half { float of(float x) { return x / 2; } };
    struct Triple { float of(float x) { return x * 3; } };
    Half half_() { Half made; return made; }
    template <typename Map> float mapped(float x, Map map = half_()) { return map.of(x); }
    template <typename T> struct Cell { T value; T or_(T other = T::missing()) { return value + other; } };
    template <typename T> T scaled(T x, T by = (T)4) { return x * by; }`,
  body: `
    Triple triple; put(mapped(n(4), triple)); put(mapped<Half>(n(4)));
    Cell<int> cell = { n(1) }; put(cell.or_(5)); put(scaled(n(2))); put(scaled(n(3)));`,
  values: [12, 2, 6, 8, 12],
})

testProgram('a struct or an array that is called with one value casts it', {
  before: 'struct Span { float from, to; }; struct Wrap { int2 both; }; typedef float Two[2];',
  body: `
    Span span = Span(float2(n(1), 7)); put(span.to - span.from); put(Span(n(3)).to);
    put(Wrap(span).both); put(Two(span)[1]);`,
  values: [6, 3, 1, 7, 7],
})

testProgram('a struct is declared where it is first mentioned', {
  before: `
    float area(struct Rect rect);
    typedef struct Disc Round;
    namespace inner { struct Holder { float of(struct Late late); }; struct Late { float x; }; }
    struct Rect { float w, h; }; struct Disc { float r; };
    float area(Rect rect) { return rect.w * rect.h; }
    float inner::Holder::of(inner::Late late) { return late.x; }`,
  body: `
    Rect Rect = { n(2), 3 }; struct Rect other = Rect; put(area(other)); Round round_ = { 4 }; put(round_.r);
    inner::Holder holder; inner::Late late = { 5 }; put(holder.of(late));`,
  values: [6, 4, 5],
})

testProgram('a template is an argument of another', {
  before: `
    template <typename T> struct Twice { T value; T get() { return value * 2; } };
    template <typename T> struct Square { T value; T get() { return value * value; } };
    template <template <typename> class Rule, typename T> T apply(T x) { Rule<T> rule = { x }; return rule.get(); }
    template <template <typename> class Rule = Twice> struct Uses { Rule<float> rule; };
    template <template <typename> class Rule, typename T> float asFloat(Rule<T> rule) { return apply<Rule, float>(rule.value + 0.5); }`,
  body: `
    put(apply<Twice>(n(5))); put(apply<Square>(n(5)));
    Uses<> first = { 4 }; Uses<Square> second = { 4 }; put(first.rule.get()); put(second.rule.get());
    Square<int> square = { n(1) }; put(asFloat(square));`,
  values: [10, 25, 8, 16, 2.25],
})

testProgram('a bit-field of no width ends its word', {
  before: 'struct Bits { uint a : 4; uint : 0; uint b : 4; uint c : 4; }; RWByteAddressBuffer bytes;',
  body: 'Bits bits = { n(1), 2, 3 }; bytes.Store<Bits>(0, bits); put(sizeof(Bits)); put(bytes.Load2(0));',
  counting: ['bytes'],
  values: [8, 1, 0x32],
})

testProgram('an enum is declared ahead of its values', {
  before: 'enum class Mode : uint; uint code(Mode mode) { return (uint)mode; } enum class Mode : uint { A = 3, B };',
  body: 'put(code(Mode::B));',
  values: [4],
})

test.each([
  ['template <typename T> int f(T x, T y = T::none()) { return 1; } static int k = f(1);', /unknown function/],
  ['template <typename T> int f(int x = f<T>()) { return x; } static int k = f<int>();', /needs itself/],
  ['template <template <typename> class C> struct S {}; S<int> s;', /must be a struct or alias template/],
  ['float f(struct Never n) { return 1; }', /before that is defined/],
  ['struct S { uint named : 0; };', /has 1 to 32 bits/],
])('%s is refused', (source, message) => {
  expect(() => compile(`${source} [numthreads(1, 1, 1)] void main() {}`)).toThrow(message)
})

testProgram('a member template that is defined outside keeps its `static` and its defaults', {
  before: `
    template <typename T> struct Maker { template <int N> static T make(T x, T plus = 7); };
    template <typename T> template <int N> T Maker<T>::make(T x, T plus) { return x * N + plus; }`,
  body: 'put(Maker<int>::make<3>(n(2))); put(Maker<float>::make<2>(n(2), 0.5));',
  values: [13, 4.5],
})

testProgram('arguments are deduced through an alias template', {
  before: `
    template <typename T, int N> struct List { T items[N]; }; template <typename T> using Couple = List<T, 2>;
    template <int N> using Floats = vector<float, N>;
    template <typename T> T second(Couple<T> couple) { return couple.items[1]; }
    template <int N> float last(Floats<N> v) { return v[N - 1]; }`,
  body: 'Couple<int> couple = { 1, n(2) }; put(second(couple)); put(last(float3(4, 5, n(6))));',
  values: [2, 6],
})

testProgram('a template asks about types', {
  before: `
    static const int2 PAIR = 1; typedef __decltype(PAIR.x) Whole; __decltype(PAIR) pair() { return PAIR; }
    template <typename T> float kindOf(T x) { return std::is_same<T, int>::value ? 1 : std::is_same<T, float2>::value ? 2 : 0; }`,
  body: `
    int calls = 0; __decltype(PAIR * 0.5f) halves = 3.5; __decltype(calls++) whole = 3.5;
    put(kindOf(halves)); put(kindOf(whole)); put(kindOf((Whole)pair().y)); put(kindOf(1u)); put(calls);
    put((__decltype(calls))2.5); put(vk::integral_constant<uint, 6>::value);`,
  values: [2, 1, 1, 0, 0, 2, 6],
})

testProgram('a nested struct is defined outside', {
  before: 'struct Outer { static const int K = 3; struct Inner; }; struct Outer::Inner { int items[K]; };',
  body: 'Outer::Inner inner = { 1, 2, n(7) }; put(inner.items[2]);',
  values: [7],
})

test.each(['using namespace vk; float f() { % }', 'namespace vk { float g() { % } } float f() { return vk::g(); }'])(
  'the names of vk need no qualifier in: %s',
  (around) => {
    const body =
      'BufferPointer<float> p = BufferPointer<float>(8); return p.Get() + RawBufferLoad<float>(DeviceScope * 4);'
    const { reflection } = compile(`${around.replace('%', body)} float4 main() : SV_Target { return f(); }`)
    expect(reflection.capabilities).toContain('PhysicalStorageBufferAddresses')
  },
)
