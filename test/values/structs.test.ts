import { testProgram } from './program.ts'

testProgram('methods change the object that they are called on, wherever it lives', {
  before: `
    struct Counter { float value; void add(float x) { value += x; } void twice() { add(value); } float get() { return value; } };
    static Counter kept; groupshared Counter shared_[2]; RWStructuredBuffer<Counter> stored;`,
  body: `
    Counter local[2] = { 1, 2 }; local[n(1)].twice(); put(local[1].get());
    kept.add(3); put(kept.get()); shared_[1].value = 4; shared_[n(1)].twice(); put(shared_[1].get());
    stored[n(5)].twice(); put(stored[5].get());`,
  counting: ['stored'],
  values: [4, 3, 8, 10],
})

testProgram('an atomic operation reaches shared memory through a parameter', {
  before: 'groupshared uint totals[2]; void add(inout uint total) { InterlockedAdd(total, 5); }',
  body: 'totals[1] = 1; add(totals[n(1)]); put(totals[1]);',
  values: [6],
})

testProgram('a derived struct holds its base', {
  before: `
    struct Base { int a; int get() { return a; } static const int K = 5; static int k() { return K; } };
    struct Derived : Base { int b; int get() { return Base::get() + b; } }; void clear(out Base base) { base.a = 0; }`,
  body: 'Derived d = { n(1), 20 }; put(d.get()); put(((Base)d).get()); clear(d); put(d.get()); put(Derived::k());',
  values: [21, 1, 20, 5],
})

testProgram('bit-fields wrap, keep their sign and share a word', {
  before: 'struct Bits { uint low : 3; int signed_ : 4; uint high : 25; uint next : 1; };',
  body: `
    Bits b = { n(9), -2, 5, 1 }; put(b.low); put(b.signed_); put(b.low += 7); b.signed_ = n(9); put(b.signed_);
    put(b.high); put(sizeof(Bits));`,
  values: [1, -2, 0, -7, 5, 8],
})

testProgram('templates are specialised, deduced and nested', {
  before: `
    template <typename T, int N = 2> struct List { T items[N]; T last(); };
    template <typename T, int N> T List<T, N>::last() { return items[N - 1]; }
    template <int N> struct Factorial { static const int value = N * Factorial<N - 1>::value; };
    template <> struct Factorial<0> { static const int value = 1; };
    template <typename T> struct Width { static const int value = 1; };
    template <typename T, int N> struct Width<vector<T, N> > { static const int value = N; };
    template <typename T> T halve(T x) { return x / 2; }
    template <> bool halve<bool>(bool x) { return true; }
    template <typename T, int N> int length_(List<T, N> list) { return N; }
    template <bool B, typename T> struct EnableIf {}; template <typename T> struct EnableIf<true, T> { using type = T; };
    template <typename T> typename EnableIf<Width<T>::value == 1, int>::type kind(T x) { return 10; }
    template <typename T> typename EnableIf<Width<T>::value != 1, int>::type kind(T x) { return 20; }`,
  body: `
    List<float, 3> list = { 1, 2, n(3) }; put(list.last()); put(length_(list)); put(Factorial<5>::value);
    put(Width<float3>::value); put(halve(n(5))); put(halve<float>(5)); put(halve(false)); put(kind(1)); put(kind(1.xx));`,
  values: [3, 3, 120, 3, 2, 2.5, 1, 10, 20],
})

testProgram('operators are overloaded', {
  before: `
    struct Complex {
      float re, im;
      Complex operator*(Complex o) { Complex c = { re * o.re - im * o.im, re * o.im + im * o.re }; return c; }
      bool operator<(float x) { return re < x; }
      float operator[](int i) { return i == 0 ? re : im; }
      float operator()() { return re + im; }
    };`,
  body: 'Complex a = { n(1), 2 }; Complex b = a * a; put(b[0]); put(b[1]); put(b < 0); put(b());',
  values: [-3, 4, 1, 1],
})

testProgram('namespaces, aliases and enums name things', {
  before: `
    namespace outer { static int x = 1; namespace inner { static int x = 2; int get() { return x + outer::x; } } }
    using outer::inner::get; enum class Mode : uint { Off, On = 5 }; typedef float2 Pair[2];`,
  body: 'put(get()); Mode m = Mode::On; put((uint)m); put(m == Mode::Off); Pair p = { 1, 2, 3, 4 }; put(p[1]);',
  values: [3, 5, 0, 3, 4],
})

testProgram('a struct with no fields is passed among other arguments', {
  before:
    'struct Tag { float plus(float x) { return x + 1; } }; float between(float a, Tag tag, float b) { return tag.plus(a - b); }',
  body: 'Tag tag; put(between(n(5), tag, 2)); put(between(1, tag, n(1)));',
  values: [4, 1],
})
