// Declarations that each build on the last, whose cost must not run away.
import { expect, test } from 'vitest'
import { compile } from '../../compiler.ts'

const chain = (count, line) => Array.from({ length: count }, (_, i) => line(i + 1, i)).join('\n')
const shader = (declarations, value) =>
  `${declarations}\nRWBuffer<int> result; [numthreads(1, 1, 1)] void main() { result[0] = ${value}; }`

const defaults = (count, value) =>
  shader(
    `int f0() { return 1; }\n${chain(count, (i, last) => `int f${i}(int a = ${value(`f${last}()`)}) { return a; }`)}`,
    `f${count}()`,
  )
const usings = (count) =>
  shader(
    `namespace n0 { static const int K = 8; }\n${chain(count, (i, last) => `namespace n${i} { using namespace n${last}; }`)}`,
    `n${count}::K`,
  )

test.each([
  ['default arguments that double', defaults(40, (call) => `${call} + ${call}`), /default arguments of all calls/],
  ['a chain of default arguments', defaults(5000, (call) => call), /default arguments are nested/],
  ['a chain of tall default arguments', defaults(30, (call) => call + ' + 1'.repeat(900)), /nested/],
  ['a chain of namespaces', usings(5000), /256 namespaces/],
])('%s end in a located error', (_, source, message) => {
  expect(() => compile(source)).toThrow(
    expect.objectContaining({
      diagnostics: [expect.objectContaining({ code: 'limit-exceeded', message: expect.stringMatching(message) })],
    }),
  )
})

test.each([defaults(3, (call) => `${call} + ${call}`), usings(200)])('a short chain gives its value', (source) => {
  expect(compile(source).spirv).toEqual(compile(shader('', '8')).spirv)
})
