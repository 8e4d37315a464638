/** Copies each variant of a function with its handles taken out, and names the resource wherever one is used. */
import { Builder } from '../ir/builder.ts'
import type { Block, Instruction, IrFunction, Module, Resource } from '../ir/module.ts'
import { Op } from '../ir/ops.ts'
import { holdsHandles, type Type, U32, VOID } from '../ir/types.ts'
import { copyInstruction } from './blocks.ts'
import type { Variant } from './handle-flow.ts'
import { handleCount, HandleTypes, movesHandles } from './handle-types.ts'
import type { Conflict } from './origins.ts'

/** A use of a handle that is not one resource. */
export interface UnresolvedUse {
  readonly use: Instruction
  /** Undefined where nothing is assigned to it. */
  readonly conflict: Conflict | undefined
}

interface Rewrite {
  readonly module: Module
  readonly types: HandleTypes
  /** In the order in which they were finished, so callees first. */
  readonly copies: Map<Variant, IrFunction>
  /** What stands for each `static` variable that holds handles. */
  readonly statics: Map<Instruction, Instruction | undefined>
  readonly unresolved: UnresolvedUse[]
}

/** The module changes only if every use is resolved. */
export function rewriteHandles(module: Module, movers: ReadonlySet<IrFunction>, entry: Variant): UnresolvedUse[] {
  const types = new HandleTypes(module, movers)
  const rewrite: Rewrite = { module, types, copies: new Map(), statics: new Map(), unresolved: [] }
  const originalGlobals = module.globals.slice()
  for (const { pointer } of originalGlobals) {
    if (!holdsHandles(pointer.type)) continue
    const type = types.remainder(pointer.type)
    rewrite.statics.set(pointer, type && module.addGlobal(pointer.name, type, pointer.space, pointer.at).pointer)
  }
  const newEntry = new FunctionRewriter(rewrite, entry).copy()
  if (rewrite.unresolved.length > 0) {
    module.globals = originalGlobals
    return rewrite.unresolved
  }
  module.globals = module.globals.filter((global) => !rewrite.statics.has(global.pointer))
  module.functions = module.functions.filter((fn) => !movers.has(fn)).concat([...rewrite.copies.values()])
  module.entry = newEntry
  return []
}

class FunctionRewriter {
  private readonly rewrite: Rewrite
  private readonly types: HandleTypes
  private readonly variant: Variant
  private readonly builder: Builder
  /** Undefined for a value that leaves nothing. */
  private readonly values: Map<Instruction, Instruction | undefined>
  /** For a pointer into a run of handles, how far it is from the first. */
  private readonly offsets = new Map<Instruction, Instruction>()

  constructor(rewrite: Rewrite, variant: Variant) {
    this.rewrite = rewrite
    this.types = rewrite.types
    this.variant = variant
    this.builder = new Builder(rewrite.module)
    this.values = new Map(rewrite.statics)
  }

  copy(): IrFunction {
    const { name, parameters, returnType, body, at } = this.variant.fn
    const copy: IrFunction = { name, parameters: [], returnType: this.types.remainder(returnType) ?? VOID, body, at }
    for (const parameter of parameters) {
      const declared = this.redeclare(parameter)
      this.values.set(parameter, declared)
      if (declared !== undefined) copy.parameters.push(declared)
    }
    copy.body = this.copyBlock(body)
    this.rewrite.copies.set(this.variant, copy)
    return copy
  }

  private redeclare(original: Instruction): Instruction | undefined {
    const type = this.types.remainder(original.type)
    if (type === undefined) return undefined
    const copy = copyInstruction(this.rewrite.module, original, original.operands)
    copy.type = type
    return copy
  }

  private copyBlock(block: Block): Block {
    const { builder } = this
    const outer = builder.block
    const result: Block = []
    builder.block = result
    for (const instruction of block) {
      builder.at = instruction.at
      this.values.set(instruction, this.copyOne(instruction))
    }
    builder.block = outer
    return result
  }

  private valueOf(original: Instruction): Instruction | undefined {
    return original.op <= Op.SpecConstant || (original.op === Op.Global && !holdsHandles(original.type))
      ? original
      : this.values.get(original)
  }

  private remainders(operands: Instruction[]): Instruction[] {
    return operands.map((operand) => this.valueOf(operand)).filter((operand) => operand !== undefined)
  }

  private copyOne(original: Instruction): Instruction | undefined {
    const { op, type, operands } = original
    if (op === Op.Call) return this.copyCall(original)
    const isAddressing = op === Op.Access || op === Op.Load
    const takesHandles = (isAddressing || movesHandles(op)) && operands.some((operand) => holdsHandles(operand.type))
    if (takesHandles || holdsHandles(type)) return this.copyMove(original)
    const copy = copyInstruction(
      this.rewrite.module,
      original,
      operands.map((operand) =>
        holdsHandles(operand.type) ? this.resolve(operand, original) : this.valueOf(operand)!,
      ),
    )
    this.builder.block.push(copy)
    if (original.blocks.length > 0) copy.blocks = original.blocks.map((block) => this.copyBlock(block))
    return copy
  }

  private copyCall(call: Instruction): Instruction | undefined {
    const variant = this.variant.callees.get(call)
    let callee = call.data as IrFunction
    if (variant !== undefined) {
      callee = this.rewrite.copies.get(variant) ?? new FunctionRewriter(this.rewrite, variant).copy()
    }
    const copy = this.builder.append(Op.Call, callee.returnType, this.remainders(call.operands), callee)
    copy.name = call.name
    return callee.returnType === VOID ? undefined : copy
  }

  /** For an instruction that makes, takes apart or passes on something that holds handles. */
  private copyMove(original: Instruction): Instruction | undefined {
    const { builder, types } = this
    const { op, operands, data } = original
    const kept = this.remainders(operands)
    if (op === Op.Return) return builder.append(op, VOID, kept)
    if (op === Op.Store) return kept.length === 0 ? undefined : builder.append(op, VOID, kept)
    const type = types.remainder(original.type)
    if (type === undefined) return undefined
    switch (op) {
      case Op.Variable:
        return builder.variable(type, original.name)
      case Op.Resource:
        return this.indexOf(original, kept)
      case Op.Access:
        return this.copyAccess(original, kept[0], kept[1])
      case Op.Load: {
        const offset = this.offsets.get(operands[0])
        const value = builder.load(kept[0])
        return offset === undefined ? value : this.fromFirstIndex(original.type, builder.binary(Op.Add, value, offset))
      }
      case Op.Extract:
      case Op.ExtractDynamic:
        return this.copyExtract(original, kept[0], kept[1] ?? builder.constants.uint(data as number))
      case Op.Insert:
        return kept.length === 1
          ? kept[0]
          : builder.insert(kept[0], types.partIndex(original.type, data as number), kept[1])
      case Op.Select:
        return this.copySelect(kept[0], kept[1], kept[2])
      default:
        return builder.construct(type, kept)
    }
  }

  private copyAccess(access: Instruction, base: Instruction, index: Instruction): Instruction {
    const { builder } = this
    const [original] = access.operands
    const earlier = this.offsets.get(original)
    if (earlier !== undefined || this.types.isRun(original.type)) {
      this.offsets.set(access, this.advance(earlier ?? builder.constants.uint(0), index, access.type))
      return base
    }
    if (original.type.kind !== 'struct') return builder.access(base, index)
    return builder.access(base, builder.constants.uint(this.types.partIndex(original.type, index.data as number)))
  }

  private copyExtract(extract: Instruction, composite: Instruction, index: Instruction): Instruction {
    const { builder, types } = this
    const { type } = extract.operands[0]
    if (types.isRun(type)) return this.fromFirstIndex(extract.type, this.advance(composite, index, extract.type))
    if (extract.op === Op.Extract) return builder.extract(composite, types.partIndex(type, extract.data as number))
    const table = builder.variable(composite.type, 'indices')
    builder.store(table, composite)
    return builder.load(builder.access(table, index))
  }

  private copySelect(condition: Instruction, whenTrue: Instruction, whenFalse: Instruction): Instruction {
    const { builder } = this
    if (whenTrue.type === U32) return builder.select(condition, whenTrue, whenFalse)
    const chosen = builder.variable(whenTrue.type, 'chosen')
    const choose = (value: Instruction): Block => builder.nested(() => builder.store(chosen, value))
    builder.branch(condition, choose(whenTrue), choose(whenFalse))
    return builder.load(chosen)
  }

  /** The index that is `count` elements past `first`. */
  private advance(first: Instruction, count: Instruction, element: Type): Instruction {
    const { builder } = this
    const stride = builder.constants.uint(handleCount(element))
    return builder.binary(Op.Add, first, builder.binary(Op.Multiply, builder.convert(count, U32), stride))
  }

  private indexOf(resource: Instruction, indices: Instruction[]): Instruction {
    const { builder } = this
    const { dimensions } = resource.data as Resource
    let index = builder.constants.uint(0)
    dimensions.forEach((length, i) => {
      if (i > 0) index = builder.binary(Op.Multiply, index, builder.constants.uint(length))
      if (i < indices.length) index = builder.binary(Op.Add, index, builder.convert(indices[i], U32))
    })
    return this.fromFirstIndex(resource.type, index)
  }

  /** What is left of neighbouring handles, as a value of `type`. */
  private fromFirstIndex(type: Type, first: Instruction): Instruction {
    if (type.kind !== 'array' || this.types.isRun(type)) return first
    const parts: Instruction[] = []
    for (let i = 0; i < type.length; i++) {
      parts.push(this.fromFirstIndex(type.element, this.advance(first, this.builder.constants.uint(i), type.element)))
    }
    return this.builder.construct(this.types.remainder(type)!, parts)
  }

  private resolve(handle: Instruction, use: Instruction): Instruction {
    const { builder } = this
    const origin = this.variant.origins.get(handle)
    if (origin === undefined || !('resource' in origin)) {
      this.rewrite.unresolved.push({ use, conflict: origin as Conflict | undefined })
      return handle
    }
    const { resource } = origin
    const indices = handle.op === Op.Resource ? this.remainders(handle.operands) : this.splitIndex(resource, handle)
    return builder.append(Op.Resource, resource.type, indices, resource)
  }

  private splitIndex({ dimensions }: Resource, handle: Instruction): Instruction[] {
    const { builder } = this
    if (dimensions.length === 0) return []
    const indices: Instruction[] = []
    let rest = this.valueOf(handle)!
    for (let i = dimensions.length - 1; i > 0; i--) {
      const length = builder.constants.uint(dimensions[i])
      indices.push(builder.binary(Op.Remainder, rest, length))
      rest = builder.binary(Op.Divide, rest, length)
    }
    indices.push(rest)
    return indices.reverse()
  }
}
