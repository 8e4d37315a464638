/** Links stages, between planning them and lowering them. */
import type { InterfacePlan } from '../index.ts'
import { planResources, resourceVariantOf } from '../resources.ts'
import { type EntryPoint, planStage } from '../stage/index.ts'
import { linkBindings, type Namespace } from './bindings.ts'
import { describeFault, type Fault } from './match.ts'
import type { CheckedFile, Member, Pair } from './member.ts'
import { linkVaryings, Sides } from './varyings.ts'

export function planMember(file: CheckedFile, entry: EntryPoint): Member {
  return { file, entry, stage: planStage(file.program, entry, file.options, file.reporter) }
}

/** Takes the stages of one pipeline, in order. Each must supply the next. */
export function linkProgram(members: readonly Member[]): InterfacePlan[] {
  const pairs = members.slice(1).map((reader, i): Pair => ({ writer: members[i], reader }))
  const sides = new Sides(true)
  for (const pair of pairs) failOnFaults(sides.faultsOf(pair), pair.reader.file)
  const stranded = pairs.length === 0 ? undefined : linkVaryings(pairs)
  if (stranded !== undefined) {
    const { side, variable } = stranded
    const message = `the pinned locations leave no way to bring '${variable.name}' from the stage before`
    side.member.file.reporter.fail('bad-location', message, variable.declared)
  }
  return bindTogether(members, () => true)
}

export function failOnFaults(faults: readonly Fault[], { reporter }: CheckedFile): void {
  for (const fault of faults) {
    const [message, notes] = describeFault(fault)
    reporter.error('unmatched-varying', message, fault.input.variable.declared, notes)
  }
  reporter.failIfErrors()
}

/** Gives the plans in the order of the members. */
export function bindTogether(
  members: readonly Member[],
  areDrawnTogether: (a: Member, b: Member) => boolean,
): InterfacePlan[] {
  const namespaces: (Namespace & { variant: unknown })[] = []
  const plans = members.map((member) => {
    const { file, entry } = member
    const variant = resourceVariantOf(file.program, entry)
    let namespace = namespaces.find((each) => each.file.program === file.program && each.variant === variant)
    if (namespace === undefined) {
      namespace = { file, variant, plan: planResources(file.program, entry, file.options, file.reporter), members: [] }
      namespaces.push(namespace)
    }
    namespace.members.push(member)
    return namespace.plan
  })
  const isBound = linkBindings(namespaces, areDrawnTogether)
  return members.map(({ file, entry, stage }, i) => ({
    program: file.program,
    entry,
    stage,
    resources: plans[i],
    isBound,
  }))
}
