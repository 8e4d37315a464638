import { existsSync, readFileSync } from 'node:fs'
import { stripVTControlCharacters } from 'node:util'
import { runInThisContext } from 'node:vm'
import { onTestFinished } from 'vitest'
import { load, type Project } from './project.ts'

/** What a build of the project's main.js gave. Messages hold the place and the frame, as the bundler shows them. */
export interface Outcome {
  code: string
  errors: string[]
  warnings: string[]
}

export interface Bundler {
  build(project: Project, options?: object, config?: object): Promise<Outcome>
  /** Reports every build until the test ends. */
  watch(project: Project, options: object, report: (outcome: Outcome) => void, config?: object): Promise<void>
  /** The configuration that makes `name` stand for `folder`. */
  alias(name: string, folder: string): object
}

/** Runs a bundle, and returns what it passed to `report`. */
export function run({ code, errors }: Outcome) {
  if (errors.length > 0) throw new Error(errors.join('\n'))
  let reported
  runInThisContext(`(function (report, Buffer, atob, require) {${code}\n})`)((value) => (reported = value))
  return reported
}

function pluginFor(bundler: string, project: Project, options = {}) {
  return load(`unplugin-hlsl/${bundler}`)({ onCompile: project.onCompile, ...options })
}

function outcomeOf(project: Project, errors: string[], warnings: string[]): Outcome {
  const bundle = project.path('out/main.js')
  const code = errors.length === 0 && existsSync(bundle) ? readFileSync(bundle, 'utf8') : ''
  return { code, errors: errors.map(stripVTControlCharacters), warnings: warnings.map(stripVTControlCharacters) }
}

const describeLog = (log) => `${log.message}\n${log.frame ?? ''}`
const describeFailure = (error) => (error.errors ?? [error]).map(describeLog)

function reportRollupEvents(watcher, project: Project, warnings: string[], report) {
  onTestFinished(() => watcher.close())
  watcher.on('event', (event) => {
    if (event.code === 'ERROR') report(outcomeOf(project, describeFailure(event.error), warnings.splice(0)))
    if (event.code === 'BUNDLE_END') report(outcomeOf(project, [], warnings.splice(0)))
  })
}

const aliasSetting = (name: string, folder: string) => ({ resolve: { alias: { [name]: folder } } })

/** Rollup leaves aliases to plugins. */
const aliasPlugin = (name: string, folder: string) => ({
  name: 'alias',
  resolveId: (path: string) => (path.startsWith(`${name}/`) ? folder + path.slice(name.length) : null),
})

function rollupLike(name: 'rollup' | 'rolldown'): Bundler {
  const configure = (project: Project, options, warnings: string[], { plugins = [], ...config } = {}) => ({
    ...config,
    input: project.path('main.js'),
    output: { file: project.path('out/main.js'), format: 'iife' },
    onwarn: (log) => warnings.push(describeLog(log)),
    ...(name === 'rolldown' ? { cwd: project.root } : {}),
    plugins: [...plugins, inFolder(name === 'rollup' ? project.root : '.', () => pluginFor(name, project, options))],
  })
  return {
    alias: (alias, folder) =>
      name === 'rollup' ? { plugins: [aliasPlugin(alias, folder)] } : aliasSetting(alias, folder),
    async build(project, options, extra) {
      const warnings: string[] = []
      const config = configure(project, options, warnings, extra)
      try {
        const bundle = await load(name)[name](config)
        await bundle.write(config.output)
        await bundle.close()
        return outcomeOf(project, [], warnings)
      } catch (error) {
        return outcomeOf(project, describeFailure(error), warnings)
      }
    },
    async watch(project, options, report, config) {
      const warnings: string[] = []
      reportRollupEvents(load(name).watch(configure(project, options, warnings, config)), project, warnings, report)
    },
  }
}

/** Rollup has no root but the working directory. */
function inFolder<T>(folder: string, work: () => T) {
  const before = process.cwd()
  process.chdir(folder)
  try {
    return work()
  } finally {
    process.chdir(before)
  }
}

function vite(name: string): Bundler {
  const start = (project: Project, options, warnings: string[], watch: object | null, config = {}) =>
    load(name).build({
      ...config,
      root: project.root,
      configFile: false,
      logLevel: 'silent',
      plugins: [pluginFor('vite', project, options)],
      build: {
        watch,
        outDir: 'out',
        minify: false,
        rollupOptions: {
          input: project.path('main.js'),
          output: { entryFileNames: 'main.js', format: 'iife' },
          onwarn: (log) => warnings.push(describeLog(log)),
        },
      },
    })
  return {
    alias: aliasSetting,
    async build(project, options, config) {
      const warnings: string[] = []
      const errors = await start(project, options, warnings, null, config).then(() => [], describeFailure)
      return outcomeOf(project, errors, warnings)
    },
    async watch(project, options, report, config) {
      const warnings: string[] = []
      reportRollupEvents(await start(project, options, warnings, {}, config), project, warnings, report)
    },
  }
}

function esbuild(): Bundler {
  const { context, formatMessages } = load('esbuild')
  async function open(project: Project, options, report, config = {}) {
    const reporter = {
      name: 'reporter',
      setup: (build) =>
        build.onEnd(async ({ errors, warnings }) => {
          const errorTexts = await formatMessages(errors, { kind: 'error' })
          report(outcomeOf(project, errorTexts, await formatMessages(warnings, { kind: 'warning' })))
        }),
    }
    const plugins = [pluginFor('esbuild', project, options), reporter]
    const settings = { entryPoints: ['main.js'], outdir: 'out', bundle: true, logLevel: 'silent' }
    const opened = await context({ ...settings, ...config, absWorkingDir: project.root, plugins })
    onTestFinished(() => opened.dispose())
    return opened
  }
  return {
    alias: (name, folder) => ({ alias: { [name]: folder } }),
    async build(project, options, config) {
      let outcome
      const opened = await open(project, options, (reported) => (outcome = reported), config)
      // The reporter has the errors.
      await opened.rebuild().catch(() => {})
      return outcome
    },
    watch: async (project, options, report, config) => (await open(project, options, report, config)).watch(),
  }
}

function webpackLike(name: string, subpath: 'webpack' | 'rspack' | 'loader'): Bundler {
  function create(project: Project, options, config = {}) {
    const rule = {
      test: options?.include ?? /\.hlsl$/,
      loader: load.resolve('unplugin-hlsl/loader'),
      options: { onCompile: project.onCompile, ...options },
    }
    const bundler = load(name)
    return (bundler.rspack ?? bundler)({
      context: project.root,
      mode: 'production',
      entry: './main.js',
      output: { path: project.path('out'), filename: 'main.js' },
      // Their tree-shaking marks code as unused, and the minifier drops it.
      optimization: { minimize: false },
      ...(subpath === 'loader' ? { module: { rules: [rule] } } : { plugins: [pluginFor(subpath, project, options)] }),
      ...config,
    })
  }
  function describe(project: Project, error, stats) {
    if (error) return outcomeOf(project, [error.message], [])
    const { errors, warnings } = stats.toJson({ all: false, errors: true, warnings: true })
    const text = (message) => message.message ?? message
    return outcomeOf(project, errors.map(text), warnings.map(text))
  }
  return {
    alias: aliasSetting,
    async build(project, options, config) {
      const compiler = create(project, options, config)
      const outcome = await new Promise<Outcome>((done) =>
        compiler.run((...result) => done(describe(project, ...result))),
      )
      if (compiler.close) await new Promise((done) => compiler.close(done))
      return outcome
    },
    async watch(project, options, report, config) {
      const compiler = create(project, options, { mode: 'development', devtool: false, ...config })
      const watching = compiler.watch({ aggregateTimeout: 20 }, (...result) => report(describe(project, ...result)))
      onTestFinished(() => new Promise((done) => watching.close(() => done())))
    },
  }
}

export const BUNDLERS = {
  'vite 8': vite('vite'),
  'vite 7': vite('vite7'),
  rollup: rollupLike('rollup'),
  rolldown: rollupLike('rolldown'),
  esbuild: esbuild(),
  'webpack 5 plugin': webpackLike('webpack', 'webpack'),
  'rspack plugin': webpackLike('@rspack/core', 'rspack'),
  'webpack 5 loader': webpackLike('webpack', 'loader'),
  'webpack 4 loader': webpackLike('webpack4', 'loader'),
}
