/** The methods of structured, append and consume buffers. */
import { type Instruction, Space } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { I32, U32 } from '../../../ir/types.ts'
import type { EmitContext } from '../../emit/context.ts'
import { UINT } from '../../types/numeric.ts'
import type { ObjectTraits } from '../../types/objects.ts'
import { type ObjectType, VOID } from '../../types/types.ts'
import type { BuiltinCall, BuiltinRefusal, BuiltinRequest, BuiltinResolution } from '../builtin.ts'
import { withNumber } from '../emit.ts'
import { input, mismatch, resolved } from '../rows.ts'
import { always, type MethodTable, plainMethod } from './index.ts'

export function structuredBufferMethods(): MethodTable {
  return {
    Load: { isOn: ({ queue }) => queue === undefined, resolve: resolveLoad },
    GetDimensions: plainMethod(always, { signature: 'void(out uint, out uint)', expand: getDimensions }),
    IncrementCounter: plainMethod(hasOpenCounter, {
      signature: 'uint()',
      expand: (context, call) => increment(context, call.object!.load()),
    }),
    DecrementCounter: plainMethod(hasOpenCounter, {
      signature: 'uint()',
      expand: (context, call) => decrement(context, call.object!.load()),
    }),
    Append: { isOn: ({ queue }) => queue === 'append', resolve: resolveAppend },
    Consume: { isOn: ({ queue }) => queue === 'consume', resolve: resolveConsume },
  }
}

function hasOpenCounter({ isWritable, queue }: ObjectTraits): boolean {
  return isWritable && queue === undefined
}

export function refuseStatus(name: string): BuiltinRefusal {
  const message = `the status of '${name}' is not supported: Vulkan cannot tell whether a part of a buffer is mapped`
  return { code: 'unsupported', message }
}

function resolveLoad(name: string, request: BuiltinRequest, object: ObjectType): BuiltinResolution {
  if (request.argumentTypes.length === 2) return refuseStatus(name)
  if (request.argumentTypes.length !== 1) return mismatch(name, request, 'an index')
  return resolved(name, object.element, [input(UINT)], ({ places }, call) =>
    places.bufferElement(call.object!.load(), object, call.values[0]).load(),
  )
}

function getDimensions(context: EmitContext, { object, places }: BuiltinCall): undefined {
  const { builder } = context
  places[0].store(builder.emit(Op.ArrayLength, U32, [object!.load()]))
  places[1].store(builder.constants.uint(context.places.bufferLayout(object!.type as ObjectType).stride))
}

function addToCounter({ builder }: EmitContext, handle: Instruction, step: number): Instruction {
  const counter = builder.pointer(Op.Counter, I32, [handle], Space.Buffer)
  return builder.convert(builder.append(Op.Atomic, I32, [counter, builder.constants.int(step)], 'add'), U32)
}

/** Gives the count before. */
function increment(context: EmitContext, handle: Instruction): Instruction {
  return addToCounter(context, handle, 1)
}

/** Gives the count after. */
function decrement(context: EmitContext, handle: Instruction): Instruction {
  return withNumber(context.builder, Op.Subtract, addToCounter(context, handle, -1), 1)
}

function resolveAppend(name: string, request: BuiltinRequest, object: ObjectType): BuiltinResolution {
  if (request.argumentTypes.length !== 1) return mismatch(name, request, 'one element')
  return resolved(name, VOID, [input(object.element)], (context, call) => {
    const handle = call.object!.load()
    context.places.bufferElement(handle, object, increment(context, handle)).store(call.values[0])
    return undefined
  })
}

function resolveConsume(name: string, request: BuiltinRequest, object: ObjectType): BuiltinResolution {
  if (request.argumentTypes.length !== 0) return mismatch(name, request, 'no arguments')
  return resolved(name, object.element, [], (context, call) => {
    const handle = call.object!.load()
    return context.places.bufferElement(handle, object, decrement(context, handle)).load()
  })
}
