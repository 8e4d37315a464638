import { expect, test } from 'vitest'
import { intrinsicNames, methodNames } from '../../packages/core/src/hlsl/builtins/index.ts'
import { objectTraitsByName } from '../../packages/core/src/hlsl/types/objects.ts'
import { intrinsicDoc } from '../../packages/language-server/src/intrinsic-docs.ts'

const methods = [...objectTraitsByName().values()].flatMap((traits) => methodNames({ traits }))
const names = [...new Set([...intrinsicNames(), ...methods])]

test('every intrinsic and method has one line', () => {
  expect(names).toEqual(expect.arrayContaining(['lerp', 'SampleLevel', 'Load4', 'Consume', 'RestartStrip', 'Proceed']))
  expect(names.filter((name) => !/^.+\.$/.test(intrinsicDoc(name) ?? ''))).toEqual([])
})

test('no two have the same line', () => {
  const lines = names.map(intrinsicDoc)
  expect(names.filter((_, i) => lines.indexOf(lines[i]) !== i)).toEqual([])
})

test.each(['mix', 'Lerp', 'constructor', '__proto__'])('%s has none', (name) => {
  expect(intrinsicDoc(name)).toBeUndefined()
})
