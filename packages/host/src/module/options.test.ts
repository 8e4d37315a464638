import { expect, test } from 'vitest'
import { createFileFilter } from './filter.ts'
import { validatePluginOptions } from './options.ts'
import { applyQuery, parseRequest } from './query.ts'

const optionsOf = (query: string) => applyQuery({ defines: { A: 1, B: 2 } }, parseRequest(`/a.hlsl?${query}`)).options

test.each([
  ['entry=Blur&stage=compute&hlsl', { entryPoint: 'Blur', stage: 'compute', defines: { A: 1, B: 2 } }],
  ['import&t=1&v=abc&define=B=x==1+2&define=C', { defines: { A: 1, B: 'x==1+2', C: '1' } }],
  ['define=A%3D1%261&define=B=5%3&define=C=', { defines: { A: '1&1', B: '5%3', C: '' } }],
])('reads the query %s', (query, expected) => {
  expect(optionsOf(query)).toEqual(expected)
})

test.each([
  ['entryPoint=Blur', "/a.hlsl?entryPoint=Blur: Unknown query key 'entryPoint'; did you mean 'entry'?"],
  ['defin=A', "did you mean 'define'?"],
  ['quality=high', 'the keys are entry, stage, define, engine, vertex'],
  ['engine=unity', "Option 'engine' must be 'three'"],
  ['vary=A,B', "each macro needs a 'vary=' of its own"],
  ['vary=A=1&vary=A=2', 'varies twice'],
  ['vary=A=1,', 'is empty'],
  ['vertexEntry=VS', "needs 'vertex'"],
  ['entry', "'entry' needs a value"],
  ['stage=fragmnet', "did you mean 'fragment'?"],
  ['define=1A', 'no macro name'],
])('refuses the query %s', (query, message) => {
  expect(() => optionsOf(query)).toThrow(message)
})

test('an engine replaces the targets of the project, unless that asks for SPIR-V', () => {
  const request = parseRequest('/a.hlsl?engine=three')
  expect(applyQuery({ wgsl: false }, request).options).toMatchObject({ spirv: false, wgsl: true })
  expect(applyQuery({ spirv: true }, parseRequest('/a.hlsl'), 'three').options).toMatchObject({
    spirv: true,
    wgsl: true,
  })
})

test.each([
  [{ cahce: false }, "did you mean 'cache'?"],
  [{ cache: 1 }, 'a folder or false'],
  [{ cacheSize: 0 }, 'a number of bytes'],
  [{ include: [1] }, 'a glob, a RegExp'],
  [{ fileName: 'a' }, "Unknown option 'fileName'"],
  [{ spirv: false, wgsl: false }, 'no code'],
])('refuses the options %o', (options, message) => {
  expect(() => validatePluginOptions(options)).toThrow(message)
})

test.each([
  [{}, ['/app/a.hlsl', '/app/src/b.hlsl', '/.lib/c.fx']],
  [{ include: '*.{fx,hlsl}', exclude: 'src/**' }, ['/app/a.hlsl', '/.lib/c.fx']],
  [{ include: ['./src/*.hlsl', '**/*.fx'] }, ['/app/src/b.hlsl', '/.lib/c.fx']],
  [{ include: '/app/*' }, ['/app/a.hlsl', '/app/a.hlsli']],
  [{ include: /\.hlsl/g, exclude: [/src/] }, ['/app/a.hlsl', '/app/a.hlsli']],
])('the patterns %o choose their files', (options, expected) => {
  const files = ['/app/a.hlsl', '/app/a.hlsli', '/app/src/b.hlsl', '/.lib/c.fx']
  expect(files.filter(createFileFilter(options, '/app'))).toEqual(expected)
})
