/** The attributes of an entry point that set how its stage runs. */
import type { Variable } from '../../3-check/tree.ts'
import { chosenArgument, integerArgument, integerAt, requireArgumentCount } from './attributes.ts'
import type { Planner } from './planner.ts'

const FRAGMENT_MODES: Record<string, readonly string[]> = {
  earlydepthstencil: ['EarlyFragmentTests'],
  'vk::post_depth_coverage': ['EarlyFragmentTests', 'PostDepthCoverage'],
  'vk::depth_unchanged': ['DepthUnchanged'],
  'vk::early_and_late_tests': ['EarlyAndLateFragmentTestsAMD'],
  'vk::stencil_ref_unchanged_front': ['StencilRefUnchangedFrontAMD'],
  'vk::stencil_ref_unchanged_back': ['StencilRefUnchangedBackAMD'],
  'vk::stencil_ref_greater_equal_front': ['StencilRefGreaterFrontAMD'],
  'vk::stencil_ref_greater_equal_back': ['StencilRefGreaterBackAMD'],
  'vk::stencil_ref_less_equal_front': ['StencilRefLessFrontAMD'],
  'vk::stencil_ref_less_equal_back': ['StencilRefLessBackAMD'],
  waveopsincludehelperlanes: ['MaximallyReconvergesKHR', 'RequireFullQuadsKHR'],
}

/** A shader has at most one mode of each of these kinds. */
const PROMISES: Record<string, RegExp> = {
  'depth output': /^Depth/,
  'stencil output for front faces': /^StencilRef.*Front/,
  'stencil output for back faces': /^StencilRef.*Back/,
}

const TESSELLATION_MODES: Record<string, Record<string, string | undefined>> = {
  domain: { tri: 'Triangles', quad: 'Quads', isoline: 'Isolines' },
  partitioning: {
    integer: 'SpacingEqual',
    fractional_even: 'SpacingFractionalEven',
    fractional_odd: 'SpacingFractionalOdd',
  },
  outputtopology: { point: 'PointMode', line: undefined, triangle_cw: 'VertexOrderCw', triangle_ccw: 'VertexOrderCcw' },
}

export function addFragmentModes(planner: Planner): void {
  const { definition, reporter } = planner
  for (const attribute of definition.attributes) {
    if (!Object.hasOwn(FRAGMENT_MODES, attribute.name)) continue
    requireArgumentCount(reporter, attribute, 0)
    for (const mode of FRAGMENT_MODES[attribute.name]) planner.addMode(mode)
  }
  for (const [output, promises] of Object.entries(PROMISES)) {
    if (planner.modes.filter(({ name }) => promises.test(name)).length <= 1) continue
    reporter.fail('bad-attribute', `'${definition.name}' makes conflicting promises about its ${output}`, definition)
  }
}

/** Vulkan takes each of these from either tessellation stage. */
export function addTessellationModes(planner: Planner): void {
  for (const name in TESSELLATION_MODES) {
    const attribute = planner.attribute(name)
    if (attribute === undefined) continue
    if (attribute.arguments[0] === 'pow2') {
      planner.reporter.fail('unsupported', "Vulkan has no 'pow2' partitioning; use 'integer'", attribute)
    }
    const mode = chosenArgument(planner.reporter, attribute, TESSELLATION_MODES[name])
    if (mode !== undefined) planner.addMode(mode)
  }
}

export function addGeometryModes(planner: Planner): void {
  const { reporter } = planner
  const instance = planner.attribute('instance')
  planner.addMode('OutputVertices', integerArgument(reporter, planner.requiredAttribute('maxvertexcount', '3'), 1))
  planner.addMode('Invocations', instance === undefined ? 1 : integerArgument(reporter, instance, 1))
}

/** glslang takes 1 for any size that is left out. */
export function workgroupSizeOf(planner: Planner): [number, number, number] {
  const { reporter, dialect } = planner
  const waveSize = planner.attribute('wavesize')
  if (waveSize !== undefined) {
    reporter.warn('ignored-attribute', "'WaveSize' is ignored: in Vulkan the pipeline sets the subgroup size", waveSize)
  }
  if (dialect.defaultsWorkgroupSize && planner.attribute('numthreads') === undefined) return [1, 1, 1]
  const attribute = planner.requiredAttribute('numthreads', '64, 1, 1')
  const count = attribute.arguments.length
  if (!dialect.defaultsWorkgroupSize || count === 0 || count > 3) requireArgumentCount(reporter, attribute, 3)
  const size = (axis: number): number => (axis < count ? integerAt(reporter, attribute, axis, 1) : 1)
  return [size(0), size(1), size(2)]
}

export function workgroupConstantsOf(planner: Planner): (Variable | undefined)[] | undefined {
  const constants = planner.attribute('numthreads')?.specConstants ?? []
  return constants.length === 0 ? undefined : [0, 1, 2].map((axis) => constants[axis] as Variable | undefined)
}
