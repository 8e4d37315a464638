/** Makes the stages of some pairs meet by semantic, by changing their plans. */
import { Modifier } from '../../../hlsl/types/modifiers.ts'
import { locationCountOf, reservedLocations, semanticKey } from '../stage/locations.ts'
import type { Direction, StageVariable } from '../stage/plan.ts'
import { type Fault, holdsForWholes, isUnreadable, type Match, match } from './match.ts'
import type { Member, Pair } from './member.ts'
import { isStoredAlike, type Part, type Side, sideOf } from './parts.ts'
import { interpolationOf, layWires, type Wire } from './wires.ts'

/** Makes each side once. */
export class Sides {
  private readonly byRows: boolean
  private readonly known = { input: new Map<Member, Side>(), output: new Map<Member, Side>() }

  constructor(byRows: boolean) {
    this.byRows = byRows
  }

  get writers(): Side[] {
    return [...this.known.output.values()]
  }

  get readers(): Side[] {
    return [...this.known.input.values()]
  }

  match({ writer, reader }: Pair): Match {
    return match(this.of(writer, 'output'), this.of(reader, 'input'))
  }

  /** Why the writer does not supply the reader; nothing if it does. */
  faultsOf(pair: Pair): Fault[] {
    return isPackedByHand(pair) ? [] : this.match(pair).faults
  }

  private of(member: Member, direction: Direction): Side {
    const known = this.known[direction]
    if (!known.has(member)) known.set(member, sideOf(member, direction, this.byRows))
    return known.get(member)!
  }
}

/** With `vk::component`, several varyings share a location, and none may move or grow. */
function isPackedByHand({ writer, reader }: Pair): boolean {
  return [writer, reader].some(({ stage }) => stage.variables.some(({ component }) => component !== undefined))
}

/** The pairs must have no faults. Where it cannot be done, it changes nothing, and gives an input that is left wrong. */
export function linkVaryings(pairs: readonly Pair[]): Part | undefined {
  if (pairs.some(isPackedByHand)) return undefined
  const rows = new Sides(true)
  const sides = pairs.every((pair) => holdsForWholes(rows.match(pair))) ? new Sides(false) : rows
  const matches = pairs.map((pair) => sides.match(pair))
  const wires = layWires(sides.writers, matches, reservedLocations(pairs[0].writer.file.options))
  const wiring = wires && wiringOf(wires)
  if (wiring === undefined || sides.writers.some((side) => isRigid(side) && !keepsShapes(side, wiring))) {
    return matches
      .flatMap(({ sources }) => [...sources])
      .find(([input, output]) => input.location !== output.location)?.[0]
  }
  const names = nameWires(wires!)
  for (const side of [...sides.writers, ...sides.readers]) rewire(side, wiring, names)
  return undefined
}

type Wiring = Map<Part, Wire[]>

function wiringOf(wires: readonly Wire[]): Wiring {
  const wiring: Wiring = new Map()
  for (const wire of wires) {
    for (const part of [...wire.outputs, ...wire.inputs]) wiring.set(part, [...(wiring.get(part) ?? []), wire])
  }
  return wiring
}

/** A mesh shader stores straight into its outputs, component by component. */
function isRigid({ member }: Side): boolean {
  return member.entry.stage === 'mesh'
}

function keepsShapes({ parts }: Side, wiring: Wiring): boolean {
  return parts.every((part) => keepsShape(part, wiring.get(part)!))
}

function keepsShape({ row, type }: Part, wires: readonly Wire[]): boolean {
  return row === undefined && wires.length === 1 && isStoredAlike(type, wires[0].type)
}

/** For targets that match by name: names for the wires that cannot go by the semantic at both their ends. */
function nameWires(wires: readonly Wire[]): Map<Wire, string> {
  const names = new Map<Wire, string>()
  const named = new Set<Part>()
  for (const wire of wires) {
    const { outputs, inputs, location } = wire
    const { key, semantic } = outputs[0]
    const isPlain = [...outputs, ...inputs].every((part) => part.key === key && !named.has(part))
    if (isPlain) for (const output of outputs) named.add(output)
    else names.set(wire, `${semanticKey(semantic ?? 'VARYING')}_AT${location}`)
  }
  return names
}

function rewire({ member: { stage }, parts }: Side, wiring: Wiring, names: Map<Wire, string>): void {
  for (const part of parts) {
    const { variable, row } = part
    const wires = wiring.get(part) ?? []
    if (wires.length === 0 && !isUnreadable(part)) continue
    const placeOn = (wire: Wire): Pick<StageVariable, 'location' | 'modifiers' | 'linkName'> => ({
      location: wire.location,
      modifiers: modifiersOn(wire, part),
      linkName: names.get(wire),
    })
    if (keepsShape(part, wires)) {
      Object.assign(variable, placeOn(wires[0]))
      continue
    }
    const carriers = wires.map((wire) => ({ ...carrierOf(part, wire), ...placeOn(wire) }))
    variable.carriers ??= []
    variable.carriers[row ?? 0] = carriers
  }
  const variables = stage.variables.flatMap((variable) => variable.carriers?.flat() ?? variable)
  stage.variables.splice(0, Infinity, ...variables)
}

function carrierOf({ variable, row, semantic }: Part, { type }: Wire): StageVariable {
  const index = row === undefined ? '' : `[${row}]`
  return {
    ...variable,
    path: variable.path + index,
    name: variable.name + index,
    type,
    semantic,
    semanticIndex: Number(/\d*$/.exec(semantic ?? '')![0]),
    locationCount: locationCountOf(type),
    carriers: undefined,
  }
}

/** The pixel shader's interpolation is the one that counts. */
function modifiersOn({ inputs }: Wire, part: Part): Modifier {
  const { modifiers, direction } = part.variable
  const pixelInput = inputs.find(({ side }) => side.member.entry.stage === 'fragment')
  if (direction === 'input' || pixelInput === undefined || interpolationOf(pixelInput) === interpolationOf(part)) {
    return modifiers
  }
  return (modifiers & ~Modifier.Interpolation) | (pixelInput.variable.modifiers & Modifier.Interpolation)
}
