// Runs in the browser: draws a quad into a target of floats, with the functions of the HLSL.
import * as CLASSIC from 'three'
import * as TSL from 'three/tsl'
import * as THREE from 'three/webgpu'
import { toNode } from '../../packages/three/src/webgpu/index.ts'
import * as library from './library.hlsl?functions'
import { wrapped as wrappedAgain } from './library.hlsl?functions&define=UNUSED'
import { hsv2rgb, snoise } from './lygia.hlsl?functions'

const SIZE = 16
const functions = { ...library, wrappedAgain, hsv2rgb, snoise }
const nodes = Object.fromEntries(Object.entries(functions).map(([name, each]) => [name, toNode(each)]))
const camera = new THREE.OrthographicCamera(-1, 1, 1, -1, -1, 1)
const quadOf = (material) => new THREE.Mesh(new THREE.PlaneGeometry(2, 2), material)

/** Two by two. Red is 0 or 1 by the column, and green by the row. */
function corners(options = {}) {
  const texels = new Uint8Array([0, 0, 0, 255, 255, 0, 0, 255, 0, 255, 0, 255, 255, 255, 0, 255])
  return Object.assign(new THREE.DataTexture(texels, 2, 2), { needsUpdate: true }, options)
}

let opened

async function openRenderer(backEnd) {
  const renderer = await (opened ??= new THREE.WebGPURenderer({ forceWebGL: backEnd === 'fallback' }).init())
  if ('isWebGPUBackend' in renderer.backend !== (backEnd === 'webgpu')) throw new Error('three took another back end')
  return renderer
}

/** `scene` gives the node for the pixels. The result is one of them. */
async function drawNodes(backEnd, scene) {
  const renderer = await openRenderer(backEnd)
  function drawn(fragmentNode, options = {}) {
    const target = new THREE.RenderTarget(SIZE, SIZE, { type: THREE.HalfFloatType, ...options })
    renderer.setClearColor(0, 0)
    renderer.setRenderTarget(target)
    renderer.render(quadOf(Object.assign(new THREE.NodeMaterial(), { fragmentNode })), camera)
    return target
  }
  const target = drawn(scene({ ...TSL, ...nodes, THREE, corners, drawn }), { type: THREE.FloatType })
  const pixels = await renderer.readRenderTargetPixelsAsync(target, 0, 0, SIZE, SIZE)
  return Array.from(pixels.subarray(0, 4))
}

let classic

/** `scene` gives the text to put before `main`, the colour, and any uniforms. */
function drawSpliced(scene) {
  const renderer = (classic ??= new CLASSIC.WebGLRenderer())
  const { text, color, uniforms } = scene({ ...functions, corners })
  const material = new CLASSIC.MeshBasicMaterial()
  material.customProgramCacheKey = () => text + color
  material.onBeforeCompile = (shader) => {
    Object.assign(shader.uniforms, uniforms)
    shader.fragmentShader = shader.fragmentShader
      .replace('void main() {', `${text}\nvoid main() {`)
      .replace('#include <dithering_fragment>', `gl_FragColor = ${color};`)
  }
  const target = new CLASSIC.WebGLRenderTarget(SIZE, SIZE, { type: CLASSIC.FloatType })
  renderer.setRenderTarget(target)
  renderer.render(quadOf(material), camera)
  const pixel = new Float32Array(4)
  renderer.readRenderTargetPixels(target, 0, 0, 1, 1, pixel)
  return [...pixel]
}

Object.assign(globalThis, { drawNodes, drawSpliced })
