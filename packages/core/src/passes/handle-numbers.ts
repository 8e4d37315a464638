/**
 * The last resort for handles that depend on run-time control flow or indices. Each becomes a number, so that it can be
 * stored like any other, and each use branches on that number to the resources that it could be.
 */
import type { Reporter } from '../diagnostics/reporter.ts'
import { Builder } from '../ir/builder.ts'
import { type Block, type Instruction, type Module, type Resource, Space } from '../ir/module.ts'
import { Op } from '../ir/ops.ts'
import type { ImageAccess } from '../ir/payloads.ts'
import { type ArrayType, holdsHandles, plainMember, type Type, U32, VOID } from '../ir/types.ts'
import { forEachInstruction, replaceOperands, type Replacements, rootOf } from '../ir/walk.ts'
import { objectTable } from '../lists.ts'

const LONGEST_COPIED_ARRAY = 1024
const NUMBERS_OF_UNBOUNDED_ARRAY = 2 ** 24

export function numberHandles(module: Module, reporter: Reporter, requireRoom: () => void): void {
  new HandleNumbering(module, reporter, requireRoom).run()
}

/** Whether it only carries its operands' handles along. */
function carriesHandles({ op, type }: Instruction): boolean {
  return (
    op === Op.Store ||
    op === Op.Call ||
    op === Op.Return ||
    (op !== Op.Resource && op !== Op.Inline && holdsHandles(type))
  )
}

class HandleNumbering {
  private readonly module: Module
  private readonly reporter: Reporter
  private readonly requireRoom: () => void
  private readonly builder: Builder
  private readonly replacements: Replacements = objectTable(0)
  /** The first number of each resource that is carried anywhere, in rising order. */
  private readonly firstNumbers = new Map<Resource, number>()
  private readonly numberedTypes = new Map<Type, Type>()
  /** The handles that are now numbers, with the types that they had. */
  private readonly formerTypes = new Map<Instruction, Type>()

  constructor(module: Module, reporter: Reporter, requireRoom: () => void) {
    this.module = module
    this.reporter = reporter
    this.requireRoom = requireRoom
    this.builder = new Builder(module)
  }

  run(): void {
    const { module, firstNumbers } = this
    let next = 0
    for (const { body } of module.functions) {
      forEachInstruction(body, (instruction) => {
        if (!carriesHandles(instruction)) return
        for (const { op, data } of instruction.operands) {
          if (op !== Op.Resource || firstNumbers.has(data as Resource)) continue
          firstNumbers.set(data as Resource, next)
          next += (data as Resource).dimensions.reduce(
            (count, length) => count * (length || NUMBERS_OF_UNBOUNDED_ARRAY),
            1,
          )
        }
      })
    }
    for (const { pointer } of module.globals) this.retype(pointer)
    for (const callee of module.functions) {
      callee.returnType = this.numberedType(callee.returnType)
      for (const parameter of callee.parameters) this.retype(parameter)
      callee.body = this.rewrite(callee.body)
    }
  }

  private numberedType(type: Type): Type {
    if (!holdsHandles(type)) return type
    let numbered = this.numberedTypes.get(type)
    if (numbered !== undefined) return numbered
    const { types } = this.module
    if (type.kind === 'array') {
      if (type.length === 0) this.refuseArray()
      numbered = types.array(this.numberedType(type.element), type.length)
    } else if (type.kind === 'struct') {
      const members = type.members.map((member) => plainMember(member.name, this.numberedType(member.type)))
      numbered = types.struct(type.name, members)
    } else {
      numbered = U32
    }
    this.numberedTypes.set(type, numbered)
    return numbered
  }

  private refuseArray(): never {
    const message = 'copying an array of so many resources is not supported; index it where it is declared'
    return this.reporter.fail('unsupported', message, this.builder.at)
  }

  private retype(instruction: Instruction): void {
    if (!holdsHandles(instruction.type)) return
    if (instruction.space === Space.None) this.formerTypes.set(instruction, instruction.type)
    instruction.type = this.numberedType(instruction.type)
  }

  private rewrite(block: Block): Block {
    const { builder } = this
    return builder.nested(() => {
      for (const instruction of block) {
        builder.at = instruction.at
        replaceOperands(instruction, this.replacements)
        if (instruction.blocks.length > 0) instruction.blocks = instruction.blocks.map((inner) => this.rewrite(inner))
        if (carriesHandles(instruction) && this.numberedHandleOf(instruction.operands[0], true) === undefined) {
          this.rewriteCarrier(instruction)
        } else if (instruction.space === Space.None || this.numberedHandleOf(instruction, true) === undefined) {
          if (instruction.op !== Op.Resource || instruction.type.kind !== 'array') this.rewriteUse(instruction)
        }
      }
    })
  }

  private rewriteCarrier(instruction: Instruction): void {
    const { builder } = this
    const { operands } = instruction
    for (let i = 0; i < operands.length; i++) {
      const { op, data, operands: indices, type } = operands[i]
      if (op === Op.Inline && holdsHandles(type)) {
        this.reporter.fail('unsupported', 'a resource from inline SPIR-V cannot be chosen at run time', instruction.at)
      }
      if (op === Op.Resource) operands[i] = this.numberOf(data as Resource, indices, type)
    }
    if (instruction.op === Op.ExtractDynamic) {
      const copy = builder.variable(operands[0].type)
      builder.store(copy, operands[0])
      instruction.op = Op.Load
      instruction.operands = [builder.access(copy, operands[1])]
    }
    this.retype(instruction)
    builder.block.push(instruction)
  }

  private numberOf(resource: Resource, indices: Instruction[], type: Type): Instruction {
    const { builder } = this
    const { constants } = builder
    if (type.kind === 'array') {
      if (type.length === 0 || type.length > LONGEST_COPIED_ARRAY) this.refuseArray()
      this.requireRoom()
      const numbers = Array.from({ length: type.length }, (_, i) =>
        this.numberOf(resource, [...indices, constants.uint(i)], (type as ArrayType).element),
      )
      return builder.construct(this.numberedType(type), numbers)
    }
    const flat = indices.reduce((sum, index, i) => {
      const scaled = builder.binary(Op.Multiply, sum, constants.uint(resource.dimensions[i]))
      return builder.binary(Op.Add, scaled, builder.convert(index, U32))
    }, constants.uint(0))
    return builder.binary(Op.Add, flat, constants.uint(this.firstNumbers.get(resource)!))
  }

  /** The numbered handle that a pointer points through, or, unless `onlyPointers`, that the value is. */
  private numberedHandleOf(value: Instruction | undefined, onlyPointers: boolean): Instruction | undefined {
    if (value === undefined) return undefined
    const handle = value.space === Space.Buffer ? rootOf(value).operands[0] : onlyPointers ? undefined : value
    return handle !== undefined && this.formerTypes.has(handle) ? handle : undefined
  }

  private rewriteUse(use: Instruction): void {
    const { builder } = this
    if (use.operands.every((operand) => this.numberedHandleOf(operand, false) === undefined)) {
      builder.block.push(use)
    } else if (use.op === Op.Extract) {
      // The plain data of a struct that also holds handles.
      builder.block.push(use)
    } else {
      const result = use.type === VOID ? undefined : builder.variable(use.type)
      this.dispatch(use, use.operands, result)
      this.replacements[use.id] = result && builder.load(result)
    }
  }

  /** Emits `use` once for each resource that its first numbered handle could be, and so on for the others. */
  private dispatch(use: Instruction, operands: Instruction[], result: Instruction | undefined): void {
    const { builder } = this
    this.requireRoom()
    const at = operands.findIndex((operand) => this.numberedHandleOf(operand, false) !== undefined)
    if (at < 0) {
      const value = builder.append(use.op, use.type, operands, use.data)
      if (result !== undefined) builder.store(result, value)
      return
    }
    const number = this.numberedHandleOf(operands[at], false)!
    const choose = (candidates: Resource[]): void => {
      if (candidates.length === 1) {
        const resolved = this.withResource(operands[at], number, candidates[0])
        return this.dispatch(use, operands.with(at, resolved), result)
      }
      const half = candidates.length >> 1
      const isLow = builder.compare(Op.Less, number, builder.constants.uint(this.firstNumbers.get(candidates[half])!))
      const low = builder.nested(() => choose(candidates.slice(0, half)))
      const high = builder.nested(() => choose(candidates.slice(half)))
      builder.branch(isLow, low, high)
    }
    choose(this.candidatesFor(use, this.formerTypes.get(number)!))
  }

  private candidatesFor(use: Instruction, type: Type): Resource[] {
    const fitting = [...this.firstNumbers.keys()].filter(({ type: own }) => {
      return own === type || (own.kind === 'image' && own.isCombined && this.module.types.image(own) === type)
    })
    if (fitting.length === 0)
      this.reporter.fail('unset-resource', 'this uses a resource that was never assigned', use.at)
    if (type.kind !== 'sampler' || use.op === Op.Inline) return fitting
    const compares = (use.data as ImageAccess).roles.includes('reference')
    const alike = fitting.filter(({ isComparison }) => isComparison === compares)
    return alike.length > 0 && use.op !== Op.ImageQueryLod ? alike : fitting
  }

  /** `value` again, with `resource` where it had `number`. */
  private withResource(value: Instruction, number: Instruction, resource: Resource): Instruction {
    const { builder } = this
    if (value !== number) {
      const operands = value.operands.with(0, this.withResource(value.operands[0], number, resource))
      return builder.pointer(value.op, value.type, operands, value.space)
    }
    const indices: Instruction[] = []
    const { dimensions } = resource
    let rest =
      dimensions.length === 0
        ? number
        : builder.binary(Op.Subtract, number, builder.constants.uint(this.firstNumbers.get(resource)!))
    for (let i = dimensions.length - 1; i > 0; i--) {
      const length = builder.constants.uint(dimensions[i])
      indices.unshift(builder.binary(Op.Remainder, rest, length))
      rest = builder.binary(Op.Divide, rest, length)
    }
    return builder.append(Op.Resource, resource.type, dimensions.length === 0 ? [] : [rest, ...indices], resource)
  }
}
