import { testProgram } from './program.ts'

testProgram('functions of several used namespaces overload each other', {
  before: `
    namespace a { float pick(float x) { return 1; } } namespace b { float pick(float2 x) { return 2; } }
    float pick(float3 x) { return 3; }
    using namespace a; using namespace b;`,
  body: 'float3 v = n(0); put(pick(v.x)); put(pick(v.xy)); put(pick(v));',
  values: [1, 2, 3],
})

testProgram('a function is found in the namespace of its argument', {
  before: 'namespace shapes { struct Square { float side; }; float area(Square s) { return s.side * s.side; } }',
  body: 'shapes::Square square = { n(3) }; put(area(square));',
  values: [9],
})

testProgram('variable templates are specialised, wholly and in part', {
  before: `
    template <class A, class B> static const int likeness = 0;
    template <class A> static const int likeness<A, A> = 2;
    template <> static const int likeness<int, uint> = 1;`,
  body: 'put(likeness<int, float>); put(likeness<int, uint>); put(likeness<float, float>);',
  values: [0, 1, 2],
})

testProgram("a struct template's static member is defined outside it", {
  before:
    'template <class T> struct Box { static const T half_; }; template <class U> const U Box<U>::half_ = U(5) / 2;',
  body: 'put(Box<int>::half_); put(Box<float>::half_);',
  values: [2, 2.5],
})

testProgram('a conversion operator converts an argument', {
  before: 'struct Metres { float value; operator float() { return value; } }; float twice(float x) { return 2 * x; }',
  body: 'Metres height = { n(4) }; put(twice(height));',
  values: [8],
})

testProgram('structs and arrays of the same scalars convert to each other', {
  before: 'struct Pair { float2 a; float2 b; };',
  body: 'float flat[4] = { 1, 2, n(3), 4 }; Pair pair = flat; float2 halves[2] = pair; put(pair.b); put(halves[0]);',
  values: [3, 4, 1, 2],
})

testProgram('a uniform struct of resources is passed as inout', {
  before: `
    struct Outputs { RWStructuredBuffer<float> target; }; Outputs outputs;
    void bump(inout Outputs given) { given.target[2] += 10; }`,
  body: 'bump(outputs); put(outputs.target[2]);',
  counting: ['outputs.target'],
  values: [12],
})

testProgram('a constant buffer is kept in a struct', {
  before:
    'struct Data { float a, b; }; ConstantBuffer<Data> data; struct Holder { ConstantBuffer<Data> held; float c; };',
  body: 'Holder holder = { data, 7 }; put(holder.held.b); put(holder.c);',
  counting: ['data'],
  values: [1, 7],
})

testProgram('before HLSL 2021, const globals are constants once one is needed as a size', {
  before:
    'const int N = 2; static const int M = N * 2; const float before = 0.5; static float table[M]; const int after = 7;',
  body: 'table[M - 1] = N; put(table[n(3)]); put(before); switch (n(7)) { case after: put(after); }',
  options: { hlslVersion: 2018 },
  values: [2, 0.5, 7],
})

testProgram('the methods of a struct template are specialised, and defined outside it', {
  before: `
    template <class T> struct Box { T get() { return 1; } template <class U> U add(U x); };
    template <> float Box<float>::get() { return 2; }
    template <class V> template <class U> U Box<V>::add(U x) { return x + V(1.5); }`,
  body: 'Box<int> a; Box<float> b; put(a.get()); put(b.get()); put(a.add(0.25)); put(b.add(0.25));',
  values: [1, 2, 1.25, 1.75],
})

testProgram('a namespace has an alias, and a variable takes the type of its value', {
  before: 'namespace a { namespace b { static const int seven = 7; } } namespace c = a::b;',
  body: 'auto whole = c::seven; auto real = 7.0; const auto size = 2; float pair[size] = { whole / 2, real / 2 }; put(pair[0]); put(pair[1]);',
  values: [3, 3.5],
})

testProgram('standing in for glslang, const globals are constants and a loop gives back the name that it hid', {
  before: 'const float scale = 1.5;',
  body: 'int i = n(7); for (int i = 0; i < 2; i++) put(scale); put(i);',
  options: { hlslVersion: 2018, meansAsGlslang: true },
  values: [1.5, 1.5, 7],
})
