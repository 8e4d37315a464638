// Random expressions whose value HLSL defines exactly. Floats only ever hold whole numbers far below 2^24,
// so neither rounding nor a fused multiply can make two right answers differ.
import type { Random } from './random.ts'

export const SCALARS = ['int', 'uint', 'float']
export const COMPONENTS = ['x', 'y', 'z', 'w']

export function typeName(scalar, width) {
  return width === 1 ? scalar : `${scalar}${width}`
}

/** Every function of a program has the variables that `place` names. */
export class Expressions {
  private readonly random: Random

  constructor(random: Random) {
    this.random = random
  }

  /** Something that can be assigned to. */
  place(scalar, width) {
    const { random } = this
    const vectors = [`${scalar}A`, `${scalar}B`, `state.${scalar}s`, `${scalar}Static`]
    vectors.push(`state.${scalar}Table[${random.below(2)}]`, `${scalar}Table[${this.index(2)}]`)
    if (scalar === 'float') vectors.push(`grid[${random.below(4)}]`, `grid[${this.index(4)}]`)
    if (width === 1 && random.below(6) === 0) return `${scalar}B[${this.index(4)}]`
    if (scalar === 'float' && random.below(8) === 0) {
      const cells = random.shuffled(['_m00', '_m12', '_m21', '_m33', '_m03', '_m30'])
      return `grid.${cells.slice(0, width).join('')}`
    }
    if (width === 4 && random.below(2) === 0) return random.pick(vectors)
    return `${random.pick(vectors)}.${random.shuffled(COMPONENTS).slice(0, width).join('')}`
  }

  private index(length) {
    return `uintA.${this.random.pick(COMPONENTS)} % ${length}u`
  }

  private literal(scalar) {
    const { random } = this
    if (scalar === 'float') return `(${random.below(9) - 4}.0)`
    if (scalar === 'int') return `int(${random.pick([0, 1, -1, 2, -7, 33, 2147483647, -2147483647])})`
    return `${random.pick([0, 1, 2, 5, 31, 32, 0x80000000, 0xffffffff])}u`
  }

  value(scalar, width, depth) {
    const { random } = this
    const type = typeName(scalar, width)
    if (depth === 0) return random.below(4) === 0 ? `((${type})${this.literal(scalar)})` : this.place(scalar, width)
    const same = () => this.value(scalar, width, random.below(depth))
    const other = (kind, length = width) => this.value(kind, length, depth - 1)
    const swizzle = () => Array.from({ length: width }, () => random.pick(COMPONENTS)).join('')
    const split = 1 + random.below(Math.max(width - 1, 1))
    return random.run([
      () => `(${same()} ${random.pick(['+', '-'])} ${same()})`,
      () => `${random.pick(['min', 'max'])}(${same()}, ${same()})`,
      () => `(${this.condition(depth - 1)} ? ${same()} : ${same()})`,
      () => `select(${other('int')} < ${other('int')}, ${same()}, ${same()})`,
      () => `(${other(scalar, 4)}).${swizzle()}`,
      () => (width === 1 ? same() : `${type}(${other(scalar, split)}, ${other(scalar, width - split)})`),
      () => `((${type})(${other('uint')} > ${other('uint')}))`,
      ...(scalar === 'float'
        ? this.floatForms(width, same, other, swizzle)
        : this.integerForms(scalar, width, same, other)),
    ])
  }

  private floatForms(width, same, other, swizzle) {
    const type = typeName('float', width)
    const small = (value) => `clamp(${value}, -9.0, 9.0)`
    const vector = () => small(other('float', 4))
    return [
      () => `(${small(same())} * ${small(same())})`,
      () => `(${small(same())} * ${small(other('float', 1))})`,
      () => `(-${same()})`,
      () => `${this.random.pick(['floor', 'ceil', 'trunc', 'round'])}(${same()} * 0.25)`,
      () => `step(${same()}, ${same()})`,
      () => `abs(${same()})`,
      () => `((${type})(${other('int')} % 16))`,
      () => `((${type})dot(${vector()}, ${vector()}))`,
      () => `mul(${small('grid')}, ${vector()}).${swizzle()}`,
      () => `mul(${vector()}, transpose(${small('grid')})).${swizzle()}`,
      () => `cross(${vector()}.xyz, ${vector()}.wzy).xyzx.${swizzle()}`,
    ]
  }

  private integerForms(scalar, width, same, other) {
    const { random } = this
    const type = typeName(scalar, width)
    return [
      () => `(${same()} ${random.pick(['*', '&', '|', '^', '<<', '>>'])} ${same()})`,
      () => `(${same()} ${random.pick(['/', '%'])} ((${same()} & 7) + 1))`,
      () => `(${random.pick(['~', '-'])}${same()})`,
      () => `((${type})${other(scalar === 'int' ? 'uint' : 'int')})`,
      () => `((${type})(${typeName('int', width)})(${other('float')} * 0.5))`,
      () => `((${type})${random.pick(['countbits', 'reversebits', 'firstbitlow', 'firstbithigh'])}(${other('uint')}))`,
    ]
  }

  condition(depth) {
    const { random } = this
    if (depth > 0 && random.below(3) === 0) {
      return `(${this.condition(depth - 1)} ${random.pick(['&&', '||'])} !${this.condition(depth - 1)})`
    }
    const scalar = random.pick(SCALARS)
    const width = 1 + random.below(2)
    const operator = random.pick(['<', '<=', '>', '>=', '==', '!='])
    const comparison = `(${this.value(scalar, width, depth)} ${operator} ${this.value(scalar, width, 0)})`
    return width === 1 ? comparison : random.pick(['any', 'all']) + comparison
  }
}
