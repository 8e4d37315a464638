/** Barriers, and the intrinsics of mesh and amplification shaders. */
import { type Instruction, Space } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import type { Barrier } from '../../../ir/payloads.ts'
import { VOID } from '../../../ir/types.ts'
import type { EmitContext } from '../../emit/context.ts'
import { UINT } from '../../types/numeric.ts'
import { VOID as HLSL_VOID } from '../../types/types.ts'
import type { BuiltinCall, BuiltinParameter, BuiltinRequest, BuiltinResolution } from '../builtin.ts'
import { BarrierFlag, MemoryFlag } from '../constants.ts'
import { isPayloadType, payloadGlobal } from '../payloads.ts'
import { type Form, input, mismatch, resolved, type Table } from '../rows.ts'

export function workgroupIntrinsics(): Table {
  return {
    GroupMemoryBarrier: barrier(MemoryFlag.GroupShared, false),
    GroupMemoryBarrierWithGroupSync: barrier(MemoryFlag.GroupShared, true),
    DeviceMemoryBarrier: barrier(MemoryFlag.Uav, false),
    DeviceMemoryBarrierWithGroupSync: barrier(MemoryFlag.Uav, true),
    AllMemoryBarrier: barrier(MemoryFlag.All, false),
    AllMemoryBarrierWithGroupSync: barrier(MemoryFlag.All, true),
    Barrier: resolveFlaggedBarrier,

    SetMeshOutputCounts: { signature: 'void(uint, uint)', stages: ['mesh'], expand: setMeshOutputs },
    DispatchMesh: resolveDispatchMesh,
  }
}

function emitBarrier({ builder }: EmitContext, memory: MemoryFlag, synchronizes: boolean): undefined {
  const data: Barrier = {
    synchronizes,
    workgroupMemory: (memory & MemoryFlag.GroupShared) !== 0,
    deviceMemory: (memory & MemoryFlag.Uav) !== 0,
  }
  builder.append(Op.Barrier, VOID, [], data)
}

function barrier(memory: MemoryFlag, synchronizes: boolean): Form {
  return { signature: 'void()', expand: (context) => emitBarrier(context, memory, synchronizes) }
}

function resolveFlaggedBarrier(name: string, request: BuiltinRequest): BuiltinResolution {
  if (request.argumentTypes.length !== 2) return mismatch(name, request, '(memory flags or a resource, semantic flags)')
  const [memory] = request.argumentTypes
  return resolved(name, HLSL_VOID, [input(memory.kind === 'object' ? memory : UINT), input(UINT)], flaggedBarrier)
}

function flaggedBarrier(context: EmitContext, { values, span }: BuiltinCall): undefined {
  function flags(value: Instruction): number {
    if (value.op !== Op.Constant) context.reporter.fail('not-constant', "the flags of 'Barrier' must be constant", span)
    return value.data as number
  }
  const memory = values[0].type.kind === 'scalar' ? flags(values[0]) : MemoryFlag.Uav
  emitBarrier(context, memory, (flags(values[1]) & BarrierFlag.GroupSync) !== 0)
}

const MESH_COUNTS = [
  { mode: 'OutputVertices', what: 'vertices' },
  { mode: 'OutputPrimitivesEXT', what: 'primitives' },
]

function setMeshOutputs({ builder, module, reporter }: EmitContext, { values, span }: BuiltinCall): undefined {
  MESH_COUNTS.forEach(({ mode, what }, i) => {
    const [room] = module.modes.find(({ name }) => name === mode)!.operands
    const { op, data } = values[i]
    if (op === Op.Constant && (data as number) > room) {
      reporter.fail('out-of-range', `this asks for ${data} ${what}, but the shader declares only ${room}`, span)
    }
  })
  builder.append(Op.SetMeshOutputs, VOID, values)
}

function resolveDispatchMesh(name: string, request: BuiltinRequest): BuiltinResolution {
  const { argumentTypes } = request
  if (argumentTypes.length !== 4 || !isPayloadType(argumentTypes[3])) {
    return mismatch(name, request, '(uint, uint, uint, payload)')
  }
  const payload: BuiltinParameter = { type: argumentTypes[3], direction: 'deferred' }
  return resolved(name, HLSL_VOID, [input(UINT), input(UINT), input(UINT), payload], dispatchMesh)
}

function dispatchMesh(context: EmitContext, { values, places, span }: BuiltinCall): undefined {
  const { builder } = context
  context.requireStage(['amplification'], "'DispatchMesh'", span)
  // The call implies this barrier, so the payload is read only when every thread has written its part.
  emitBarrier(context, MemoryFlag.GroupShared, true)
  const payload = payloadGlobal(context, 'taskPayload', Space.TaskPayload, places[3].load())
  builder.append(Op.EmitMeshTasks, VOID, [values[0], values[1], values[2], payload])
}
