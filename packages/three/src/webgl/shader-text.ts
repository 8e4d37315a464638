/** The shaders of a `ShaderMaterial`: each stage's text, what it needs declared, and a `main` that calls it. */
import type { EmbeddedTexture, EmbeddedVariable } from '@unplugin-hlsl/core/api'
import { type Attribute, INSTANCE_MATRIX } from '../shared/attributes.ts'
import type { Pipeline } from '../shared/linked-program.ts'
import { located, type Varying } from '../shared/program.ts'
import type { Stage } from '../shared/stage.ts'

/** What the vertex shader's text depends on, of the object that it draws. */
export interface Shape {
  /** For each attribute: GLSL reads integers and floats differently. */
  components: string[]
  movesVerticesItself: boolean
}

const PREFIXES: Record<string, string> = { float: '', int: 'i', uint: 'u' }
const SAMPLERS = { '2d': '2D', '2d-array': '2DArray', '3d': '3D', cube: 'Cube' }

/** three declares these itself, always or for some materials, and with fewer components than the HLSL may read. */
const DECLARED_BY_THREE = ['uv', 'uv1', 'uv2', 'uv3', 'color', 'tangent', 'skinIndex', 'skinWeight']
const ALWAYS_THREES = ['position', 'normal', INSTANCE_MATRIX]

/** The values of the attributes that three moves, which its chunks leave in these variables. */
const MOVED: Record<string, string | undefined> = {
  position: 'vec4(transformed, 1.0)',
  normal: 'vec4(objectNormal, 1.0)',
  tangent: 'vec4(hlsl_turn * tangent.xyz, tangent.w)',
}

const MOVING_DECLARATIONS = `#include <batching_pars_vertex>
#include <morphtarget_pars_vertex>
#include <skinning_pars_vertex>`

const MOVING = `vec3 transformed = position;
vec3 objectNormal = normal;
mat3 hlsl_turn = mat3(1.0);
#include <batching_vertex>
#include <morphinstance_vertex>
#include <morphnormal_vertex>
#include <skinbase_vertex>
#include <skinnormal_vertex>
#include <morphtarget_vertex>
#include <skinning_vertex>
#ifdef USE_SKINNING
hlsl_turn = mat3(skinMatrix);
#endif
#if defined(USE_BATCHING) || defined(USE_INSTANCING)
#ifdef USE_BATCHING
mat4 hlsl_placement = batchingMatrix;
#else
mat4 hlsl_placement = instanceMatrix;
#endif
transformed = (hlsl_placement * vec4(transformed, 1.0)).xyz;
objectNormal = normalize(transpose(inverse(mat3(hlsl_placement))) * objectNormal);
hlsl_turn = mat3(hlsl_placement) * hlsl_turn;
#endif`

const LOGARITHMIC_DEPTH = `#ifdef USE_LOGARITHMIC_DEPTH_BUFFER
vFragDepth = 1.0 + gl_Position.w;
vIsPerspective = float(projectionMatrix[2][3] == -1.0);
#endif`

/** To draw back faces, three calls them the front. */
const IS_FRONT_FACING = `
#ifdef FLIP_SIDED
false
#else
gl_FrontFacing
#endif
`

const BUILTINS: Record<string, string> = {
  VertexIndex: 'uint(gl_VertexID)',
  InstanceIndex: 'uint(gl_InstanceID)',
  FrontFacing: IS_FRONT_FACING,
  Position: 'gl_Position',
  PointSize: 'gl_PointSize',
  FragDepth: 'gl_FragDepth',
}

/** Macros that give three's own declarations of these attributes other names. */
export function definesOf({ attributes }: Pipeline): Record<string, string> {
  const names = attributes.map(({ name }) => name).filter((name) => DECLARED_BY_THREE.includes(name))
  return Object.fromEntries(names.map((name) => [name, `hlsl_unused_${name}`]))
}

export function vertexText(pipeline: Pipeline, shape: Shape): string {
  const { vertex, attributes, varyings } = pipeline
  const own = attributes.map(({ name }, i) => `in ${vectorOf(shape.components[i])} ${name};`)
  return lines(
    head(pipeline, vertex),
    ...new Set(own.filter((_, i) => !ALWAYS_THREES.includes(attributes[i].name))),
    ...varyings.map((varying) => declareVarying(varying, 'out')),
    shape.movesVerticesItself ? '' : MOVING_DECLARATIONS,
    '#include <logdepthbuf_pars_vertex>',
    'void main() {',
    shape.movesVerticesItself ? '' : MOVING,
    ...attributes.map((attribute) => readAttribute(attribute, shape)),
    'gl_PointSize = 1.0;',
    call(vertex),
    writeBuiltins(vertex),
    ...varyings.map(({ name, output }) => `${name} = ${output.name};`),
    LOGARITHMIC_DEPTH,
    '}',
  )
}

export function fragmentText(pipeline: Pipeline): string {
  const { fragment, varyings } = pipeline
  const targets = located(fragment.embedding.outputs)
  return lines(
    head(pipeline, fragment),
    ...varyings.map((varying) => declareVarying(varying, 'in')),
    ...targets.map(({ location, component }) => {
      return `layout(location = ${location}) out highp ${vectorOf(component)} hlsl_target${location};`
    }),
    '#include <logdepthbuf_pars_fragment>',
    'void main() {',
    ...varyings.map(({ name, input }) => `${input.name} = ${name};`),
    call(fragment),
    '#include <logdepthbuf_fragment>',
    writeBuiltins(fragment),
    ...targets.map(writeTarget),
    '}',
  )
}

function lines(...parts: string[]): string {
  return parts.filter((part) => part !== '').join('\n')
}

function vectorOf(component: string): string {
  return `${PREFIXES[component]}vec4`
}

function head(pipeline: Pipeline, { arrays, slots, code }: Stage): string {
  return lines(
    ...Object.keys(definesOf(pipeline)).map((name) => `#undef ${name}`),
    'precision highp float;\nprecision highp int;',
    ...arrays.map(({ name, words }) => `uniform uvec4 ${name}[${words.length / 4}];`),
    ...slots.map(({ entry }) => `uniform highp ${samplerOf(entry)} ${entry.name};`),
    code,
  )
}

function samplerOf({ component, dimension, use }: EmbeddedTexture): string {
  return `${PREFIXES[component]}sampler${SAMPLERS[dimension]}${use === 'compare' ? 'Shadow' : ''}`
}

function declareVarying({ name, input }: Varying, direction: string): string {
  return `${input.interpolation ?? ''} ${direction} ${vectorOf(input.component)} ${name};`.trimStart()
}

function readAttribute({ name, input }: Attribute, { movesVerticesItself }: Shape): string {
  if (name === INSTANCE_MATRIX) return `${input.name} = transpose(instanceMatrix)[${input.part ?? 0}];`
  const asStored = ALWAYS_THREES.includes(name) ? `vec4(${name}, 1.0)` : name
  const value = movesVerticesItself || !Object.hasOwn(MOVED, name) ? asStored : MOVED[name]
  const assignment = `${input.name} = ${vectorOf(input.component)}(${value});`
  if (name !== 'color' || input.component !== 'float') return assignment
  return lines(assignment, '#ifdef USE_INSTANCING_COLOR', `${input.name}.rgb *= instanceColor;`, '#endif')
}

function call(stage: Stage): string {
  const { inputs, entry } = stage.embedding
  const builtins = inputs.filter(({ builtin }) => builtin !== undefined)
  return lines(
    ...builtins.map(({ name, builtin }) => {
      return `${name} = ${builtin === 'FragCoord' ? stage.pixelPosition() : BUILTINS[builtin!]};`
    }),
    ...stage.factAssignments(''),
    `${entry}();`,
  )
}

function writeBuiltins({ embedding }: Stage): string {
  const builtins = embedding.outputs.filter(({ builtin }) => builtin !== undefined)
  return lines(...builtins.map(({ name, builtin }) => `${BUILTINS[builtin!]} = ${name};`))
}

/** The colour is linear, as in three's own materials. On its way to the canvas it is mapped and encoded as theirs is. */
function writeTarget({ name, location, component }: EmbeddedVariable): string {
  if (location !== 0 || component !== 'float') return `hlsl_target${location} = ${name};`
  const mapped = lines('#ifdef TONE_MAPPING', `${name}.rgb = toneMapping(${name}.rgb);`, '#endif')
  return lines(mapped, `hlsl_target0 = linearToOutputTexel(${name});`)
}
