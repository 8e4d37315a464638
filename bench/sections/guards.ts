import { existsSync } from 'node:fs'
import { resolve } from 'node:path'
import { KERNEL_NAMES } from '../app/kernels.ts'
import { type Figure, medianOf, ratio } from '../figures.ts'
import type { Workspace } from '../workspace.ts'

/** From scripts/install-programs.sh, for a machine with no GPU. */
const LAVAPIPE = resolve('.tools/share/vulkan/icd.d/lvp_icd.x86_64.json')

/** They have no target: right values need the guards, and what they cost depends on the driver. */
export function guardFigures(workspace: Workspace): Figure[] {
  if (existsSync(LAVAPIPE)) process.env.VK_ICD_FILENAMES ??= LAVAPIPE
  return KERNEL_NAMES.map((name) => {
    const pairs = workspace.probe('timeKernel', name)
    return medianOf(
      pairs.map(({ guarded, unguarded }) => ratio(`${name}: with guards / without`, guarded, unguarded, 'ms')),
    )
  })
}
