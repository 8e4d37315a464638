/** Intrinsics of whole vectors. */
import type { Builder } from '../../../ir/builder.ts'
import type { Instruction } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { scalarOf } from '../../../ir/types.ts'
import { FLOATS, NUMBERS, SHORT_FLOATS } from '../domains.ts'
import { compareWith, like, reduce, withNumber } from '../emit.ts'
import { byRow, type Expansion, pure, type Table } from '../rows.ts'

export function geometryIntrinsics(): Table {
  return {
    dot: pure('S(V, V)', NUMBERS, ({ builder }, { values }) => dotProduct(builder, values[0], values[1])),
    length: pure('S(V)', FLOATS, measure(Op.Length)),
    distance: pure('S(V, V)', FLOATS, measure(Op.Distance)),
    normalize: pure('V(V)', FLOATS, byRow(Op.Normalize)),
    cross: pure('S3(S3, S3)', FLOATS, byRow(Op.Cross)),
    faceforward: pure('V(V, V, V)', FLOATS, byRow(Op.FaceForward)),
    reflect: pure('V(V, V)', FLOATS, byRow(Op.Reflect)),
    refract: pure('V(V, V, S)', FLOATS, byRow(Op.Refract)),
    dst: pure('S4(S4, S4)', NUMBERS, byRow(distanceVector)),
    lit: pure('S4(S, S, S)', SHORT_FLOATS, byRow(lightingCoefficients)),
  }
}

export function dotProduct(builder: Builder, a: Instruction, b: Instruction): Instruction {
  const scalar = scalarOf(a.type)
  if (a.type.kind === 'vector' && scalar.class === 'float') return builder.emit(Op.Dot, scalar, [a, b])
  return reduce(builder, Op.Add, builder.binary(Op.Multiply, a, b))
}

function measure(op: Op): Expansion {
  return ({ builder }, { values }) => builder.emit(op, scalarOf(values[0].type), values)
}

function distanceVector(builder: Builder, [a, b]: Instruction[]): Instruction {
  const product = builder.binary(Op.Multiply, builder.extract(a, 1), builder.extract(b, 1))
  return builder.vector([like(builder, product, 1), product, builder.extract(a, 2), builder.extract(b, 3)])
}

function lightingCoefficients(builder: Builder, [toLight, toHalfway, shininess]: Instruction[]): Instruction {
  const one = like(builder, toLight, 1)
  const diffuse = withNumber(builder, Op.Max, toLight, 0)
  const facesAway = compareWith(builder, Op.Less, builder.binary(Op.Min, toLight, toHalfway), 0)
  const specular = builder.select(facesAway, like(builder, one, 0), builder.binary(Op.Pow, toHalfway, shininess))
  return builder.vector([one, diffuse, specular, one])
}
