// The part of the WebGL2 side that runs in the page.
import { createProgram } from '../../dist/webgl.js'
import { createSampler } from '../../dist/webgl-states.js'

const gl = new OffscreenCanvas(1, 1).getContext('webgl2')
gl.getExtension('EXT_color_buffer_float')

const SCALARS = {
  f32: { Values: Float32Array, internal: gl.RGBA32F, format: gl.RGBA, type: gl.FLOAT, clear: 'clearBufferfv' },
  i32: { Values: Int32Array, internal: gl.RGBA32I, format: gl.RGBA_INTEGER, type: gl.INT, clear: 'clearBufferiv' },
  u32: {
    Values: Uint32Array,
    internal: gl.RGBA32UI,
    format: gl.RGBA_INTEGER,
    type: gl.UNSIGNED_INT,
    clear: 'clearBufferuiv',
  },
}
const DEPTH = {
  Values: Uint16Array,
  internal: gl.DEPTH_COMPONENT16,
  format: gl.DEPTH_COMPONENT,
  type: gl.UNSIGNED_SHORT,
}
const TEXTURE_TARGETS = {
  '1DArray': gl.TEXTURE_2D_ARRAY,
  '2DArray': gl.TEXTURE_2D_ARRAY,
  '3D': gl.TEXTURE_3D,
  Cube: gl.TEXTURE_CUBE_MAP,
}

/** What one picture made, each as the call that deletes it. */
let cleanUps = []

function create(kind) {
  const object = gl[`create${kind}`]()
  cleanUps.push(() => gl[`delete${kind}`](object))
  return object
}

function textureOf({ dimension, size, layers, mipLevels, scalar, depth }, levels) {
  const { Values, internal, format, type } = depth ? DEPTH : SCALARS[scalar]
  const target = TEXTURE_TARGETS[dimension] ?? gl.TEXTURE_2D
  const isLayered = target === gl.TEXTURE_3D || target === gl.TEXTURE_2D_ARRAY
  const texture = create('Texture')
  gl.bindTexture(target, texture)
  gl.pixelStorei(gl.UNPACK_ALIGNMENT, 2)
  if (isLayered) gl.texStorage3D(target, mipLevels, internal, size[0], size[1], size[2] * layers)
  else gl.texStorage2D(target, mipLevels, internal, size[0], size[1])
  levels.forEach((bytes, level) => {
    const [width, height, slices] = size.map((length) => Math.max(length >> level, 1))
    const texels = new Values(bytes.buffer)
    if (isLayered) return gl.texSubImage3D(target, level, 0, 0, 0, width, height, slices * layers, format, type, texels)
    for (let face = 0; face < layers; face++) {
      const faceTarget = dimension === 'Cube' ? gl.TEXTURE_CUBE_MAP_POSITIVE_X + face : target
      gl.texSubImage2D(faceTarget, level, 0, 0, width, height, format, type, texels, (face * texels.length) / layers)
    }
  })
  return texture
}

function samplerOf({ filter, address, compare }) {
  const filters = { minFilter: filter, magFilter: filter, mipmapFilter: filter }
  const modes = { addressModeU: address, addressModeV: address, addressModeW: address }
  const sampler = createSampler(gl, { ...filters, ...modes, compare: compare ? 'less' : undefined })
  cleanUps.push(() => gl.deleteSampler(sampler))
  return sampler
}

function valueOf({ shape, elements, isArray }) {
  const values = elements.map(({ bytes, levels, sampler }) => {
    if (levels && sampler) return [textureOf(shape, levels), samplerOf(sampler)]
    return bytes ?? (levels ? textureOf(shape, levels) : samplerOf(sampler))
  })
  return isArray ? values : values[0]
}

function attach(attachment, internal, [width, height]) {
  const texture = create('Texture')
  gl.bindTexture(gl.TEXTURE_2D, texture)
  gl.texStorage2D(gl.TEXTURE_2D, 1, internal, width, height)
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.NEAREST)
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MAG_FILTER, gl.NEAREST)
  gl.framebufferTexture2D(gl.FRAMEBUFFER, attachment, gl.TEXTURE_2D, texture, 0)
  return texture
}

function createFrame({ size, targets }) {
  const framebuffer = create('Framebuffer')
  gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer)
  const colors = targets.filter(({ builtin }) => !builtin)
  const drawn = []
  for (const { location, scalar } of colors) {
    attach((drawn[location] = gl.COLOR_ATTACHMENT0 + location), SCALARS[scalar].internal, size)
  }
  gl.drawBuffers(Array.from(drawn, (attachment) => attachment ?? gl.NONE))
  for (const { location, scalar, clear } of colors) gl[SCALARS[scalar].clear](gl.COLOR, location, Array(4).fill(clear))
  const depthTarget = targets.find(({ builtin }) => builtin)
  const depth = depthTarget && attach(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT32F, size)
  if (depth) gl.clearBufferfv(gl.DEPTH, 0, [depthTarget.clear])
  gl.enable(gl.DEPTH_TEST)
  gl.depthFunc(gl.ALWAYS)
  return { framebuffer, width: size[0], height: size[1], depth }
}

const DEPTH_COPY = [
  [gl.VERTEX_SHADER, 'void main() { gl_Position = vec4(gl_VertexID == 1 ? 3 : -1, gl_VertexID == 2 ? 3 : -1, 0, 1); }'],
  [
    gl.FRAGMENT_SHADER,
    'uniform highp sampler2D depth; out highp vec4 color; void main() { color = texelFetch(depth, ivec2(gl_FragCoord), 0); }',
  ],
]
const depthCopier = gl.createProgram()
for (const [type, text] of DEPTH_COPY) {
  const shader = gl.createShader(type)
  gl.shaderSource(shader, `#version 300 es\n${text}`)
  gl.compileShader(shader)
  gl.attachShader(depthCopier, shader)
}
gl.linkProgram(depthCopier)

/** WebGL cannot read depths back, so they are drawn into a colour target, which is left bound. */
function copyDepth({ depth, width, height }) {
  gl.activeTexture(gl.TEXTURE0)
  gl.bindFramebuffer(gl.FRAMEBUFFER, create('Framebuffer'))
  attach(gl.COLOR_ATTACHMENT0, gl.RGBA32F, [width, height])
  gl.bindTexture(gl.TEXTURE_2D, depth)
  gl.bindSampler(0, null)
  gl.bindVertexArray(null)
  gl.useProgram(depthCopier)
  gl.drawArrays(gl.TRIANGLES, 0, 3)
}

function readTarget(frame, { builtin, location, scalar, channels }) {
  const { Values, format, type } = SCALARS[scalar]
  gl.bindFramebuffer(gl.FRAMEBUFFER, frame.framebuffer)
  if (builtin) copyDepth(frame)
  else gl.readBuffer(gl.COLOR_ATTACHMENT0 + location)
  const texels = new Values(frame.width * frame.height * 4)
  gl.readPixels(0, 0, frame.width, frame.height, format, type, texels)
  return new Uint8Array(texels.filter((_, index) => index % 4 < channels).buffer)
}

function pointAttributes(attributes, base) {
  const stride = 16 * attributes.length
  attributes.forEach(({ location, scalar }, index) => {
    const offset = base * stride + 16 * index
    gl.enableVertexAttribArray(location)
    if (scalar === 'f32') gl.vertexAttribPointer(location, 4, gl.FLOAT, false, stride, offset)
    else gl.vertexAttribIPointer(location, 4, SCALARS[scalar].type, stride, offset)
  })
}

/** Without the extension a flat value comes from a triangle's last vertex, so each is turned to end with its first. */
function drawTriangles(count) {
  const turn = gl.getExtension('WEBGL_provoking_vertex') ? 0 : 1
  const indices = Uint16Array.from({ length: count }, (_, i) => i - (i % 3) + ((i + turn) % 3))
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, create('Buffer'))
  gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STATIC_DRAW)
  gl.drawElements(gl.TRIANGLES, count, gl.UNSIGNED_SHORT, 0)
}

function drawRound(job, program, { resources, vertices }) {
  program.set(Object.fromEntries(resources.map((resource) => [resource.name, valueOf(resource)])))
  const frame = createFrame(job)
  program.bind(frame)
  gl.bindVertexArray(create('VertexArray'))
  gl.bindBuffer(gl.ARRAY_BUFFER, create('Buffer'))
  gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STATIC_DRAW)
  const row = gl.getUniformLocation(program.program, 'side_row')
  for (const { viewport, base, first, count, instance } of job.draws) {
    gl.viewport(...viewport)
    gl.uniform1i(row, viewport[1])
    pointAttributes(job.attributes, base)
    // WebGL has no first instance, so the earlier ones are drawn too, and the last covers them.
    if (job.isPoints) gl.drawArraysInstanced(gl.POINTS, first, count, instance + 1)
    else drawTriangles(count)
  }
  const picture = job.targets.map((target) => readTarget(frame, target))
  const error = gl.getError()
  if (error) throw new Error(`WebGL error 0x${error.toString(16)}`)
  return picture
}

export function drawScene(job) {
  const extensions = Object.values(job.stages).flatMap(({ reflection }) => reflection.glsl.extensions)
  const lacking = extensions.find((name) => !gl.getExtension(name))
  if (lacking) return { lacking }
  const programs = new Map()
  try {
    const pictures = job.rounds.map((round) => {
      const key = JSON.stringify(round.constants)
      if (!programs.has(key)) programs.set(key, createProgram(gl, job.stages, { constants: round.constants }))
      return drawRound(job, programs.get(key), round)
    })
    return { pictures }
  } catch (error) {
    return { complaint: error.message }
  } finally {
    for (const program of programs.values()) program.destroy()
    for (const cleanUp of cleanUps) cleanUp()
    cleanUps = []
  }
}
