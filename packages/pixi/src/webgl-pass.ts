import type { GlslReflection, GlslSampler } from '@unplugin-hlsl/core/api'
import { watchComplaints } from '@unplugin-hlsl/runtime/engine-watch'
import { fail } from '@unplugin-hlsl/runtime/errors'
import { createSampler, type SamplerDescriptor } from '@unplugin-hlsl/runtime/gl-sampler'
import type { Shader } from '@unplugin-hlsl/runtime/shader-types'
import { Filter, GlProgram, type TextureSource, type TextureStyle, type WebGLRenderer } from 'pixi.js'
import type { FilterInputs } from './inputs.ts'
import type { Pass } from './pass.ts'
import { suppliedFor } from './support.ts'

const VARYING_VALUES = { coordinate: 'vec4(aPosition, 0.0, 1.0)', white: 'vec4(1.0)' }

/** PixiJS fills group 0 itself. */
const OWN_GROUP = 1

function vertexText(text: string, { inputs, parts }: GlslReflection): string {
  const declarations = inputs.map(({ interpolation = '', type, name }) => `${interpolation} out ${type} ${name};`)
  const assignments = inputs.map((input) => `${input.name} = ${VARYING_VALUES[suppliedFor(input)!]};`)
  const extensions = text.slice(parts.directives, parts.declarations).match(/^#.*interpolation.*$/gm) ?? []
  return `#version 300 es
${extensions.join('\n')}
uniform vec4 uOutputFrame;
uniform vec4 uOutputTexture;
in vec2 aPosition;
${declarations.join('\n')}

void main() {
  vec2 position = (aPosition * uOutputFrame.zw + uOutputFrame.xy) / uOutputTexture.xy * 2.0 - 1.0;
  gl_Position = vec4(position.x, position.y * uOutputTexture.z, 0.0, 1.0);
  ${assignments.join('\n  ')}
}`
}

function createProgram({ glsl, reflection }: Shader): GlProgram {
  const texts = { vertex: vertexText(glsl!, reflection.glsl!), fragment: glsl! }
  // PixiJS puts a precision ahead of the text, where no `#extension` may follow. Ours is complete as it is.
  return Object.assign(new GlProgram({ name: reflection.entryPoint, ...texts }), texts)
}

function describeSampler(style: TextureStyle | undefined, { mipLevelCount }: TextureSource): SamplerDescriptor {
  if (style === undefined) return mipLevelCount > 1 ? { mipmapFilter: 'nearest' } : {}
  const { magFilter, minFilter, addressModeU, addressModeV, lodMinClamp, lodMaxClamp, maxAnisotropy } = style
  const mipmapFilter = mipLevelCount > 1 ? style.mipmapFilter : undefined
  return { magFilter, minFilter, mipmapFilter, addressModeU, addressModeV, lodMinClamp, lodMaxClamp, maxAnisotropy }
}

export function createWebglPass(shader: Shader, inputs: FilterInputs, renderer: WebGLRenderer): Pass {
  const { gl } = renderer
  const { extensions, blocks, samplers, topRowFirst } = shader.reflection.glsl!
  for (const name of extensions) if (!gl.getExtension(name)) fail(`this browser lacks ${name}, which the filter needs`)
  watchComplaints(gl, shader)
  const filter = new Filter({ glProgram: createProgram(shader) })
  const bound = [...samplers, ...blocks]
  bound.forEach(({ name }, index) => filter.addResource(name, OWN_GROUP, index))

  renderer.shader.bind(filter, true)
  const program: WebGLProgram = gl.getParameter(gl.CURRENT_PROGRAM)
  const locate = (name: string | undefined): WebGLUniformLocation | null =>
    name === undefined ? null : gl.getUniformLocation(program, name)
  // PixiJS gives a unit, in order, to each texture that the driver has kept.
  const units = samplers.filter(({ name }) => locate(name) !== null)
  const levelCounts = units.map(({ levels }) => locate(levels))
  // A shader that can tell which way is up only ever draws to a texture.
  gl.uniform1i(locate(topRowFirst), 1)

  // PixiJS samples by each texture's own style, where HLSL and WebGPU have samplers apart from textures.
  const glSamplers = new Map<string, WebGLSampler>()
  function samplerFor({ resource, sampler, isSampled }: GlslSampler, texture: TextureSource): WebGLSampler {
    const style = isSampled ? inputs.styleOf(inputs.named(sampler?.resource ?? resource)) : undefined
    const descriptor = describeSampler(style, texture)
    const key = JSON.stringify(descriptor)
    if (!glSamplers.has(key)) glSamplers.set(key, createSampler(gl, descriptor))
    return glSamplers.get(key)!
  }

  const textureOf = ({ resource }: GlslSampler): TextureSource => inputs.textureOf(inputs.named(resource))

  return {
    draw(system, { input, output, clears, blendMode }) {
      const resources = [
        ...samplers.map(textureOf),
        ...blocks.map(({ resource }) => inputs.bufferOf(inputs.named(resource))),
      ]
      resources.forEach((resource, index) => filter.groups[OWN_GROUP].setResourceUnwatched(resource, index))
      renderer.shader.bind(filter, true)
      units.forEach((entry, unit) => {
        const texture = textureOf(entry)
        // A texture has no count of levels until it is uploaded.
        renderer.texture.initSource(texture)
        gl.bindSampler(unit, samplerFor(entry, texture))
        gl.uniform1ui(levelCounts[unit], texture.mipLevelCount)
      })
      filter.blendMode = blendMode
      filter.apply(system, input, output, clears)
      units.forEach((_, unit) => gl.bindSampler(unit, null))
    },
    destroy() {
      filter.destroy()
      for (const sampler of glSamplers.values()) gl.deleteSampler(sampler)
    },
  }
}
