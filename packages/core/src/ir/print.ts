/** The IR as text, for tests and debugging. Values are numbered in order of first mention, so the text is stable. */
import {
  type Block,
  type Global,
  type Instruction,
  type IrFunction,
  type Module,
  type Resource,
  Space,
} from './module.ts'
import { Op } from './ops.ts'
import type { ImageAccess, Scalar, SwitchCases } from './payloads.ts'
import { type ImageType, type ScalarType, type StructType, type Type, VOID } from './types.ts'

const BLOCK_LABELS: Partial<Record<Op, readonly string[]>> = {
  [Op.If]: ['then', 'else'],
  [Op.Loop]: ['condition', 'body', 'continuing'],
}

export function printModule(module: Module): string {
  return new Printer().print(module)
}

export function typeName(type: Type): string {
  switch (type.kind) {
    case 'scalar':
      return type.class === 'bool' ? 'bool' : `${type.class[0]}${type.bits}`
    case 'vector':
      return `${typeName(type.element)}x${type.length}`
    case 'matrix':
      return `matrix<${typeName(type.element)}, ${type.length}>`
    case 'array':
      return `array<${typeName(type.element)}, ${type.length || '?'}${type.stride ? `, stride ${type.stride}` : ''}>`
    case 'struct':
      return type.hasLayout ? `${type.name}.layout` : type.name
    case 'image':
      return imageName(type)
    case 'buffer':
      return `buffer<${typeName(type.block)}>`
    default:
      return type.kind
  }
}

function imageName({ dimension, texel, isArrayed, isMultisampled, isStorage, isCombined }: ImageType): string {
  const traits = settings({
    arrayed: isArrayed,
    multisampled: isMultisampled,
    storage: isStorage,
    combined: isCombined,
  })
  return `image<${[dimension, typeName(texel), ...traits].join(', ')}>`
}

/** Each setting that is on or has a value. */
function settings(record: object): string[] {
  return Object.entries(record)
    .filter(([, value]) => value !== undefined && value !== false)
    .map(([key, value]) => (value === true ? key : `${key}=${value}`))
}

function scalarText(type: ScalarType, value: Scalar): string {
  if (type.class === 'bool') return value ? 'true' : 'false'
  return `${Object.is(value, -0) ? '-0' : value}${type.class[0]}${type.bits === 32 ? '' : type.bits}`
}

class Printer {
  private readonly lines: string[] = []
  private readonly names = new Map<Instruction | IrFunction, string>()
  private readonly taken = new Set<string>()
  private readonly structs = new Set<StructType>()
  private unnamed = 0

  print(module: Module): string {
    const { stage, workgroupSize, preciseAt, hasNonUniformIndices } = module
    const isPrecise = preciseAt !== undefined
    const head = [[stage, ...settings({ workgroupSize, isPrecise, hasNonUniformIndices })].join(' ')]
    for (const { name, operands } of module.modes) head.push(['mode', name, ...operands].join(' '))
    for (const resource of module.resources) this.resource(resource)
    for (const constant of module.specConstants) {
      const details = settings(constant.data as object).join(' ')
      this.lines.push(`specConstant ${this.value(constant)}: ${this.type(constant.type)} ${details}`)
    }
    for (const global of module.globals) this.global(global)
    for (const definition of module.functions) this.function(definition)
    // A member's struct joins the set while the loop runs, and the loop reaches it too.
    for (const struct of this.structs) head.push(this.struct(struct))
    return [...head, ...this.lines, ''].join('\n')
  }

  private struct(struct: StructType): string {
    const members = struct.members.map(({ name, type, offset, matrixStride, rowMajor }) => {
      const layout = struct.hasLayout ? settings({ offset, matrixStride: matrixStride || undefined, rowMajor }) : []
      return [`${name}: ${this.type(type)}`, ...layout].join(' ')
    })
    return `struct ${typeName(struct)} { ${members.join(', ')} }`
  }

  private resource({ name, type, dimensions, bufferKind, isWritable, point, counter }: Resource): void {
    const lengths = dimensions.map((length) => `[${length || ''}]`).join('')
    const { set, binding } = point
    const details = settings({ bufferKind, isWritable, set, binding, counter: counter?.name }).join(' ')
    this.lines.push(`resource @${name}${lengths}: ${this.type(type)} ${details}`)
  }

  private global({ pointer, initializer, isConstant, binding }: Global): void {
    const words = ['global', this.declaration(pointer), ...settings({ isConstant, ...binding })]
    if (initializer !== undefined) words.push('=', this.value(initializer))
    this.lines.push(words.join(' '))
  }

  private function(definition: IrFunction): void {
    const parameters = definition.parameters.map((parameter) => this.declaration(parameter)).join(', ')
    this.lines.push('', `function ${this.name(definition, '')}(${parameters}): ${this.type(definition.returnType)}`)
    this.block(definition.body, '  ')
  }

  private block(block: Block, indent: string): void {
    for (const instruction of block) {
      const result = instruction.type === VOID ? '' : `${this.declaration(instruction)} = `
      const words = [Op[instruction.op], this.data(instruction), this.operands(instruction)]
      this.lines.push(indent + result + words.filter((word) => word !== '').join(' '))
      instruction.blocks.forEach((inner, index) => {
        if (inner.length === 0 && instruction.op !== Op.Switch) return
        this.lines.push(`${indent}${blockLabel(instruction, index)}:`)
        this.block(inner, `${indent}  `)
      })
    }
  }

  private data({ op, data }: Instruction): string {
    if (data === undefined || data === 'none') return ''
    if (op === Op.Resource) return `@${(data as Resource).name}`
    if (op === Op.Call) return this.name(data as IrFunction, '')
    if (op === Op.Printf) return JSON.stringify(data)
    if (typeof data !== 'object' || Array.isArray(data)) return `[${String(data)}]`
    const shown = settings({ ...data, roles: undefined, values: undefined, defaultIndex: undefined })
    const unusual = shown.filter((setting) => setting !== 'component=0' && setting !== 'hint=none')
    return unusual.length === 0 ? '' : `[${unusual.join(' ')}]`
  }

  private operands({ operands, data }: Instruction): string {
    const roles = (data as Partial<ImageAccess> | undefined)?.roles
    return operands.map((operand, i) => (roles ? `${roles[i]}=` : '') + this.value(operand)).join(', ')
  }

  private declaration(value: Instruction): string {
    const type = this.type(value.type)
    return `${this.value(value)}: ${value.space === Space.None ? type : `${Space[value.space]}*${type}`}`
  }

  private value(value: Instruction): string {
    if (value.op === Op.Constant) return scalarText(value.type as ScalarType, value.data as Scalar)
    if (value.op === Op.ConstantComposite) return `{${value.operands.map((part) => this.value(part)).join(', ')}}`
    return this.name(value, '%')
  }

  private name(owner: Instruction | IrFunction, prefix: string): string {
    let name = this.names.get(owner)
    if (name === undefined) {
      const wanted = prefix + (owner.name || this.unnamed++)
      name = wanted
      for (let copy = 2; this.taken.has(name); copy++) name = `${wanted}.${copy}`
      this.taken.add(name)
      this.names.set(owner, name)
    }
    return name
  }

  private type(type: Type): string {
    let inner = type.kind === 'buffer' ? type.block : type
    while (inner.kind === 'array') inner = inner.element as typeof inner
    if (inner.kind === 'struct') this.structs.add(inner)
    return typeName(type)
  }
}

function blockLabel({ op, data }: Instruction, index: number): string {
  if (op !== Op.Switch) return BLOCK_LABELS[op]![index]
  const { values, defaultIndex } = data as SwitchCases
  return `case ${[...values[index], ...(index === defaultIndex ? ['default'] : [])].join(', ')}`
}
