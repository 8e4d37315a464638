import { spawnSync } from 'node:child_process'
import { resolve } from 'node:path'
import { type Figure, ratio } from '../figures.ts'
import type { Build } from '../probes/glslang.ts'
import { minima } from '../timing.ts'
import type { Workspace } from '../workspace.ts'

const SHADER_COUNT = 150
const ROUNDS = 5
const MOST_CODE_SIZE = 0.8

function findGlslang(): string | undefined {
  const candidates = [resolve('.tools/bin/glslangValidator'), 'glslangValidator']
  return candidates.find((program) => spawnSync(program, ['--version']).status === 0)
}

function geometricMean(values: number[]): number {
  return Math.exp(values.reduce((sum, value) => sum + Math.log(value), 0) / values.length)
}

export function glslangFigures(workspace: Workspace): Figure[] {
  const program = findGlslang()
  if (program === undefined) {
    console.error('left out, since there is no glslangValidator; scripts/install-programs.sh installs it')
    return []
  }
  const ourBuild = (count: number): Build => workspace.probe('buildCold', count)
  const theirBuild = (count: number): Build => workspace.probe('buildWithGlslang', program, count)
  const first = minima(ROUNDS, { ours: () => ourBuild(1).ms, theirs: () => theirBuild(1).ms })
  const theirs = theirBuild(SHADER_COUNT)
  const [ours] = Array.from({ length: ROUNDS }, () => ourBuild(SHADER_COUNT)).sort((a, b) => a.ms - b.ms)
  const size = geometricMean(ours.instructions.map((count, i) => count / theirs.instructions[i]))
  return [
    ratio(`A cold build of ${SHADER_COUNT} shaders: glslang / ours`, theirs.ms, ours.ms, 'ms'),
    ratio('The first shader: glslang / ours', first.theirs, first.ours, 'ms'),
    { label: 'Instructions: ours / glslang', value: size, unit: 'x', atMost: MOST_CODE_SIZE },
  ]
}
