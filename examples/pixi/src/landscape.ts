import { FillGradient, Graphics } from 'pixi.js'

export const SIZE = { width: 1600, height: 900 }

/** As shares of the picture. */
export const SHORE = 0.6
export const SUN = { x: 0.62, y: 0.38 }

const SKY = ['#141a46', '#4a2a6e', '#c0507a', '#ff9868', '#ffd9a0']
const RIDGES = [
  { colour: '#a4527c', height: 170 },
  { colour: '#683572', height: 115 },
  { colour: '#2e2050', height: 60 },
]

function ridgeLine(height: number, seed: number): number[] {
  const base = SHORE * SIZE.height
  const points = [SIZE.width, SIZE.height, 0, SIZE.height]
  for (let x = 0; x <= SIZE.width; x += 8) {
    let peaks = 0
    for (const scale of [1, 2.3, 5.1, 11.7]) peaks += (1 - Math.abs(Math.sin((x * scale) / 260 + seed * scale))) / scale
    const valley = 0.35 + 1.5 * Math.abs(x / SIZE.width - SUN.x)
    points.push(x, base - height * valley * (0.35 + peaks))
  }
  return points
}

export function drawLandscape(): Graphics {
  const { width, height } = SIZE
  const colorStops = SKY.map((color, index) => ({ color, offset: (SHORE * index) / (SKY.length - 1) }))
  const picture = new Graphics().rect(0, 0, width, height).fill(new FillGradient({ colorStops }))
  for (let star = 1; star <= 90; star++) {
    const y = (star * star * 0.754) % 220
    picture.circle((star * 988.85) % width, y + 2, 1.2).fill({ color: 'white', alpha: 0.8 - y / 280 })
  }
  picture.circle(SUN.x * width, SUN.y * height, 62).fill('#fff3d6')
  RIDGES.forEach((ridge, index) => picture.poly(ridgeLine(ridge.height, 1.7 * index + 1)).fill(ridge.colour))
  return picture
}
