/** What each operation asks of the types of its operands and result. Only `validate.ts` uses this. */
import { type Instruction, type IrFunction, type Resource, Space } from './module.ts'
import { isConstant, Op } from './ops.ts'
import type { ImageAccess, ImageRole, SubgroupOperation, SwitchCases } from './payloads.ts'
import {
  BOOL,
  F32,
  holdsHandles,
  I32,
  type ImageType,
  partCount,
  partType,
  type ScalarType,
  type Type,
  U32,
  U64,
  vectorOf,
  VOID,
  widthOf,
  withScalar,
} from './types.ts'

type Rule = (instruction: Instruction, operands: Type[]) => boolean
type Test = (type: Type) => boolean

/** For a scalar or vector. */
function componentOf(type: Type | undefined): ScalarType | undefined {
  if (type?.kind === 'vector') return type.element
  return type?.kind === 'scalar' ? type : undefined
}

const isPlain: Test = (type) => componentOf(type) !== undefined
const isBool: Test = (type) => componentOf(type) === BOOL
const isFloat: Test = (type) => componentOf(type)?.class === 'float'
const isNumber: Test = (type) => isPlain(type) && !isBool(type)
const isInteger: Test = (type) => isNumber(type) && !isFloat(type)
const isBits: Test = (type) => isPlain(type) && !isFloat(type)
const isShortFloat: Test = (type) => isFloat(type) && componentOf(type)!.bits <= 32
const isFloat32: Test = (type) => componentOf(type) === F32
const isInteger32: Test = (type) => componentOf(type) === I32 || componentOf(type) === U32
const isIndex: Test = (type) => type === I32 || type === U32
const isComposite: Test = (type) => 'element' in type || type.kind === 'struct'
const isImage: Test = (type) => type?.kind === 'image'

function areTypes(types: Type[], ...expected: (Type | undefined)[]): boolean {
  return types.length === expected.length && types.every((type, i) => type === expected[i])
}

/** `count` operands of one type that passes `test`, and a result of the type that `resultOf` makes of it. */
function alike(count: number, test: Test, resultOf = (type: Type): Type | undefined => type): Rule {
  return ({ type }, types) =>
    types.length === count && test(types[0]) && types.every((each) => each === types[0]) && type === resultOf(types[0])
}

function exactly(result: Type, ...operands: Type[]): Rule {
  return ({ type }, types) => type === result && areTypes(types, ...operands)
}

const boolsLike = (type: Type): Type => withScalar(type, BOOL)
const ofVectors =
  (test: Test): Test =>
  (type) =>
    type.kind === 'vector' && test(type)

function hasPart(composite: Type, index: unknown): index is number {
  return isComposite(composite) && typeof index === 'number' && index >= 0 && index < partCount(composite)
}

function pairOf(type: Type): Type[] {
  return type.kind === 'struct' ? type.members.map((member) => member.type) : []
}

const construct: Rule = ({ type }, types) => {
  if (type.kind === 'vector') {
    const width = types.reduce((sum, part) => sum + widthOf(part), 0)
    return types.length > 1 && width === type.length && types.every((part) => componentOf(part) === type.element)
  }
  return isComposite(type) && types.length === partCount(type) && types.every((part, i) => part === partType(type, i))
}

const access: Rule = ({ type, space, operands: [base, index] }, types) => {
  if (types.length !== 2 || !isIndex(types[1]) || !isComposite(types[0]) || space !== base.space) return false
  if (types[0].kind !== 'struct') return type === partType(types[0], 0)
  return index.op === Op.Constant && hasPart(types[0], index.data) && type === partType(types[0], index.data)
}

const resource: Rule = ({ type, data }, types) => {
  const { dimensions, type: element } = data as Resource
  if (types.length > dimensions.length || !types.every(isIndex)) return false
  return types.length === dimensions.length ? type === element : type.kind === 'array'
}

const shuffle: Rule = ({ type, data }, types) => {
  const picks = data as number[]
  if (type.kind !== 'vector' || types.length !== 2 || picks.length !== type.length) return false
  const available = widthOf(types[0]) + widthOf(types[1])
  const fits = types.every((source) => source.kind === 'vector' && source.element === type.element)
  return fits && picks.every((pick) => pick >= 0 && pick < available)
}

const matrixProduct: Rule = ({ type }, [left, right]) => {
  if (left.kind === 'vector' && right.kind === 'matrix') {
    return left === right.element && type === vectorOf(left.element, right.length)
  }
  if (left.kind !== 'matrix') return false
  const row = vectorOf(left.element.element, left.length)
  if (right.kind !== 'matrix') return right === row && type === left.element
  return (
    right.element === row && type.kind === 'matrix' && type.element === left.element && type.length === right.length
  )
}

const transpose: Rule = ({ type }, [source]) =>
  type.kind === 'matrix' &&
  source.kind === 'matrix' &&
  type.length === source.element.length &&
  type.element === vectorOf(source.element.element, source.length)

const sizeInBits = (type: Type): number => componentOf(type)!.bits * widthOf(type)

const AXES = { '1d': 1, '2d': 2, '3d': 3, cube: 3, buffer: 1, subpass: 2 } as const

const imageSize: Rule = ({ type }, [image, lod]) => {
  if (image?.kind !== 'image') return false
  const axes = image.dimension === 'cube' ? 2 : AXES[image.dimension]
  return type === vectorOf(U32, axes + Number(image.isArrayed)) && (lod === undefined || isIndex(lod))
}

function fitsRole(role: ImageRole, operand: Instruction, image: ImageType, op: Op): boolean {
  const { type } = operand
  const axes = AXES[image.dimension]
  const isByTexel = op === Op.ImageFetch || op === Op.ImageRead || op === Op.ImageWrite
  switch (role) {
    case 'image':
      return type === image
    case 'sampler':
      return type.kind === 'sampler'
    case 'coordinate': {
      const width = axes + Number(image.isArrayed && op !== Op.ImageQueryLod)
      return (isByTexel ? isInteger32(type) : isFloat32(type)) && widthOf(type) >= width
    }
    case 'lod':
      return isByTexel ? isIndex(type) : type === F32
    case 'gradientX':
    case 'gradientY':
      return type === vectorOf(F32, axes)
    case 'offset':
      return type === vectorOf(I32, axes)
    case 'offsets':
      return type.kind === 'array' && type.length === 4 && type.element === vectorOf(I32, 2)
    case 'sample':
      return isIndex(type)
    case 'value':
      return type === vectorOf(image.texel, 4)
    default:
      return type === F32
  }
}

const imageAccess: Rule = ({ op, type, operands, data }, [image]) => {
  const { roles, isSparse } = data as ImageAccess
  if (image?.kind !== 'image' || roles.length !== operands.length) return false
  if (!roles.every((role, i) => fitsRole(role, operands[i], image, op))) return false
  if (op === Op.ImageWrite) return type === VOID && image.isStorage && roles.includes('value')
  if (op === Op.ImageQueryLod) return type === vectorOf(F32, 2)
  if (op === Op.ImageSampleExplicit && roles.includes('lod') === roles.includes('gradientX')) return false
  const result = roles.includes('reference') && op !== Op.ImageGather ? F32 : vectorOf(image.texel, 4)
  return isSparse ? areTypes(pairOf(type), U32, result) : type === result
}

function isAtomicOn({ type, data }: Instruction, values: Type[]): boolean {
  const count = data === 'compareExchange' ? 2 : 1
  return type.kind === 'scalar' && type !== BOOL && values.length === count && values.every((each) => each === type)
}

const subgroup: Rule = ({ type, data }, types) => {
  switch ((data as SubgroupOperation).name) {
    case 'elect':
      return type === BOOL && types.length === 0
    case 'all':
    case 'any':
      return type === BOOL && areTypes(types, BOOL)
    case 'allEqual':
      return type === BOOL && types.length === 1 && isPlain(types[0])
    case 'ballot':
      return type === vectorOf(U32, 4) && areTypes(types, BOOL)
    case 'ballotCount':
      return type === U32 && areTypes(types, vectorOf(U32, 4))
    case 'shuffle':
    case 'quadBroadcast':
      return isPlain(type) && areTypes(types, type, U32)
    default:
      return isPlain(type) && areTypes(types, type)
  }
}

const call: Rule = ({ type, operands, data }) => {
  const { parameters, returnType } = data as IrFunction
  if (type !== returnType || operands.length !== parameters.length) return false
  return operands.every(({ op, type: given, space }, i) => {
    const isWhole = space === Space.None || op === Op.Variable || op === Op.Parameter || op === Op.Global
    return given === parameters[i].type && space === parameters[i].space && isWhole
  })
}

const switchRule: Rule = ({ blocks, data }, types) => {
  const { values, defaultIndex } = data as SwitchCases
  const all = values.flat()
  const isWellFormed = values.length === blocks.length && defaultIndex < blocks.length
  return (
    types.length === 1 &&
    types[0].kind === 'scalar' &&
    isInteger(types[0]) &&
    isWellFormed &&
    new Set(all).size === all.length
  )
}

function ruleRows(): [Op[], Rule][] {
  const { Sin, Cos, Tan, Asin, Acos, Atan, Sinh, Cosh, Tanh, Exp, Exp2, Log, Log2, Radians, Degrees } = Op
  const { ImageFetch, ImageRead, ImageWrite, ImageSample, ImageSampleExplicit, ImageGather, ImageQueryLod } = Op
  return [
    [[Op.Access], access],
    [[Op.Resource], resource],
    [[Op.Contents], ({ type, space }, [of]) => of?.kind === 'buffer' && type === of.block && space === Space.Buffer],
    [[Op.Counter], ({ type, space }, [of]) => of?.kind === 'buffer' && type === I32 && space === Space.Buffer],
    [
      [Op.ArrayLength],
      alike(
        1,
        ({ kind }) => kind === 'buffer',
        () => U32,
      ),
    ],
    [[Op.Construct, Op.ConstantComposite], construct],
    [[Op.Extract], ({ type, data }, [of]) => hasPart(of, data) && type === partType(of, data)],
    [
      [Op.ExtractDynamic],
      ({ type }, [of, index]) =>
        (of.kind === 'vector' || holdsHandles(of)) && type === partType(of, 0) && isIndex(index),
    ],
    [[Op.Insert], ({ type, data }, types) => hasPart(type, data) && areTypes(types, type, partType(type, data))],
    [[Op.Shuffle], shuffle],
    [[Op.Convert], ({ type }, [from]) => isNumber(type) && isNumber(from) && widthOf(type) === widthOf(from)],
    [[Op.Bitcast], ({ type }, [from]) => isNumber(type) && isNumber(from) && sizeInBits(type) === sizeInBits(from)],
    [
      [Op.Select],
      ({ type }, types) =>
        (isPlain(type) || holdsHandles(type)) &&
        areTypes(types, types[0] === BOOL ? BOOL : boolsLike(type), type, type),
    ],
    [[Op.Negate, Op.Abs, Op.Sign], alike(1, isNumber)],
    [[Op.Not], alike(1, isBits)],
    [[Op.Add, Op.Subtract, Op.Multiply, Op.Divide, Op.Remainder, Op.Min, Op.Max], alike(2, isNumber)],
    [[Op.Clamp], alike(3, isNumber)],
    [[Op.And, Op.Or, Op.Xor], alike(2, isBits)],
    [[Op.ShiftLeft, Op.ShiftRight], alike(2, isInteger)],
    [[Op.Equal, Op.NotEqual], alike(2, isPlain, boolsLike)],
    [[Op.Less, Op.LessEqual, Op.Greater, Op.GreaterEqual], alike(2, isNumber, boolsLike)],
    [[Op.Any, Op.All], alike(1, ofVectors(isBool), () => BOOL)],
    [
      [Op.Scale],
      ({ type }, types) => {
        const column = type.kind === 'matrix' ? type.element : type
        return ofVectors(isFloat)(column) && areTypes(types, type, componentOf(column))
      },
    ],
    [[Op.MatrixProduct], matrixProduct],
    [[Op.Transpose], transpose],
    [
      [Op.Determinant],
      ({ type }, [of]) =>
        of.kind === 'matrix' && isFloat(type) && of.element === vectorOf(type as ScalarType, of.length),
    ],
    [[Op.Dot], alike(2, ofVectors(isFloat), componentOf)],
    [[Op.Floor, Op.Ceil, Op.Trunc, Op.RoundEven, Op.Fract, Op.Sqrt, Op.InverseSqrt, Op.Normalize], alike(1, isFloat)],
    [[Op.Step, Op.Reflect], alike(2, isFloat)],
    [[Op.Fma, Op.SmoothStep, Op.FaceForward], alike(3, isFloat)],
    [[Op.Length], alike(1, isFloat, componentOf)],
    [[Op.Distance], alike(2, isFloat, componentOf)],
    [[Op.Cross], alike(2, (type) => isFloat(type) && widthOf(type) === 3)],
    [[Op.Refract], ({ type }, types) => isFloat(type) && areTypes(types, type, type, componentOf(type))],
    [[Op.IsNan, Op.IsInf], alike(1, isFloat, boolsLike)],
    [[Op.Frexp], ({ type }, [of]) => isFloat(of) && areTypes(pairOf(type), of, withScalar(of, I32))],
    [
      [Sin, Cos, Tan, Asin, Acos, Atan, Sinh, Cosh, Tanh, Exp, Exp2, Log, Log2, Radians, Degrees],
      alike(1, isShortFloat),
    ],
    [[Op.Atan2, Op.Pow], alike(2, isShortFloat)],
    [[Op.BitCount, Op.BitReverse, Op.FindLowBit, Op.FindHighBit], alike(1, isInteger32)],
    [[Op.HalfBits], alike(1, isFloat32, (type) => withScalar(type, U32))],
    [[Op.PackHalves], exactly(U32, vectorOf(F32, 2))],
    [[Op.UnpackHalves], exactly(vectorOf(F32, 2), U32)],
    [[Op.ImageSize], imageSize],
    [[Op.ImageLevels, Op.ImageSamples], alike(1, isImage, () => U32)],
    [[Op.IsResident], exactly(BOOL, U32)],
    [[ImageFetch, ImageRead, ImageWrite, ImageSample, ImageSampleExplicit, ImageGather, ImageQueryLod], imageAccess],
    [[Op.AttributeAtVertex], ({ type }, [value, vertex]) => type === value && isIndex(vertex)],
    [[Op.Variable], ({ type, space }, types) => type !== VOID && space === Space.Function && types.length === 0],
    [[Op.Load], ({ type }, types) => areTypes(types, type)],
    [[Op.Store], ({ type }, types) => type === VOID && areTypes(types, types[0], types[0])],
    [[Op.Derivative], alike(1, isFloat32)],
    [
      [Op.Interpolate],
      ({ type, data }, [input, where]) =>
        isFloat32(type) &&
        type === input &&
        (data === 'sample' ? isIndex(where) : where === (data === 'offset' ? vectorOf(F32, 2) : undefined)),
    ],
    [[Op.IsHelperInvocation], exactly(BOOL)],
    [[Op.Subgroup], subgroup],
    [
      [Op.RayQueryGet],
      ({ operands: [query, which] }) => query.type.kind === 'rayQuery' && (!which || isConstant(which.op)),
    ],
    [[Op.ReadClock], exactly(U64)],
    [[Op.Atomic], (atomic, [target, ...values]) => target === atomic.type && isAtomicOn(atomic, values)],
    [
      [Op.ImageAtomic],
      (atomic, [image, at, ...values]) =>
        image.kind === 'image' && image.texel === atomic.type && isInteger32(at) && isAtomicOn(atomic, values),
    ],
    [[Op.Call], call],
    [
      [Op.Dereference],
      ({ type, space }, types) => type.kind === 'struct' && areTypes(types, U64) && space === Space.Device,
    ],
    [[Op.Inline], () => true],
    [[Op.Printf], ({ type }, types) => type === VOID && types.every(isPlain)],
    [[Op.SetMeshOutputs], exactly(VOID, U32, U32)],
    [
      [Op.Ray],
      ({ type, data }) => type === (data === 'ReportIntersection' || data === 'RayQueryProceed' ? BOOL : VOID),
    ],
    [[Op.If], ({ blocks }, types) => blocks.length === 2 && areTypes(types, BOOL)],
    [[Op.Loop], ({ blocks }, types) => blocks.length === 3 && types.length === 0],
    [[Op.Switch], switchRule],
    [[Op.BreakUnless], exactly(VOID, BOOL)],
    [[Op.Return], (_, types) => types.length <= 1],
    [[Op.EmitMeshTasks], (_, types) => types.length <= 4 && areTypes(types.slice(0, 3), U32, U32, U32)],
    [
      [
        Op.Barrier,
        Op.Discard,
        Op.EmitVertex,
        Op.EndPrimitive,
        Op.Break,
        Op.Continue,
        Op.IgnoreIntersection,
        Op.TerminateRay,
      ],
      exactly(VOID),
    ],
  ]
}

let rules: Map<Op, Rule> | undefined

export function hasValidTypes(instruction: Instruction): boolean {
  rules ??= new Map(ruleRows().flatMap(([ops, rule]) => ops.map((op) => [op, rule] as const)))
  const rule = rules.get(instruction.op)
  return (
    rule !== undefined &&
    rule(
      instruction,
      instruction.operands.map((operand) => operand.type),
    )
  )
}
