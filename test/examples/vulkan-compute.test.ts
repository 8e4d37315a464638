import { execFileSync } from 'node:child_process'
import { expect, test } from 'vitest'
import { needs, programPath } from '../support/programs.ts'
import { buildExample, copyExample, typeErrors } from './copy.ts'

const SHADES = ' .:-=+*#%@'

function shadeAt(column, row) {
  const [cx, cy] = [-2.125 + column / 32, -1 + row / 16]
  let [x, y, steps] = [0, 0, 0]
  for (; steps < 36 && x * x + y * y <= 4; steps++) [x, y] = [x * x - y * y + cx, 2 * x * y + cy]
  return SHADES[Math.floor(steps / 4)]
}

test('the Vulkan example type-checks, and prints the Mandelbrot set', async (context) => {
  needs(context, 'lavapipe')
  const project = copyExample('vulkan-compute')
  await buildExample(project)
  expect(typeErrors(project)).toBe('')

  const env = { ...process.env, VK_ICD_FILENAMES: programPath('lavapipe'), NODEVICE_SELECT: '1' }
  const printed = execFileSync(process.execPath, [project.path('dist/main.js')], { env, encoding: 'utf8' })
  const expected = Array.from({ length: 33 }, (_, row) =>
    Array.from({ length: 88 }, (_, x) => shadeAt(x, row)).join(''),
  )
  expect(printed.split('\n').slice(0, 33)).toEqual(expected)
})
