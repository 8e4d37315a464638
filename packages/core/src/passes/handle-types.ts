/**
 * What is left of a type at run time once each of its handles is known to be one resource.
 * Where arrays of resources are moved about, a handle leaves a `uint`: its index, counted through all dimensions.
 * Otherwise it leaves nothing.
 */
import type { Instruction, IrFunction, Module, Resource } from '../ir/module.ts'
import { Op } from '../ir/ops.ts'
import { holdsHandles, plainMember, type StructMember, type StructType, type Type, U32 } from '../ir/types.ts'
import { forEachInstruction } from './blocks.ts'

/** It takes a handle as a value to pass on, where other operations use the resource. */
export function movesHandles(op: Op): boolean {
  return (op >= Op.Construct && op <= Op.Select) || op === Op.Store || op === Op.Call || op === Op.Return
}

export class HandleTypes {
  private hasIndices = false
  /** The array types whose elements are set one by one, and so need an index each. */
  private readonly assembled = new Set<Type>()
  private readonly structs = new Map<Type, StructType | undefined>()
  private readonly module: Module

  constructor(module: Module, movers: Iterable<IrFunction>) {
    this.module = module
    if (module.resources.every((resource) => resource.dimensions.length === 0)) return
    for (const fn of movers) forEachInstruction(fn.body, (instruction) => this.survey(instruction))
  }

  private survey({ op, type, operands }: Instruction): void {
    if (!movesHandles(op)) return
    for (const operand of operands) {
      if (operand.op === Op.Resource && (operand.data as Resource).dimensions.length > 0) this.hasIndices = true
    }
    if (op === Op.Construct || op === Op.Insert) this.assembled.add(type)
    if (op !== Op.Store) return
    for (let step = operands[0]; step.op === Op.Access; step = step.operands[0]) {
      this.assembled.add(step.operands[0].type)
    }
  }

  /** An array that only ever holds neighbouring elements of one resource, and so leaves just the first's index. */
  isRun(type: Type): boolean {
    if (type.kind !== 'array' || this.assembled.has(type)) return false
    let element = type.element
    while (element.kind === 'array') element = element.element
    return element.kind !== 'struct' && holdsHandles(element)
  }

  remainder(type: Type): Type | undefined {
    if (!holdsHandles(type)) return type
    if (type.kind === 'struct') return this.structRemainder(type)
    if (type.kind !== 'array' || this.isRun(type)) return this.hasIndices ? U32 : undefined
    const element = this.remainder(type.element)
    return element && this.module.types.array(element, type.length)
  }

  private structRemainder(type: StructType): StructType | undefined {
    if (!this.structs.has(type)) {
      const members: StructMember[] = []
      for (const member of type.members) {
        const remainder = this.remainder(member.type)
        if (remainder !== undefined) members.push(plainMember(member.name, remainder))
      }
      this.structs.set(type, members.length === 0 ? undefined : this.module.types.struct(type.name, members))
    }
    return this.structs.get(type)
  }

  /** Where a part that leaves something is, within the remainder of its composite. */
  partIndex(type: Type, index: number): number {
    if (type.kind !== 'struct') return index
    let position = 0
    for (let i = 0; i < index; i++) if (this.remainder(type.members[i].type) !== undefined) position++
    return position
  }
}

/** The handles in a handle or in arrays of them. */
export function handleCount(type: Type): number {
  return type.kind === 'array' ? type.length * handleCount(type.element) : 1
}
