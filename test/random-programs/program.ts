// A whole random compute shader. With LITERAL_INPUTS defined, its inputs are constants instead of a buffer.
// With FRAGMENT defined, a drawable one is a fragment shader that gives one result in each pixel.
import type { BufferLayoutRules } from '../../packages/core/src/api/options.ts'
import { seededRandom } from '../support/random.ts'
import { expression, FLOAT_RANGE, literal } from './expressions.ts'
import { numeric, Scope, times, type Callee, type Type } from './scope.ts'
import { callStatement, declaration, observe, RESULT_COUNT, returnStatement, statements } from './statements.ts'

export interface RandomProgram {
  lines: string[]
  inputs: Int32Array
  /** The first contents of the other buffers. Whichever way they are read, these words are valid values. */
  memory: Float32Array
  layout: BufferLayoutRules
  isPortable: boolean
  isDrawable: boolean
}

const MEMORY_WORDS = 4096

const INPUTS = { inputInt: numeric('int', 4), inputUint: numeric('uint', 4), inputFloat: numeric('float', 4) }

const indent = (lines: string[]) => lines.map((line) => `  ${line}`)

const byStage = (compute: string, fragment: string) => ['#ifdef FRAGMENT', fragment, '#else', compute, '#endif']

function declareInputs(scope: Scope, values: Int32Array) {
  const inputs = Object.entries(INPUTS)
  const lanes = (index: number) => values.subarray(index * 4, index * 4 + 4).join(', ')
  scope.variables.push(...inputs.map(([name, type]) => ({ name, type, writable: false })))
  return [
    '#ifdef LITERAL_INPUTS',
    ...inputs.map(([name, type], i) => `#define ${name} ((${type.name})int4(${lanes(i)}))`),
    '#else',
    ...inputs.map(([name, type], i) => `#define ${name} ((${type.name})inputs[${i}])`),
    '#endif',
    'StructuredBuffer<int4> inputs, others;',
    'RWByteAddressBuffer scratch;',
    ...byStage('RWStructuredBuffer<uint> results;', `static uint results[${RESULT_COUNT}];`),
  ]
}

function declareAggregate(scope: Scope) {
  const part = () => (scope.aggregates.length < 3 ? scope.anyType() : scope.anyNumeric())
  const type: Type = scope.random(2)
    ? { kind: 'array', name: scope.newName('Array'), element: part(), length: 1 + scope.random(3) }
    : { kind: 'struct', name: scope.newName('Struct'), members: times(1 + scope.random(3), part) }
  scope.aggregates.push(type)
  if (type.kind === 'array') return `typedef ${type.element.name} ${type.name}[${type.length}];`
  return `struct ${type.name} { ${type.members.map(({ name }, i) => `${name} m${i};`).join(' ')} };`
}

function declareStatic(scope: Scope) {
  const type = scope.anyValueType()
  const writable = scope.random(4) > 0
  const name = scope.newName('g')
  const isComputed = writable && type.kind === 'numeric' && scope.random(2) === 0
  const value = isComputed ? expression(scope, type, 1) : literal(scope, type)
  scope.variables.push({ name, type, writable })
  return `static ${writable ? '' : 'const '}${type.name} ${name}${writable && type.kind !== 'handle' && scope.random(4) === 0 ? '' : ` = ${value}`};`
}

function defineFunction(scope: Scope) {
  // A type that some variable has is one that a caller can find an argument for.
  const likelyType = () => (scope.random(2) ? scope.pick(scope.variables).type : scope.anyValueType())
  const callee: Callee = {
    name: scope.newName('f'),
    result: scope.random(4) ? likelyType() : undefined,
    parameters: times(scope.random(4), () => ({
      direction: scope.pick(['in', 'in', 'inout', 'inout', 'out']),
      type: likelyType(),
    })),
  }
  const position = { depth: scope.random(4), jumps: [], result: callee.result }
  scope.callsLeft = 2
  const lines = scope.nested(() => {
    const parameters = callee.parameters.map((parameter) => ({
      ...parameter,
      name: scope.newName('p'),
      writable: true,
    }))
    const outputs = parameters.filter(({ direction }) => direction === 'out')
    // An output that is left alone keeps its value.
    const written = outputs.filter(() => scope.random(4) > 0)
    const firstStores = written.map(({ name, type }) => ` ${name} = ${expression(scope, type, 0)};`).join('')
    scope.variables.push(...parameters)
    const list = parameters.map(({ direction, type, name }) => `${direction} ${type.name} ${name}`).join(', ')
    return [
      `${callee.result?.name ?? 'void'} ${callee.name}(${list}) {${firstStores}`,
      ...indent(statements(scope, position, scope.random(5))),
      `${returnStatement(scope, position)} }`,
    ]
  })
  scope.callees.push(callee)
  return lines
}

function defineBody(scope: Scope) {
  const position = { depth: 2, jumps: [], result: undefined }
  scope.callsLeft = 8
  return scope.nested(() => {
    const globals = scope.variables.length
    const lines = times(2, () => declaration(scope)).flat()
    for (const callee of scope.callees) {
      const written = callee.parameters.filter(({ direction }) => direction !== 'in')
      lines.push(...written.flatMap(({ type }) => declaration(scope, position, type)))
      lines.push(...callStatement(scope, position, callee), ...statements(scope, position, 1 + scope.random(2)))
    }
    // What is not observed is dead code.
    const observed = scope.variables.slice(globals).filter(() => scope.random(4) > 0)
    return ['void body() {', ...indent([...lines, ...observed.flatMap((each) => observe(scope, each))]), '}']
  })
}

export function randomProgram(seed: number): RandomProgram {
  const scope = new Scope(seededRandom(seed))
  const small = () => scope.random(2 * FLOAT_RANGE) - FLOAT_RANGE
  const inputs = Int32Array.from(times(12, (i) => (i < 8 && scope.random(3) === 0 ? scope.random(2 ** 32) : small())))
  const majorness = `#pragma pack_matrix(${scope.pick(['row_major', 'column_major'])})`
  const lines = [
    majorness,
    ...declareInputs(scope, inputs),
    ...times(1 + scope.random(3), () => declareAggregate(scope)),
  ]
  lines.push(...times(1 + scope.random(3), () => declareStatic(scope)))

  const constants = times(3, () => ({ name: scope.newName('c'), type: scope.anyType(), writable: false }))
  scope.variables.unshift(...constants)
  const shared = scope.anyType()
  const stored = scope.anyType()
  lines.push(
    `${scope.isDrawable ? 'static' : 'groupshared'} ${shared.name} tile;`,
    `struct Stored { ${stored.name} value; };`,
    ...byStage('RWStructuredBuffer<Stored> memory;', 'StructuredBuffer<Stored> memory;'),
    `cbuffer Constants { ${constants.map(({ name, type }) => `${type.name} ${name};`).join(' ')} };`,
  )
  if (scope.random(2)) scope.variables.push({ name: 'tile', type: shared, writable: true })
  if (scope.random(2)) scope.variables.push({ name: 'memory[1].value', type: stored, writable: !scope.isDrawable })

  lines.push(...times(1 + scope.random(4), () => defineFunction(scope)).flat(), ...defineBody(scope))
  const observed = scope.variables.filter(({ writable }) => writable && scope.random(4) > 0)
  lines.push(
    `void run() { tile = (${shared.name})1; body();`,
    ...indent(observed.flatMap((variable) => observe(scope, variable))),
    '}',
    ...byStage(
      '[numthreads(1, 1, 1)] void main() { run(); }',
      'uint4 main(float4 at : SV_Position) : SV_Target { run(); return uint4(results[(uint)at.x], 0, 0, 0); }',
    ),
  )
  const memory = Float32Array.from(times(MEMORY_WORDS, small))
  const layout = scope.pick<BufferLayoutRules>(['vulkan', 'vulkan', 'directx', 'gl', 'scalar'])
  return { lines, inputs, memory, layout, isPortable: scope.isPortable, isDrawable: scope.isDrawable }
}
