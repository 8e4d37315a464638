/** What each operation does besides giving its value. Passes ask here, so a new operation needs only its row. */
import { Op } from './op.ts'

export { Op }

enum Trait {
  Constant = 1 << 0,
  StandsInNoBlock = 1 << 1,
  Pure = 1 << 2,
  Addresses = 1 << 3,
  Formula = 1 << 4,
  Rearranges = 1 << 5,
  Compares = 1 << 6,
  Arithmetic = 1 << 7,
  UsesImage = 1 << 8,
  ReadsTexels = 1 << 9,
  Converges = 1 << 10,
  HasEffect = 1 << 11,
  Steers = 1 << 12,
  OwnsBlocks = 1 << 13,
  Terminates = 1 << 14,
}

const PURE = Trait.Pure
const GIVEN = PURE | Trait.StandsInNoBlock
const CONSTANT = GIVEN | Trait.Constant
const ADDRESS = PURE | Trait.Addresses
const FORMULA = PURE | Trait.Formula
const REARRANGEMENT = FORMULA | Trait.Rearranges
const COMPARISON = FORMULA | Trait.Compares
const ARITHMETIC = FORMULA | Trait.Arithmetic
const IMAGE_QUERY = PURE | Trait.UsesImage
const TEXEL = IMAGE_QUERY | Trait.ReadsTexels
/** It has no effect, but its result depends on where it runs. */
const SITUATED = 0
const EFFECT = Trait.HasEffect
const CONTROL = EFFECT | Trait.Steers
const CONSTRUCT = CONTROL | Trait.OwnsBlocks
const TERMINATOR = CONTROL | Trait.Terminates

const TRAITS_BY_OP: Record<Op, number> = {
  [Op.Constant]: CONSTANT,
  [Op.ConstantComposite]: CONSTANT,
  [Op.SpecConstant]: GIVEN,
  [Op.Global]: GIVEN,
  [Op.Parameter]: GIVEN,
  [Op.Access]: ADDRESS,
  [Op.Resource]: ADDRESS,
  [Op.Contents]: ADDRESS,
  [Op.Dereference]: ADDRESS,
  [Op.Counter]: ADDRESS,
  [Op.ArrayLength]: ADDRESS,
  [Op.Construct]: REARRANGEMENT,
  [Op.Extract]: REARRANGEMENT,
  [Op.ExtractDynamic]: REARRANGEMENT,
  [Op.Insert]: REARRANGEMENT,
  [Op.Shuffle]: REARRANGEMENT,
  [Op.Convert]: FORMULA,
  [Op.Bitcast]: FORMULA,
  [Op.Select]: FORMULA,
  [Op.Negate]: FORMULA,
  [Op.Not]: FORMULA,
  [Op.Add]: ARITHMETIC,
  [Op.Subtract]: ARITHMETIC,
  [Op.Multiply]: ARITHMETIC,
  [Op.Divide]: ARITHMETIC,
  [Op.Remainder]: ARITHMETIC,
  [Op.And]: FORMULA,
  [Op.Or]: FORMULA,
  [Op.Xor]: FORMULA,
  [Op.ShiftLeft]: FORMULA,
  [Op.ShiftRight]: FORMULA,
  [Op.Equal]: COMPARISON,
  [Op.NotEqual]: COMPARISON,
  [Op.Less]: COMPARISON,
  [Op.LessEqual]: COMPARISON,
  [Op.Greater]: COMPARISON,
  [Op.GreaterEqual]: COMPARISON,
  [Op.Any]: FORMULA,
  [Op.All]: FORMULA,
  [Op.Scale]: FORMULA,
  [Op.MatrixProduct]: FORMULA,
  [Op.Transpose]: FORMULA,
  [Op.Determinant]: FORMULA,
  [Op.Dot]: FORMULA,
  [Op.Abs]: FORMULA,
  [Op.Sign]: FORMULA,
  [Op.Min]: FORMULA,
  [Op.Max]: FORMULA,
  [Op.Clamp]: FORMULA,
  [Op.Floor]: FORMULA,
  [Op.Ceil]: FORMULA,
  [Op.Trunc]: FORMULA,
  [Op.RoundEven]: FORMULA,
  [Op.Fract]: FORMULA,
  [Op.Sqrt]: FORMULA,
  [Op.InverseSqrt]: FORMULA,
  [Op.Fma]: FORMULA,
  [Op.Step]: FORMULA,
  [Op.SmoothStep]: FORMULA,
  [Op.Length]: FORMULA,
  [Op.Distance]: FORMULA,
  [Op.Cross]: FORMULA,
  [Op.Normalize]: FORMULA,
  [Op.FaceForward]: FORMULA,
  [Op.Reflect]: FORMULA,
  [Op.Refract]: FORMULA,
  [Op.IsNan]: FORMULA,
  [Op.IsInf]: FORMULA,
  [Op.Frexp]: FORMULA,
  [Op.Radians]: FORMULA,
  [Op.Degrees]: FORMULA,
  [Op.Sin]: FORMULA,
  [Op.Cos]: FORMULA,
  [Op.Tan]: FORMULA,
  [Op.Asin]: FORMULA,
  [Op.Acos]: FORMULA,
  [Op.Atan]: FORMULA,
  [Op.Sinh]: FORMULA,
  [Op.Cosh]: FORMULA,
  [Op.Tanh]: FORMULA,
  [Op.Atan2]: FORMULA,
  [Op.Pow]: FORMULA,
  [Op.Exp]: FORMULA,
  [Op.Exp2]: FORMULA,
  [Op.Log]: FORMULA,
  [Op.Log2]: FORMULA,
  [Op.BitCount]: FORMULA,
  [Op.BitReverse]: FORMULA,
  [Op.FindLowBit]: FORMULA,
  [Op.FindHighBit]: FORMULA,
  [Op.HalfBits]: FORMULA,
  [Op.PackHalves]: FORMULA,
  [Op.UnpackHalves]: FORMULA,
  [Op.ImageSize]: IMAGE_QUERY,
  [Op.ImageLevels]: IMAGE_QUERY,
  [Op.ImageSamples]: IMAGE_QUERY,
  [Op.IsResident]: PURE,
  [Op.ImageFetch]: TEXEL,
  [Op.ImageSampleExplicit]: TEXEL,
  [Op.ImageGather]: TEXEL,
  [Op.AttributeAtVertex]: PURE,
  [Op.Variable]: SITUATED,
  [Op.Load]: SITUATED,
  [Op.ImageRead]: Trait.UsesImage | Trait.ReadsTexels,
  [Op.ImageSample]: Trait.UsesImage | Trait.ReadsTexels | Trait.Converges,
  [Op.ImageQueryLod]: Trait.UsesImage,
  [Op.Derivative]: Trait.Converges,
  [Op.Interpolate]: SITUATED,
  [Op.IsHelperInvocation]: SITUATED,
  [Op.Subgroup]: Trait.Converges,
  [Op.RayQueryGet]: SITUATED,
  [Op.ReadClock]: SITUATED,
  [Op.Store]: EFFECT,
  [Op.ImageWrite]: EFFECT | Trait.UsesImage,
  [Op.Atomic]: EFFECT,
  [Op.ImageAtomic]: EFFECT | Trait.UsesImage,
  [Op.Barrier]: EFFECT,
  [Op.Call]: EFFECT,
  [Op.Discard]: EFFECT,
  [Op.Printf]: EFFECT,
  [Op.EmitVertex]: EFFECT,
  [Op.EndPrimitive]: EFFECT,
  [Op.SetMeshOutputs]: EFFECT,
  [Op.Ray]: EFFECT,
  [Op.Inline]: EFFECT,
  [Op.If]: CONSTRUCT,
  [Op.Loop]: CONSTRUCT,
  [Op.Switch]: CONSTRUCT,
  [Op.BreakUnless]: CONTROL,
  [Op.Break]: TERMINATOR,
  [Op.Continue]: TERMINATOR,
  [Op.Return]: TERMINATOR,
  [Op.EmitMeshTasks]: TERMINATOR,
  [Op.IgnoreIntersection]: TERMINATOR,
  [Op.TerminateRay]: TERMINATOR,
}

const TRAITS = Uint16Array.from(Object.values(TRAITS_BY_OP))

export const OP_COUNT = TRAITS.length

export function isConstant(op: Op): boolean {
  return (TRAITS[op] & Trait.Constant) !== 0
}

export function standsInNoBlock(op: Op): boolean {
  return (TRAITS[op] & Trait.StandsInNoBlock) !== 0
}

/** The same operands always give the same result. */
export function isPure(op: Op): boolean {
  return (TRAITS[op] & Trait.Pure) !== 0
}

/** It finds a resource or a place in memory, or the length of one. */
export function isAddress(op: Op): boolean {
  return (TRAITS[op] & Trait.Addresses) !== 0
}

/** It computes a value from other values alone, so it can be folded. */
export function isFormula(op: Op): boolean {
  return (TRAITS[op] & Trait.Formula) !== 0
}

/** It only puts parts of its operands together. */
export function isRearrangement(op: Op): boolean {
  return (TRAITS[op] & Trait.Rearranges) !== 0
}

export function isComparison(op: Op): boolean {
  return (TRAITS[op] & Trait.Compares) !== 0
}

/** One of `+`, `-`, `*`, `/` and `%`, on each component. */
export function isArithmetic(op: Op): boolean {
  return (TRAITS[op] & Trait.Arithmetic) !== 0
}

export function usesImage(op: Op): boolean {
  return (TRAITS[op] & Trait.UsesImage) !== 0
}

export function readsTexels(op: Op): boolean {
  return (TRAITS[op] & Trait.ReadsTexels) !== 0
}

/** Its result depends on which invocations take part. */
export function converges(op: Op): boolean {
  return (TRAITS[op] & Trait.Converges) !== 0
}

/** It must run even where its result is unused. */
export function hasEffect(op: Op): boolean {
  return (TRAITS[op] & Trait.HasEffect) !== 0
}

export function isControlFlow(op: Op): boolean {
  return (TRAITS[op] & Trait.Steers) !== 0
}

export function ownsBlocks(op: Op): boolean {
  return (TRAITS[op] & Trait.OwnsBlocks) !== 0
}

export function isTerminator(op: Op): boolean {
  return (TRAITS[op] & Trait.Terminates) !== 0
}
