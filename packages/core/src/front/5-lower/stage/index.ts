/** The wrapper that calls the user's entry function, moving the stage's inputs in and its outputs out. */
import type { BuiltinVarying } from '../../../api/reflection.ts'
import type { Where } from '../../../diagnostics/span.ts'
import { addExecutionMode } from '../../../hlsl/builtins/intrinsics/execution-modes.ts'
import type { StageServices } from '../../../hlsl/emit/context.ts'
import type { Place } from '../../../hlsl/emit/place.ts'
import { UINT } from '../../../hlsl/types/numeric.ts'
import { isUniformParameter, patchKindOf } from '../../../hlsl/types/parameters.ts'
import type { ArrayType, Type } from '../../../hlsl/types/types.ts'
import { type Instruction, NO_OPERANDS, Space } from '../../../ir/module.ts'
import { isConstant, Op } from '../../../ir/ops.ts'
import type { Barrier } from '../../../ir/payloads.ts'
import { VOID } from '../../../ir/types.ts'
import { isBuiltinOutput, type Variable } from '../../3-check/tree.ts'
import type { EntryPoint } from '../../4-interface/stage/index.ts'
import type { Argument, CallPlan, SharedSpace, StagePlan, StageVariable } from '../../4-interface/stage/plan.ts'
import { builtinOfGlobal, numberedBuiltinOf } from '../../4-interface/stage/semantics.ts'
import { lowerPlace } from '../expressions.ts'
import type { Lowering } from '../lowering.ts'
import { SpecializingPlace, ValuePlace } from '../places/basic-places.ts'
import { StageGlobals } from './globals.ts'
import { MeshOutputPlace } from './mesh-places.ts'
import { refuseStreamCopy, StreamPlace, VaryingPlace } from './places.ts'
import { adapt, Transfer } from './transfer.ts'

const SPACES: Record<SharedSpace, Space> = {
  taskPayload: Space.TaskPayload,
  rayPayload: Space.IncomingRayPayload,
  hitAttribute: Space.HitAttribute,
  callableData: Space.IncomingCallableData,
}

const PATCH_BARRIER: Barrier = { synchronizes: true, workgroupMemory: false, deviceMemory: false }

/** Ordering is by pixel unless the shader runs for each sample, or for several pixels at once. */
const INTERLOCK_MODES: Record<string, string | undefined> = {
  SampleId: 'SampleInterlockOrderedEXT',
  ShadingRateKHR: 'ShadingRateInterlockOrderedEXT',
}

export class StageLowering implements StageServices {
  private readonly context: Lowering
  private readonly entry: EntryPoint
  private readonly globals: StageGlobals
  private readonly transfer: Transfer

  constructor(context: Lowering, entry: EntryPoint) {
    this.context = context
    this.entry = entry
    this.globals = new StageGlobals(context)
    this.transfer = new Transfer(context, this.globals)
  }

  lowerEntry(plan: StagePlan): void {
    const { context, entry } = this
    const { module } = context
    module.modes.push(...plan.modes)
    this.setWorkgroupSize(plan)
    for (const { name, arguments: given, start } of entry.definition.attributes) {
      if (name === 'vk::spvexecutionmode') addExecutionMode(context, given[0] as number, [], false, start)
    }
    for (const variable of plan.variables) this.globals.declare(variable)
    context.defineEntry(entry.definition.name, entry.definition, () => {
      if (entry.stage === 'hull') this.callHull(plan)
      else this.call(plan.main)
    })
    if (entry.stage === 'fragment') this.addInterlockMode(plan.variables)
  }

  get implicitBuiltins(): BuiltinVarying[] {
    return this.globals.implicitBuiltins
  }

  loadBuiltin(builtin: string, type: Type, where: Where): Instruction {
    const global = this.globals.builtinInput(builtin, type, typeof where === 'number' ? where : where.start)
    return adapt(this.context, this.context.builder.load(global.pointer), global.type, type)
  }

  builtinPlace(variable: Variable): Place {
    const { places, reporter } = this.context
    const builtin = numberedBuiltinOf(variable) ?? builtinOfGlobal(reporter, variable, this.entry.stage)
    const { pointer, type } = this.globals.builtinOf(variable, builtin, isBuiltinOutput(variable) ? 'output' : 'input')
    return places.converted(places.pointer(pointer, type), variable.type)
  }

  appendVertex(stream: Place, vertex: Instruction): void {
    if (!(stream instanceof StreamPlace)) return refuseStreamCopy(stream)
    this.transfer.write(stream.vertex, vertex)
    this.context.builder.append(Op.EmitVertex, VOID, NO_OPERANDS, stream.index)
  }

  restartStrip(stream: Place): void {
    if (!(stream instanceof StreamPlace)) return refuseStreamCopy(stream)
    this.context.builder.append(Op.EndPrimitive, VOID, NO_OPERANDS, stream.index)
  }

  private setWorkgroupSize({ workgroupSize, workgroupConstants }: StagePlan): void {
    const { context } = this
    const { module } = context
    module.workgroupSize = workgroupSize && [...workgroupSize]
    module.specializedSize = workgroupConstants?.map((constant, axis) => {
      if (constant === undefined) return module.constants.uint(workgroupSize![axis])
      module.workgroupSize![axis] = 0
      return context.globalPlace(constant).load()
    })
  }

  private call({ definition, arguments: planned, result }: CallPlan): void {
    const places = planned.map((argument) => this.placeOf(argument))
    const value = this.context.call(definition, places)
    if (result !== undefined) this.transfer.write(result, value!)
  }

  /** Each invocation makes one control point, and the first then makes the patch constants. */
  private callHull({ main, patchConstants }: StagePlan): void {
    const { builder } = this.context
    const invocation = this.loadBuiltin('InvocationId', UINT, this.entry.definition)
    this.transfer.currentVertex = invocation
    this.call(main)
    if (patchConstants === undefined) return
    if (patchConstants.definition.parameters.some((parameter) => patchKindOf(parameter) === 'OutputPatch')) {
      builder.append(Op.Barrier, VOID, NO_OPERANDS, PATCH_BARRIER)
    }
    const isFirst = builder.compare(Op.Equal, invocation, builder.constants.uint(0))
    builder.branch(
      isFirst,
      builder.nested(() => this.call(patchConstants)),
    )
  }

  private placeOf(argument: Argument): Place {
    const { context, transfer } = this
    const { name, type, start } = argument.parameter
    switch (argument.kind) {
      case 'uniform':
        return this.uniformPlace(argument.parameter)
      case 'value':
        return new VaryingPlace(transfer, type, argument.input, argument.output)
      case 'vertices':
        return context.places.value(transfer.readVertices(argument.element, argument.count, type as ArrayType), type)
      case 'meshOutput':
        return new MeshOutputPlace(transfer, type, argument.element)
      case 'stream':
        return new StreamPlace(transfer, type, argument.element, argument.index)
      case 'shared': {
        const global = context.module.addGlobal(name, context.irType(type), SPACES[argument.space], start)
        return context.places.pointer(global.pointer, type)
      }
    }
  }

  /** A pass of an effect gives its shader's `uniform` parameters their values. */
  private uniformPlace(parameter: Variable): Place {
    const { definition, arguments: given } = this.entry
    const value = given?.[definition.parameters.filter(isUniformParameter).indexOf(parameter)]
    if (value === undefined) return this.context.globalPlace(parameter)
    const place = lowerPlace(this.context, value)
    const isKnown = place instanceof ValuePlace && isConstant(place.value.op)
    return isKnown ? new SpecializingPlace(this.context, place.type, place.value) : place
  }

  private addInterlockMode(variables: StageVariable[]): void {
    const { module } = this.context
    if (!module.resources.some((resource) => resource.isRasterizerOrdered)) return
    const name = variables.map(({ builtin = '' }) => INTERLOCK_MODES[builtin]).find((mode) => mode !== undefined)
    if (name !== undefined) module.modes.push({ name, operands: [] })
  }
}
