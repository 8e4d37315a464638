import { testProgram } from './program.ts'

testProgram('cases fall through, the default among them', {
  body: `
    for (int i = 0; i < 7; i++) {
      int sum = 0;
      switch (n(i)) {
        case 0: sum += 1;
        default: sum += 10; if (i == 6) break;
        case 1: case 2: int late; late = 100; sum += late;
        case 3: late = 1000; sum += late; break;
        case 4: continue;
      }
      put(sum);
    }`,
  values: [1111, 1100, 1100, 1000, 1110, 10],
})

testProgram('continue runs the step and the test of its loop', {
  body: `
    int i = n(0), sum = 0;
    do { if (++i == 2) continue; sum += i; } while (i < 2); put(sum);
    for (i = 0; i < 9 && n(i) != 4; i++) { if (i & 1) continue; sum += 10; } put(sum);
    while (int left = 6 - i++) sum += left; put(sum);`,
  values: [1, 21, 24],
})

testProgram('inout copies in at the call and out at the return', {
  before: `
    static int shared_ = 1;
    int bump(inout int x) { x += 1; int seen = shared_; shared_ = 50; return seen; }
    void both(inout int a, inout int b) { a += 1; b += 10; }
    void halve(inout float x, out float2 y) { x /= 2; y = float2(x, -x); }`,
  body: `
    put(bump(shared_)); put(shared_); int v = n(0); both(v, v); put(v);
    int whole = n(5); float4 w = 0; halve(whole, w.wx); put(whole); put(w);`,
  values: [1, 2, 10, 2, -2.5, 0, 0, 2.5],
})

testProgram('a parameter is a copy', {
  before: 'static int table[2] = { 1, 2 }; int first(int a[2]) { table[0] = 9; a[1] = 7; return a[0]; }',
  body: 'put(first(table)); put(table[0]); put(table[1]);',
  values: [1, 9, 2],
})

testProgram('statics are initialised once, and in order', {
  before: `
    static int ticks; int tick() { return ++ticks; }
    static int unread = tick(); static int second = tick() * 10;
    int remember(int x) { static int first = x; static int calls; return first + 100 * calls++; }`,
  body: 'put(second); put(remember(n(3))); put(remember(n(4)));',
  values: [20, 3, 103],
})

testProgram('the closest overload wins', {
  before: `
    int f(int x) { return 1; } int f(uint x) { return 2; } int f(float x) { return 3; } int f(float3 x) { return 4; }
    int g(float x, int y = 7) { return y; } float max(float a, float b, float c) { return -1; }`,
  body: 'put(f(1)); put(f(1u)); put(f(1.0)); put(f(1.xxx)); put(f(true)); put(g(0)); put(max(1, 2)); put(max(1, 2, 3));',
  values: [1, 2, 3, 4, 1, 7, 2, -1],
})
