/** Moves values between the shapes that the HLSL declares and the stage's variables. */
import type { CompileOptions } from '../../../api/options.ts'
import type { EmitContext } from '../../../hlsl/emit/context.ts'
import { assemble, buildStruct, convertValue, fieldOf, flatten, zeroOf } from '../../../hlsl/emit/convert.ts'
import { FLOAT, UINT } from '../../../hlsl/types/numeric.ts'
import { type ArrayType, type Declared, leafCount, numericOf, type Type } from '../../../hlsl/types/types.ts'
import { PLAIN_LOWERING } from '../../../ir/back-end.ts'
import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { F32 } from '../../../ir/types.ts'
import { rowsOf } from '../../4-interface/link/parts.ts'
import type { Split, StageVariable } from '../../4-interface/stage/plan.ts'
import type { Lowering } from '../lowering.ts'
import type { StageGlobals } from './globals.ts'

/** Unlike a cast, it spreads no scalar: components go in order, and those that are missing are zero. */
export function adapt(context: EmitContext, value: Instruction, from: Type, to: Type): Instruction {
  if (from === to) return value
  const source = numericOf(from)
  const target = numericOf(to)
  if (source !== undefined && target !== undefined && source.size >= target.size) {
    return convertValue(context, value, from, to)
  }
  return assemble(context, to, flatten(context, value, from, [], leafCount(to)))
}

/** A vector that gains components gets them from (0, 0, 0, 1), as a vertex's attribute does. */
function widen(context: EmitContext, value: Instruction, from: Type, to: Type): Instruction {
  if (from.kind === 'array' && to.kind === 'array' && leafCount(to) > leafCount(from)) {
    const { builder } = context
    const element = (_: unknown, i: number): Instruction =>
      widen(context, builder.extract(value, i), from.element, to.element)
    return builder.construct(context.irType(to), Array.from({ length: to.length }, element))
  }
  if (leafCount(to) < 4 || leafCount(to) <= leafCount(from)) return adapt(context, value, from, to)
  const { constants } = context.builder
  const given = flatten(context, value, from, [])
  const rest = [0, 0, 0, 1].slice(given.length).map((filler) => constants.int(filler))
  return assemble(context, to, [...given, ...rest])
}

/** What Vulkan's indices count from, and Direct3D's do not. */
const BASES: Record<string, { builtin: string; option: keyof CompileOptions } | undefined> = {
  VertexIndex: { builtin: 'BaseVertex', option: 'subtractBaseVertex' },
  InstanceIndex: { builtin: 'BaseInstance', option: 'subtractBaseInstance' },
}

export class Transfer {
  readonly context: Lowering
  readonly globals: StageGlobals
  /** Picks the copy, of a variable that has several, where the caller names none. */
  currentVertex: Instruction | undefined = undefined

  constructor(context: Lowering, globals: StageGlobals) {
    this.context = context
    this.globals = globals
  }

  read(split: Split): Instruction {
    return this.join(split, (variable) => this.context.builder.load(this.pointerTo(variable, undefined)))
  }

  /** Each variable is loaded once, for all the vertices. */
  readVertices(element: Split, count: number, type: ArrayType): Instruction {
    const { builder } = this.context
    this.context.requireFlattenable(leafCount(type))
    const loaded = new Map<Instruction, Instruction>()
    const vertices = Array.from({ length: type.length }, (_, i) => {
      if (i >= count) return zeroOf(this.context, type.element)
      const vertex = this.join(element, (variable) => {
        const { pointer } = this.globals.of(variable)
        const whole = loaded.get(pointer) ?? builder.load(pointer)
        loaded.set(pointer, whole)
        return variable.copies === 0 ? whole : builder.extract(whole, i)
      })
      return convertValue(this.context, vertex, element.type, type.element)
    })
    return builder.construct(this.context.irType(type), vertices)
  }

  write(split: Split, value: Instruction, vertex?: Instruction): void {
    const { context } = this
    switch (split.kind) {
      case 'struct':
        return split.parts.forEach((part, i) => {
          if (part.kind !== 'empty') this.write(part, fieldOf(context, value, split.type.fields[i]), vertex)
        })
      case 'array':
        return split.parts.forEach((part, i) => this.write(part, context.builder.extract(value, i), vertex))
      case 'variable':
        return this.writeVariable(split.variable, value, vertex)
    }
  }

  pointerTo(variable: StageVariable, vertex: Instruction | undefined): Instruction {
    const { pointer } = this.globals.of(variable)
    return variable.copies === 0 ? pointer : this.context.builder.access(pointer, vertex ?? this.currentVertex!)
  }

  invertsY({ builtin }: StageVariable): boolean {
    const { options, module, style } = this.context
    const { invertY = false } = options
    if (builtin !== 'Position' || module.stage === 'hull') return false
    return typeof invertY === 'boolean' ? invertY : invertY.includes(style.target)
  }

  /** Stores the scalars of `value` in an array of distances, from the `uint` index `first` on. */
  writeDistances(pointer: Instruction, first: Instruction, value: Instruction, type: Type): void {
    const { builder } = this.context
    flatten(this.context, value, type, []).forEach((scalar, i) => {
      const index = builder.binary(Op.Add, first, builder.constants.uint(i))
      builder.store(builder.access(pointer, index), builder.convert(scalar, F32))
    })
  }

  private writeVariable(variable: StageVariable, value: Instruction, vertex: Instruction | undefined): void {
    const { builder } = this.context
    const { distances, type, carriers } = variable
    if (carriers !== undefined) return this.writeCarriers(carriers, value, type, vertex)
    const pointer = this.pointerTo(variable, vertex)
    if (distances !== undefined)
      return this.writeDistances(pointer, builder.constants.uint(distances.offset), value, type)
    const storedType = this.globals.of(variable).type
    let stored = (variable.builtin === undefined ? widen : adapt)(this.context, value, type, storedType)
    if (this.invertsY(variable))
      stored = builder.insert(stored, 1, builder.unary(Op.Negate, builder.extract(stored, 1)))
    builder.store(pointer, stored)
  }

  private writeCarriers(
    rows: StageVariable[][],
    value: Instruction,
    type: Type,
    vertex: Instruction | undefined,
  ): void {
    const { context } = this
    const rowTypes = rows.length === 1 ? [type] : rowsOf(type)
    const leaves = rows.length === 1 ? [] : flatten(context, value, type, [])
    rowTypes.forEach((rowType, i) => {
      const width = leafCount(rowType)
      const row = rows.length === 1 ? value : assemble(context, rowType, leaves.slice(i * width, (i + 1) * width))
      for (const carrier of rows[i]) this.writeVariable(carrier, widen(context, row, rowType, carrier.type), vertex)
    })
  }

  private readVariable(variable: StageVariable, load: (variable: StageVariable) => Instruction): Instruction {
    const { context } = this
    const { carriers, type } = variable
    if (carriers === undefined) return this.fromStored(variable, load(variable))
    const rowTypes = carriers.length === 1 ? [type] : rowsOf(type)
    const rows = carriers.map(([carrier], i) =>
      carrier === undefined
        ? zeroOf(context, rowTypes[i])
        : adapt(context, this.fromStored(carrier, load(carrier)), carrier.type, rowTypes[i]),
    )
    if (rows.length === 1) return rows[0]
    return assemble(
      context,
      type,
      rows.flatMap((row, i) => flatten(context, row, rowTypes[i], [])),
    )
  }

  private join(split: Split, load: (variable: StageVariable) => Instruction): Instruction {
    const { context } = this
    switch (split.kind) {
      case 'struct': {
        let next = 0
        return buildStruct(context, split.type, () => this.join(split.parts[next++], load))
      }
      case 'array':
        return context.builder.construct(
          context.irType(split.type),
          split.parts.map((part) => this.join(part, load)),
        )
      case 'variable':
        return this.readVariable(split.variable, load)
      default:
        return split.absent === undefined ? emptyValue(context, split.type) : absentValue(context, split.absent)
    }
  }

  private fromStored(variable: StageVariable, stored: Instruction): Instruction {
    const { context } = this
    const { builder } = context
    const { distances, type } = variable
    if (distances !== undefined) {
      const scalars = Array.from({ length: leafCount(type) }, (_, i) => builder.extract(stored, distances.offset + i))
      return assemble(context, type, scalars)
    }
    if (variable.builtin === 'FrontFacing' && variable.semantic?.toUpperCase() === 'VFACE' && isFloat(type)) {
      const sign = builder.select(stored, builder.constants.float(1), builder.constants.float(-1))
      return adapt(context, sign, FLOAT, type)
    }
    const base = BASES[variable.builtin ?? '']
    if (base !== undefined && context.options[base.option] && context.style.target === 'spirv') {
      const { pointer } = this.globals.builtinInput(base.builtin, UINT, variable.declared.start)
      return adapt(context, builder.binary(Op.Subtract, stored, builder.load(pointer)), UINT, type)
    }
    const readsW = variable.builtin === 'FragCoord' && leafCount(type) >= 4 && !context.options.reciprocalPositionW
    return adapt(context, readsW ? withReciprocalW(context, stored) : stored, this.globals.of(variable).type, type)
  }
}

/** Every target gives a pixel 1/w, and Direct3D gives it w. */
function withReciprocalW({ builder }: EmitContext, position: Instruction): Instruction {
  const w = builder.binary(Op.Divide, builder.constants.float(1), builder.extract(position, 3))
  return builder.construct(position.type, [builder.swizzle(position, [0, 1, 2]), w])
}

/** Arrays and structs of empty structs can have any number of parts, so they are not built one by one. */
function emptyValue(context: EmitContext, type: Type): Instruction {
  if (type.kind === 'struct' && type.fields.length === 0) return zeroOf(context, type)
  return context.builder.load(context.builder.variable(context.irType(type)))
}

/** The plain lowering shows for all targets that nothing reads it. */
function absentValue(context: Lowering, { name, type, start }: Declared): Instruction {
  if (context.style !== PLAIN_LOWERING) return zeroOf(context, type)
  const variable = context.builder.variable(context.irType(type), name)
  variable.at = start
  context.module.absentInputs.push(variable)
  return context.builder.load(variable)
}

function isFloat(type: Type): boolean {
  return numericOf(type)?.class === 'float'
}
