/** Finds out what a module needs before it is legal, and which resources it uses. */
import { type Instruction, type IrFunction, type Module, type Resource, Space } from '../ir/module.ts'
import { isConstant, Op } from '../ir/ops.ts'
import type { ImageAccess } from '../ir/payloads.ts'
import { holdsHandles } from '../ir/types.ts'
import { visitByOp, visitorsByOp } from '../ir/walk.ts'

export class HandleSurvey {
  /** A loose handle either is an array of them, or passes through a variable, a composite or a function. */
  hasLooseHandles = false
  tracesInputs = false
  hasVariableOffsets = false
  readonly toInline = new Set<IrFunction>()
  /** Complete only where no handle is loose. */
  readonly used = new Set<Resource>()
  /** What the function being visited needs is known only in the entry point, so its callers are inlined too. */
  needsEntry = false
  readonly needingEntry = new Set<IrFunction>()

  constructor({ functions, globals }: Module) {
    const hasPrivateHandles = globals.some(({ pointer }) => isPrivateHandle(pointer))
    for (const callee of functions) {
      this.needsEntry = false
      visitByOp(callee.body, NOTES, this)
      if (hasPrivateHandles) visitByOp(callee.body, PRIVATE_NOTES, this)
      const passesHandles = holdsHandles(callee.returnType) || callee.parameters.some(({ type }) => holdsHandles(type))
      this.hasLooseHandles ||= passesHandles
      if (this.needsEntry) this.needingEntry.add(callee)
      if (passesHandles || this.needsEntry) this.toInline.add(callee)
    }
  }
}

const NOTES = visitorsByOp<HandleSurvey>({
  [Op.Resource]: noteResource,
  [Op.Counter]: noteCounter,
  [Op.Variable]: noteHolder,
  [Op.Construct]: noteHolder,
  [Op.AttributeAtVertex]: noteInputRead,
  [Op.Interpolate]: noteInputRead,
  [Op.ImageSample]: noteSample,
  [Op.ImageSampleExplicit]: noteSample,
  [Op.Call]: noteCall,
})

const PRIVATE_NOTES = visitorsByOp<HandleSurvey>({
  [Op.Access]: notePointerUse,
  [Op.Load]: notePointerUse,
  [Op.Store]: notePointerUse,
})

function noteResource(survey: HandleSurvey, { type, data }: Instruction): void {
  survey.used.add(data as Resource)
  if (type.kind === 'array') survey.hasLooseHandles = true
}

function noteCounter({ used }: HandleSurvey, { operands: [buffer] }: Instruction): void {
  if (buffer.op === Op.Resource) used.add((buffer.data as Resource).counter!)
}

function noteHolder(survey: HandleSurvey, { type }: Instruction): void {
  if (holdsHandles(type)) survey.hasLooseHandles = true
}

function noteInputRead(survey: HandleSurvey): void {
  survey.tracesInputs = survey.needsEntry = true
}

function noteSample(survey: HandleSurvey, sample: Instruction): void {
  if (hasVariableOffset(sample)) survey.hasVariableOffsets = survey.needsEntry = true
}

function noteCall(survey: HandleSurvey, { data }: Instruction): void {
  survey.needsEntry ||= survey.needingEntry.has(data as IrFunction)
}

function notePointerUse(survey: HandleSurvey, { operands }: Instruction): void {
  if (isPrivateHandle(operands[0])) survey.hasLooseHandles = survey.needsEntry = true
}

function isPrivateHandle({ space, type }: Instruction): boolean {
  return space === Space.Private && holdsHandles(type)
}

/** Of a sample. Other accesses can take any offset. */
export function offsetOf({ op, data, operands }: Instruction): Instruction | undefined {
  if (op !== Op.ImageSample && op !== Op.ImageSampleExplicit) return undefined
  const position = (data as ImageAccess).roles.indexOf('offset')
  return position < 0 ? undefined : operands[position]
}

export function hasVariableOffset(instruction: Instruction): boolean {
  const offset = offsetOf(instruction)
  return offset !== undefined && !isConstant(offset.op)
}
