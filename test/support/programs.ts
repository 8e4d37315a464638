import { existsSync, realpathSync } from 'node:fs'
import { createRequire } from 'node:module'
import { delimiter, dirname, join } from 'node:path'
import { fileURLToPath } from 'node:url'
import { describe, test } from 'vitest'

/** Where scripts/install-programs.sh puts what it takes from conda-forge. */
const TOOLS = fileURLToPath(new URL('../../.tools', import.meta.url))
const MACHINE = process.arch === 'arm64' ? 'aarch64' : 'x86_64'

function firstExisting(paths: (string | undefined)[]) {
  return paths.find((path) => path !== undefined && existsSync(path))
}

function executable(...names: string[]) {
  const folders = [join(TOOLS, 'bin'), ...(process.env.PATH ?? '').split(delimiter)]
  return firstExisting(names.flatMap((name) => folders.map((folder) => join(folder, name))))
}

function lavapipeUnder(prefix: string) {
  return firstExisting(
    [`lvp_icd.${MACHINE}.json`, 'lvp_icd.json'].map((name) => join(prefix, 'share/vulkan/icd.d', name)),
  )
}

function swiftshader() {
  const chromium = FINDERS.chromium()
  const folders = ['/usr/lib/chromium', ...(chromium ? [dirname(realpathSync(chromium))] : [])]
  return firstExisting(folders.map((folder) => join(folder, 'vk_swiftshader_icd.json')))
}

function hasDawnBinary() {
  try {
    createRequire(import.meta.url)('webgpu')
    return true
  } catch {
    return false
  }
}

/** Each gives the path of an executable or, for a Vulkan driver, the value for `VK_ICD_FILENAMES`. */
const FINDERS = {
  'spirv-val': () => executable('spirv-val'),
  'spirv-dis': () => executable('spirv-dis'),
  'spirv-as': () => executable('spirv-as'),
  make: () => executable('make'),
  glslangValidator: () => executable('glslangValidator'),
  chromium: () => process.env.CHROMIUM ?? executable('chromium', 'chromium-browser', 'google-chrome'),
  bun: () => firstExisting([join(TOOLS, 'bun/bin/bun')]) ?? executable('bun'),
  nvim: () => firstExisting([join(TOOLS, 'nvim/bin/nvim')]) ?? executable('nvim'),
  lavapipe: () => lavapipeUnder('/usr') ?? lavapipeUnder(TOOLS),
  /** The `webgpu` package with a driver that it accepts, which Debian 12's lavapipe is not. */
  dawn: () => (hasDawnBinary() ? (lavapipeUnder(TOOLS) ?? swiftshader()) : undefined),
  /** The same package with Chromium's driver, which does nothing of its own about an access out of range. */
  swiftshader: () => (hasDawnBinary() ? swiftshader() : undefined),
  /** Its WebGPU is Firefox's. */
  deno: () => executable('deno'),
}

export type Program = keyof typeof FINDERS

const found = new Map<Program, string | undefined>()

export function findProgram(program: Program): string | undefined {
  if (!found.has(program)) found.set(program, FINDERS[program]())
  return found.get(program)
}

function whyMissing(program: Program) {
  return `${program} is not installed; scripts/install-programs.sh installs it`
}

/** The path of a program that the caller has already asked for with `needs` or `describeWith`. */
export function programPath(program: Program): string {
  const path = findProgram(program)
  if (path === undefined) throw new Error(whyMissing(program))
  return path
}

/** Skips the running test if a program is missing, or fails it in CI: `test('…', (t) => { needs(t, 'dawn') … })`. */
export function needs(context: { skip(reason: string): void }, ...programs: Program[]): void {
  const missing = programs.find((program) => findProgram(program) === undefined)
  if (missing === undefined) return
  if (process.env.CI) throw new Error(whyMissing(missing))
  context.skip(whyMissing(missing))
}

/** A `describe` whose body is replaced, if a program is missing, by one test that skips, or that fails in CI. */
export function describeWith(programs: Program[], title: string, body: () => void): void {
  if (programs.every(findProgram)) describe(title, body)
  else test(title, (context) => needs(context, ...programs))
}

/** Chromium's flags for WebGPU and WebGL with no GPU. */
export const SOFTWARE_WEBGPU = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-angle=swiftshader',
]
