import { expect, test } from 'vitest'
import { hlslc, inFreshFolder } from './hlslc.ts'

inFreshFolder({
  'main.hlsl': '#include "lib.hlsli"\n[numthreads(1, 1, 1)] void main() {}',
  'lib.hlsli': 'int unused() { return missing; }',
})

test('only --check reports a mistake in an included function that is never called', async () => {
  expect(await hlslc('main.hlsl')).toMatchObject({ status: 0, errors: '' })
  expect(await hlslc('--check main.hlsl')).toMatchObject({
    status: 2,
    errors: expect.stringContaining('lib.hlsli:1:23'),
  })
})
