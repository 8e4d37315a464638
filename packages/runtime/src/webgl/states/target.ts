import { fail } from '../../errors.ts'
import type { Gl } from '../binder.ts'
import type { Target } from '../program.ts'

export interface TargetOptions {
  /** One for each `SV_Target`. @default [gl.RGBA8] */
  formats?: readonly number[]
  /** Such as `gl.DEPTH_COMPONENT24` or `gl.DEPTH24_STENCIL8`. */
  depthFormat?: number
}

export interface OwnTarget extends Target {
  textures: WebGLTexture[]
  depth?: WebGLTexture
  destroy(): void
}

export function createTarget(gl: Gl, width: number, height: number, options: TargetOptions = {}): OwnTarget {
  const { formats = [gl.RGBA8], depthFormat } = options
  gl.getExtension('EXT_color_buffer_float')
  const framebuffer = gl.createFramebuffer()
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer)

  function attach(attachment: number, format: number): WebGLTexture {
    const texture = gl.createTexture()
    gl.bindTexture(gl.TEXTURE_2D, texture)
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, width, height)
    gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, texture, 0)
    return texture
  }

  const attachments = formats.map((_, index) => gl.COLOR_ATTACHMENT0 + index)
  const textures = formats.map((format, index) => attach(attachments[index], format))
  const hasStencil = depthFormat === gl.DEPTH24_STENCIL8 || depthFormat === gl.DEPTH32F_STENCIL8
  const depth = depthFormat
    ? attach(hasStencil ? gl.DEPTH_STENCIL_ATTACHMENT : gl.DEPTH_ATTACHMENT, depthFormat)
    : undefined
  gl.drawBuffers(attachments)
  if (gl.checkFramebufferStatus(gl.FRAMEBUFFER) !== gl.FRAMEBUFFER_COMPLETE)
    fail('WebGL2 cannot draw to that size or format')

  function destroy(): void {
    gl.deleteFramebuffer(framebuffer)
    for (const texture of [...textures, depth ?? null]) gl.deleteTexture(texture)
  }

  return { framebuffer, width, height, textures, depth, destroy }
}
