// Runs in Chromium. A test's function gets what `open` gives, for one of three's three ways to draw.
import { createRoot } from '@react-three/fiber'
import { createElement } from 'react'
import * as classic from 'three'
import { EffectComposer } from 'three/addons/postprocessing/EffectComposer.js'
import { RenderPass } from 'three/addons/postprocessing/RenderPass.js'
import { ShaderPass } from 'three/addons/postprocessing/ShaderPass.js'
import * as tsl from 'three/tsl'
import * as nodes from 'three/webgpu'
import * as forWebgl from '../../packages/three/src/index.ts'
import * as forNodes from '../../packages/three/src/webgpu/index.ts'

const SIZE = 8

/** What the node renderer's materials report, and the others throw. */
let reported
addEventListener('error', (event) => {
  reported = event.error
  event.preventDefault()
})

async function createRenderer(path) {
  if (path === 'webgl') return new classic.WebGLRenderer()
  const renderer = await new nodes.WebGPURenderer({ forceWebGL: path === 'fallback' }).init()
  if (Boolean(renderer.backend.isWebGPUBackend) !== (path === 'webgpu')) throw new Error(`three is not on ${path}`)
  return renderer
}

async function open(path) {
  const THREE = path === 'webgl' ? classic : nodes
  const { createMaterial } = path === 'webgl' ? forWebgl : forNodes
  const renderer = await createRenderer(path)
  renderer.setSize(SIZE, SIZE)
  renderer.setClearColor(0, 1)
  renderer.outputColorSpace = THREE.LinearSRGBColorSpace
  const camera = new THREE.OrthographicCamera(-1, 1, 1, -1, 1, 9)
  camera.position.z = 5

  /** The colour in the middle of each quarter of the canvas: top left, top right, bottom left, bottom right. */
  function quarters() {
    const context = new OffscreenCanvas(SIZE, SIZE).getContext('2d', { willReadFrequently: true })
    context.drawImage(renderer.domElement, 0, 0)
    return [
      [1, 1],
      [6, 1],
      [1, 6],
      [6, 6],
    ].map(([x, y]) => [...context.getImageData(x, y, 1, 1).data].slice(0, 3))
  }
  const sceneOf = (...objects) => new THREE.Scene().add(...objects)
  const plane = (material, side = 2) => new THREE.Mesh(new THREE.PlaneGeometry(side, side), material)

  function draw(...objects) {
    reported = undefined
    renderer.render(sceneOf(...objects), camera)
    if (reported) throw reported
    return quarters()
  }

  /** Red and green above, blue and white below. */
  function picture() {
    const canvas = new OffscreenCanvas(2, 2)
    const bytes = [255, 0, 0, 255, 0, 255, 0, 255, 0, 0, 255, 255, 255, 255, 255, 255]
    canvas.getContext('2d').putImageData(new ImageData(new Uint8ClampedArray(bytes), 2), 0, 0)
    const nearest = { magFilter: THREE.NearestFilter, minFilter: THREE.NearestFilter, generateMipmaps: false }
    return Object.assign(new THREE.CanvasTexture(canvas), nearest)
  }

  /** Draws the scene through the passes. `onDepth` gets the scene's depth, in the form that the renderer has it. */
  async function postProcess(scene, materials, onDepth, samples = 0) {
    await new Promise(requestAnimationFrame)
    reported = undefined
    if (path === 'webgl') {
      const depthTexture = new THREE.DepthTexture(SIZE, SIZE)
      const composer = new EffectComposer(renderer, new THREE.WebGLRenderTarget(SIZE, SIZE, { depthTexture, samples }))
      onDepth?.(composer.readBuffer.depthTexture)
      for (const pass of [new RenderPass(scene, camera), ...materials.map((each) => new ShaderPass(each))])
        composer.addPass(pass)
      composer.render()
    } else {
      const scenePass = tsl.pass(scene, camera, { samples })
      onDepth?.(scenePass.getTextureNode('depth'))
      new THREE.RenderPipeline(
        renderer,
        materials.reduce((node, each) => each.asPass(node), scenePass),
      ).render()
    }
    if (reported) throw reported
    return quarters()
  }

  const react = { createRoot, createElement }
  return { THREE, createMaterial, renderer, camera, quarters, sceneOf, plane, draw, picture, postProcess, react }
}

globalThis.openThree = open
