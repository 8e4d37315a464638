import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { Project, size, sized } from './project.ts'

test("a project's own tests can import shaders", () => {
  const project = new Project({
    'vitest.config.js': "import hlsl from 'unplugin-hlsl/vite'\nexport default { plugins: [hlsl()] }",
    'a.hlsl': sized(),
    'size.hlsli': size(3),
    'a.test.js': `
      import { expect, test } from 'vitest'
      import shader from './a.hlsl'
      test('size', () => expect(shader.reflection.workgroupSize).toEqual([3, 1, 1]))`,
  }).link('vitest')
  const command = ['node_modules/vitest/vitest.mjs', 'run', '--reporter=json']
  const report = execFileSync(process.execPath, command, { cwd: project.root, encoding: 'utf8' })
  expect(JSON.parse(report)).toMatchObject({ numPassedTests: 1, numFailedTests: 0 })
})
