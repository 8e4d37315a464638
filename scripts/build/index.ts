/** Builds `dist`. It prints nothing to standard output, which `npm pack --json` shares. */
import { readFileSync } from 'node:fs'
import { parseArgs } from 'node:util'
import { BUILD_ID } from '../../packages/host/src/cache/build-id.ts'
import { hashText } from '../../packages/host/src/cache/hash.ts'
import { bundle } from './bundle.ts'
import { declarations } from './declarations.ts'
import { removeOtherFiles, writeToDist } from './dist.ts'
import { COPIED_FILES, ENTRIES, IN_BOTH_FORMATS } from './entries.ts'

const { values: flags } = parseArgs({ options: { 'no-types': { type: 'boolean' } } })

const files = new Map<string, string | Uint8Array>(COPIED_FILES.map(([name, path]) => [name, readFileSync(path)]))
// Ambient types have no code, but an `import 'unplugin-hlsl/client'` must still resolve.
files.set('client.js', 'export {}\n')
for (const { output } of IN_BOTH_FORMATS) files.set(output.replace(/\.js$/, '.d.cts'), `export * from './${output}'\n`)

/** The other entries are still of use. esbuild has printed its own errors. */
function skipEntry(error: Error): undefined {
  if (!('errors' in error)) console.error(error)
}

const bundles = await Promise.all(ENTRIES.map((entry) => bundle(entry).catch(skipEntry)))
const buildId = hashText(bundles.join('\0'))
ENTRIES.forEach(({ output }, index) => {
  const text = bundles[index]
  if (text === undefined) process.exitCode = 1
  else files.set(output, text.replaceAll(BUILD_ID, buildId))
})
for (const [name, contents] of files) writeToDist(name, contents)

const written = [...files.keys()]
if (!flags['no-types']) for (const [name, text] of declarations()) written.push(writeToDist(name, text))
if (!process.exitCode) removeOtherFiles(written, flags['no-types'] ? /\.d\.ts$/ : undefined)
