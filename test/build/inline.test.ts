import { runInNewContext } from 'node:vm'
import { describe, expect, test } from 'vitest'
import { inlineFrequentCalls } from '../../scripts/build/inline/index.ts'

/** Each case defines `main`. Its calls of `f`, as a function or a method, are the ones in question. */
function inline(declarations: string, leastCalls = 1) {
  const script = `'use strict'; const log = []; ${declarations}; () => JSON.stringify([main.call(), log])`
  const inlined = inlineFrequentCalls(script, { exercise: (run) => run(), leastCalls })
  const calls = (text: string) => text.match(/\bf(\?\.)?\(/g)?.length
  return {
    result: JSON.parse(runInNewContext(inlined)()),
    original: JSON.parse(runInNewContext(script)()),
    removedCalls: calls(script) - calls(inlined),
    inlined,
  }
}

const NOTE = 'const note = (value) => (log.push(value), value);'

const INLINED = {
  'arguments run once and in order, used or not': `${NOTE}
    function f(a, b, c) { return b + b + a }
    function main() { return f(note(1), note(2), note(3)) }`,
  'an argument that a later one changes': `
    function f(a, b) { return [a, b] }
    function main() { let i = 0; return f(i, ++i) }`,
  'an argument that the callee changes through a closure': `
    function f(a, change) { change(); return a }
    function main() { let x = 1; return f(x, () => { [x] = [2] }) }`,
  'an outer variable that the callee changes': `
    let count = 0
    function f(a) { count++; return a }
    function main() { return [f(count), count] }`,
  'a parameter that is assigned': `
    function f(a) { a += 1; return a }
    function main() { const x = 1; return [f(x), x, f(5)] }`,
  'default and missing arguments': `${NOTE}
    function f(a, b = note(a + 1), c) { return [a, b, c === undefined] }
    function main() { const none = undefined; return [f(1), f(1, none), f(1, null), f(1, 7, 8)] }`,
  'destructuring, which reads before the body changes the object': `
    function f({ a, b: other }, whole) { const { c } = whole; whole.a = whole.c = 9; return { a, other, c } }
    function main() { const o = { a: 1, b: 2, c: 3 }; return f(o, o) }`,
  'early returns and other branches': `${NOTE}
    function f(a) {
      if (a === 0) return 'zero'
      if (a === 1) { const b = note('one'); return b } else note('other')
      if (a === 2) note('two'); else { note('more') }
      if (a === 3) return
      note('end')
    }
    function main() { return [f(0), f(1), f(2), f(3)] }`,
  'locals of one name in different blocks': `
    function f(a) { const b = a + 1; if (a) { const b = 10; log.push(b) } return b }
    function main() { const b = 5; return [f(b), b] }`,
  'a local with no value, each time round a loop': `
    function f(a) { let b; if (a) b = a; return b ?? 'none' }
    function main() { for (const a of [1, 0]) log.push(f(a)) }`,
  'calls within arguments and beside each other': `
    function f(a, b) { const sum = a + b; return sum }
    function main() { const n = [1, 2, 3]; return f(n[0] * 10, f(n[1], n[2])) - f(f(n[2], 1), n[0] + 1) }`,
  'calls within the callee': `
    function f(a) { const b = a * 2; return b + 1 }
    function g(a) { const b = a + 3; return f(b + 1) + b + a }
    function main() { return g(log.length + 1) }`,
  'a caller that recurses while a temporary is in use': `
    function f(a, next) { return next() + a }
    function main(depth = 3) { return depth === 0 ? 0 : f(depth * 10, () => main(depth - 1)) }`,
  'an arrow function with no block': `
    function f(a) { return { twice: a + a } }
    const main = () => [1, 2].map((n) => f(n + 1))`,
  'operators that bind less tightly than their new place': `
    function f(a, b) { return a ?? b }
    function main() { return [2 * f(null, 3), f(0, 1) || 4, f(1, 2).toFixed(1), -f(2, 0) * 2] }`,
  'a result that is called, with no receiver': `
    function f(o) { return o.method }
    function main() { const o = { method() { return this === undefined } }; return f(o)() }`,
  'a method, whose receiver is evaluated once and first': `${NOTE}
    class A { constructor() { this.n = 1 } f(a) { return this.n + this.n + a } }
    function main() { return note(new A()).f(note(5)) }`,
  "a class's own method, though another class has its name": `
    class A { f() { return 1 } run() { return [0].map(() => this.f()) } }
    class B { f() { return 2 } }
    function main() { return new A().run() }`,
}

const LEFT_ALONE = {
  'a method of two classes': `
    class A { f() { return 1 } }
    class B { f() { return 2 } }
    function main() { return [new A(), new B()].map((o) => o.f()) }`,
  'a method that an object literal also has': `
    class A { f() { return 1 } }
    function main() { return [new A(), { f: () => 2 }].map((o) => o.f()) }`,
  'a method that is overridden': `
    class A { f() { return 1 } run() { return this.f() } }
    class B extends A { f() { return super.f() + 1 } }
    function main() { return new B()['run']() }`,
  'a method that is replaced': `
    class A { f() { return 1 } run() { return this.f() } }
    function main() { const a = new A(); a.f = () => 2; return a['run']() }`,
  'a method of an inner class, from its field': `
    class A { f() { return 1 } run() { return new (class { f() { return 2 } n = () => this.f() })().n() } }
    function main() { return new A().run() }`,
  'an optional call': `
    class A { f() { return 1 } }
    function main() { return [new A(), undefined].map((o) => o?.f()) }`,
  'a function that is replaced': `
    function f() { return 1 }
    function main() { f = () => 2; return f() }`,
  'a function that a local hides': `
    function f() { return 1 }
    function main() { const f = () => 2; return f() }`,
  'a callee that needs a name which the caller hides': `
    const n = 1
    function f() { return n }
    function main() { const n = 2; return f() + n }`,
  'a callee that makes a closure': `
    function f(a) { return () => a }
    function main() { return [f(log.length), f(log.length + 1)].map((get) => get()) }`,
  'a callee with a loop': `
    function f(a) { while (a < 5) a += 2; return a }
    function main() { return f(0) }`,
  'a callee that only may return from a branch': `
    function f(a) { if (a) { if (a > 1) return 2 } return 3 }
    function main() { return [f(0), f(1), f(2)] }`,
  'a callee that counts its arguments': `
    function f(a, b) { return arguments.length }
    function main() { return f(1) }`,
  'a generator': `
    function* f() { return 1 }
    function main() { return f().next() }`,
  'spread and surplus arguments': `${NOTE}
    function f(a) { return a }
    function main() { return [f(...[1]), f(2, note(3))] }`,
  'a call in a default value or a field': `
    function f(a) { return a + a }
    class A { n = f(log.length + 1) }
    function main(b = f(log.length + 2)) { return [new A(), b] }`,
}

describe('inlines, with the same result and effects', () => {
  test.each(Object.keys(INLINED))('%s', (name) => {
    const { result, original, removedCalls } = inline(INLINED[name])
    expect(result).toEqual(original)
    expect(removedCalls).toBeGreaterThan(0)
  })
})

describe('leaves alone', () => {
  test.each(Object.keys(LEFT_ALONE))('%s', (name) => {
    const { result, original, removedCalls } = inline(LEFT_ALONE[name])
    expect(result).toEqual(original)
    expect(removedCalls).toBe(0)
  })

  test('a method with the name of a builtin one', () => {
    const { result } = inline(`class A { push() { return 'own' } }
      function main() { return [new A(), []].map((o) => o.push(0)) }`)
    expect(result[0]).toEqual(['own', 1])
  })

  test("a callee's own call, where the outermost caller hides a name that it needs", () => {
    const { result } = inline(`const n = 1
      function f() { return n }
      function g() { return f() }
      function main() { const n = 2; return [g(), n] }`)
    expect(result[0]).toEqual([1, 2])
  })

  test('a call that the exercise seldom makes', () => {
    const { removedCalls, inlined } = inline(
      `function f(a) { return a + 1 }
      function main() { for (let i = 0; i < 3; i++) log.push(f(i)); return f(100) }`,
      3,
    )
    expect(removedCalls).toBe(1)
    expect(inlined).toContain('f(100)')
  })
})

test('recursion is unfolded only once', () => {
  const { result } = inline('function f(n) { return n < 2 ? 1 : n * f(n - 1) } function main() { return f(5) }')
  expect(result[0]).toBe(120)
})
