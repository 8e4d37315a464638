import type { Gl } from './binder.ts'

/** A shader's log, with each `0:line` turned into the place in the HLSL, where there is one. */
export function traceLog(gl: Gl, shader: WebGLShader, places?: readonly string[]): string | undefined {
  return gl.getShaderInfoLog(shader)?.replace(/0:(\d+)/g, (position, line) => places?.[line - 1] || position)
}
