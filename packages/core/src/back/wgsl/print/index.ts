import type { Position } from '../../../diagnostics/span.ts'
import { type Global, type Instruction, type Module, Space, type SpecConstant } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { walkModule } from '../../../ir/rewrite.ts'
import { F16, scalarOf, type ScalarType, U32 } from '../../../ir/types.ts'
import { fitsOnLine, tableLines } from '../../text/print/literals.ts'
import type { Target } from '../target.ts'
import { type NamesBySlot, slotKey } from '../variable-names.ts'
import { ExpressionWriter } from './expressions.ts'
import { FunctionWriter } from './functions.ts'

export interface WgslText {
  readonly text: string
  readonly names: NamesBySlot
}

/** The text of a module that holds only what WGSL can say. */
export function printModule(target: Target): WgslText {
  const { module, embedder } = target
  const values = new ExpressionWriter(target)
  const { namer, functionNames } = values
  embedder?.assignNames(values, target.boundVariables.keys())
  const globals = embedder?.variablesAmong(usedGlobals(target)) ?? usedGlobals(target)
  walkModule(module, ({ type }) => values.types.reserve(type))

  // The names that an application may look for come first, so that they are the ones kept.
  functionNames.set(module.entry, embedder?.embedding.entry ?? namer.global(module.entry.name))
  for (const constant of module.specConstants) values.setName(constant, namer.global(constant.name))
  for (const { pointer } of globals)
    if (!embedder?.named.has(pointer)) values.setName(pointer, namer.global(pointer.name))
  for (const each of module.functions) if (each !== module.entry) functionNames.set(each, namer.global(each.name))

  const overrides = module.specConstants.map((constant) => target.mark(declareOverride(values, constant), constant.at))
  const bound = globals.filter(({ pointer }) => target.boundVariables.has(pointer))
  const resources = bound.map(({ pointer }) => target.mark(declareResource(target, values, pointer), pointer.at))
  const unbound = globals.filter(({ pointer }) => !target.boundVariables.has(pointer))
  const variables = unbound.map((global) => target.mark(declareVariable(values, global), global.pointer.at))
  const writer = new FunctionWriter(target, values)
  const functions = module.functions.map(
    (each) =>
      (each === module.entry && embedder === undefined
        ? `${target.mark(stageAttributes(target, values), each.at)}\n`
        : '') + writer.write(each),
  )

  const sections = [
    embedder === undefined ? directives(target).join('\n') : '',
    ...values.types.declarations,
    overrides.join('\n'),
    resources.join('\n'),
    variables.join('\n'),
    ...values.literals.helpers,
    ...functions,
  ]
  const names = bound.map(({ pointer }) => {
    const { group, binding } = target.boundVariables.get(pointer)!
    return [slotKey(group, binding), values.of(pointer).text] as const
  })
  for (const extension of target.extensions) embedder?.refuse(`what needs WGSL's '${extension}'`, module.entry.at)
  return { text: `${sections.filter((section) => section !== '').join('\n\n')}\n`, names: new Map(names) }
}

/** Resources are in order of binding. */
function usedGlobals({ module, boundVariables }: Target): Global[] {
  const used = new Set<Instruction>()
  walkModule(module, ({ operands }) => {
    for (const operand of operands) if (operand.op === Op.Global) used.add(operand)
  })
  const unbound = { group: Number.MAX_SAFE_INTEGER, binding: 0 }
  return module.globals
    .filter(({ pointer }) => used.has(pointer))
    .sort((first, second) => {
      const a = boundVariables.get(first.pointer) ?? unbound
      const b = boundVariables.get(second.pointer) ?? unbound
      return a.group - b.group || a.binding - b.binding
    })
}

/** A device that lacks an extension complains of its directive, which therefore stands for the first use. */
function directives(target: Target): string[] {
  const { extensions, extensionUses, languageFeatures, silencedDiagnostics } = target
  if (target.isMapped && extensions.has('f16')) extensionUses.set('f16', firstHalf(target.module))
  return [
    ...[...extensions].sort().map((name) => target.mark(`enable ${name};`, extensionUses.get(name)!)),
    ...[...languageFeatures].sort().map((name) => `requires ${name};`),
    ...[...silencedDiagnostics].sort().map((name) => `diagnostic(off, ${name});`),
  ]
}

/** The type is found to be needed only as it is spelled, when no position is at hand. */
function firstHalf(module: Module): Position {
  let first: Position | undefined
  walkModule(module, ({ type, at }) => {
    const isNumeric = type.kind === 'scalar' || type.kind === 'vector' || type.kind === 'matrix'
    if (isNumeric && scalarOf(type) === F16) first ??= at
  })
  return first ?? module.entry.at
}

function stageAttributes({ module }: Target, values: ExpressionWriter): string {
  if (module.stage !== 'compute') return `@${module.stage}`
  const size = (module.workgroupSize ?? [1, 1, 1]).map((count, axis) => {
    if (count > 0) return count
    // All the sizes must be of one type.
    const constant = module.specializedSize![axis]
    const { text } = values.of(constant)
    return constant.type === U32 ? text : `u32(${text})`
  })
  while (size.length > 1 && size.at(-1) === 1) size.pop()
  return `@compute @workgroup_size(${size.join(', ')})`
}

function declareOverride(values: ExpressionWriter, constant: Instruction): string {
  const { specId, defaultValue } = constant.data as SpecConstant
  const value = values.literals.scalar(constant.type as ScalarType, Number(defaultValue))
  return `@id(${specId}) override ${values.of(constant).text}: ${values.types.of(constant.type)} = ${value.text};`
}

function declareResource(target: Target, values: ExpressionWriter, variable: Instruction): string {
  const { group, binding, addressSpace, typeName } = target.boundVariables.get(variable)!
  const type = typeName ?? values.types.of(variable.type)
  return `@group(${group}) @binding(${binding}) var${addressSpace} ${values.of(variable).text}: ${type};`
}

function declareVariable(values: ExpressionWriter, { pointer, initializer, isConstant }: Global): string {
  const name = values.of(pointer).text
  const type = values.types.of(pointer.type)
  if (pointer.space === Space.Workgroup) return `var<workgroup> ${name}: ${type};`
  if (initializer === undefined) return isConstant ? `const ${name} = ${type}();` : `var<private> ${name}: ${type};`
  const keyword = isConstant ? 'const' : 'var<private>'
  const annotation = pointer.type.kind === 'scalar' ? `: ${type}` : ''
  return `${keyword} ${name}${annotation} = ${wrappedConstant(values, initializer)};`
}

/** A long table fills several lines. */
function wrappedConstant({ literals, types }: ExpressionWriter, constant: Instruction): string {
  const literal = literals.of(constant)
  if (fitsOnLine(literal) || literals.isZero(constant)) return literal.text
  return `${types.of(constant.type)}(\n${tableLines(constant.operands.map((part) => literals.of(part)))},\n)`
}
