/** Links the entry points of one file, so that each works with any that supplies it, whichever is being compiled. */
import { CompileError } from '../../../api/diagnostic.ts'
import type { Stage } from '../../../api/options.ts'
import { Reporter } from '../../../diagnostics/reporter.ts'
import { type InterfacePlan, planInterface } from '../index.ts'
import { planResources, resourceVariantOf } from '../resources.ts'
import { couldBeEntryPoint, type EntryPoint, findPair, listFileEntryPoints } from '../stage/index.ts'
import { stageOfFileName, stageOfSignature } from '../stage/infer-stage.ts'
import { describeFault, type Fault } from './match.ts'
import { type CheckedFile, hasVaryings, mayFeed, type Member, type Pair } from './member.ts'
import { bindTogether, failOnFaults, planMember } from './program.ts'
import { linkVaryings, Sides } from './varyings.ts'

interface Unplanned extends Pick<Member, 'file' | 'entry'> {
  /** It may be no more than a helper, so it never makes or spoils the file's pair. */
  readonly isCalled?: boolean
}

export class FileLinker {
  private readonly readings: readonly Reading[]
  private entryPoints: Unplanned[] | undefined = undefined
  private linking: Linking | undefined = undefined

  constructor(readings: readonly Reading[]) {
    this.readings = readings
  }

  plan(file: CheckedFile, entry: EntryPoint): InterfacePlan {
    const { program, options, reporter } = file
    const alone = (): InterfacePlan => planInterface(program, entry, options, reporter)
    if (options.linkStages === false || !hasVaryings(entry.stage)) return alone()
    const listed = (this.entryPoints ??= this.readings.flatMap(listDrawingStages))
    const others = listed.filter((each) => each.entry.definition !== entry.definition)
    if (!others.some(({ entry: { stage } }) => mayFeed(stage, entry.stage) || mayFeed(entry.stage, stage)))
      return alone()

    // The members are planned in silence, so this is what reports the entry point's own faults.
    planMember(file, entry)
    const isListed = listed.some(
      (each) => each.entry.definition === entry.definition && each.entry.stage === entry.stage,
    )
    const linking = isListed ? (this.linking ??= new Linking(listed)) : new Linking([...others, { file, entry }])
    return linking.plan(entry) ?? alone()
  }
}

/** The file as it is for one stage, or for all. */
interface Reading {
  readonly file: CheckedFile
  readonly stage?: Stage
}

function listDrawingStages({ file, stage: only }: Reading): Unplanned[] {
  const own = listFileEntryPoints(file.program).filter(({ stage }) => hasVaryings(stage) && stage === (only ?? stage))
  const found = new Map(own.map((entry) => [entry.definition, { file, entry, isCalled: false }]))
  // The option `entryPoint` may also name a shader that another of its stage calls.
  for (const { entry: caller } of found.values()) {
    for (const { callee: definition } of caller.definition.calls) {
      const isFunction = definition.owner === undefined && !definition.isTemplateInstance
      if (found.has(definition) || !isFunction || !couldBeEntryPoint(definition)) continue
      const stage = stageOfSignature(definition)
      if (stage === caller.stage) found.set(definition, { file, entry: { definition, stage }, isCalled: true })
    }
  }
  return [...found.values()]
}

class Linking {
  private readonly members: (Member & Unplanned)[]
  private readonly rows = new Sides(true)
  /** Those in which the writer supplies the reader. */
  private readonly pairs: Pair[] = []
  private readonly plans = new Map<Member, InterfacePlan>()

  constructor(entryPoints: readonly Unplanned[]) {
    this.members = entryPoints.flatMap((each) => planInSilence(each) ?? [])
    for (const writer of this.members) {
      for (const reader of this.members) {
        const pair = { writer, reader }
        if (mayFeed(writer.entry.stage, reader.entry.stage) && this.rows.faultsOf(pair).length === 0)
          this.pairs.push(pair)
      }
    }
  }

  /** Undefined where it goes with no other. */
  plan({ definition }: EntryPoint): InterfacePlan | undefined {
    const member = this.members.find(({ entry }) => entry.definition === definition)
    if (member === undefined) return undefined
    this.checkSupply(member)
    if (!this.plans.has(member)) this.linkGroupOf(member)
    return this.plans.get(member)
  }

  private linkGroupOf(first: Member): void {
    const neighbours = (member: Member): Member[] =>
      this.pairs.flatMap(({ writer, reader }) => (writer === member ? reader : reader === member ? writer : []))
    const group = closureOf(first, neighbours)
    if (group.size === 1) return
    const pairs = this.pairs.filter(({ writer }) => group.has(writer))
    const stranded = linkVaryings(pairs)
    if (stranded !== undefined) {
      const { name, declared } = stranded.variable
      const message = `'${name}' cannot be given one location in all the stages of this file; declare it alike in each`
      stranded.side.member.file.reporter.warn('unlinked-stages', message, declared)
    }

    const members = this.members.filter((member) => group.has(member))
    const readersOf = (member: Member): Member[] =>
      pairs.flatMap(({ writer, reader }) => (writer === member ? reader : []))
    const later = new Map(members.map((member) => [member, closureOf(member, readersOf)]))
    const plans = bindTogether(members, (a, b) => later.get(a)!.has(b) || later.get(b)!.has(a))
    members.forEach((member, i) => this.plans.set(member, plans[i]))
  }

  /** The file's own pair must work. Any other reader may be meant for a stage of another file. */
  private checkSupply(reader: Member): void {
    const members = this.members.filter(({ isCalled }) => !isCalled)
    const { program, options, reporter } = reader.file
    // An effect file's passes say what goes together, and a file that is named after a stage is that stage.
    if (program.techniques.size > 0 || stageOfFileName(options.fileName) !== undefined) return
    const writers = members.filter((each) => mayFeed(each.entry.stage, reader.entry.stage) && isInMainFile(each))
    const faultsOf = (writer: Member): Fault[] => this.rows.faultsOf({ writer, reader })
    const pair = findPair(
      program,
      members.map(({ entry }) => entry),
    )
    if (pair?.fragment === reader.entry && writers.every(({ entry }) => entry.stage === 'vertex')) {
      failOnFaults(writers.filter(({ entry }) => entry === pair.vertex).flatMap(faultsOf), reader.file)
    }
    if (writers.length === 0 || this.pairs.some((each) => each.reader === reader)) return
    const [nearest] = writers.map(faultsOf).reduce((best, each) => (each.length < best.length ? each : best))
    const [message, notes] = describeFault(nearest)
    reporter.warn(
      'unlinked-stages',
      `${message}; no stage of this file supplies it`,
      nearest.input.variable.declared,
      notes,
    )
  }
}

/** A header may offer a vertex shader to every file that includes it. */
function isInMainFile({ file, entry: { definition } }: Member): boolean {
  const { locator } = file.reporter
  return locator?.place(definition.start, definition.end).shownName === locator?.mainFileName
}

/** A fault in another entry point is reported when that one is compiled. */
function planInSilence({ file, entry, isCalled }: Unplanned): (Member & Unplanned) | undefined {
  const reporter = new Reporter({ all: 'off' })
  try {
    if (resourceVariantOf(file.program, entry) === entry) planResources(file.program, entry, file.options, reporter)
    return { ...planMember({ ...file, reporter }, entry), file, isCalled }
  } catch (error) {
    if (error instanceof CompileError) return undefined
    throw error
  }
}

function closureOf(first: Member, next: (member: Member) => Member[]): Set<Member> {
  const found = new Set([first])
  for (const member of found) for (const other of next(member)) found.add(other)
  return found
}
