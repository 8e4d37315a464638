import type { Instruction } from '../../ir/module.ts'
import type { RayOperation, RayQueryGetter } from '../../ir/payloads.ts'
import { VOID } from '../../ir/types.ts'
import { Opcode } from './numbers.generated.ts'
import type { Writer } from './writer.ts'

const RAY_OPCODES: Record<RayOperation | RayQueryGetter, Opcode> = {
  TraceRay: Opcode.TraceRayKHR,
  ExecuteCallable: Opcode.ExecuteCallableKHR,
  ReportIntersection: Opcode.ReportIntersectionKHR,
  RayQueryInitialize: Opcode.RayQueryInitializeKHR,
  RayQueryProceed: Opcode.RayQueryProceedKHR,
  RayQueryTerminate: Opcode.RayQueryTerminateKHR,
  RayQueryGenerateIntersection: Opcode.RayQueryGenerateIntersectionKHR,
  RayQueryConfirmIntersection: Opcode.RayQueryConfirmIntersectionKHR,
  RayTMin: Opcode.RayQueryGetRayTMinKHR,
  RayFlags: Opcode.RayQueryGetRayFlagsKHR,
  WorldRayDirection: Opcode.RayQueryGetWorldRayDirectionKHR,
  WorldRayOrigin: Opcode.RayQueryGetWorldRayOriginKHR,
  IntersectionType: Opcode.RayQueryGetIntersectionTypeKHR,
  IntersectionT: Opcode.RayQueryGetIntersectionTKHR,
  IntersectionInstanceCustomIndex: Opcode.RayQueryGetIntersectionInstanceCustomIndexKHR,
  IntersectionInstanceId: Opcode.RayQueryGetIntersectionInstanceIdKHR,
  IntersectionInstanceShaderBindingTableRecordOffset:
    Opcode.RayQueryGetIntersectionInstanceShaderBindingTableRecordOffsetKHR,
  IntersectionGeometryIndex: Opcode.RayQueryGetIntersectionGeometryIndexKHR,
  IntersectionPrimitiveIndex: Opcode.RayQueryGetIntersectionPrimitiveIndexKHR,
  IntersectionBarycentrics: Opcode.RayQueryGetIntersectionBarycentricsKHR,
  IntersectionFrontFace: Opcode.RayQueryGetIntersectionFrontFaceKHR,
  IntersectionCandidateAABBOpaque: Opcode.RayQueryGetIntersectionCandidateAABBOpaqueKHR,
  IntersectionObjectRayDirection: Opcode.RayQueryGetIntersectionObjectRayDirectionKHR,
  IntersectionObjectRayOrigin: Opcode.RayQueryGetIntersectionObjectRayOriginKHR,
  IntersectionObjectToWorld: Opcode.RayQueryGetIntersectionObjectToWorldKHR,
  IntersectionWorldToObject: Opcode.RayQueryGetIntersectionWorldToObjectKHR,
}

/** For `Ray` and `RayQueryGet`. */
export function writeRayOperation(writer: Writer, instruction: Instruction): void {
  const opcode = RAY_OPCODES[instruction.data as RayOperation | RayQueryGetter]
  if (instruction.type === VOID) writer.code.emit(opcode)
  else writer.define(instruction, opcode)
  writer.addOperands(instruction.operands)
}
