/** The intrinsics of the ray-tracing stages. */
import type { Stage } from '../../../api/options.ts'
import type { Span } from '../../../diagnostics/span.ts'
import type { Builder } from '../../../ir/builder.ts'
import { type Instruction, Space } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import * as ir from '../../../ir/types.ts'
import type { EmitContext } from '../../emit/context.ts'
import { BOOL, FLOAT, type NumericType, UINT } from '../../types/numeric.ts'
import { builtinStruct } from '../../types/structs.ts'
import { type Type, VOID } from '../../types/types.ts'
import type { BuiltinCall, BuiltinParameter, BuiltinRequest, BuiltinResolution } from '../builtin.ts'
import { isPayloadType, payloadGlobal } from '../payloads.ts'
import { type Form, input, mismatch, resolved, type Resolver, type Table } from '../rows.ts'

const TRACING: readonly Stage[] = ['raygeneration', 'closesthit', 'miss']
const WITH_OBJECT: readonly Stage[] = ['intersection', 'anyhit', 'closesthit']

export function rayIntrinsics(): Table {
  const withRay: Stage[] = [...WITH_OBJECT, 'miss']
  const all: Stage[] = [...withRay, 'raygeneration', 'callable']
  return {
    TraceRay: resolveTraceRay,
    CallShader: resolveCallShader,
    ReportHit: resolveReportHit,
    IgnoreHit: endAnyHit(Op.IgnoreIntersection),
    AcceptHitAndEndSearch: endAnyHit(Op.TerminateRay),

    DispatchRaysIndex: systemValue('LaunchIdKHR', UINT.vector(3), all),
    DispatchRaysDimensions: systemValue('LaunchSizeKHR', UINT.vector(3), all),
    WorldRayOrigin: systemValue('WorldRayOriginKHR', FLOAT.vector(3), withRay),
    WorldRayDirection: systemValue('WorldRayDirectionKHR', FLOAT.vector(3), withRay),
    RayTMin: systemValue('RayTminKHR', FLOAT, withRay),
    RayTCurrent: systemValue('RayTmaxKHR', FLOAT, withRay),
    RayFlags: systemValue('IncomingRayFlagsKHR', UINT, withRay),
    ObjectRayOrigin: systemValue('ObjectRayOriginKHR', FLOAT.vector(3), WITH_OBJECT),
    ObjectRayDirection: systemValue('ObjectRayDirectionKHR', FLOAT.vector(3), WITH_OBJECT),
    InstanceIndex: systemValue('InstanceId', UINT, WITH_OBJECT),
    InstanceID: systemValue('InstanceCustomIndexKHR', UINT, WITH_OBJECT),
    GeometryIndex: systemValue('RayGeometryIndexKHR', UINT, WITH_OBJECT),
    PrimitiveIndex: systemValue('PrimitiveId', UINT, WITH_OBJECT),
    HitKind: systemValue('HitKindKHR', UINT, ['anyhit', 'closesthit']),
    ObjectToWorld: systemValue('ObjectToWorldKHR', FLOAT.matrix(3, 4), WITH_OBJECT),
    ObjectToWorld3x4: systemValue('ObjectToWorldKHR', FLOAT.matrix(3, 4), WITH_OBJECT),
    ObjectToWorld4x3: systemValue('ObjectToWorldKHR', FLOAT.matrix(4, 3), WITH_OBJECT),
    WorldToObject: systemValue('WorldToObjectKHR', FLOAT.matrix(3, 4), WITH_OBJECT),
    WorldToObject3x4: systemValue('WorldToObjectKHR', FLOAT.matrix(3, 4), WITH_OBJECT),
    WorldToObject4x3: systemValue('WorldToObjectKHR', FLOAT.matrix(4, 3), WITH_OBJECT),
  }
}

/** Vulkan has each transform as what HLSL calls a `float4x3`, and `read` gets it as that. */
export function readRayValue(
  context: EmitContext,
  type: NumericType,
  read: (type: NumericType) => Instruction,
): Instruction {
  if (type.rows !== 3) return read(type)
  return context.builder.emit(Op.Transpose, context.irType(type), [read(FLOAT.matrix(4, 3))])
}

function systemValue(builtin: string, type: NumericType, stages: readonly Stage[]): Resolver {
  return (name, request) => {
    if (request.argumentTypes.length > 0) return mismatch(name, request, 'no arguments')
    return resolved(name, type, [], (context, { span }) => {
      context.requireStage(stages, `'${name}'`, span)
      return readRayValue(context, type, (stored) => context.stageServices.loadBuiltin(builtin, stored, span))
    })
  }
}

function endAnyHit(op: Op): Form {
  return { signature: 'void()', stages: ['anyhit'], expand: ({ builder }) => void builder.append(op, ir.VOID, []) }
}

export function isAccelerationStructure(type: Type): boolean {
  return type.kind === 'object' && type.traits.family === 'accelerationStructure'
}

/** The fields of a `RayDesc` are in the order that SPIR-V wants. */
export function rayOperands(builder: Builder, ray: Instruction): Instruction[] {
  return [0, 1, 2, 3].map((field) => builder.extract(ray, field))
}

function inOut(type: Type): BuiltinParameter {
  return { type, direction: 'inout' }
}

function resolveTraceRay(name: string, request: BuiltinRequest): BuiltinResolution {
  const types = request.argumentTypes
  if (types.length !== 8 || !isAccelerationStructure(types[0]) || !isPayloadType(types[7])) {
    const form =
      '(RaytracingAccelerationStructure, flags, mask, hit group offset, multiplier, miss index, RayDesc, payload)'
    return mismatch(name, request, form)
  }
  const inputs = [types[0], UINT, UINT, UINT, UINT, UINT, builtinStruct('RayDesc')]
  return resolved(name, VOID, [...inputs.map(input), inOut(types[7])], traceRay)
}

const KNOWN_RAY_FLAGS = 0x3ff

/** Vulkan refuses a constant flag whose extension the module does not declare. */
export function requireKnownFlags({ reporter }: EmitContext, { op, data }: Instruction, span: Span): void {
  if (op !== Op.Constant || (data as number) <= KNOWN_RAY_FLAGS) return
  reporter.fail('unsupported', "ray flags above 'RAY_FLAG_SKIP_PROCEDURAL_PRIMITIVES' are not supported", span)
}

function traceRay(context: EmitContext, { values, places, span }: BuiltinCall): undefined {
  const { builder } = context
  context.requireStage(TRACING, "'TraceRay'", span)
  requireKnownFlags(context, values[1], span)
  const payload = payloadGlobal(context, 'payload', Space.RayPayload, places[7].load())
  builder.append(Op.Ray, ir.VOID, [...values.slice(0, 6), ...rayOperands(builder, values[6]), payload], 'TraceRay')
  places[7].store(builder.load(payload))
}

function resolveCallShader(name: string, request: BuiltinRequest): BuiltinResolution {
  const types = request.argumentTypes
  if (types.length !== 2 || !isPayloadType(types[1])) return mismatch(name, request, '(shader index, parameter)')
  return resolved(name, VOID, [input(UINT), inOut(types[1])], callShader)
}

function callShader(context: EmitContext, { values, places, span }: BuiltinCall): undefined {
  const { builder } = context
  context.requireStage([...TRACING, 'callable'], "'CallShader'", span)
  const data = payloadGlobal(context, 'callableData', Space.CallableData, places[1].load())
  builder.append(Op.Ray, ir.VOID, [values[0], data], 'ExecuteCallable')
  places[1].store(builder.load(data))
}

function resolveReportHit(name: string, request: BuiltinRequest): BuiltinResolution {
  const types = request.argumentTypes
  if (types.length !== 3 || !isPayloadType(types[2])) return mismatch(name, request, '(distance, hit kind, attributes)')
  return resolved(name, BOOL, [input(FLOAT), input(UINT), input(types[2])], reportHit)
}

function reportHit(context: EmitContext, { values: [distance, kind, attributes], span }: BuiltinCall): Instruction {
  context.requireStage(['intersection'], "'ReportHit'", span)
  const { globals } = context.module
  if (globals.some(({ pointer }) => pointer.space === Space.HitAttribute && pointer.type !== attributes.type)) {
    context.reporter.fail(
      'unsupported',
      "in Vulkan, every 'ReportHit' of a shader must pass one type of attributes",
      span,
    )
  }
  payloadGlobal(context, 'hitAttributes', Space.HitAttribute, attributes)
  return context.builder.append(Op.Ray, ir.BOOL, [distance, kind], 'ReportIntersection')
}
