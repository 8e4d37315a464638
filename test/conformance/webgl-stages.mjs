// The stage that goes with a scene's shader. It is written here, so that it cannot share a fault of the compiler.

const PREAMBLE = '#version 300 es\nprecision highp float;\nprecision highp int;\n'
const VECTORS = { f32: 'vec4', i32: 'ivec4', u32: 'uvec4' }

function writtenShader(stage, text, { extensions = [], topRowFirst } = {}) {
  const glsl = { extensions, topRowFirst, blocks: [], uniforms: [], samplers: [], dataTextures: [], constants: [] }
  return { glsl: text, reflection: { stage, entryPoint: 'main', inputs: [], resources: [], specConstants: [], glsl } }
}

/** Passes each attribute on as the varying of its location, into a frame whose top row is first. */
export function feedingStages({ attributes }, fragment) {
  const { inputs, extensions } = fragment.reflection.glsl
  const fed = inputs.map((input) => ({ ...input, slot: attributes.find(({ varying }) => varying === input.location) }))
  const directives = fragment.glsl.match(/^#extension \w+_interpolation.*\n/gm) ?? []
  const declarations = fed.map(
    ({ name, type, interpolation = '', slot }) =>
      `layout(location = ${slot.location}) in ${VECTORS[slot.scalar]} fed_${name}; ${interpolation} out ${type} ${name};`,
  )
  const text = `${PREAMBLE.replace('\n', `\n${directives.join('')}`)}
    layout(location = 0) in vec4 position;
    ${declarations.join('\n')}
    void main() {
      gl_Position = vec4(position.x, -position.y, 2.0 * position.z - position.w, position.w);
      ${fed.map(({ name }) => `${name} = fed_${name};`).join('\n')}
    }`
  const topRowFirst = fragment.reflection.glsl.topRowFirst ?? 'unused'
  return { vertex: writtenShader('vertex', text, { extensions, topRowFirst }), fragment }
}

/** Each gives a vector of four. The position is taken back to Direct3D's conventions. */
const BUILTINS = {
  Position: () => 'vec4(gl_Position.x, -gl_Position.y, 0.5 * (gl_Position.z + gl_Position.w), gl_Position.w)',
  PointSize: () => 'vec4(gl_PointSize)',
  ClipDistance: (index) => `vec4(gl_ClipDistance[${index}])`,
  CullDistance: (index) => `vec4(gl_CullDistance[${index}])`,
}

/** Wraps the vertex shader so that it draws a point whose colour is the bits of the output that `side_row` names. */
export function collectingStages({ outputs }, { glsl, reflection }) {
  const valueOf = ({ builtin, index, location }) =>
    builtin ? BUILTINS[builtin](index) : reflection.glsl.outputs.find((output) => output.location === location).name
  const rows = outputs.map(
    (slot, row) =>
      `if (side_row == ${row}) side_bits = ${slot.scalar === 'f32' ? 'floatBitsToUint' : 'uvec4'}(${valueOf(slot)});`,
  )
  const distances = outputs.filter(({ builtin }) => builtin?.endsWith('Distance'))
  const wrapped = `${glsl.replace('void main()', 'void side_main()')}
    uniform int side_row;
    flat out uvec4 side_bits;
    void main() {
      side_main();
      ${rows.join('\n')}
      ${distances.map(({ builtin, index }) => `gl_${builtin}[${index}] = 1.0;`).join('\n')}
      gl_Position = vec4(0, 0, 0, 1);
      gl_PointSize = 1.0;
    }`
  const collector = `${PREAMBLE}flat in uvec4 side_bits; out uvec4 bits; void main() { bits = side_bits; }`
  return { vertex: { glsl: wrapped, reflection }, fragment: writtenShader('fragment', collector) }
}
