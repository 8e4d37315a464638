import { symlinkSync } from 'node:fs'
import { relative } from 'node:path'
import { describe, expect, test } from 'vitest'
import { installNoise, noisePackage } from '../../../../test/plugin/noise-package.ts'
import { Project, size, sized } from '../../../../test/plugin/project.ts'
import { CompileError, compileFile } from '../node.ts'
import { IncludeDirs } from './include-dirs.ts'
import { ShaderFiles } from './shader-files.ts'

function resolveIn(names: string[], spelling: string, system = false) {
  const project = new Project(Object.fromEntries(['src/main.hlsl', ...names].map((name) => [name, ''])))
  const files = new ShaderFiles(
    project.path('src/main.hlsl'),
    new IncludeDirs([project.path('one'), project.path('two')]),
  )
  const found = files.resolveInclude(spelling, files.fileName, system)
  return found && relative(project.root, found.fileName)
}

describe('an include resolves', () => {
  const places = ['src/p/a.h', 'one/p/a.h', 'two/p/a.h', 'src/node_modules/p/a.h', 'node_modules/p/a.h']

  test.each(places)('to %s before every later place', (place) => {
    expect(resolveIn(places.slice(places.indexOf(place)), 'p/a.h')).toBe(place)
  })

  test.each([
    ['with backslashes', ['lib/x/a.h'], '..\\lib\\\\x\\a.h', 'lib/x/a.h'],
    ['in another letter case', ['Lib/É b/A.h'], '../lib/é B/a.H', 'Lib/É b/A.h'],
    ['past a folder of its name', ['src/a.h/x', 'one/a.h'], 'a.h', 'one/a.h'],
    ['to nothing for a module of Node', [], 'fs/promises', undefined],
  ])('%s', (_, names, spelling, expected) => {
    expect(resolveIn(names, spelling)).toBe(expected)
  })

  test('by its own folder and brackets, among shaders that share their includeDirs', () => {
    const project = new Project({ 'a/s.hlsl': '', 'a/x.h': '', 'b/s.hlsl': '', 'lib/x.h': '' })
    const includeDirs = new IncludeDirs([project.path('lib')])
    const resolveFrom = (shader: string, system: boolean) => {
      const files = new ShaderFiles(project.path(shader), includeDirs)
      return relative(project.root, files.resolveInclude('x.h', files.fileName, system).fileName)
    }
    expect(resolveFrom('a/s.hlsl', false)).toBe('a/x.h')
    expect(resolveFrom('a/s.hlsl', true)).toBe('lib/x.h')
    expect(resolveFrom('b/s.hlsl', false)).toBe('lib/x.h')
    project.write({ 'b/x.h': '' })
    expect(resolveFrom('b/s.hlsl', false)).toBe('b/x.h')
  })

  test('in includeDirs first when it has angle brackets', () => {
    expect(resolveIn(['src/a.h', 'two/a.h'], 'a.h', true)).toBe('two/a.h')
    expect(resolveIn(['src/a.h'], 'a.h', true)).toBe('src/a.h')
  })

  test("through a package's exports, and beside an outer file", () => {
    const project = new Project({
      'a.hlsl': sized('#include "@scope/noise/size.hlsli"'),
      'node_modules/@scope/noise/package.json': '{ "exports": { "./*": "./shaders/*" } }',
      'node_modules/@scope/noise/shaders/size.hlsli': '#include "config.hlsli"\n',
      'config.hlsli': size(6),
    })
    expect(compileFile(project.path('a.hlsl')).reflection.workgroupSize).toEqual([6, 1, 1])
  })
})

test.each([
  ['an import condition', 'p/size.hlsli', { exports: { './size.hlsli': { import: './lib/s.h' } } }],
  ['a require condition', 'p/size.hlsli', { exports: { './size.hlsli': { require: './lib/s.h' } } }],
  ['a list of targets', 'p/size.hlsli', { exports: { './size.hlsli': ['./gone.h', './lib/s.h'] } }],
  ['its own name', 'self/size.hlsli', { name: 'self', exports: { './*.hlsli': './lib/s.h' } }],
  ['its imports', '#lib/s.h', { imports: { '#lib/*': './lib/*' } }],
])('a package leads to an include through %s', (_, spelling, manifest) => {
  const folder = spelling.startsWith('p/') ? 'node_modules/p/' : ''
  const project = new Project({
    'src/a.hlsl': sized(`#include "${spelling}"`),
    [`${folder}package.json`]: JSON.stringify(manifest),
    [`${folder}lib/s.h`]: size(6),
  })
  expect(compileFile(project.path('src/a.hlsl')).reflection.workgroupSize).toEqual([6, 1, 1])
})

test('a package that is upgraded while the process runs gives its new files', () => {
  const project = new Project({
    'a.hlsl': sized('#include "noise/size.hlsli"'),
    ...noisePackage(2),
    ...noisePackage(3),
  })
  for (const version of [2, 3]) {
    installNoise(project, version)
    expect(compileFile(project.path('a.hlsl')).reflection.workgroupSize).toEqual([version, 1, 1])
  }
})

test('#pragma once holds however a file is reached', () => {
  const once = (name: string) => `#pragma once\nstatic const uint ${name} = 2;\n`
  const includes = ['lib/a.h', './lib/../lib/a.h', 'linked/a.h', 'main.hlsl'].map((path) => `#include "${path}"\n`)
  const project = new Project({ 'main.hlsl': sized(once('OTHER') + includes.join('')), 'lib/a.h': once('SIZE') })
  symlinkSync(project.path('lib'), project.path('linked'), 'junction')
  symlinkSync(project.root, project.path('../alias'), 'junction')
  const { reflection, includes: read } = compileFile(project.path('../alias/main.hlsl'))
  expect(reflection.workgroupSize).toEqual([2, 1, 1])
  expect(read).toContain(project.path('lib/a.h'))
})

test('an include in the wrong letter case gets a warning', () => {
  const project = new Project({ 'a.hlsl': sized(), 'Size.hlsli': size(2) })
  expect(compileFile(project.path('a.hlsl')).warnings).toMatchObject([{ line: 1, file: project.path('a.hlsl') }])
})

describe('files as people save them', () => {
  const bytes = (...parts: (string | number[])[]) => Buffer.concat(parts.map((part) => Buffer.from(part)))
  const ENCODINGS = {
    'UTF-8 with a mark': (text: string) => bytes(`\uFEFF${text}`),
    'UTF-16 LE': (text: string) => Buffer.from(`\uFEFF// é\n${text}`, 'utf16le'),
    'UTF-16 BE': (text: string) => Buffer.from(`\uFEFF// é\n${text}`, 'utf16le').swap16(),
    'Windows-1252': (text: string) => bytes('/* caf', [0xe9], '*/ // ', [0xa9, 0xe9], `\n${text}`),
    'Shift-JIS that ends a comment in 0x5C': (text: string) => bytes('// ', [0x94, 0xad, 0x95, 0x5c], `\r\n${text}`),
    'Shift-JIS beside a real continuation': (text: string) => bytes('// ', [0x95, 0x5c], ` \\\nnot code\n${text}`),
  }

  test.each(Object.entries(ENCODINGS))('%s', (_, encode) => {
    const clean = new Project({ 'a.hlsl': sized(), 'size.hlsli': size(2) })
    const saved = new Project({ 'a.hlsl': encode(sized()), 'size.hlsli': encode(size(2)) })
    expect(compileFile(saved.path('a.hlsl')).spirv).toEqual(compileFile(clean.path('a.hlsl')).spirv)
  })
})

function refusalOf(path: string, options = {}) {
  try {
    compileFile(path, options)
  } catch (error) {
    if (error instanceof CompileError) return error
    throw error
  }
}

test('a refusal lists the files that were read and the paths that were tried', () => {
  const project = new Project({ 'a.hlsl': sized(), 'size.hlsli': '#include "gone.h"\n' })
  expect(refusalOf(project.path('a.hlsl'), { includeDirs: [project.path('lib')] })).toMatchObject({
    includes: [project.path('size.hlsli')],
    missing: [project.path('gone.h'), project.path('lib/gone.h')],
  })
})

test('a shader that does not exist is a located error', () => {
  const path = new Project({}).path('gone.hlsl')
  expect(refusalOf(path)?.diagnostics).toMatchObject([{ code: 'unreadable-file', file: path, line: 1, column: 1 }])
})
