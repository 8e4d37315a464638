// These functions run in the page, so each holds all that it needs.

export function complaintInPage({ glsl, stage, extensions }) {
  // An extension stays on in its context, where it would hide that the reflection fails to list it.
  const contexts = (globalThis.validators ??= {})
  const gl = (contexts[extensions] ??= document.createElement('canvas').getContext('webgl2'))
  for (const name of extensions) gl.getExtension(name)
  const shader = gl.createShader(stage === 'vertex' ? gl.VERTEX_SHADER : gl.FRAGMENT_SHADER)
  gl.shaderSource(shader, glsl)
  gl.compileShader(shader)
  const complaint = gl.getShaderParameter(shader, gl.COMPILE_STATUS) ? undefined : gl.getShaderInfoLog(shader)
  gl.deleteShader(shader)
  return complaint
}

export function drawInPage(scene) {
  const { vertex, fragment, size: [width, height] = [1, 1], buffers, textures = {}, samplers = {}, isCanvas } = scene
  const COVER = `#version 300 es
    void main() { gl_Position = vec4(gl_VertexID == 1 ? 3.0 : -1.0, gl_VertexID == 2 ? 3.0 : -1.0, 0.0, 1.0); }`
  const DATA_WIDTH = 8
  const gl = (globalThis.drawing ??= document.createElement('canvas').getContext('webgl2'))
  const stages = vertex ? [vertex, fragment] : [fragment]
  const extensions = [
    'EXT_color_buffer_float',
    'OES_texture_float_linear',
    ...stages.flatMap((each) => each.extensions),
  ]
  for (const name of extensions) gl.getExtension(name)
  const program = gl.createProgram()
  const at = (name) => gl.getUniformLocation(program, name)
  const keyOf = ({ resource, element }) => (element === undefined ? resource : `${resource}[${element}]`)
  let units = 0
  let blocks = 0

  function link() {
    for (const [kind, text] of [
      [gl.VERTEX_SHADER, vertex?.glsl ?? COVER],
      [gl.FRAGMENT_SHADER, fragment.glsl],
    ]) {
      const shader = gl.createShader(kind)
      gl.shaderSource(shader, text)
      gl.compileShader(shader)
      if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(`${gl.getShaderInfoLog(shader)}\n${text}`)
      gl.attachShader(program, shader)
      gl.deleteShader(shader)
    }
    gl.linkProgram(program)
    if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program))
    gl.useProgram(program)
  }

  function wordsOf(source, length) {
    const words = new Uint32Array(length)
    words.set(buffers[keyOf(source)].slice(0, length))
    return words
  }

  function bindBlock(block) {
    const index = gl.getUniformBlockIndex(program, block.name)
    if (index === gl.INVALID_INDEX) return
    gl.uniformBlockBinding(program, index, blocks)
    gl.bindBufferBase(gl.UNIFORM_BUFFER, blocks++, gl.createBuffer())
    gl.bufferData(gl.UNIFORM_BUFFER, wordsOf(block, block.size / 4), gl.STATIC_DRAW)
  }

  function setUniform(uniform) {
    const { name, type, offset, arrays, matrix } = uniform
    const steps = (starts, length, stride) =>
      starts.flatMap((start) => Array.from({ length }, (_, i) => start + i * stride))
    const [columns = 1, rows = columns] = type.match(/\d/g)?.map(Number) ?? []
    let offsets = arrays.reduce((starts, { length, stride }) => steps(starts, length, stride), [offset])
    offsets = matrix
      ? steps(steps(offsets, columns, matrix.columnStride), rows, matrix.rowStride)
      : steps(offsets, columns, 4)
    const { buffer } = Uint32Array.from(offsets, (each) => buffers[keyOf(uniform)][each / 4])
    if (matrix) gl[`uniformMatrix${type.slice(3)}fv`](at(name), false, new Float32Array(buffer))
    else if (type[0] === 'u') gl[`uniform${columns}uiv`](at(name), new Uint32Array(buffer))
    else if (type[0] === 'i') gl[`uniform${columns}iv`](at(name), new Int32Array(buffer))
    else gl[`uniform${columns}fv`](at(name), new Float32Array(buffer))
  }

  function bindTexture(name, target, filter, hasLevels) {
    gl.activeTexture(gl.TEXTURE0 + units)
    gl.uniform1i(at(name), units++)
    gl.bindTexture(target, gl.createTexture())
    gl.texParameteri(target, gl.TEXTURE_MAG_FILTER, gl[filter])
    gl.texParameteri(target, gl.TEXTURE_MIN_FILTER, gl[hasLevels ? `${filter}_MIPMAP_NEAREST` : filter])
  }

  function bindData(data) {
    const { length } = buffers[keyOf(data)]
    const rows = Math.ceil(length / 4 / DATA_WIDTH)
    const words = wordsOf(data, rows * DATA_WIDTH * 4)
    bindTexture(data.name, gl.TEXTURE_2D, 'NEAREST', false)
    const [format, ...layout] =
      data.type === 'sampler2D'
        ? [gl.RGBA32F, gl.RGBA, gl.FLOAT, new Float32Array(words.buffer)]
        : [gl.RGBA32UI, gl.RGBA_INTEGER, gl.UNSIGNED_INT, words]
    gl.texImage2D(gl.TEXTURE_2D, 0, format, DATA_WIDTH, rows, 0, ...layout)
    if (data.length) gl.uniform1ui(at(data.length), data.holds === 'bytes' ? length * 4 : length / 4)
  }

  function bindSampler(pair) {
    const {
      size: [w, h = 1, layers = 1],
      levels,
    } = textures[keyOf(pair)]
    const { filter = 'NEAREST', wrap = 'CLAMP_TO_EDGE' } = (pair.sampler && samplers[keyOf(pair.sampler)]) ?? {}
    const shape = /Cube|Array|3D/.exec(pair.type)?.[0]
    const target =
      { Cube: gl.TEXTURE_CUBE_MAP, Array: gl.TEXTURE_2D_ARRAY, '3D': gl.TEXTURE_3D }[shape] ?? gl.TEXTURE_2D
    const isShadow = pair.type.endsWith('Shadow')
    const [format, channels] = isShadow ? [gl.DEPTH_COMPONENT32F, gl.DEPTH_COMPONENT] : [gl.RGBA32F, gl.RGBA]
    bindTexture(pair.name, target, filter, levels.length > 1)
    for (const axis of 'STR') gl.texParameteri(target, gl[`TEXTURE_WRAP_${axis}`], gl[wrap])
    gl.texParameteri(target, gl.TEXTURE_MAX_LEVEL, levels.length - 1)
    if (isShadow) gl.texParameteri(target, gl.TEXTURE_COMPARE_MODE, gl.COMPARE_REF_TO_TEXTURE)
    levels.forEach((numbers, level) => {
      const sides = [w, h].map((side) => Math.max(side >> level, 1))
      const texels = Float32Array.from(numbers)
      const upload = (face, start) => gl.texImage2D(face, level, format, ...sides, 0, channels, gl.FLOAT, texels, start)
      if (shape === undefined) upload(target, 0)
      else if (shape !== 'Cube') gl.texImage3D(target, level, format, ...sides, layers, 0, channels, gl.FLOAT, texels)
      else
        for (let face = 0; face < 6; face++) upload(gl.TEXTURE_CUBE_MAP_POSITIVE_X + face, (face * texels.length) / 6)
    })
    if (pair.levels) gl.uniform1ui(at(pair.levels), levels.length)
  }

  function drawAndRead() {
    const isFloat = fragment.outputs[0].type === 'vec4'
    const pixels = new (isFloat ? Float32Array : Uint32Array)(width * height * 4)
    const target = gl.createRenderbuffer()
    gl.bindRenderbuffer(gl.RENDERBUFFER, target)
    gl.renderbufferStorage(gl.RENDERBUFFER, isFloat ? gl.RGBA32F : gl.RGBA32UI, width, height)
    gl.bindFramebuffer(gl.FRAMEBUFFER, gl.createFramebuffer())
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, target)
    gl.viewport(0, 0, width, height)
    gl.frontFace(isCanvas ? gl.CW : gl.CCW)
    gl.drawArrays(gl.TRIANGLES, 0, 3)
    gl.readPixels(
      0,
      0,
      width,
      height,
      isFloat ? gl.RGBA : gl.RGBA_INTEGER,
      isFloat ? gl.FLOAT : gl.UNSIGNED_INT,
      pixels,
    )
    const rows = Array.from({ length: height }, (_, y) => [...pixels.subarray(y * width * 4, (y + 1) * width * 4)])
    return (isCanvas ? rows.reverse() : rows).flat()
  }

  link()
  for (const stage of stages) {
    stage.blocks.forEach(bindBlock)
    stage.uniforms.forEach(setUniform)
    stage.dataTextures.forEach(bindData)
    stage.samplers.forEach(bindSampler)
    if (stage.topRowFirst) gl.uniform1i(at(stage.topRowFirst), isCanvas ? 0 : 1)
    if (stage.targetHeight) gl.uniform1f(at(stage.targetHeight), height)
  }
  gl.bindVertexArray(gl.createVertexArray())
  for (const [location, numbers] of Object.entries(scene.attributes ?? {})) {
    gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer())
    gl.bufferData(gl.ARRAY_BUFFER, Float32Array.from(numbers), gl.STATIC_DRAW)
    gl.enableVertexAttribArray(+location)
    gl.vertexAttribPointer(+location, 4, gl.FLOAT, false, 0, 0)
  }
  const firstDistance = vertex?.clipDistances && gl.getExtension('WEBGL_clip_cull_distance').CLIP_DISTANCE0_WEBGL
  const distances = Array.from({ length: vertex?.clipDistances ?? 0 }, (_, i) => firstDistance + i)
  for (const distance of distances) gl.enable(distance)
  if (scene.multipliesSources) gl.enable(gl.BLEND)
  if (scene.multipliesSources) gl.blendFunc(gl.getExtension('WEBGL_blend_func_extended').SRC1_COLOR_WEBGL, gl.ZERO)
  const pixels = drawAndRead()
  for (const state of [gl.BLEND, ...distances]) gl.disable(state)
  gl.deleteProgram(program)
  const error = gl.getError()
  if (error !== gl.NO_ERROR) throw new Error(`WebGL error 0x${error.toString(16)}`)
  return pixels
}
