/** Finds the output that each input of the next stage reads. */
import type { Note } from '../../../diagnostics/span.ts'
import { innermost, leafCount, numericOf, typeName } from '../../../hlsl/types/types.ts'
import type { Member } from './member.ts'
import { isStoredAlike, type Part, rowsOf, type Side } from './parts.ts'

export interface Match {
  /** By input. */
  readonly sources: Map<Part, Part>
  /** The inputs that have none, or one that will not do. */
  readonly faults: Fault[]
}

export interface Fault {
  readonly input: Part
  readonly output: Part | undefined
  readonly writer: Member
}

export function match(outputs: Side, inputs: Side): Match {
  const byKey = new Map(outputs.parts.map((part) => [part.key, part]))
  const byLocation = new Map(outputs.parts.map((part) => [part.location, part]))
  const found: Match = { sources: new Map(), faults: [] }
  for (const input of inputs.parts) {
    const opposite = byLocation.get(input.location)
    const isPinnedPair = input.variable.isPinned && opposite?.variable.isPinned === true
    const named = input.key === undefined || isPinnedPair ? undefined : byKey.get(input.key)
    const meetsByLocation = isPinnedPair || input.key === undefined || opposite?.key === undefined
    const output = named ?? (meetsByLocation ? opposite : undefined)
    if (output !== undefined && supplies(output, input)) found.sources.set(input, output)
    else if (!isUnreadable(input)) found.faults.push({ input, output, writer: outputs.member })
  }
  return found
}

/** Direct3D 9 fills up a register, where later versions refuse a reader that is wider. */
function supplies(output: Part, input: Part): boolean {
  const isFloat = ({ type }: Part): boolean => numericOf(innermost(type))!.class === 'float'
  const isWideEnough = leafCount(output.type) >= leafCount(input.type) || input.side.member.file.options.dx9 === true
  return isFloat(output) === isFloat(input) && isWideEnough
}

/** A pixel shader of Direct3D 9 may share a struct that has the point size, which goes no further than the rasterizer. */
export function isUnreadable({ semantic, side }: Part): boolean {
  const { file, entry } = side.member
  return file.options.dx9 === true && entry.stage === 'fragment' && /^psize0?$/i.test(semantic ?? '')
}

/** For a match by rows: whether it also holds between the whole variables. */
export function holdsForWholes({ sources }: Match): boolean {
  return [...sources].every(([input, output]) => {
    if (input.row !== output.row) return false
    return input.row === undefined || isStoredAlike(input.variable.type, output.variable.type)
  })
}

export function describeFault({ input, output, writer }: Fault): [string, Note[]] {
  const { name } = writer.entry.definition
  const subject = input.semantic ?? `location ${input.location}`
  const reads = `${titleOf(input.side.member)} reads ${subject}`
  const { locator } = writer.file.reporter
  if (output === undefined) {
    const written = writer.stage.variables.filter(({ direction }) => direction === 'output')
    const list = written.map(({ semantic, name: own }) => semantic ?? own).join(', ') || 'nothing'
    const note = { message: `'${name}' writes ${list}`, where: writer.entry.definition, locator }
    return [`${reads}, which ${titleOf(writer)} does not write`, [note]]
  }
  const rowType = ({ type }: Part): string => typeName(rowsOf(type)[0])
  const message = `${reads} as '${rowType(input)}', but ${titleOf(writer)} writes '${rowType(output)}'`
  return [
    message,
    [{ message: `'${output.variable.name}' is declared here`, where: output.variable.declared, locator }],
  ]
}

function titleOf({ entry: { stage, definition } }: Member): string {
  return `the ${stage} shader '${definition.name}'`
}
