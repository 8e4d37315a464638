/** `hlslc --dts`: the types that a build would write, for a type check that runs before any build. */
import { validatePluginOptions, writeTypes } from '@unplugin-hlsl/host'
import { CommandError, emptySettings, type Settings, STATUS, type Terminal } from './command.ts'
import { type FlagTable, macroOptions, setsOptions, splitAtEquals } from './flag.ts'
import { diagnosticsText } from './messages.ts'
import { COMPILE_FLAGS, HELP_FLAGS, LANGUAGE_FLAGS } from './own-flags.ts'

export const TYPES: FlagTable<Settings> = {
  usage: `Usage: hlslc --dts [FLAG]... [FILE or FOLDER]...

Writes the types of shaders, and of the imports with queries in scripts. By default it searches the current folder.
The flags stand for the plugin's options, so give it those that the build has.`,
  sections: {
    Options: [
      {
        names: ['-D', '--define-macro'],
        value: 'NAME[=TEXT]',
        joins: true,
        help: 'Define a macro, by default as 1',
        apply: ({ macros }, value) => void macros.set(...splitAtEquals(value, '1')),
      },
      { names: ['--wgsl'], help: 'Shaders have WGSL', apply: setsOptions({ wgsl: true }) },
      { names: ['--glsl'], help: 'Shaders have GLSL', apply: setsOptions({ glsl: true }) },
      { names: ['--no-spirv'], help: 'Shaders have no SPIR-V', apply: setsOptions({ spirv: false }) },
      ...LANGUAGE_FLAGS,
      ...COMPILE_FLAGS,
      { names: ['--dts'], help: 'Write types', apply() {} },
      ...HELP_FLAGS,
    ],
  },
  ignored: [],
  helpCommand: 'hlslc --dts --help',
  emptySettings,
}

export function runTypes({ files, options, includeDirs, macros }: Settings, terminal: Terminal): number {
  const pluginOptions = { ...options, ...macroOptions(macros), includeDirs }
  try {
    validatePluginOptions(pluginOptions)
  } catch (error) {
    throw new CommandError((error as TypeError).message)
  }
  const { written, diagnostics } = writeTypes({ root: process.cwd(), paths: files, options: pluginOptions })
  if (diagnostics.length > 0) terminal.printError(diagnosticsText(diagnostics))
  if (diagnostics.some(({ severity }) => severity === 'error')) return STATUS.badShader
  if (written.length === 0) throw new CommandError('wrote no types, as it found no shader that compiles')
  return STATUS.success
}
