import { expect, test } from 'vitest'
import { validateOptions } from './validate-options.ts'

test.each([
  [{ entrypoint: 'main' }, "Unknown option 'entrypoint'; did you mean 'entryPoint'?"],
  [{ entry: 'main' }, "did you mean 'entryPoint'?"],
  [{ includeDir: [] }, "did you mean 'includeDirs'?"],
  [{ constructor: 1 }, "Unknown option 'constructor'"],
  [{ stage: 'pixel' }, "not 'pixel'; did you mean 'fragment'?"],
  [{ layout: 'directX' }, "did you mean 'directx'?"],
  [{ spirvVersion: 1.3 }, "not 1.3; did you mean '1.3'?"],
  [{ hlslVersion: '2018' }, "not '2018'; did you mean 2018?"],
  [{ wgsl: 'yes' }, "Option 'wgsl' must be true or false, not 'yes'"],
  [{ optimize: null }, 'not null'],
  [{ includeDirs: 'lib' }, "Option 'includeDirs' must be an array of folders"],
  [{ defines: ['A'] }, "Option 'defines' must be an object, not an array"],
  [{ defines: new Map() }, 'not a Map'],
  [{ defines: { A: NaN } }, "Option 'defines.A' must be"],
  [{ defines: { 'A=1': 1 } }, "'A=1', which is no macro name"],
  [{ bindingShift: { c: 1 } }, "Unknown option 'bindingShift.c'"],
  [{ bindingShift: { t: -1 } }, "Option 'bindingShift.t' must be a whole number"],
  [{ semanticLocations: { COLOR: 0.5 } }, "Option 'semanticLocations.COLOR'"],
  [{ warnings: { all: 'eror' } }, "did you mean 'error'?"],
  ['main', 'The options must be an object'],
])('refuses %o', (options, message) => {
  expect(() => validateOptions(options, ['includeDirs'])).toThrow(TypeError)
  expect(() => validateOptions(options, ['includeDirs'])).toThrow(message)
})

test.each([
  undefined,
  { stage: undefined, anything: undefined, bindingShift: { b: undefined, t: 0 } },
  { defines: { A: 1, B: '', 'F(x, y)': 'x + y', C: false }, includeDirs: ['lib'], hlslVersion: 2018 },
])('accepts %o', (options) => {
  expect(() => validateOptions(options, ['includeDirs'])).not.toThrow()
})
