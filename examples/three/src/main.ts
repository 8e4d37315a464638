import * as THREE from 'three'
import { OrbitControls } from 'three/addons/controls/OrbitControls.js'
import { createMaterial } from 'unplugin-hlsl/three'
import * as lantern from './lantern.hlsl'
import * as dusk from './sky.hlsl'
import * as water from './water.hlsl'

const GOLDEN_ANGLE = 2.39996
const places = Array.from({ length: 28 }, (_, i) => {
  const radius = 1.6 + 0.62 * i
  return new THREE.Vector2(radius * Math.sin(i * GOLDEN_ANGLE) - 1, radius * (Math.cos(i * GOLDEN_ANGLE) - 0.9) + 1)
})

const sea = new THREE.Mesh(seaGeometry(), createMaterial(water, { tint: new THREE.Color('teal'), lanterns: places }))

const sky = new THREE.Mesh(new THREE.SphereGeometry(400), createMaterial(dusk))
sky.material.side = THREE.BackSide

const lanterns = new THREE.InstancedMesh(new THREE.SphereGeometry(0.3), createMaterial(lantern), places.length)
places.forEach(({ x, y }, i) => {
  lanterns.setMatrixAt(i, new THREE.Matrix4().makeScale(1, 1.15, 1).setPosition(x, 0.3, y))
  lanterns.setColorAt(i, new THREE.Color().setHSL(0.01 + 0.012 * (i % 4), 1, 0.5))
})

const scene = new THREE.Scene().add(sea, sky, lanterns)
const camera = new THREE.PerspectiveCamera(42, 1, 0.1, 1000)
camera.position.set(0, 2.1, 9)

const renderer = new THREE.WebGLRenderer({ antialias: true })
renderer.toneMapping = THREE.ACESFilmicToneMapping
document.body.append(renderer.domElement)

const controls = new OrbitControls(camera, renderer.domElement)
Object.assign(controls, { enablePan: false, maxPolarAngle: 1.55, minDistance: 4, maxDistance: 30 })
controls.target.y = 1.45

resize()
addEventListener('resize', resize)
renderer.setAnimationLoop((milliseconds) => {
  for (const { material } of [sea, sky, lanterns]) material.values.time = milliseconds / 1000
  controls.update()
  renderer.render(scene, camera)
})

function resize(): void {
  renderer.setPixelRatio(Math.min(devicePixelRatio, 2))
  renderer.setSize(innerWidth, innerHeight)
  camera.aspect = innerWidth / innerHeight
  camera.updateProjectionMatrix()
}

/** A square that reaches the horizon, with most of its vertices near the middle. */
function seaGeometry(): THREE.BufferGeometry {
  const geometry = new THREE.PlaneGeometry(2, 2, 160, 160).rotateX(-Math.PI / 2)
  const coordinates = geometry.attributes.position.array
  coordinates.set(coordinates.map((value) => 20 * value + 380 * value ** 5))
  return geometry
}
