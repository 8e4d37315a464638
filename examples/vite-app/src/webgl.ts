import { createProgram } from 'unplugin-hlsl/webgl'
import { createSampler, createTarget } from 'unplugin-hlsl/webgl-states'
import { createKnot } from './knot.ts'
import { frameAt, GLAZE_HEIGHT, GLAZE_WIDTH, REPEATING, type Passes, type Renderer, type Shaders } from './scene.ts'

export function createWebglRenderer(gl: WebGL2RenderingContext, canvas: HTMLCanvasElement): Renderer {
  const knot = createKnot()
  // WebGL2 has no compute shaders, so the glaze is drawn.
  const target = createTarget(gl, GLAZE_WIDTH, GLAZE_HEIGHT)
  const repeating = createSampler(gl, REPEATING)
  gl.enable(gl.CULL_FACE)
  gl.enable(gl.DEPTH_TEST)
  gl.depthFunc(gl.LEQUAL)

  function createPasses(shaders: Shaders): Passes {
    const glaze = createProgram(gl, shaders.glaze)
    const mesh = createProgram(gl, shaders.mesh)
    const backdrop = createProgram(gl, shaders.backdrop)
    const programs = [glaze, mesh, backdrop]
    const vertexArray = mesh.createVertexArray([knot.vertices], knot.indices)
    mesh.set({ glaze: target.textures[0], repeating })

    function draw(time: number): void {
      for (const program of programs) program.set(frameAt(time, canvas))
      gl.bindVertexArray(vertexArray)

      glaze.bind(target)
      gl.drawArrays(gl.TRIANGLES, 0, 3)

      mesh.bind()
      gl.clear(gl.DEPTH_BUFFER_BIT)
      gl.drawElements(gl.TRIANGLES, knot.indices.length, gl.UNSIGNED_SHORT, 0)
      backdrop.bind()
      gl.drawArrays(gl.TRIANGLES, 0, 3)
    }

    return { draw, destroy: () => programs.forEach((program) => program.destroy()) }
  }

  return { name: 'WebGL2', createPasses }
}
