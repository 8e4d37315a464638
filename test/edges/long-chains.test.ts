import { once } from 'node:events'
import { Worker } from 'node:worker_threads'
import { expect, test } from 'vitest'
import { testEverywhere } from './everywhere.ts'

const chain = (count, branch) => Array.from({ length: count }, (_, i) => branch(i)).join(' else ')
const shader = (count) => `RWStructuredBuffer<int> values;
int returned(int v) { ${chain(count, (i) => `if (v <= ${i}) return ${i * 2};`)} else return -1; }
[numthreads(8, 1, 1)] void main(uint id : SV_GroupIndex) {
  int v = values[id], tests = 0;
  for (;;) { ${chain(count, (i) => `if (++tests > v) { if (${i} == 130) break; v = ${i}; }`)} else v = 0; tests += 1000; break; }
  values[id] = returned(values[id]) * 10000 + tests;
}`

testEverywhere('a chain of else if that is cut into pieces takes one branch', shader(140), {
  buffers: { values: new Int32Array([0, 63, 64, 65, 128, 130, 139, 140]) },
  expected: { values: new Int32Array([1001, 1261064, 1281065, 1301066, 2561129, 2600131, 2781140, -8860]) },
})

/** Runs `work` on the built compiler, with the stack that Chromium gives a web worker. */
async function inSmallStack(work, argument) {
  const compiler = new URL('../../dist/compiler.js', import.meta.url).href
  const code = `const { parentPort, workerData } = require('node:worker_threads')
    import(workerData.compiler).then(({ compile }) => parentPort.postMessage((${work})(compile, workerData.argument)))`
  const resourceLimits = { stackSizeMb: 0.68 }
  const [result] = await once(
    new Worker(code, { eval: true, workerData: { compiler, argument }, resourceLimits }),
    'message',
  )
  return result
}

test('the longest chain fits the stack of a web worker', async () => {
  const wgsl = await inSmallStack((compile, source) => compile(source, { wgsl: true }).wgsl, shader(990))
  expect(wgsl).toContain('return 1978')
})

test('a compile that runs out of stack at any point leaves later ones whole', async () => {
  const source = `RWBuffer<float> b;
    [numthreads(1, 1, 1)] void main() { RayDesc r = (RayDesc)0; b[0] = WaveActiveSum(b[1]) + r.TMax; }`
  const { failures, spirv } = await inSmallStack((compile, text) => {
    let count = 0
    // Tries with one more frame to spare each time, on the way back from an overflow.
    function descend() {
      try {
        return descend()
      } catch {
        count++
        return compile(text)
      }
    }
    descend()
    return { failures: count, spirv: compile(text).spirv }
  }, source)
  expect(failures).toBeGreaterThan(1)
  expect(spirv).toEqual(await inSmallStack((compile, text) => compile(text).spirv, source))
})
