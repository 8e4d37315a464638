// Statements, as lines. Any line, or any block with its braces, can be removed and leave the program well defined.
import { call, expression, FLOAT_RANGE, placeRules } from './expressions.ts'
import { findPlace } from './places.ts'
import { leaves, numeric, times, type Scope, type Type, type Variable } from './scope.ts'

export const RESULT_COUNT = 32

export interface Position {
  /** How many more blocks may nest. */
  depth: number
  /** The statements that leave this block, other than `return`. */
  jumps: string[]
  result: Type | undefined
}

const condition = (scope: Scope) => expression(scope, numeric('bool'), 1 + scope.random(2))

export function declaration(scope: Scope, _position?: Position, type = scope.anyValueType()) {
  const isList = (type.kind === 'struct' || type.kind === 'array') && scope.random(2) === 0
  const value = isList
    ? `{ ${leaves(type)
        .map(({ scalar }) => expression(scope, numeric(scalar), 0))
        .join(', ')} }`
    : expression(scope, type, scope.random(4))
  const variable = { name: scope.newName('v'), type, writable: scope.random(6) > 0 }
  scope.variables.push(variable)
  return [`${variable.writable ? '' : 'const '}${type.name} ${variable.name} = ${value};`]
}

/** A variable that starts undefined, and is given its value in one of several ways. */
function lateDeclaration(scope: Scope) {
  const type = scope.anyType()
  const name = scope.newName('v')
  const whole = () => `${name} = ${expression(scope, type, 1)};`
  const stores = scope.pick([
    () => `if (${condition(scope)}) ${whole()} else ${whole()}`,
    () =>
      leaves(type, name)
        .map(({ path, scalar }) => `${path} = ${expression(scope, numeric(scalar), 0)};`)
        .join(' '),
    () =>
      scope.isDrawable
        ? whole()
        : `scratch.Store<${type.name}>(16, ${expression(scope, type, 1)}); ${name} = scratch.Load<${type.name}>(16);`,
  ])()
  scope.variables.push({ name, type, writable: true })
  return [`${type.name} ${name}; ${stores}`]
}

function staticDeclaration(scope: Scope) {
  const variable = { name: scope.newName('s'), type: scope.anyNumeric(), writable: true }
  const value = expression(scope, variable.type, 1)
  scope.variables.push(variable)
  return [`static ${variable.type.name} ${variable.name} = ${value};`]
}

function atomic(scope: Scope) {
  const name = scope.newName('v')
  const operation = `Interlocked${scope.pick(['Add', 'Xor', 'Max', 'Exchange'])}`
  const value = expression(scope, numeric('uint'), 1)
  scope.variables.push({ name, type: numeric('uint'), writable: true })
  return [`uint ${name}; ${operation}(results[${scope.random(RESULT_COUNT)}], ${value}, ${name});`]
}

/** Near an end of a buffer, on either side of it. */
function edgeIndex(scope: Scope, length: number) {
  const start = scope.pick([-4, length - 4])
  return scope.random(3) ? `${start} + (${expression(scope, numeric('int'), 1)} & 7)` : `${start + scope.random(8)}`
}

/** An access that may be out of range, at times under a test that only seems to rule that out. */
function edgeAccess(scope: Scope) {
  if (scope.isDrawable) return record(scope, `inputs[${edgeIndex(scope, 3)}].y`)
  const [at, size, name] = ['at', 'size', 'v'].map((prefix) => scope.newName(prefix))
  const value = () => expression(scope, numeric('uint'), 1)
  const test = scope.pick([
    () => '',
    () => '',
    () => `if (${at} ${scope.pick(['<', '<=', '>='])} ${scope.pick([size, `(int)${size}`])})`,
    () => `if (${at} >= 0 ${scope.pick(['&&', '||'])} ${at} < (int)${size})`,
    () => `if (${at}++ < ${size})`,
    () => `if (${at} < ${size}) for (int k = 0; k < 3; k++, ${at}++)`,
  ])()
  const access = scope.pick([
    () => `results[${at}] = ${value()};`,
    () => `results[${at}] += ${value()};`,
    () => `${name} += results[${at}];`,
    () => `InterlockedAdd(results[${at}], ${value()});`,
    () => `${name} += inputs[(${at} & 7) - 2].y;`,
  ])()
  const index = edgeIndex(scope, RESULT_COUNT)
  scope.variables.push({ name, type: numeric('uint'), writable: true })
  return [`int ${at} = ${index}; uint ${size}, ${name}; results.GetDimensions(${size}, ${name}); ${test} ${access}`]
}

function rareStatement(scope: Scope) {
  return scope.pick([lateDeclaration, lateDeclaration, staticDeclaration, scope.isDrawable ? observation : atomic])(
    scope,
  )
}

function assignment(scope: Scope) {
  const place = findPlace(
    scope,
    placeRules(scope, true, 1),
    (type) => scope.random(leaves(type).length > 1 ? 3 : 1) === 0,
  )
  return place === undefined ? [] : [`${place.text} = ${expression(scope, place.type, scope.random(3))};`]
}

function compoundAssignment(scope: Scope) {
  const isInteger = (type: Type) => /^u?int/.test(type.name) && scope.random(3) > 0
  const place = findPlace(scope, placeRules(scope, true, 2), isInteger)
  if (place === undefined) return []
  const operator = scope.pick(['+', '+', '-', '*', '^', '|', '&', '<<', '>>', '/', '%'])
  const value = expression(scope, place.type, scope.random(3))
  return [`${place.text} ${operator}= ${'/%'.includes(operator) ? `(${value} & 7) + 1` : value};`]
}

/** The place is named twice, to bring it back into range, so its indices must not change. */
function floatCompoundAssignment(scope: Scope) {
  const rules = { isWritten: true, anyIndex: () => `inputUint.${scope.pick([...'xyzw'])}` }
  const place = findPlace(scope, rules, (type) => type.name.startsWith('float') && scope.random(3) > 0)
  if (place === undefined) return []
  const change = scope.random(5) ? ` ${scope.pick([...'+-*'])}= ${expression(scope, place.type, 1)}` : '++'
  return [`${place.text}${change}; ${place.text} %= ${FLOAT_RANGE}.0f;`]
}

export function callStatement(scope: Scope, _position?: Position, callee = scope.pick(scope.callees)) {
  const text = call(scope, callee, 2)
  if (text === undefined) return []
  if (callee.result === undefined || scope.random(4) === 0) return [`${text};`]
  const name = scope.newName('v')
  scope.variables.push({ name, type: callee.result, writable: true })
  return [`${callee.result.name} ${name} = ${text};`]
}

/** A float goes through `int`, which makes both zeros the same. */
function checksum({ name, type }: Variable) {
  return leaves(type, name)
    .map(({ path }, i) => `(uint)(int)${path} * ${2 * i + 1}u`)
    .join(' + ')
}

function record(scope: Scope, value: string) {
  const result = `results[${scope.random(RESULT_COUNT)}]`
  return [`${result} = ${result} * 31u + 1u + ${value};`]
}

export function observe(scope: Scope, variable: Variable) {
  return record(scope, checksum(variable))
}

function observation(scope: Scope) {
  return observe(scope, scope.pickRecent(scope.variables))
}

export function returnStatement(scope: Scope, { result }: Position) {
  return result === undefined ? 'return;' : `return ${expression(scope, result, 2)};`
}

function jump(scope: Scope, position: Position) {
  return position.jumps.length > 0 && scope.random(4) ? scope.pick(position.jumps) : returnStatement(scope, position)
}

function block(scope: Scope, outer: Position, jumpOdds: number, jumps = outer.jumps) {
  const position = { ...outer, depth: outer.depth - 1, jumps }
  return scope.nested(() => {
    const lines = statements(scope, position, scope.random(8) ? 1 + scope.random(2) : 0)
    if (scope.random(2)) lines.push(...assignment(scope))
    if (scope.random(jumpOdds) === 0) lines.push(jump(scope, position))
    return lines.map((line) => `  ${line}`)
  })
}

function branch(scope: Scope, position: Position) {
  const lines = [`if (${condition(scope)}) {`, ...block(scope, position, 3)]
  if (scope.random(4) === 0) lines.push(`} else if (${condition(scope)}) {`, ...block(scope, position, 4))
  if (scope.random(2) === 0) lines.push('} else {', ...block(scope, position, 6))
  return [...lines, '}']
}

function switchStatement(scope: Scope, position: Position) {
  const labels = ['case 0:', 'case 1:', 'case 2:', 'case 3:', 'default:']
  const lines = [`switch (${expression(scope, numeric(scope.pick(['int', 'uint'])), 1)} & 3) {`]
  for (let left = 1 + scope.random(4); left > 0; left--) {
    const [label] = labels.splice(scope.random(labels.length), 1)
    const body = block(scope, position, 5, [...position.jumps, 'break;'])
    lines.push(...[`${label} {`, ...body, scope.random(3) ? '} break;' : '}'].map((line) => `  ${line}`))
  }
  return [...lines, '}']
}

function loop(scope: Scope, position: Position) {
  const i = scope.newName('i')
  const limit = scope.random(2) ? `${scope.random(4)}u` : `(${expression(scope, numeric('uint'), 1)} & 3u)`
  const also = scope.random(4) ? '' : ` && ${condition(scope)}`
  return scope.nested(() => {
    scope.variables.push({ name: i, type: numeric('uint'), writable: false })
    const step = scope.random(4) ? '' : `, ${expression(scope, scope.anyNumeric(), 2)}`
    const [head, tail] = scope.pick([
      [`for (uint ${i} = 0; ${i} < ${limit}${also}; ${i}++${step}) {`, '}'],
      [`[unroll] for (uint ${i} = 0; ${i} < 2; ++${i}) {`, '}'],
      [`uint ${i} = 0; while (${i}++ < ${limit}${also}) {`, '}'],
      [`uint ${i} = 0; do {`, `} while (++${i} < ${limit}${also});`],
      [`uint ${i} = 0; do {`, '} while (false);'],
      [`uint ${i} = 0; while (true) { if (${i}++ >= ${limit}) break;`, '}'],
    ])
    return [head, ...block(scope, position, 8, ['break;', 'continue;']), tail]
  })
}

/** A value that is wrongly carried past a statement shows only if it is read on both sides. */
function watched(scope: Scope, position: Position) {
  const small = scope.variables.filter(({ writable, type }) => writable && leaves(type).length <= MOST_WATCHED_SCALARS)
  const watching = small.filter(() => scope.random(small.length) < MOST_WATCHED_VARIABLES)
  const sum = ['0u', ...watching.map(checksum)].join(' + ')
  // Kept in a local, since a store to a buffer would make the optimiser forget what it has read.
  const before = scope.newName('before')
  const statement = scope.pick(position.depth > 0 ? WORTH_WATCHING : [callStatement])(scope, position)
  return [`uint ${before} = ${sum};`, ...statement, ...record(scope, `(${sum}) * 7u + ${before}`)]
}

const MOST_WATCHED_SCALARS = 4
const MOST_WATCHED_VARIABLES = 5
const WORTH_WATCHING = [branch, switchStatement, loop, callStatement]

const SIMPLE = [
  declaration,
  assignment,
  assignment,
  compoundAssignment,
  floatCompoundAssignment,
  callStatement,
  observation,
  rareStatement,
  edgeAccess,
]
const ANY = [...SIMPLE, branch, branch, switchStatement, loop, loop, watched, watched, watched]

export function statements(scope: Scope, position: Position, count: number): string[] {
  return times(count, () => scope.pick(position.depth > 0 ? ANY : SIMPLE)(scope, position)).flat()
}
