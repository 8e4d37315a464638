/**
 * Leaves every handle as an `Op.Resource` at its use, every use of an input's other vertices or samples as an
 * operation on that input, and the texel offset of a sample as a constant where it can be one. Lowering already does so
 * for what is named or passed directly, so most modules need nothing here. In the rest, the functions concerned are
 * inlined and their stores forwarded.
 */
import { LIMITS } from '../diagnostics/limits.ts'
import type { Reporter } from '../diagnostics/reporter.ts'
import { type Block, type Instruction, type IrFunction, type Module, type Resource, Space } from '../ir/module.ts'
import { isConstant, Op } from '../ir/ops.ts'
import type { ImageAccess } from '../ir/payloads.ts'
import { holdsHandles } from '../ir/types.ts'
import { removeDeadCode } from './dead-code.ts'
import { numberHandles } from './handle-numbers.ts'
import { inline } from './inline.ts'
import { traceInputs } from './input-tracing.ts'
import { localizePrivates } from './privates.ts'
import { simplify } from './simplify.ts'
import { unrollLoopsAround } from './unroll.ts'

/** Loops within each other. */
const DEEPEST_UNROLLING = 4

/** Gives the resources that the module then uses, with their counters. */
export function legalize(module: Module, reporter: Reporter): Set<Resource> {
  const { hasLooseHandles, tracesInputs, hasVariableOffsets, toInline, used } = new Survey(module)
  const forwardsAll = tracesInputs || hasVariableOffsets
  if (!hasLooseHandles && !forwardsAll) return used
  const requireRoom = (): void => {
    if (module.bound <= LIMITS.instructions) return
    reporter.fail('limit-exceeded', `the shader needs more than ${LIMITS.instructions} instructions`, module.entry.at)
  }
  inline(module, { decide: (callee) => (toInline.has(callee) ? 'copy' : 'keep'), force: requireRoom })
  localizePrivates(module, ({ type }) => forwardsAll || holdsHandles(type))
  simplify(module, forwardsAll ? 'everything' : 'handles')
  for (let depth = 0; hasVariableOffsets && depth < DEEPEST_UNROLLING; depth++) {
    if (!unrollLoopsAround(module, hasVariableOffset)) break
    simplify(module, 'everything')
  }
  removeDeadCode(module)
  if (tracesInputs) traceInputs(module, reporter)
  const forwarded = new Survey(module)
  if (!forwarded.hasLooseHandles) return forwarded.used
  numberHandles(module, reporter, requireRoom)
  return new Survey(module).used
}

function hasVariableOffset({ op, data, operands }: Instruction): boolean {
  if (op !== Op.ImageSample && op !== Op.ImageSampleExplicit) return false
  const position = (data as ImageAccess).roles.indexOf('offset')
  return position >= 0 && !isConstant(operands[position].op)
}

class Survey {
  hasLooseHandles = false
  tracesInputs = false
  hasVariableOffsets = false
  readonly toInline = new Set<IrFunction>()
  /** Complete only where no handle is loose. */
  readonly used = new Set<Resource>()
  /** What these need is known only in the entry point, so their callers are inlined too. */
  private readonly needingEntry = new Set<IrFunction>()

  constructor({ functions }: Module) {
    for (const callee of functions) {
      this.visit(callee.body, callee)
      const passesHandles = holdsHandles(callee.returnType) || callee.parameters.some(({ type }) => holdsHandles(type))
      this.hasLooseHandles ||= passesHandles
      if (passesHandles || this.needingEntry.has(callee)) this.toInline.add(callee)
    }
  }

  /** A loose handle either is an array of them, or passes through a variable, a composite or a function. */
  private visit(block: Block, owner: IrFunction): void {
    for (let i = 0; i < block.length; i++) {
      const { op, type, data, operands, blocks } = block[i]
      switch (op) {
        case Op.Resource:
          this.used.add(data as Resource)
          if (type.kind === 'array') this.hasLooseHandles = true
          break
        case Op.Counter:
          if (operands[0].op === Op.Resource) this.used.add((operands[0].data as Resource).counter!)
          break
        case Op.Variable:
        case Op.Construct:
          if (holdsHandles(type)) this.hasLooseHandles = true
          break
        case Op.Access:
        case Op.Load:
        case Op.Store:
          if (operands[0].space !== Space.Private || !holdsHandles(operands[0].type)) break
          this.hasLooseHandles = true
          this.needingEntry.add(owner)
          break
        case Op.AttributeAtVertex:
        case Op.Interpolate:
          this.tracesInputs = true
          this.needingEntry.add(owner)
          break
        case Op.ImageSample:
        case Op.ImageSampleExplicit:
          if (!hasVariableOffset(block[i])) break
          this.hasVariableOffsets = true
          this.needingEntry.add(owner)
          break
        case Op.Call:
          if (this.needingEntry.has(data as IrFunction)) this.needingEntry.add(owner)
          break
        default:
          for (let j = 0; j < blocks.length; j++) this.visit(blocks[j], owner)
      }
    }
  }
}
