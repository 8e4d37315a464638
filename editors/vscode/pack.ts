/**
 * Packs the extension into a `.vsix`: a zip of its files and two lists of them. `vsce` does the same, but it brings
 * the Marketplace's sign-in and signing packages into every `npm ci`, and needs Node 22.
 */
import { readdirSync, readFileSync, writeFileSync } from 'node:fs'
import { extname, join } from 'node:path'
import { build } from 'esbuild'
import { strToU8, zipSync } from 'fflate'
import { version } from '../../package.json'
import manifest from './manifest.json'

const ROOT = join(import.meta.dirname, '../..')
const XML = '<?xml version="1.0" encoding="utf-8"?>'

const CONTENT_TYPES: Record<string, string> = {
  '.cjs': 'application/javascript',
  '.json': 'application/json',
  '.txt': 'text/plain',
  '.vsixmanifest': 'text/xml',
}

const VSIX_MANIFEST = `${XML}
<PackageManifest Version="2.0.0" xmlns="http://schemas.microsoft.com/developer/vsx-schema/2011">
  <Metadata>
    <Identity Language="en-US" Id="${manifest.name}" Version="${version}" Publisher="${manifest.publisher}"/>
    <DisplayName>${manifest.displayName}</DisplayName>
    <Description>${manifest.description}</Description>
    <Properties><Property Id="Microsoft.VisualStudio.Code.Engine" Value="${manifest.engines.vscode}"/></Properties>
    <License>extension/LICENSE.txt</License>
  </Metadata>
  <Installation><InstallationTarget Id="Microsoft.VisualStudio.Code"/></Installation>
  <Dependencies/>
  <Assets><Asset Type="Microsoft.VisualStudio.Code.Manifest" Path="extension/package.json" Addressable="true"/></Assets>
</PackageManifest>
`

function read(...path: string[]): string {
  return readFileSync(join(ROOT, ...path), 'utf8')
}

function contentTypesOf(names: string[]): string {
  const extensions = [...new Set(names.map((name) => extname(name)))]
  const rows = extensions.map(
    (extension) => `<Default Extension="${extension}" ContentType="${CONTENT_TYPES[extension]}"/>`,
  )
  return `${XML}\n<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types">${rows.join('')}</Types>\n`
}

/** The licences of the packages that these files belong to, which must go wherever their code goes. */
function noticesOf(bundled: string[]): string {
  const folders = new Set(bundled.flatMap((file) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file) ?? []))
  const notices = [...folders].map((folder) => {
    const licence = readdirSync(join(ROOT, folder)).find((name) => /^licen[cs]e/i.test(name))
    if (licence === undefined) throw new Error(`${folder} has no licence file`)
    return `${folder.split('node_modules/').at(-1)}\n\n${read(folder, licence)}`
  })
  return notices.join('\n\n')
}

const { outputFiles, metafile } = await build({
  absWorkingDir: ROOT,
  entryPoints: ['editors/vscode/src/extension.ts'],
  bundle: true,
  external: ['vscode'],
  platform: 'node',
  format: 'cjs',
  target: 'node20',
  minify: true,
  metafile: true,
  write: false,
})

const files: Record<string, string> = {
  'extension.vsixmanifest': VSIX_MANIFEST,
  'extension/package.json': JSON.stringify({ ...manifest, version }, null, 2),
  'extension/extension.cjs': outputFiles[0].text,
  'extension/config.schema.json': read('packages/host/src/module/config.schema.json'),
  'extension/LICENSE.txt': read('LICENSE'),
  'extension/ThirdPartyNotices.txt': noticesOf(Object.keys(metafile.inputs)),
}
files['[Content_Types].xml'] = contentTypesOf(Object.keys(files))

const output = process.argv[2] ?? `${manifest.name}.vsix`
writeFileSync(output, zipSync(Object.fromEntries(Object.entries(files).map(([name, text]) => [name, strToU8(text)]))))
console.log(`Wrote ${output}`)
