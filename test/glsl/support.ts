import { afterAll, describe } from 'vitest'
import { compile } from '../../packages/core/src/compiler.ts'
import { describeWith } from '../support/programs.ts'
import { closeWebgl, type Driver, DRIVER_NAMES } from '../support/webgl.ts'

export function toGlsl(source: string, options = {}) {
  return compile(source, { fileName: 'test.hlsl', stage: 'fragment', glsl: true, ...options })
}

export function onEachDriver(body: (driver: Driver) => void) {
  describeWith(['chromium', 'dawn'], 'in WebGL2', () => {
    afterAll(closeWebgl)
    describe.each(DRIVER_NAMES)('on %s', body)
  })
}
