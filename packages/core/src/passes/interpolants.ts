/**
 * `EvaluateAttribute…` and `GetAttributeAtVertex` take a value in HLSL, but need the input variable that it came from.
 * Once calls are inlined and stores forwarded, the value is a rearrangement of loads, which is made again from
 * other reads of the same inputs.
 */
import type { Reporter } from '../diagnostics/reporter.ts'
import { Builder } from '../ir/builder.ts'
import { type Block, type Global, type Instruction, type Module, Space } from '../ir/module.ts'
import { isConstant, Op } from '../ir/ops.ts'
import { partCount, scalarOf } from '../ir/types.ts'
import { type ById, forEachInstruction, replaceOperands, reserve, rootOf } from './blocks.ts'

const VERTICES = 3

export function needsInput({ op, operands }: Instruction): boolean {
  return op === Op.AttributeAtVertex || (op === Op.Interpolate && operands[0].space === Space.None)
}

export function resolveInterpolants(module: Module, reporter: Reporter): void {
  new InterpolantResolver(module, reporter).run()
}

/** Conversions count, since a bool or a narrow number comes in as another type. */
function onlyRearranges(op: Op): boolean {
  return (op >= Op.Construct && op <= Op.Bitcast) || op === Op.NotEqual
}

/** Adds the inputs that a value is made of, and gives whether it is made of nothing else. */
function findInputs(value: Instruction, inputs: Set<Global>, seen: Set<Instruction>): boolean {
  if (isConstant(value.op) || seen.has(value)) return true
  seen.add(value)
  if (value.op === Op.ExtractDynamic) return findInputs(value.operands[0], inputs, seen)
  if (onlyRearranges(value.op)) return value.operands.every((operand) => findInputs(operand, inputs, seen))
  if (value.op !== Op.Load || value.operands[0].space !== Space.Input) return false
  const input = rootOf(value.operands[0]).data as Global
  inputs.add(input)
  return input.binding?.builtin === undefined || input.binding.builtin.startsWith('BaryCoord')
}

class InterpolantResolver {
  private readonly module: Module
  private readonly reporter: Reporter
  private readonly builder: Builder
  private readonly replacements: ById<Instruction> = []
  /** The inputs that become arrays. */
  private readonly perVertex = new Set<Instruction>()
  private isValid = true

  constructor(module: Module, reporter: Reporter) {
    this.module = module
    this.reporter = reporter
    this.builder = new Builder(module)
  }

  run(): void {
    const { module } = this
    for (const fn of module.functions) forEachInstruction(fn.body, (instruction) => this.check(instruction))
    if (!this.isValid) return
    for (const pointer of this.perVertex) {
      const global = pointer.data as Global
      pointer.type = module.types.array(pointer.type, VERTICES)
      global.binding = { ...global.binding, perVertex: true }
    }
    reserve(this.replacements, module)
    for (const fn of module.functions) fn.body = this.rewrite(fn.body)
  }

  private check(instruction: Instruction): void {
    if (!needsInput(instruction)) return
    const inputs = new Set<Global>()
    const isAtVertex = instruction.op === Op.AttributeAtVertex
    if (findInputs(instruction.operands[0], inputs, new Set()) && inputs.size > 0) {
      if (isAtVertex) for (const input of inputs) this.perVertex.add(input.pointer)
      return
    }
    const intrinsic = isAtVertex ? "'GetAttributeAtVertex'" : "an 'EvaluateAttribute' function"
    const message = `the first argument of ${intrinsic} must be an input of the pixel shader, unchanged, and not a system value`
    this.reporter.error('bad-argument', message, instruction.at)
    this.isValid = false
  }

  private rewrite(block: Block): Block {
    const { builder } = this
    const outer = builder.block
    const result: Block = []
    builder.block = result
    for (const instruction of block) {
      const { operands, blocks } = instruction
      builder.at = instruction.at
      const original = operands[0]
      replaceOperands(instruction, this.replacements)
      if (needsInput(instruction)) {
        this.replacements[instruction.id] = this.remake(original, instruction, new Map())
        continue
      }
      if (this.perVertex.has(original)) operands[0] = builder.access(original, builder.constants.uint(0))
      result.push(instruction)
      for (let i = 0; i < blocks.length; i++) blocks[i] = this.rewrite(blocks[i])
    }
    builder.block = outer
    return result
  }

  /** The value again, with each load of an input replaced by what `request` asks for. */
  private remake(value: Instruction, request: Instruction, made: Map<Instruction, Instruction>): Instruction {
    if (isConstant(value.op)) return value
    let result = made.get(value)
    if (result !== undefined) return result
    if (value.op !== Op.Load) {
      const operands = value.operands.map((operand, i) =>
        value.op === Op.ExtractDynamic && i === 1 ? operand : this.remake(operand, request, made),
      )
      result = this.builder.emit(value.op, value.type, operands, value.data)
    } else if (request.op === Op.AttributeAtVertex) {
      result = this.builder.load(this.atVertex(value.operands[0], request.operands[1]))
    } else result = this.interpolate(value.operands[0], request)
    made.set(value, result)
    return result
  }

  /** The pointer already goes through vertex 0. */
  private atVertex(pointer: Instruction, vertex: Instruction): Instruction {
    const [base, index] = pointer.operands
    if (base.op === Op.Global) return this.builder.access(base, vertex)
    return this.builder.access(this.atVertex(base, vertex), index)
  }

  private interpolate(pointer: Instruction, request: Instruction): Instruction {
    const { builder } = this
    const { type } = pointer
    const { binding } = rootOf(pointer).data as Global
    if (binding?.flat || binding?.perVertex || scalarOf(type).class !== 'float') return builder.load(pointer)
    if (type.kind === 'scalar' || type.kind === 'vector') {
      return builder.append(Op.Interpolate, type, [pointer, ...request.operands.slice(1)], request.data)
    }
    const parts: Instruction[] = []
    for (let i = 0; i < partCount(type); i++) {
      parts.push(this.interpolate(builder.access(pointer, builder.constants.uint(i)), request))
    }
    return builder.construct(type, parts)
  }
}
