import { execFileSync } from 'node:child_process'
import { REPOSITORY } from '../plugin/project.ts'

export const INSTALL_TIMEOUT = 600_000

/** The `npm test` around us passes its settings on in the environment, its own folder among them. */
export const env = Object.fromEntries(
  Object.entries(process.env).filter(
    ([name]) => !/^npm_(config_(local_prefix|prefix)$|package_|lifecycle_)/.test(name),
  ),
)

export function command(cwd: string, program: string, ...args: string[]) {
  return execFileSync(program, args, { cwd, env, encoding: 'utf8', stdio: 'pipe' })
}

/** Gives npm's description of the tarball. It runs no scripts, so that dist is not built again under other tests. */
export function packInto(folder: string) {
  return JSON.parse(command(REPOSITORY, 'npm', 'pack', '--json', '--ignore-scripts', '--pack-destination', folder))[0]
}

export function install(folder: string, ...specifiers: string[]) {
  command(folder, 'npm', 'install', '--prefer-offline', '--no-audit', '--no-fund', ...specifiers)
}
