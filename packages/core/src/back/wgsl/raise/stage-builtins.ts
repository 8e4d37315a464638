import type { Stage } from '../../../api/options.ts'
import { type Global, Space } from '../../../ir/module.ts'
import { builtinSpelling } from '../../text/support.ts'
import type { Extension, Target } from '../target.ts'

export interface StageBuiltin {
  readonly name: string
  readonly extension?: Extension
  readonly languageFeature?: string
}

/** By SPIR-V's name. */
type Builtins = Record<string, StageBuiltin | undefined>

const SUBGROUP_SIZE: StageBuiltin = { name: 'subgroup_size', extension: 'subgroups' }
const SUBGROUP_LANE: StageBuiltin = { name: 'subgroup_invocation_id', extension: 'subgroups' }

const INPUTS: Record<string, Builtins> = {
  vertex: {
    VertexIndex: { name: 'vertex_index' },
    InstanceIndex: { name: 'instance_index' },
  },
  fragment: {
    FragCoord: { name: 'position' },
    FrontFacing: { name: 'front_facing' },
    SampleId: { name: 'sample_index' },
    SampleMask: { name: 'sample_mask' },
    PrimitiveId: { name: 'primitive_index', extension: 'primitive_index' },
    SubgroupSize: SUBGROUP_SIZE,
    SubgroupLocalInvocationId: SUBGROUP_LANE,
  },
  compute: {
    GlobalInvocationId: { name: 'global_invocation_id' },
    LocalInvocationId: { name: 'local_invocation_id' },
    LocalInvocationIndex: { name: 'local_invocation_index' },
    WorkgroupId: { name: 'workgroup_id' },
    NumWorkgroups: { name: 'num_workgroups' },
    SubgroupSize: SUBGROUP_SIZE,
    SubgroupLocalInvocationId: SUBGROUP_LANE,
    SubgroupId: { name: 'subgroup_id', extension: 'subgroups', languageFeature: 'subgroup_id' },
    NumSubgroups: { name: 'num_subgroups', extension: 'subgroups', languageFeature: 'subgroup_id' },
  },
}

const OUTPUTS: Record<string, Builtins> = {
  vertex: {
    Position: { name: 'position' },
    ClipDistance: { name: 'clip_distances', extension: 'clip_distances' },
  },
  fragment: {
    FragDepth: { name: 'frag_depth' },
    SampleMask: { name: 'sample_mask' },
  },
  compute: {},
}

const MOST_CLIP_DISTANCES = 8

/** Every device has it. */
export function isCoreInput(stage: Stage, name: string): boolean {
  const builtin = INPUTS[stage][name]
  return builtin !== undefined && builtin.extension === undefined
}

/** Refuses a builtin that WebGPU lacks in this stage and direction. */
export function findBuiltin(target: Target, { pointer, binding }: Global): StageBuiltin {
  const { stage } = target.module
  const name = binding!.builtin!
  const isInput = pointer.space === Space.Input
  const builtin = (isInput ? INPUTS : OUTPUTS)[stage][name]
  if (builtin === undefined) {
    target.refuse(`'${builtinSpelling(name)}' ${isInput ? 'input' : 'output'} in ${stage} shaders`, pointer.at)
  }
  if (pointer.type.kind === 'array' && pointer.type.length > MOST_CLIP_DISTANCES) {
    target.fail(`WebGPU has at most ${MOST_CLIP_DISTANCES} clip distances`, pointer.at)
  }
  return builtin
}
