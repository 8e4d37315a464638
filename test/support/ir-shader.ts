// Compute shaders made directly as IR, for tests of the SPIR-V writer that the passes must not get in the way of.
import { writeSpirv } from '../../packages/core/src/back/spirv/index.ts'
import { Builder } from '../../packages/core/src/ir/builder.ts'
import { createBindingPoint, Module, Space } from '../../packages/core/src/ir/module.ts'
import { Op } from '../../packages/core/src/ir/ops.ts'
import { plainMember, U32, VOID } from '../../packages/core/src/ir/types.ts'
import { validateModule } from '../../packages/core/src/ir/validate.ts'

export const REFLECTION = {
  stage: 'compute',
  entryPoint: 'main',
  inputs: [],
  outputs: [],
  specConstants: [],
  resources: [{ name: 'data', type: 'data', kind: 'storageBuffer', set: 0, binding: 0, count: 1, used: true }],
}

/** `fill` writes the entry point. It gets a builder, and a function that points to a `uint` of the buffer `data`. */
export function shaderOf(fill) {
  const module = new Module('compute')
  const builder = new Builder(module)
  const block = module.types.struct('Data', [plainMember('words', module.types.array(U32, 0, 4))], true)
  const type = module.types.buffer(block)
  const resource = {
    name: 'data',
    type,
    dimensions: [],
    bufferKind: 'storage',
    isWritable: true,
    point: createBindingPoint('data'),
  }
  module.resources.push(resource)
  const handle = builder.append(Op.Resource, type, [], resource)
  const words = builder.access(builder.pointer(Op.Contents, block, [handle], Space.Buffer), module.constants.uint(0))
  fill(builder, (index) => builder.access(words, module.constants.uint(index)))
  module.entry = { name: 'main', parameters: [], returnType: VOID, body: builder.block, at: -1 }
  module.functions = [module.entry]
  return module
}

const THROWING_REPORTER = {
  fail(code, message) {
    throw new Error(`${code}: ${message}`)
  },
}

export function write(module, options = {}) {
  const faults = validateModule(module, { legalised: true })
  if (faults.length > 0) throw new Error(faults.join('\n'))
  return writeSpirv([{ module, reflected: new Map() }], options, THROWING_REPORTER)
}

export function countOpcodes(words, opcode) {
  let count = 0
  for (let at = 5; at < words.length; at += words[at] >>> 16) if ((words[at] & 0xffff) === opcode) count++
  return count
}
