import { ratio, type Figure } from '../figures.ts'
import type { Workspace } from '../workspace.ts'

const MOST_COMPILES = 2

export function editorFigures(workspace: Workspace): Figure[] {
  const { whole, broken, compile } = workspace.probe('timeEdits')
  return [
    ratio('diagnostics and completion after an edit / one compile', whole, compile, 'ms', MOST_COMPILES),
    ratio('the same in a half-typed statement', broken, compile, 'ms', MOST_COMPILES),
  ]
}
