import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { REPOSITORY } from '../plugin/project.ts'

test('the webpack 4 example builds and runs', () => {
  const output = execFileSync(process.execPath, ['examples/webpack-legacy/build.cjs'], {
    cwd: REPOSITORY,
    encoding: 'utf8',
  })
  expect(output).toContain('A compute shader with groups of 64 x 1 x 1')
  expect(output).toMatch(/set 0, binding 1: RWStructuredBuffer\S* blurred/)
})
