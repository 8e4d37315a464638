import { expect, test } from 'vitest'
import { compile } from '../../packages/core/src/compiler.ts'
import { validateSpirv } from '../support/spirv-val.ts'
import { dispatch } from '../support/vulkan.ts'

export function runShader(source, buffers, options = {}) {
  const { spirv, reflection } = compile(source, { stage: 'compute', ...options })
  validateSpirv(spirv, options)
  return dispatch(spirv, reflection, { buffers })
}

/** Each case is an expression and its components. `V(x)` marks an argument, which is hidden from the folder in turn. */
export function testValues(title, cases, { declarations = '', options = {}, threads = 1, lane = 0 } = {}) {
  test.each(['constant', 'variable'])(`${title}, with %s arguments`, (kind) => {
    let total = 0
    const blocks = cases.map(([expression, expected]) => {
      const count = [expected].flat().length
      const stores = Array.from({ length: count }, (_, i) => `result[${total++}] = parts[${i}];`).join(' ')
      return `{ double parts[${count}] = { ${expression} }; if (lane == ${lane}) { ${stores} } }`
    })
    const source = `
      RWStructuredBuffer<double> result;
      StructuredBuffer<uint> zero;
      template <typename T> T hidden(T value) { return zero[0] == 0 ? value : (T)0; }
      #define V(x) ${kind === 'constant' ? '(x)' : 'hidden(x)'}
      ${declarations}
      [numthreads(${threads}, 1, 1)] void main(uint lane : SV_GroupIndex) {
        ${blocks.join('\n')}
      }`
    const values = [...new Float64Array(runShader(source, { result: total * 8, zero: 4 }, options).result.buffer)]
    for (const [expression, expected] of cases) {
      const wanted = [expected].flat().map(Number)
      const got = values.splice(0, wanted.length).map((value, i) => (isClose(value, wanted[i]) ? wanted[i] : value))
      expect.soft(got, expression).toEqual(wanted)
    }
  })
}

/** Large whole numbers must be exact. */
function isClose(value, wanted) {
  return Math.abs(value - wanted) < 1e-3
}
