import { fail } from '../errors.ts'
import { labelOf, type Constants } from '../program.ts'
import type { Shader } from '../shader-types.ts'
import type { Gl } from './binder.ts'
import { traceLog } from './trace-log.ts'

/** For a program that only writes depth. */
const NO_FRAGMENT = '#version 300 es\nvoid main() {}'

function literalOf(type: string, value: number | boolean): string {
  if (type === 'bool') return `${!!value}`
  return type.includes('int') ? `(${+value}${type.includes('uint') ? 'u' : ''})` : `(${(+value).toExponential()})`
}

function textOf({ glsl, reflection }: Shader, constants: Constants<Shader>): string {
  let defines = ''
  for (const { id, macro } of reflection.glsl!.constants) {
    const { name, type } = reflection.specConstants.find((each) => each.id === id)!
    if (constants[name] !== undefined) defines += `#define ${macro} ${literalOf(type, constants[name])}\n`
  }
  return glsl!.replace('\n', `\n${defines}#line 2\n`)
}

/** `shaders` are the vertex shader and, if there is one, the fragment shader. */
export function linkProgram(gl: Gl, shaders: Shader[], constants: Constants<Shader>): WebGLProgram {
  for (const name of shaders.flatMap(({ reflection }) => reflection.glsl!.extensions)) {
    if (!gl.getExtension(name)) fail(`${labelOf(shaders)} needs ${name}, which this browser lacks`)
  }
  const program = gl.createProgram()
  const stages = [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER].map((type, index) => {
    const stage = gl.createShader(type) ?? fail('the WebGL context is lost')
    gl.shaderSource(stage, shaders[index] ? textOf(shaders[index], constants) : NO_FRAGMENT)
    gl.compileShader(stage)
    gl.attachShader(program, stage)
    // It lives on for as long as the program does.
    gl.deleteShader(stage)
    return stage
  })
  gl.linkProgram(program)
  if (gl.getProgramParameter(program, gl.LINK_STATUS)) return program
  const logs = stages.map((stage, index) => traceLog(gl, stage, shaders[index]?.sourceMaps?.glsl!.x_places))
  const message = `WebGL2 refuses ${labelOf(shaders)}: ${logs.join('')}${gl.getProgramInfoLog(program)}`
  gl.deleteProgram(program)
  fail(message)
}
