import { dirname, isAbsolute, resolve } from 'node:path'
import { isScript } from '../files/include-paths.ts'
import { readSourceIfPresent } from '../files/read-source.ts'
import type { FindAlias } from './project-paths.ts'

/** The bundler's own resolver, as for an import in the file `from`. It may reject where it finds nothing. */
export type BundlerResolver = (path: string, from: string) => Promise<string | false | undefined>

const INCLUDE_THAT_IS_NOT_RELATIVE = /#\s*include\s*["<]([^.">\n][^">\n]*)/g

class OpenQuestion extends Error {
  readonly path: string
  readonly from: string

  constructor(path: string, from: string) {
    super(`the bundler has not been asked for ${path}`)
    this.path = path
    this.from = from
  }
}

/**
 * Only a bundler's resolver knows all its aliases, since any plugin can add some. It answers with a promise, and the
 * compiler cannot wait. So a shader that needs an answer is stopped, and started again once the answer is here.
 */
export class BundlerAliases {
  private readonly answers = new Map<string, string | undefined>()

  /** It gives a promise only if the bundler had to be asked. */
  run<Result>(resolver: BundlerResolver, load: (findAlias: FindAlias) => Result): Result | Promise<Result> {
    try {
      return load(this.findAlias)
    } catch (error) {
      if (!(error instanceof OpenQuestion)) throw error
      return this.ask(resolver, error).then(() => this.run(resolver, load))
    }
  }

  private readonly findAlias: FindAlias = (path, from) => {
    if (!this.answers.has(keyOf(path, from))) throw new OpenQuestion(path, from)
    return this.answers.get(keyOf(path, from))
  }

  /** It asks for the file's other includes too, so that the shader does not start again for each. */
  private async ask(resolver: BundlerResolver, { path, from }: OpenQuestion): Promise<void> {
    const others = (readSourceIfPresent(from) ?? '').matchAll(INCLUDE_THAT_IS_NOT_RELATIVE)
    const paths = new Set([path, ...Array.from(others, (match) => match[1])])
    const questions = Array.from(paths, async (each) => {
      const file = await resolver(each, from).catch(() => undefined)
      this.answers.set(keyOf(each, from), file && isAbsolute(file) && !isScript(file) ? file : undefined)
    })
    await Promise.all(questions)
  }
}

/**
 * Where a plain table of aliases leads. Some resolvers will not say for a file that does not exist, and that is the
 * path to watch.
 */
export function aliasedPath(aliases: object | undefined, path: string, root: string): string | undefined {
  for (const [name, targets] of Object.entries(aliases ?? {})) {
    const [target] = [targets].flat()
    if (typeof target === 'string' && path.startsWith(`${name}/`))
      return resolve(root, target + path.slice(name.length))
  }
  return undefined
}

function keyOf(path: string, from: string): string {
  return `${dirname(from)}\0${path}`
}
