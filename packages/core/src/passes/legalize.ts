/**
 * Removes what HLSL allows and no target does: handles as values, texel offsets that are not constants, and values
 * in the place of input variables. Handles are resolved with the functions left as they are. Only where that fails,
 * or for the other two, are calls inlined, stores forwarded and loops unrolled.
 */
import { LIMITS } from '../diagnostics/limits.ts'
import type { Reporter } from '../diagnostics/reporter.ts'
import { Builder } from '../ir/builder.ts'
import type { Block, Instruction, IrFunction, Module } from '../ir/module.ts'
import { Op } from '../ir/ops.ts'
import { holdsHandles, type Type } from '../ir/types.ts'
import { someInstruction } from './blocks.ts'
import { traceHandles } from './handle-flow.ts'
import { rewriteHandles, type UnresolvedUse } from './handle-rewrite.ts'
import { needsInput, resolveInterpolants } from './interpolants.ts'
import { optimize } from './optimize.ts'
import { hasVariableOffset, removeOffset } from './sample-offsets.ts'
import { Unroller } from './unroll.ts'

/** One for each loop within another. */
const MAX_UNROLL_ROUNDS = 8

enum Need {
  Handles = 1,
  Offsets = 2,
  Inputs = 4,
}

export function legalize(module: Module, reporter: Reporter): void {
  let needs = moduleNeeds(module)
  if (needs === 0) return
  if (needs & Need.Handles && resolveHandles(module, reporter).length === 0) needs &= ~Need.Handles
  if (needs === 0) return

  optimize(module, functionsWith(module, needs))
  const unroller = new Unroller(module, (loop) => loop.blocks.some((block) => (blockNeeds(block) & needs) !== 0))
  let unresolved: UnresolvedUse[] = []
  for (let round = 0; ; round++) {
    unresolved = needs & Need.Handles ? resolveHandles(module, reporter) : []
    needs = moduleNeeds(module)
    if (round === MAX_UNROLL_ROUNDS || !isHelpedByUnrolling(needs)) break
    if (!module.functions.map((fn) => unroller.run(fn)).includes(true)) break
    optimize(module, functionsWith(module, needs))
  }

  if (unresolved.length > 0) reportUnresolved(unresolved, unroller.tooLong, reporter)
  if (needs & Need.Inputs) resolveInterpolants(module, reporter)
  if (needs & Need.Offsets) {
    const builder = new Builder(module)
    for (const fn of module.functions) fn.body = removeOffsets(builder, fn.body, reporter)
  }
  reporter.failIfErrors()
}

function isHelpedByUnrolling(needs: number): boolean {
  return (needs & (Need.Handles | Need.Offsets)) !== 0
}

function moduleNeeds(module: Module): number {
  let needs = 0
  for (const global of module.globals) if (holdsHandles(global.pointer.type)) needs = Need.Handles
  for (const fn of module.functions) needs |= functionNeeds(fn)
  return needs
}

function functionNeeds(fn: IrFunction): number {
  let needs = blockNeeds(fn.body)
  if (holdsHandles(fn.returnType)) needs |= Need.Handles
  for (const parameter of fn.parameters) if (holdsHandles(parameter.type)) needs |= Need.Handles
  return needs
}

function blockNeeds(block: Block): number {
  let needs = 0
  for (let i = 0; i < block.length; i++) {
    const instruction = block[i]
    switch (instruction.op) {
      case Op.Resource:
        if (instruction.type.kind === 'array') needs |= Need.Handles
        break
      case Op.Store:
      case Op.Access:
        if (mayHoldHandles(instruction.operands[0].type)) needs |= Need.Handles
        break
      case Op.Variable:
      case Op.Load:
      case Op.Construct:
      case Op.Select:
        if (mayHoldHandles(instruction.type)) needs |= Need.Handles
        break
      case Op.ImageSample:
      case Op.ImageSampleExplicit:
        if (hasVariableOffset(instruction)) needs |= Need.Offsets
        break
      case Op.AttributeAtVertex:
      case Op.Interpolate:
        if (needsInput(instruction)) needs |= Need.Inputs
        break
      case Op.If:
      case Op.Loop:
      case Op.Switch:
        for (const inner of instruction.blocks) needs |= blockNeeds(inner)
    }
  }
  return needs
}

function mayHoldHandles(type: Type): boolean {
  return type.kind !== 'scalar' && type.kind !== 'vector' && holdsHandles(type)
}

/** Those that have any of these needs, with all their callers. */
function functionsWith(module: Module, needs: number): Set<IrFunction> {
  const found = new Set<IrFunction>()
  const callsFound = ({ op, data }: Instruction): boolean => op === Op.Call && found.has(data as IrFunction)
  for (const fn of module.functions) {
    if (fn === module.entry || functionNeeds(fn) & needs || someInstruction(fn.body, callsFound)) found.add(fn)
  }
  return found
}

function resolveHandles(module: Module, reporter: Reporter): UnresolvedUse[] {
  const movers = functionsWith(module, Need.Handles)
  return rewriteHandles(module, movers, traceHandles(module, movers, reporter))
}

function reportUnresolved(uses: UnresolvedUse[], tooLong: Instruction | undefined, reporter: Reporter): void {
  // Inlining and unrolling make many copies of one use.
  for (const { use, conflict } of new Map(uses.map((unresolved) => [unresolved.use.at, unresolved])).values()) {
    if (conflict === undefined) {
      reporter.error('ambiguous-resource', 'this resource is used before any is assigned to it', use.at)
      continue
    }
    const { first, second } = conflict
    const names = `'${first.resource.name}' or '${second.resource.name}'`
    const notes = [first, second].map(({ resource, at }) => ({
      message: `'${resource.name}' comes from here`,
      where: at,
    }))
    if (tooLong !== undefined) {
      const message = `this loop is too long to unroll, with a limit of ${LIMITS.unrolling} iterations`
      notes.push({ message, where: tooLong.at })
    }
    const advice = 'use each in a branch of its own, or put them in one array of resources'
    reporter.error('ambiguous-resource', `this resource may be ${names} at run time; ${advice}`, use.at, notes)
  }
}

function removeOffsets(builder: Builder, block: Block, reporter: Reporter): Block {
  const result: Block = []
  for (const instruction of block) {
    const { blocks } = instruction
    if (hasVariableOffset(instruction)) {
      builder.block = result
      builder.at = instruction.at
      removeOffset(builder, instruction, reporter)
    }
    result.push(instruction)
    for (let i = 0; i < blocks.length; i++) blocks[i] = removeOffsets(builder, blocks[i], reporter)
  }
  return result
}
