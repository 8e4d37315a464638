/** The methods of `RayQuery`. */
import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import type { RayOperation, RayQueryGetter } from '../../../ir/payloads.ts'
import * as ir from '../../../ir/types.ts'
import type { EmitContext } from '../../emit/context.ts'
import { BOOL, FLOAT, type NumericType, UINT } from '../../types/numeric.ts'
import { builtinStruct } from '../../types/structs.ts'
import { type ObjectType, VOID } from '../../types/types.ts'
import type { BuiltinCall, BuiltinRequest, BuiltinResolution } from '../builtin.ts'
import { withNumber } from '../emit.ts'
import { isAccelerationStructure, rayOperands, readRayValue, requireKnownFlags } from '../intrinsics/rays.ts'
import { type Form, input, mismatch, resolved, type Resolver, type Table } from '../rows.ts'

const CANDIDATE = 0
const COMMITTED = 1

export function rayQueryMethods(): Table {
  const table: Table = {
    TraceRayInline: resolveTraceRayInline,
    Proceed: action('bool()', 'RayQueryProceed'),
    Abort: action('void()', 'RayQueryTerminate'),
    CommitNonOpaqueTriangleHit: action('void()', 'RayQueryConfirmIntersection'),
    CommitProceduralPrimitiveHit: action('void(float)', 'RayQueryGenerateIntersection'),

    RayFlags: getter('RayFlags', UINT),
    RayTMin: getter('RayTMin', FLOAT),
    WorldRayOrigin: getter('WorldRayOrigin', FLOAT.vector(3)),
    WorldRayDirection: getter('WorldRayDirection', FLOAT.vector(3)),
    CandidateType: getter('IntersectionType', UINT, CANDIDATE),
    CommittedStatus: getter('IntersectionType', UINT, COMMITTED),
    CandidateTriangleRayT: getter('IntersectionT', FLOAT, CANDIDATE),
    CommittedRayT: getter('IntersectionT', FLOAT, COMMITTED),
    CandidateProceduralPrimitiveNonOpaque: { signature: 'bool()', expand: isNonOpaque },
  }
  for (const [name, operation, type] of hitProperties()) {
    table[`Candidate${name}`] = getter(operation, type, CANDIDATE)
    table[`Committed${name}`] = getter(operation, type, COMMITTED)
  }
  return table
}

function hitProperties(): [string, RayQueryGetter, NumericType][] {
  return [
    ['InstanceIndex', 'IntersectionInstanceId', UINT],
    ['InstanceID', 'IntersectionInstanceCustomIndex', UINT],
    ['InstanceContributionToHitGroupIndex', 'IntersectionInstanceShaderBindingTableRecordOffset', UINT],
    ['GeometryIndex', 'IntersectionGeometryIndex', UINT],
    ['PrimitiveIndex', 'IntersectionPrimitiveIndex', UINT],
    ['ObjectRayOrigin', 'IntersectionObjectRayOrigin', FLOAT.vector(3)],
    ['ObjectRayDirection', 'IntersectionObjectRayDirection', FLOAT.vector(3)],
    ['ObjectToWorld3x4', 'IntersectionObjectToWorld', FLOAT.matrix(3, 4)],
    ['ObjectToWorld4x3', 'IntersectionObjectToWorld', FLOAT.matrix(4, 3)],
    ['WorldToObject3x4', 'IntersectionWorldToObject', FLOAT.matrix(3, 4)],
    ['WorldToObject4x3', 'IntersectionWorldToObject', FLOAT.matrix(4, 3)],
    ['TriangleBarycentrics', 'IntersectionBarycentrics', FLOAT.vector(2)],
    ['TriangleFrontFace', 'IntersectionFrontFace', BOOL],
  ]
}

function action(signature: string, operation: RayOperation): Form {
  function expand({ builder }: EmitContext, { object, values, builtin }: BuiltinCall): Instruction | undefined {
    const operands = [object!.load(), ...values]
    if (builtin.returnType === BOOL) return builder.append(Op.Ray, ir.BOOL, operands, operation)
    builder.append(Op.Ray, ir.VOID, operands, operation)
    return undefined
  }
  return { signature, expand }
}

function getter(operation: RayQueryGetter, type: NumericType, hit?: number): Resolver {
  return (name, request) => {
    if (request.argumentTypes.length > 0) return mismatch(name, request, 'no arguments')
    return resolved(name, type, [], (context, call) => {
      const { builder } = context
      const operands = [call.object!.load()]
      if (hit !== undefined) operands.push(builder.constants.uint(hit))
      return readRayValue(context, type, (stored) =>
        builder.append(Op.RayQueryGet, context.irType(stored), operands, operation),
      )
    })
  }
}

function isNonOpaque({ builder }: EmitContext, call: BuiltinCall): Instruction {
  const isOpaque = builder.append(Op.RayQueryGet, ir.BOOL, [call.object!.load()], 'IntersectionCandidateAABBOpaque')
  return builder.unary(Op.Not, isOpaque)
}

function resolveTraceRayInline(name: string, request: BuiltinRequest): BuiltinResolution {
  const types = request.argumentTypes
  if (types.length !== 4 || !isAccelerationStructure(types[0])) {
    return mismatch(name, request, '(RaytracingAccelerationStructure, flags, mask, RayDesc)')
  }
  return resolved(name, VOID, [types[0], UINT, UINT, builtinStruct('RayDesc')].map(input), traceRayInline)
}

function traceRayInline(context: EmitContext, { object, values, span }: BuiltinCall): undefined {
  const { builder } = context
  const [scene, flags, mask, ray] = values
  const allFlags = withNumber(builder, Op.Or, flags, (object!.type as ObjectType).count)
  requireKnownFlags(context, allFlags, span)
  const operands = [object!.load(), scene, allFlags, mask, ...rayOperands(builder, ray)]
  builder.append(Op.Ray, ir.VOID, operands, 'RayQueryInitialize')
}
