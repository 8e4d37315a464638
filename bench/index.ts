/** `npm run bench [-- SECTION...]` measures the built package. docs/performance.md gives the method. */
import { existsSync } from 'node:fs'
import { cpus, totalmem } from 'node:os'
import { formatTable, isMiss, orFailure, type Figure } from './figures.ts'
import { cacheFigures } from './sections/cache.ts'
import { glslangFigures } from './sections/glslang.ts'
import { editorFigures } from './sections/editor.ts'
import { guardFigures } from './sections/guards.ts'
import { heapFigures } from './sections/heap.ts'
import { libraryFigures } from './sections/library.ts'
import { limitFigures } from './sections/limits.ts'
import { scalingFigures } from './sections/scaling.ts'
import { readManifest, sizeFigures } from './sections/size.ts'
import { targetFigures } from './sections/targets.ts'
import { viteFigures } from './sections/vite.ts'
import { Workspace } from './workspace.ts'

const SECTIONS: Record<string, (workspace: Workspace) => Figure[]> = {
  glslang: glslangFigures,
  library: libraryFigures,
  cache: cacheFigures,
  vite: viteFigures,
  scaling: scalingFigures,
  heap: heapFigures,
  size: sizeFigures,
  limits: limitFigures,
  guards: guardFigures,
  targets: targetFigures,
  editor: editorFigures,
}

const FILES_THAT_NPM_ALWAYS_PACKS = ['package.json', 'README.md', 'LICENSE']

function describeMachine(): string {
  const memory = Math.round(totalmem() / 2 ** 30)
  return `${cpus().length} x ${cpus()[0].model}, ${memory} GiB, ${process.platform}, Node ${process.versions.node}`
}

function run(names: string[]): Figure[] {
  const workspace = new Workspace([...readManifest('.').files, ...FILES_THAT_NPM_ALWAYS_PACKS].filter(existsSync))
  try {
    return names.flatMap((name) => {
      console.error(`measuring ${name}`)
      return orFailure(name, () => SECTIONS[name](workspace))
    })
  } finally {
    workspace.remove()
  }
}

const chosen = process.argv.slice(2)
const unknown = chosen.find((name) => !Object.hasOwn(SECTIONS, name))
if (unknown !== undefined) {
  console.error(`there is no section '${unknown}'; choose from ${Object.keys(SECTIONS).join(', ')}`)
  process.exit(2)
}

const figures = run(chosen.length > 0 ? chosen : Object.keys(SECTIONS))
console.log(`\n${describeMachine()}\n\n${formatTable(figures)}`)
if (figures.some(isMiss)) process.exitCode = 1
