/**
 * Rewrites values in the forms that people write. Some of those are not IR, such as a scalar operand beside a
 * vector, so nothing may fold instructions after this.
 */
import type { Builder } from '../../ir/builder.ts'
import type { Instruction } from '../../ir/module.ts'
import { isArithmetic, isComparison, Op, standsInNoBlock } from '../../ir/ops.ts'
import { isSplatOf, rewriteModule, type Rewriter, walkModule } from '../../ir/rewrite.ts'
import { type MatrixType, scalarOf, type Type, vectorOf, widthOf } from '../../ir/types.ts'
import { transposeOf } from './memory/shape.ts'
import type { TextTarget } from './target.ts'

/** A component of a vector, or with no index a whole scalar or vector. */
interface Piece {
  readonly source: Instruction
  readonly components: number[] | undefined
}

/** `ownIdiom` gives the forms that only this target has. */
export function applyIdioms(target: TextTarget, ownIdiom?: Rewriter): void {
  const { module, builder } = target
  rewriteModule(builder, (instruction) =>
    target.builtinCalls.has(instruction) ? undefined : (ownIdiom?.(instruction) ?? idiomFor(builder, instruction)),
  )
  walkModule(module, (instruction) => {
    if (!target.builtinCalls.has(instruction)) useScalarOperand(instruction)
  })
}

function idiomFor(builder: Builder, instruction: Instruction): Instruction | undefined {
  const { op, type, operands } = instruction
  switch (op) {
    case Op.Construct:
      if (type.kind === 'matrix') return cornerWithoutTranspose(builder, type, operands)
      return type.kind === 'vector' ? assemble(builder, type, operands.map(pieceOf)) : undefined
    case Op.Access:
      if (!standsInNoBlock(operands[1].op)) operands[1].name ||= 'index'
      return undefined
    case Op.Shuffle:
      return assemble(builder, type, shuffledPieces(builder, instruction))
    case Op.Not:
      return operands[0].op === Op.Not ? operands[0].operands[0] : oppositeComparison(builder, operands[0])
    case Op.Select: {
      const isConversion = isSplatOf(operands[1], 1) && isSplatOf(operands[2], 0)
      return isConversion && widthOf(operands[0].type) === widthOf(type)
        ? builder.append(Op.Convert, type, [operands[0]])
        : undefined
    }
    case Op.Bitcast:
      return isInteger(type) && isInteger(operands[0].type) ? builder.append(Op.Convert, type, operands) : undefined
    case Op.Transpose:
      return operands[0].op === Op.Transpose ? operands[0].operands[0] : undefined
    case Op.MatrixProduct:
      return productWithoutTransposes(builder, instruction)
    default:
      return undefined
  }
}

function isInteger(type: Type): boolean {
  return scalarOf(type).class !== 'float'
}

function pieceOf(value: Instruction): Piece {
  const [source] = value.operands
  if (value.op === Op.Extract && source.type.kind === 'vector') return { source, components: [value.data as number] }
  return { source: value, components: undefined }
}

function shuffledPieces(builder: Builder, { operands: [first, second], data }: Instruction): Piece[] {
  const width = widthOf(first.type)
  return (data as number[]).map((index) => {
    const source = index < width ? first : second
    const component = index < width ? index : index - width
    if (source.op === Op.ConstantComposite) return pieceOf(builder.extract(source, component))
    const isOfScalars = source.op === Op.Construct && source.operands.length === widthOf(source.type)
    return isOfScalars && first !== second ? pieceOf(source.operands[component]) : { source, components: [component] }
  })
}

/** Neighbouring components of one vector become a swizzle, which has one operand here. */
function assemble(builder: Builder, type: Type, pieces: Piece[]): Instruction {
  const [first] = pieces
  const runs = [first]
  for (const piece of pieces.slice(1)) {
    const { source, components } = runs.at(-1)!
    if (source === piece.source && components && piece.components) components.push(piece.components[0])
    else runs.push(piece)
  }
  if (runs.length === 1) return valueOf(builder, first)
  const isSplat = first.source.type.kind === 'scalar' && runs.every(({ source }) => source === first.source)
  return builder.append(Op.Construct, type, isSplat ? [first.source] : runs.map((run) => valueOf(builder, run)))
}

function valueOf(builder: Builder, { source, components }: Piece): Instruction {
  if (components === undefined) return source
  const scalar = scalarOf(source.type)
  if (components.length === 1) return builder.append(Op.Extract, scalar, [source], components[0])
  const type = vectorOf(scalar, components.length)
  if (type === source.type && components.every((component, i) => component === i)) return source
  return builder.append(Op.Shuffle, type, [source], components)
}

const OPPOSITES: Partial<Record<Op, Op>> = {
  [Op.Equal]: Op.NotEqual,
  [Op.NotEqual]: Op.Equal,
  [Op.Less]: Op.GreaterEqual,
  [Op.LessEqual]: Op.Greater,
  [Op.Greater]: Op.LessEqual,
  [Op.GreaterEqual]: Op.Less,
}

/** The comparison that is true just where this one is false. Floats have none: drivers differ on `!=` of a NaN. */
export function oppositeOf({ op, operands }: Instruction): Op | undefined {
  return isComparison(op) && isInteger(operands[0].type) ? OPPOSITES[op] : undefined
}

function oppositeComparison(builder: Builder, comparison: Instruction): Instruction | undefined {
  const opposite = oppositeOf(comparison)
  return opposite === undefined ? undefined : builder.append(opposite, comparison.type, comparison.operands.slice())
}

/** A column-major matrix of HLSL is stored as the transpose of the IR's, which swapping a product's sides undoes. */
function productWithoutTransposes(builder: Builder, { op, type, operands }: Instruction): Instruction | undefined {
  if (operands.some((operand) => operand.type.kind === 'matrix' && operand.op !== Op.Transpose)) return undefined
  const swapped = operands.map((operand) => (operand.op === Op.Transpose ? operand.operands[0] : operand)).reverse()
  if (type.kind !== 'matrix') return builder.append(op, type, swapped)
  return builder.append(Op.Transpose, type, [builder.append(op, transposeOf(type), swapped)])
}

/** The corner of a transpose, as from `(float3x3)m`, is the transpose of a corner. */
function cornerWithoutTranspose(builder: Builder, type: MatrixType, columns: Instruction[]): Instruction | undefined {
  const wholes = columns.map((column) => {
    const isPrefix = column.op === Op.Shuffle && (column.data as number[]).every((component, i) => component === i)
    return isPrefix ? column.operands[0] : column
  })
  const [transpose] = wholes[0].operands
  const isCorner = wholes.every(
    ({ op, operands, data }, i) => op === Op.Extract && operands[0] === transpose && data === i,
  )
  if (!isCorner || transpose.op !== Op.Transpose) return undefined
  const components = columns.map((_, i) => i)
  const rows = Array.from({ length: type.element.length }, (_, i) =>
    valueOf(builder, { source: builder.extract(transpose.operands[0], i), components }),
  )
  return builder.append(Op.Transpose, type, [builder.append(Op.Construct, transposeOf(type), rows)])
}

function splatScalar({ op, type, operands }: Instruction): Instruction | undefined {
  if (type.kind !== 'vector' || (op !== Op.Construct && op !== Op.ConstantComposite)) return undefined
  return operands[0].type.kind === 'scalar' && operands.every((part) => part === operands[0]) ? operands[0] : undefined
}

/** `v * 2.0` for `v * vec3(2.0)`. */
function useScalarOperand({ op, operands }: Instruction): void {
  if (!isArithmetic(op)) return
  const right = splatScalar(operands[1])
  if (right !== undefined) operands[1] = right
  else operands[0] = splatScalar(operands[0]) ?? operands[0]
}
