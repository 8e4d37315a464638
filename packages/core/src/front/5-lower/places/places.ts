import { texelPlace } from '../../../hlsl/builtins/index.ts'
import type { Places } from '../../../hlsl/emit/context.ts'
import type { Place } from '../../../hlsl/emit/place.ts'
import type { MemoryLayout } from '../../../hlsl/types/layout.ts'
import { type Field, type ObjectType, sameType, type Type } from '../../../hlsl/types/types.ts'
import { type Instruction, Space } from '../../../ir/module.ts'
import type { Lowering } from '../lowering.ts'
import {
  BitFieldPlace,
  ConvertedPlace,
  ElementOfWholePlace,
  PointerPlace,
  SlotOfWholePlace,
  ValuePlace,
} from './basic-places.ts'
import { arrayElementPointer, elementPlace } from './buffer-place.ts'

export class PlaceFactory implements Places {
  /** The name of a variable that has each constant as its value. */
  readonly constantNames = new Map<Instruction, string>()
  private readonly context: Lowering
  private readonly tables = new Map<Instruction, Instruction>()

  constructor(context: Lowering) {
    this.context = context
  }

  value(value: Instruction, type: Type): Place {
    return new ValuePlace(this.context, type, value)
  }

  pointer(pointer: Instruction, type: Type): Place {
    return new PointerPlace(this.context, type, pointer)
  }

  temporary(type: Type, name?: string): PointerPlace {
    const { context } = this
    return new PointerPlace(context, type, context.builder.variable(context.irType(type), name))
  }

  converted(place: Place, type: Type): Place {
    return sameType(place.type, type) ? place : new ConvertedPlace(place, type)
  }

  bufferElement(handle: Instruction, type: ObjectType, index: Instruction): Place {
    const { context } = this
    return type.traits.family === 'texture'
      ? texelPlace(context, handle, type, index, undefined)
      : elementPlace(context, handle, type, index)
  }

  bufferLayout(type: ObjectType): MemoryLayout {
    return this.context.types.bufferLayout(type)
  }

  bufferWord(handle: Instruction, index: Instruction): Instruction {
    return arrayElementPointer(this.context, handle, index)
  }

  constantTable(constant: Instruction): Instruction {
    let pointer = this.tables.get(constant)
    if (pointer === undefined) {
      const { module, builder } = this.context
      const global = module.addGlobal(
        this.constantNames.get(constant) ?? 'table',
        constant.type,
        Space.Private,
        builder.at,
      )
      global.initializer = constant
      global.isConstant = true
      this.tables.set(constant, (pointer = global.pointer))
    }
    return pointer
  }

  bitField(word: Place, field: Field): Place {
    return new BitFieldPlace(word, field)
  }

  slotOfWhole(whole: Place, field: Field): Place {
    return new SlotOfWholePlace(whole, field)
  }

  elementOfWhole(whole: Place, index: Instruction, type: Type): Place {
    return new ElementOfWholePlace(whole, index, type)
  }
}
