import { expect, test } from 'vitest'
import { compile } from '../../packages/core/src/compiler.ts'
import { disassemble } from '../../packages/core/src/inspect.ts'
import { describeWith } from '../support/programs.ts'
import { validateSpirv } from '../support/spirv-val.ts'

function shader(...promises) {
  const attributes = promises.map((promise) => `[[vk::stencil_ref_${promise}]]`).join(' ')
  return `[[vk::early_and_late_tests]] ${attributes} uint main() : SV_StencilRef { return 1; }`
}

describeWith(['spirv-val'], 'promises about the stencil output', () => {
  test.each([
    ['unchanged_front', 'less_equal_back', /StencilRefUnchangedFrontAMD[^]*StencilRefLessBackAMD/],
    ['greater_equal_front', 'unchanged_back', /StencilRefGreaterFrontAMD[^]*StencilRefUnchangedBackAMD/],
    ['less_equal_front', 'greater_equal_back', /StencilRefLessFrontAMD[^]*StencilRefGreaterBackAMD/],
  ])('%s and %s', (front, back, modes) => {
    const { spirv } = compile(shader(front, back))
    validateSpirv(spirv)
    expect(disassemble(spirv)).toMatch(modes)
  })
})

test('two promises for one face conflict', () => {
  expect(() => compile(shader('unchanged_back', 'less_equal_back'))).toThrow(/stencil output for back faces/)
})
