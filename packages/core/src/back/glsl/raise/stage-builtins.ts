import { type Global, type Instruction, NO_OPERANDS, Space } from '../../../ir/module.ts'
import { Op } from '../../../ir/ops.ts'
import { I32, partCount, scalarOf, type Type, U32, VOID } from '../../../ir/types.ts'
import { builtinSpelling } from '../../text/support.ts'
import { callHelper, type NumericHelperName } from '../helpers.ts'
import type { Extension, Target } from '../target.ts'

/** How the value of one stage variable comes in or goes out. */
export interface Port {
  read(): Instruction
  write(value: Instruction): void
}

interface StageBuiltin {
  readonly name: string
  readonly extension?: Extension
  /** Between Direct3D's conventions and WebGL's. */
  readonly conversion?: NumericHelperName
}

/** By SPIR-V's name. */
type Builtins = Record<string, StageBuiltin | undefined>

const DISTANCES: Builtins = {
  ClipDistance: { name: 'gl_ClipDistance', extension: 'WEBGL_clip_cull_distance' },
  CullDistance: { name: 'gl_CullDistance', extension: 'WEBGL_clip_cull_distance' },
}

const INPUTS: Record<string, Builtins> = {
  vertex: {
    VertexIndex: { name: 'gl_VertexID' },
    InstanceIndex: { name: 'gl_InstanceID' },
    DrawIndex: { name: 'gl_DrawID', extension: 'WEBGL_multi_draw' },
  },
  fragment: {
    FragCoord: { name: 'gl_FragCoord', conversion: 'pixelPosition' },
    PointCoord: { name: 'gl_PointCoord', conversion: 'pointCoordinate' },
    FrontFacing: { name: 'gl_FrontFacing' },
    SampleId: { name: 'gl_SampleID', extension: 'OES_sample_variables' },
    SampleMask: { name: 'gl_SampleMaskIn', extension: 'OES_sample_variables' },
    ...DISTANCES,
  },
}

const OUTPUTS: Record<string, Builtins> = {
  vertex: {
    Position: { name: 'gl_Position', conversion: 'clipPosition' },
    PointSize: { name: 'gl_PointSize' },
    ...DISTANCES,
  },
  fragment: {
    FragDepth: { name: 'gl_FragDepth' },
    SampleMask: { name: 'gl_SampleMask', extension: 'OES_sample_variables' },
  },
}

const MOST_DISTANCES = 8

/** Reading it needs neither an extension nor a uniform. */
export function isFreeInput(stage: string, name: string): boolean {
  const builtin = INPUTS[stage][name]
  return builtin !== undefined && builtin.extension === undefined && builtin.conversion === undefined
}

export function declareBuiltin(target: Target, name: string, type: Type, space: Space): Instruction {
  return target.declare(name, type, space, { kind: 'builtin' })
}

/** Refuses a builtin that WebGL2 lacks in this stage and direction. */
export function builtinPort(target: Target, { pointer, binding }: Global): Port {
  const { module, builder } = target
  const { type, space, at } = pointer
  const isInput = space === Space.Input
  const builtin = (isInput ? INPUTS : OUTPUTS)[module.stage][binding!.builtin!]
  if (builtin === undefined) {
    const name = builtinSpelling(binding!.builtin!)
    target.refuse(`'${name}' ${isInput ? 'input' : 'output'} in ${module.stage} shaders`, at)
  }
  if (builtin.extension !== undefined) target.enable(builtin.extension)
  const keepsClipSpace = !isInput && target.options.clipSpace === 'gl'
  const conversion = keepsClipSpace ? undefined : builtin.conversion
  const converted = (value: Instruction): Instruction =>
    conversion === undefined ? value : callHelper(target, Op.Multiply, conversion, [value])

  // GLSL's builtins are signed. Its arrays have no length, so they are reached by their elements.
  const scalar = scalarOf(type)
  const ownScalar = scalar === U32 ? I32 : scalar
  if (type.kind !== 'array') {
    const variable = declareBuiltin(target, builtin.name, scalar === U32 ? I32 : type, space)
    return {
      read: () => builder.convert(converted(builder.load(variable)), scalar),
      write: (value) => builder.store(variable, converted(value)),
    }
  }
  const variable = declareBuiltin(target, builtin.name, module.types.array(ownScalar, type.length), space)
  if (!isInput && binding!.builtin === 'ClipDistance') target.reflection.clipDistances = type.length
  const indices = Array.from({ length: type.length }, (_, i) => i)
  const element = (i: number): Instruction => builder.access(variable, builder.constants.int(i))
  return {
    read: () =>
      builder.construct(
        type,
        indices.map((i) => builder.convert(builder.load(element(i)), scalar)),
      ),
    write(value) {
      for (const i of indices) builder.store(element(i), builder.convert(builder.extract(value, i), ownScalar))
      if (binding!.builtin === 'SampleMask') discardIfUncovered(target, builder.load(element(0)))
    },
  }
}

/** WebGL ignores the mask on a target of one sample, where Direct3D follows its lowest bit. */
function discardIfUncovered(target: Target, mask: Instruction): void {
  const { builder } = target
  const [zero, one] = [0, 1].map((value) => builder.constants.int(value))
  const samples = builder.load(declareBuiltin(target, 'gl_NumSamples', I32, Space.Input))
  const isSingle = builder.compare(Op.LessEqual, samples, one)
  const isUncovered = builder.compare(Op.Equal, builder.binary(Op.And, mask, one), zero)
  const discard = builder.nested(() => builder.append(Op.Discard, VOID, NO_OPERANDS))
  builder.branch(builder.binary(Op.And, isSingle, isUncovered), discard)
}

export function checkDistances(target: Target, globals: Global[]): void {
  let count = 0
  for (const { pointer, binding } of globals) {
    if (binding!.builtin === undefined || DISTANCES[binding!.builtin] === undefined) continue
    count += partCount(pointer.type)
    if (count > MOST_DISTANCES) target.fail(`WebGL2 has at most ${MOST_DISTANCES} clip and cull distances`, pointer.at)
  }
}
