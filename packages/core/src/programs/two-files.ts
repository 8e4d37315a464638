/** Compiles a vertex and a fragment shader, from two sources, as one program. */
import { CompileError } from '../api/diagnostic.ts'
import type { StageSource } from '../api/options.ts'
import type { LinkResult } from '../api/result.ts'
import { readEntryPoint } from '../assumed-stages.ts'
import { linkProgram, planMember } from '../front/4-interface/link/program.ts'
import type { EntryPoint } from '../front/4-interface/stage/index.ts'
import { type Analysis, generate, type PipelineOptions, resultOf } from '../pipeline.ts'

export const LINKED_STAGES = ['vertex', 'fragment'] as const

export function linkSources(stages: Record<keyof LinkResult, StageSource>, options: PipelineOptions): LinkResult {
  const read: { analysis: Analysis; entry: EntryPoint }[] = []
  try {
    for (const stage of LINKED_STAGES) {
      const { source, fileName = options.fileName, entryPoint, defines } = stages[stage]
      const own = { ...options, stage, fileName, entryPoint, defines: { ...options.defines, ...defines } }
      read.push(readEntryPoint(source, own))
    }
    const plans = linkProgram(read.map(({ analysis, entry }) => planMember(analysis, entry)))
    const [vertex, fragment] = read.map(({ analysis }, i) => resultOf(analysis, generate(analysis, plans[i])))
    return { vertex, fragment }
  } catch (error) {
    // A fault in one file may be mended in the other, so a watcher needs both.
    if (error instanceof CompileError) {
      error.includes = [...new Set([...read.flatMap(({ analysis }) => analysis.includes), ...error.includes])]
    }
    throw error
  }
}
