/** Joins the outputs and inputs that meet into wires, and gives each wire a location that all its stages have free. */
import { Modifier } from '../../../hlsl/types/modifiers.ts'
import { type NumericType, UINT } from '../../../hlsl/types/numeric.ts'
import type { Type } from '../../../hlsl/types/types.ts'
import { locationCountOf } from '../stage/locations.ts'
import type { Match } from './match.ts'
import { type Part, rowsOf, type Side } from './parts.ts'

/** One value between stages. An output is on several where its readers disagree on how to interpolate it. */
export interface Wire {
  readonly outputs: Part[]
  readonly inputs: Part[]
  readonly interpolation: Modifier
  readonly type: Type
  location: number
}

/** Undefined where what the shaders pin leaves no way. `reserved` locations are never chosen. */
export function layWires(
  writers: readonly Side[],
  matches: readonly Match[],
  reserved: ReadonlySet<number>,
): Wire[] | undefined {
  const read = joinParts(matches)
  const wired = new Set(read.flatMap(({ outputs }) => outputs))
  const outputs = writers.flatMap(({ parts }) => parts)
  const board = new Board(outputs)

  // Those that are pinned go first, then those that agree already, so that as little as possible moves.
  const urgency = (wire: Wire): number => (partsOf(wire).some(isPinned) ? 0 : agreedLocations(wire).length > 0 ? 1 : 2)
  const unread = outputs.filter((part) => !wired.has(part) && !isPinned(part)).map(loneWire)
  const wires = [...read.toSorted((a, b) => urgency(a) - urgency(b)), ...unread]
  const displaced: Wire[] = []
  for (const wire of wires) {
    if (new Set(wire.outputs.map(({ side }) => side)).size < wire.outputs.length) return undefined
    const location = wantedLocations(wire).find((each) => board.isFree(wire, each))
    if (location !== undefined) board.take(wire, location)
    else if (wire.inputs.some(isPinned)) return undefined
    else displaced.push(wire)
  }
  for (const wire of displaced) {
    let location = 0
    while (reserved.has(location) || !board.isFree(wire, location)) location++
    board.take(wire, location)
  }

  const atTheirPins = new Set(
    wires.flatMap((wire) => wire.outputs.filter(({ location }) => location === wire.location)),
  )
  return [...wires, ...outputs.filter((part) => isPinned(part) && !atTheirPins.has(part)).map(loneWire)]
}

/** `linear` only spells out the default. */
export function interpolationOf({ variable }: Part): Modifier {
  return variable.modifiers & Modifier.Interpolation & ~Modifier.Linear
}

function isPinned({ variable }: Part): boolean {
  return variable.isPinned
}

function partsOf({ outputs, inputs }: Wire): Part[] {
  return [...outputs, ...inputs]
}

function loneWire(output: Part): Wire {
  const { type, location } = output
  return { outputs: [output], inputs: [], interpolation: interpolationOf(output), type, location }
}

function agreedLocations({ outputs, inputs }: Wire): number[] {
  const read = new Set(inputs.map(({ location }) => location))
  return outputs.map(({ location }) => location).filter((location) => read.has(location))
}

function wantedLocations(wire: Wire): number[] {
  const pinnedInput = wire.inputs.find(isPinned)
  if (pinnedInput !== undefined) return [pinnedInput.location]
  const locationsOf = (parts: Part[]): number[] => parts.map(({ location }) => location)
  return [...locationsOf(wire.outputs.filter(isPinned)), ...agreedLocations(wire), ...locationsOf(wire.outputs)]
}

/** An output as some of its readers want it. Those that share a reader end up in one wire. */
interface Tap {
  readonly output: Part
  readonly interpolation: Modifier
  readonly inputs: Part[]
}

function joinParts(matches: readonly Match[]): Wire[] {
  const tapsOfOutput = new Map<Part, Map<string, Tap>>()
  const tapsOfInput = new Map<Part, Tap[]>()
  for (const [input, output] of matches.flatMap(({ sources }) => [...sources])) {
    const earlier = tapsOfInput.get(input) ?? []
    // Only a pixel shader interpolates. Any other reader takes what its first writer declares.
    const isInterpolated = input.side.member.entry.stage === 'fragment'
    const interpolation = earlier[0]?.interpolation ?? interpolationOf(isInterpolated ? input : output)
    const pin = isPinned(input) && input.location !== output.location ? input.location : ''
    const taps = tapsOfOutput.get(output) ?? new Map<string, Tap>()
    const tap = taps.get(`${interpolation} ${pin}`) ?? { output, interpolation, inputs: [] }
    tap.inputs.push(input)
    earlier.push(tap)
    tapsOfOutput.set(output, taps.set(`${interpolation} ${pin}`, tap))
    tapsOfInput.set(input, earlier)
  }

  const wires: Wire[] = []
  const joined = new Set<Part>()
  for (const [first, [{ interpolation }]] of tapsOfInput) {
    if (joined.has(first)) continue
    const inputs = new Set([first])
    const taps = new Set<Tap>()
    for (const input of inputs) {
      joined.add(input)
      for (const tap of tapsOfInput.get(input)!) {
        if (!taps.has(tap)) for (const other of tap.inputs) inputs.add(other)
        taps.add(tap)
      }
    }
    const outputs = [...new Set([...taps].map(({ output }) => output))]
    wires.push({ outputs, inputs: [...inputs], interpolation, type: widest([...outputs, ...inputs]), location: 0 })
  }
  return wires
}

/** Whole arrays and matrices meet only where they are alike. */
function widest(parts: readonly Part[]): Type {
  if (rowsOf(parts[0].type).length > 1) return parts[0].type
  const types = parts.map(({ type }) => type as NumericType)
  const numbers = types.filter((type) => type.class !== 'bool')
  const scalar = numbers.reduce((best, type) => (type.bits > best.bits ? type : best), numbers[0] ?? UINT)
  return scalar.vectorOrScalar(Math.max(...types.map(({ size }) => size)))
}

/** Which locations each side has given away. That of a pinned output is kept for a wire of its own. */
class Board {
  private readonly holders = new Map<Side, Map<number, Part | Wire>>()

  constructor(outputs: readonly Part[]) {
    for (const part of outputs.filter(isPinned)) this.hold(part.side, part.location, part.type, part)
  }

  isFree(wire: Wire, location: number): boolean {
    const locations = Array.from({ length: locationCountOf(wire.type) }, (_, i) => location + i)
    return partsOf(wire).every((part) =>
      locations.every((each) => {
        const holder = this.holders.get(part.side)?.get(each)
        return holder === undefined || (holder === part && part.location === location)
      }),
    )
  }

  take(wire: Wire, location: number): void {
    wire.location = location
    for (const { side } of partsOf(wire)) this.hold(side, location, wire.type, wire)
  }

  private hold(side: Side, location: number, type: Type, holder: Part | Wire): void {
    const holders = this.holders.get(side) ?? new Map<number, Part | Wire>()
    for (let i = 0; i < locationCountOf(type); i++) holders.set(location + i, holder)
    this.holders.set(side, holders)
  }
}
