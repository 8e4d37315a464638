// Matrices are listed by rows, as HLSL writes them.
type Rows = number[][]

const DISTANCE = 8
const FOCAL_LENGTH = 2.9
const NEAR = 1
const FAR = 20

export const EYE = [0, 0, DISTANCE]

/** Looks at the origin from `EYE`, and fits the scene to the canvas's shorter side. */
export function viewProjection(width: number, height: number): Rows {
  const scale = FOCAL_LENGTH * Math.min(width, height)
  const depth = FAR / (FAR - NEAR)
  return [
    [scale / width, 0, 0, 0],
    [0, scale / height, 0, 0],
    [0, 0, -depth, depth * (DISTANCE - NEAR)],
    [0, 0, -1, DISTANCE],
  ]
}

export function spin(time: number): Rows {
  const yaw = 0.2 + 0.3 * time
  const pitch = -0.3 * Math.cos(0.2 * time)
  const [sinYaw, cosYaw, sinPitch, cosPitch] = [Math.sin(yaw), Math.cos(yaw), Math.sin(pitch), Math.cos(pitch)]
  return [
    [cosYaw, 0, sinYaw],
    [sinPitch * sinYaw, cosPitch, -sinPitch * cosYaw],
    [-cosPitch * sinYaw, sinPitch, cosPitch * cosYaw],
  ]
}
