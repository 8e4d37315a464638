// A package of includes, laid out as pnpm does it: each version in a store, and a link to one of them.
import { rmSync, symlinkSync } from 'node:fs'
import { type Project, size } from './project.ts'

const folderOf = (version: number) => `node_modules/.store/noise@${version}/node_modules/noise`

/** Its `noise/size.hlsli` defines `SIZE` as the version. */
export function noisePackage(version: number) {
  const exports = { './*': { import: `./v${version}/*` } }
  return {
    [`${folderOf(version)}/package.json`]: JSON.stringify({ name: 'noise', version: `${version}.0.0`, exports }),
    [`${folderOf(version)}/v${version}/size.hlsli`]: size(version),
  }
}

export function installNoise(project: Project, version: number) {
  rmSync(project.path('node_modules/noise'), { force: true })
  symlinkSync(project.path(folderOf(version)), project.path('node_modules/noise'), 'junction')
}
