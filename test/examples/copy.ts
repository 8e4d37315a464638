import { spawnSync } from 'node:child_process'
import { cpSync } from 'node:fs'
import { join } from 'node:path'
import { load, Project, REPOSITORY } from '../plugin/project.ts'

/** A copy of an example that a test may edit and build, with the built package installed. */
export function copyExample(name: string, ...packages: string[]) {
  const project = new Project({}).link('vite', 'koffi', '@types/node', '@webgpu/types', ...packages)
  cpSync(join(REPOSITORY, 'examples', name), project.root, {
    recursive: true,
    filter: (path) => !/[\\/](node_modules|dist)$|\.d\.hlsl\.ts$/.test(path),
  })
  project.write({ 'tsconfig.json': project.read('tsconfig.json').replace('../../', REPOSITORY.replaceAll('\\', '/')) })
  return project
}

/** The type checker's complaints. A build must have written the shaders' types first. */
export function typeErrors(project: Project) {
  const run = spawnSync(process.execPath, [load.resolve('typescript/bin/tsc')], { cwd: project.root, encoding: 'utf8' })
  return run.stdout + run.stderr
}

export function buildExample(project: Project) {
  return load('vite').build({ root: project.root, logLevel: 'silent' })
}
