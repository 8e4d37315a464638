/** The methods of a geometry shader's output streams. */
import type { EmitContext } from '../../emit/context.ts'
import { type ObjectType, VOID } from '../../types/types.ts'
import type { BuiltinCall, BuiltinRequest, BuiltinResolution } from '../builtin.ts'
import { input, mismatch, resolved } from '../rows.ts'
import { always, type MethodTable, plainMethod } from './index.ts'

export function streamMethods(): MethodTable {
  return {
    Append: { isOn: always, resolve: resolveAppend },
    RestartStrip: plainMethod(always, { signature: 'void()', expand: restartStrip }),
  }
}

function resolveAppend(name: string, request: BuiltinRequest, stream: ObjectType): BuiltinResolution {
  if (request.argumentTypes.length !== 1) return mismatch(name, request, 'one vertex')
  return resolved(name, VOID, [input(stream.element)], append)
}

function append({ stageServices }: EmitContext, { object, values }: BuiltinCall): undefined {
  stageServices.appendVertex(object!, values[0])
}

function restartStrip({ stageServices }: EmitContext, { object }: BuiltinCall): undefined {
  stageServices.restartStrip(object!)
}
