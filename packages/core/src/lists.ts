/**
 * V8 has several kinds of array. A plain `[]` starts as one of numbers, and an array with a gap, or one that optimised
 * code made with `map`, is of a third kind. Code that meets a second kind is thrown away and compiled again, which a
 * cold build feels. So the lists that every pass walks are made here, as gapless arrays of objects.
 */

const EMPTY: readonly unknown[] = [null].slice(1)

export function emptyList<T>(): T[] {
  return EMPTY.slice() as T[]
}

export function mapList<T, U>(list: readonly T[], transform: (item: T, index: number) => U): U[] {
  const mapped = emptyList<U>()
  for (let i = 0; i < list.length; i++) mapped.push(transform(list[i], i))
  return mapped
}

/** Unlike `push(...items)`, it takes any number. */
export function appendAll<T>(list: T[], items: readonly T[]): void {
  for (let i = 0; i < items.length; i++) list.push(items[i])
}

/** Sets an item at or past the end. Any that it skips are undefined, but no gap. */
export function setAt<T>(list: T[], index: number, item: T): void {
  while (list.length < index) list.push(undefined as T)
  list.push(item)
}

/** For what a pass knows of each instruction, by id. It starts with nothing set. */
export function objectTable<T>(length: number): (T | undefined)[] {
  const table = new Array<T | undefined>(Math.max(length, 1))
  // The first item that is no number decides the kind.
  table[0] = undefined
  return table
}

/** A table for the numbers of an enum, with `rest` for those that have no entry. An object would hash such keys. */
export function denseTable<T>(length: number, rest: T, entries: Partial<Record<number, T>>): readonly T[] {
  return Object.assign(objectTable<T>(length).fill(rest), entries) as T[]
}
