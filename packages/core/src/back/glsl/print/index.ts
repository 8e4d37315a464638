import type { GlslParts } from '../../../api/glsl.ts'
import { type Global, type Instruction, Space, type SpecConstant } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { walkModule } from '../../../ir/rewrite.ts'
import type { ScalarType, StructType } from '../../../ir/types.ts'
import { fitsOnLine, tableLines } from '../../text/print/literals.ts'
import { withoutMarks } from '../../text/source-map.ts'
import type { InterfaceVariable, Target } from '../target.ts'
import { ExpressionWriter } from './expressions.ts'
import { FunctionWriter } from './functions.ts'
import { OWN_PREFIX } from './reserved.ts'

const VERSION = '#version 300 es\n'
const PRECISIONS = 'precision highp float;\nprecision highp int;'

export interface GlslText {
  readonly text: string
  readonly parts: GlslParts
}

/** The text of a module that holds only what GLSL can say. */
export function printModule(target: Target): GlslText {
  const { module, embedder } = target
  const values = new ExpressionWriter(target)
  const { namer, functionNames, types } = values
  const used = new Set<Instruction>()
  walkModule(module, ({ type, operands }) => {
    types.reserve(type)
    for (const operand of operands) if (operand.op === Op.Global) used.add(operand)
  })
  const own = module.globals.filter(({ pointer }) => used.has(pointer) && !target.interface.has(pointer))
  const globals = embedder?.variablesAmong(own) ?? own
  embedder?.assignNames(values, target.interface.keys())
  const entryName = embedder?.embedding.entry ?? 'main'

  for (const pointer of target.interface.keys()) values.setName(pointer, pointer.name)
  for (const constant of module.specConstants) values.setName(constant, namer.global(constant.name))
  for (const { pointer } of globals)
    if (!embedder?.named.has(pointer)) values.setName(pointer, namer.global(pointer.name))
  for (const each of module.functions)
    functionNames.set(each, each === module.entry ? entryName : namer.global(each.name))

  const interfaceSections = embedder === undefined ? declareInterface(target, values) : []
  const constants = module.specConstants.map((constant) =>
    target.mark(declareSpecConstant(target, values, constant), constant.at),
  )
  const variables = globals.map((global) => target.mark(declareVariable(values, global), global.pointer.at))
  const writer = new FunctionWriter(target, values)
  const functions = module.functions.map((each) => writer.write(each))
  const main = functions.pop()!

  const extensions = [...target.directives].map((name) => `#extension ${name} : require\n`)
  const directives = paragraphs([extensions.join('') + PRECISIONS])
  const declarations = paragraphs([...types.declarations, ...interfaceSections, ...constants, variables.join('\n')])
  const definitions = paragraphs([...target.helpers.values(), ...functions])
  const lengthOf = (text: string): number => (target.isMapped ? withoutMarks(text) : text).length
  const start = VERSION.length + directives.length
  const functionsStart = start + lengthOf(declarations)
  return {
    text: `${VERSION}${directives}${declarations}${definitions}${main}\n`,
    parts: {
      directives: VERSION.length,
      declarations: start,
      functions: functionsStart,
      main: functionsStart + lengthOf(definitions),
    },
  }
}

function paragraphs(sections: string[]): string {
  return sections.reduce((text, section) => (section === '' ? text : `${text}${section}\n\n`), '')
}

function declareInterface(target: Target, values: ExpressionWriter): string[] {
  const blocks: string[] = []
  const uniforms: string[] = []
  const inputs: string[] = []
  const outputs: string[] = []
  for (const [pointer, variable] of target.interface) {
    if (variable.kind === 'builtin') continue
    let section = variable.kind === 'block' ? blocks : uniforms
    if (pointer.space === Space.Input) section = inputs
    if (pointer.space === Space.Output) section = outputs
    section.push(target.mark(declareInterfaceVariable(values, pointer, variable), pointer.at))
  }
  if (target.module.globals.some(({ binding }) => binding?.invariant)) outputs.push('invariant gl_Position;')
  return [...blocks, uniforms.join('\n'), [...inputs, ...outputs].join('\n')]
}

function declareInterfaceVariable(
  { types }: ExpressionWriter,
  { name, type }: Instruction,
  variable: Exclude<InterfaceVariable, { kind: 'builtin' }>,
): string {
  if (variable.kind === 'sampler') return `uniform highp ${variable.typeName} ${name};`
  if (variable.kind === 'value') return `${variable.qualifiers} ${types.declarator(name, type)};`
  const { members } = type as StructType
  const lines = types.memberLines(members, types.memberNames(type as StructType))
  return `layout(std140) uniform ${variable.blockName} {\n${lines}} ${name};`
}

/** It is a variable, so that no value of the macro can make an index or a division a fault of the text. */
function declareSpecConstant(target: Target, values: ExpressionWriter, constant: Instruction): string {
  const { specId, defaultValue } = constant.data as SpecConstant
  const macro = `${OWN_PREFIX.toUpperCase()}CONSTANT_${specId}`
  const value = values.literals.scalar(constant.type as ScalarType, Number(defaultValue))
  const type = values.types.of(constant.type)
  if (target.reflection.constants.some(({ id }) => id === specId)) {
    target.fail(`'${constant.name}' repeats the constant id ${specId}, which the GLSL cannot`, constant.at)
  }
  target.reflection.constants.push({ id: specId, macro })
  return `#ifndef ${macro}\n#define ${macro} ${value.text}\n#endif\n${type} ${values.of(constant).text} = ${type}(${macro});`
}

function declareVariable(values: ExpressionWriter, { pointer, initializer, isConstant }: Global): string {
  const { types, literals } = values
  const declarator = types.declarator(values.of(pointer).text, pointer.type)
  const isAggregate = pointer.type.kind === 'array' || pointer.type.kind === 'struct'
  if (initializer === undefined || (isAggregate && literals.isZero(initializer))) return `${declarator};`
  const literal = literals.of(initializer)
  const text = fitsOnLine(literal)
    ? literal.text
    : `${types.of(pointer.type)}(\n${tableLines(literals.argumentsOf(initializer))}\n)`
  return `${isConstant ? 'const ' : ''}${declarator} = ${text};`
}
