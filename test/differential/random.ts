/** A small seeded generator, so that a seed names one program on every machine. */
export class Random {
  private state: number

  constructor(seed: number) {
    this.state = Math.imul(seed + 1, 0x9e3779b1)
  }

  /** A whole number from 0 up to, but not including, `end`. */
  below(end: number) {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) | 0
    const mixed = Math.imul(this.state ^ (this.state >>> 16), 0x45d9f3b)
    return (mixed >>> 8) % end
  }

  pick<T>(choices: readonly T[]) {
    return choices[this.below(choices.length)]
  }

  run<T>(choices: (() => T)[]) {
    return this.pick(choices)()
  }

  shuffled<T>(items: readonly T[]) {
    const rest = [...items]
    return items.map(() => rest.splice(this.below(rest.length), 1)[0])
  }
}
