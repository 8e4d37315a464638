import type { SourceOptions, Stage } from '../../api/options.ts'
import { readEntryPoint } from '../../assumed-stages.ts'
import { planStage } from '../../front/4-interface/stage/index.ts'
import type { StagePlan } from '../../front/4-interface/stage/plan.ts'
import { ExpressionPrinter } from './expressions.ts'
import { node, renderTree } from './nodes.ts'
import { printFunction, printInitializers } from './statements.ts'
import { VariablePrinter } from './variables.ts'
import { WrapperPrinter } from './wrapper.ts'

const STAGE_NAMES: Partial<Record<Stage, string>> = {
  hull: 'tessellation control',
  domain: 'tessellation evaluation',
  amplification: 'task',
  raygeneration: 'ray-generation',
  anyhit: 'any-hit',
  closesthit: 'closest-hit',
}

/**
 * The typed tree of a shader, with its entry wrapper and linker objects, as `glslangValidator -i` lays it out: once
 * for the file, and once more for the linked stage.
 */
export function dumpTree(source: string, options: SourceOptions = {}): string {
  const { analysis, entry } = readEntryPoint(source, { ...options, checkAll: true })
  const { program, reporter } = analysis
  const plan = planStage(program, entry, options, reporter)
  const variables = new VariablePrinter(program)
  const expressions = new ExpressionPrinter(entry.definition, variables)
  const wrapper = new WrapperPrinter(plan)

  const statics = program.globals.filter(({ storage }) => storage === 'static')
  const declarations = [...statics, ...program.functions].toSorted((a, b) => a.start - b.start)
  const printed = declarations.flatMap((declaration) => {
    if ('storage' in declaration) return printInitializers(expressions, [declaration]) ?? []
    const definition = printFunction(expressions, declaration)
    return declaration === entry.definition ? [definition, wrapper.wrapper()] : [definition]
  })
  const linkerObjects = node('Linker Objects', undefined, [...variables.linkerObjects(), ...wrapper.linkerObjects()])
  const lines = renderTree(node('Sequence', undefined, [...printed, linkerObjects]), reporter.locator)
  const tree = [...headerOf(entry.stage, plan), ...lines].join('\n')
  return `${tree}\n\n\nLinked ${STAGE_NAMES[entry.stage] ?? entry.stage} stage:\n\n\n${tree}\n`
}

function headerOf(stage: Stage, { workgroupSize }: StagePlan): string[] {
  const lines = ['Shader version: 500']
  if (stage === 'fragment') lines.push('gl_FragCoord origin is upper left')
  if (workgroupSize !== undefined) lines.push(`local_size = (${workgroupSize.join(', ')})`)
  return lines
}
