import type { EmitContext } from '../../../hlsl/emit/context.ts'
import type { Place } from '../../../hlsl/emit/place.ts'
import { componentOf, componentsOf, fromComponents, hasRows } from '../../../hlsl/emit/values.ts'
import type { NumericType } from '../../../hlsl/types/numeric.ts'
import type { Type } from '../../../hlsl/types/types.ts'
import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { inRange, PartPlace } from './basic-places.ts'

export function swizzleValue(
  context: EmitContext,
  value: Instruction,
  type: NumericType,
  components: readonly number[],
): Instruction {
  if (!hasRows(type)) return context.builder.swizzle(value, components)
  return context.builder.vector(components.map((index) => componentOf(context, value, type, index)))
}

export function swizzlePlace(whole: Place, components: readonly number[]): Place {
  if (whole instanceof SwizzlePlace) return whole.narrowed(components)
  return components.length === 1 ? componentPlace(whole, components[0]) : new SwizzlePlace(whole, components)
}

function componentPlace(whole: Place, index: number): Place {
  const { shape, columns } = whole.type as NumericType
  const { constants } = whole.context.builder
  if (shape === 'scalar') return whole
  const row = shape === 'matrix' ? whole.element(constants.int(Math.floor(index / columns))) : whole
  return row.element(constants.int(index % columns))
}

/** Two or more components of a scalar, vector or matrix. */
class SwizzlePlace extends PartPlace {
  private readonly components: readonly number[]

  constructor(whole: Place, components: readonly number[]) {
    super(whole, (whole.type as NumericType).vector(components.length))
    this.components = components
  }

  narrowed(components: readonly number[]): Place {
    const composed = components.map((index) => this.components[index])
    return swizzlePlace(this.whole, composed)
  }

  override store(value: Instruction): void {
    const { whole, components, context } = this
    const type = whole.type as NumericType
    if (components.length === type.size && !hasRows(type)) {
      const inverse = components.map((_, index) => components.indexOf(index))
      whole.store(context.builder.swizzle(value, inverse))
    } else if (whole.storesByPart) {
      components.forEach((index, i) => componentPlace(whole, index).store(context.builder.extract(value, i)))
    } else {
      super.store(value)
    }
  }

  protected override elementPlace(index: Instruction, type: Type): Place {
    const { context, components } = this
    if (index.op === Op.Constant) return this.narrowed([inRange(context, index, components.length).data as number])
    if ((this.whole.type as NumericType).shape !== 'vector') return super.elementPlace(index, type)
    const { builder } = context
    const table = builder.vector(components.map((component) => builder.constants.int(component)))
    return this.whole.element(builder.emit(Op.ExtractDynamic, builder.constants.int(0).type, [table, index]))
  }

  protected partOf(whole: Instruction): Instruction {
    return swizzleValue(this.context, whole, this.whole.type as NumericType, this.components)
  }

  protected replaced(whole: Instruction, part: Instruction): Instruction {
    const { context, components } = this
    const type = this.whole.type as NumericType
    if (hasRows(type)) {
      const scalars = componentsOf(context, whole, type)
      components.forEach((index, i) => (scalars[index] = context.builder.extract(part, i)))
      return fromComponents(context, type, scalars)
    }
    const picks: number[] = []
    for (let index = 0; index < type.size; index++) {
      picks.push(components.includes(index) ? type.size + components.indexOf(index) : index)
    }
    return context.builder.emit(Op.Shuffle, whole.type, [whole, part], picks)
  }
}
