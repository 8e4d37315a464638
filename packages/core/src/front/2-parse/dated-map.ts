/**
 * The body of a header's function is read only once something calls it, which may be long after its place in the file.
 * It must then see the names that were declared before it, and no others. So tables remember when each was added.
 */
import type { Position } from '../../diagnostics/span.ts'

/** Time is a position among the tokens. */
export class Clock {
  now: Position = 0

  at<T>(time: Position, work: () => T): T {
    const present = this.now
    this.now = time
    const result = work()
    this.now = present
    return result
  }
}

interface Version<T> {
  readonly value: T | undefined
  readonly since: Position
  earlier: Version<T> | undefined
}

/** A map that holds what it held at the clock's time. */
export class DatedMap<T> {
  private readonly clock: Clock
  private readonly latest = new Map<string, Version<T>>()

  constructor(clock: Clock) {
    this.clock = clock
  }

  get(name: string): T | undefined {
    let version = this.latest.get(name)
    while (version !== undefined && version.since > this.clock.now) version = version.earlier
    return version?.value
  }

  has(name: string): boolean {
    return this.get(name) !== undefined
  }

  set(name: string, value: T | undefined): void {
    const since = this.clock.now
    let later: Version<T> | undefined
    let earlier = this.latest.get(name)
    for (; earlier !== undefined && earlier.since > since; earlier = earlier.earlier) later = earlier
    if (later === undefined) this.latest.set(name, { value, since, earlier })
    else later.earlier = { value, since, earlier }
  }

  delete(name: string): void {
    this.set(name, undefined)
  }

  keys(): string[] {
    return [...this.latest.keys()].filter((name) => this.has(name))
  }
}
