import { unescape } from 'node:querystring'
import { parseRequest, type ReadGuard } from '@unplugin-hlsl/host'

type Vite = typeof import('vite')
type Config = Parameters<Vite['isFileLoadingAllowed']>[0]

/** Whoever can reach a dev server can write any query, and these keys can name a file. */
const MAY_NAME_A_FILE = /^(define|vary|vertex)=/

/**
 * Holds a browser's request to `server.fs`, which Vite itself applies only to the files that no plugin loads. Gives
 * `false` for a shader that Vite would not serve, and else the guard for its includes.
 */
export function accessTo(id: string, config: Config, vite: Vite): ReadGuard | false {
  const { file: shader, query } = parseRequest(id)
  const isServed = (file: string, rules = config): boolean => vite.isFileLoadingAllowed(rules, vite.normalizePath(file))
  if (!isServed(shader)) return false
  const mayComeFromQuery = query.split('&').some((pair) => MAY_NAME_A_FILE.test(unescape(pair)))

  return (file, isNamedInSource) => {
    if (isServed(file)) return undefined
    // As in an import, a file may name one outside `allow`, though none that `deny` matches.
    const server = { ...config.server, fs: { ...config.server.fs, allow: [vite.normalizePath(file)] } }
    if (!isServed(file, Object.create(config, { server: { value: server } }))) return "Vite's server.fs.deny matches it"
    return mayComeFromQuery && !isNamedInSource() ? "it is outside Vite's server.fs.allow" : undefined
  }
}
