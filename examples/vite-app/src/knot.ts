type Vector = [number, number, number]

export interface Mesh {
  /** Position, normal and texture coordinates, as `Vertex` in mesh.hlsl lists them. */
  vertices: Float32Array<ArrayBuffer>
  indices: Uint16Array<ArrayBuffer>
}

const RINGS = 256
const SIDES = 32
const THICKNESS = 0.35
const TEXTURE_REPEATS = 4

function combine(a: Vector, aScale: number, b: Vector, bScale: number): Vector {
  return a.map((value, i) => value * aScale + b[i] * bScale) as Vector
}

function unitCross(a: Vector, b: Vector): Vector {
  const cross: Vector = [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]]
  return combine(cross, 1 / Math.hypot(...cross), cross, 0)
}

/** The centre line of a trefoil, for `t` from 0 to 1. */
function centre(t: number): Vector {
  const angle = 2 * Math.PI * t
  const radius = 1.15 + 0.55 * Math.cos(3 * angle)
  return [radius * Math.sin(2 * angle), radius * Math.cos(2 * angle), 0.6 * Math.sin(3 * angle)]
}

/** How far along the knot each ring is, from 0 to 1, so that the texture is not stretched. */
function ringDistances(): number[] {
  const distances = [0]
  for (let ring = 0; ring < RINGS; ring++) {
    const step = combine(centre((ring + 1) / RINGS), 1, centre(ring / RINGS), -1)
    distances.push(distances[ring] + Math.hypot(...step))
  }
  return distances.map((distance) => distance / distances[RINGS])
}

export function createKnot(): Mesh {
  const vertices: number[] = []
  const indices: number[] = []
  const distances = ringDistances()
  for (let ring = 0; ring <= RINGS; ring++) {
    const t = ring / RINGS
    const tangent = combine(centre(t + 1e-4), 1, centre(t), -1)
    const across = unitCross(tangent, [0, 0, 1])
    const up = unitCross(across, tangent)
    for (let side = 0; side <= SIDES; side++) {
      const angle = (2 * Math.PI * side) / SIDES
      const normal = combine(across, Math.cos(angle), up, Math.sin(angle))
      vertices.push(
        ...combine(centre(t), 1, normal, THICKNESS),
        ...normal,
        distances[ring] * TEXTURE_REPEATS,
        side / SIDES,
      )
      const here = ring * (SIDES + 1) + side
      const ahead = here + SIDES + 1
      if (ring < RINGS && side < SIDES) indices.push(here, ahead, here + 1, here + 1, ahead, ahead + 1)
    }
  }
  return { vertices: Float32Array.from(vertices), indices: Uint16Array.from(indices) }
}
