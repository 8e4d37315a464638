// Whole shaders on disk, through compileFile. Decoding and scanning have their own tests beside their code.
import { describe, expect, test } from 'vitest'
import { CompileError, compileFile } from '../../packages/host/src/node.ts'
import { Project } from '../plugin/project.ts'

const MAIN = `// Scales a buffer.
#include "lib/scale.hlsli"
RWStructuredBuffer<float> values;
/* One thread
   for each value. */
[numthreads(GROUP, __LINE__, 1)]
void main(uint id : SV_DispatchThreadID) {
  values[id] = SCALE(values[id]); // in place
}
`

const INCLUDE = `#ifndef SCALE_HLSLI
#define SCALE_HLSLI
#define GROUP 4 // threads
#define SCALE(x) \\
  (twice(x) + \\
   0.5)
#if 0
it's skipped
#else
float twice(float x) { return x * 2; }
#endif
#endif
`

const MAIN_PATH = 'main.hlsl'
const INCLUDE_PATH = 'lib/scale.hlsli'

const crlf = (text) => text.replaceAll('\n', '\r\n')
const utf16 = (text) => Buffer.from(`\uFEFF${text}`, 'utf16le')
const withCommentBytes = (text, bytes) => Buffer.from(text.replace(/\/\/.*/g, `$& ${bytes}`), 'latin1')

const WAYS_TO_SAVE = Object.entries({
  CRLF: crlf,
  CR: (text) => text.replaceAll('\n', '\r'),
  'CRLF converted twice': (text) => crlf(crlf(text)),
  'mixed line ends': (text) => text.replace(/\n/g, (_, at) => ['\n', '\r\n', '\r'][at % 3]),
  'no final newline': (text) => text.trimEnd(),
  'a comment in place of the final newline': (text) => `${text.trimEnd()} // end`,
  'tabs and trailing blanks': (text) => text.replaceAll('  ', '\t').replaceAll('\n', ' \t\n'),
  'UTF-8 with a mark, and CRLF': (text) => `\uFEFF${crlf(text)}`,
  'UTF-16 with CRLF': (text) => utf16(crlf(text)),
  'big-endian UTF-16 with CR': (text) => utf16(text.replaceAll('\n', '\r')).swap16(),
  'Windows-1252 comments with CRLF': (text) => withCommentBytes(crlf(text), '\x93d\xe9j\xe0\x94\xa0\x85\xe9'),
  'Shift-JIS comments with CR': (text) => withCommentBytes(text.replaceAll('\n', '\r'), '\x89\xc2\x94\x5c'),
  'Unicode line separators in comments': (text) => text.replace(/\/\/.*/g, '$& \u2028a\u2029b\u0085c'),
})

function compileSaved(files, mainPath = MAIN_PATH, options = () => ({})) {
  const project = new Project(files)
  return compileFile(project.path(mainPath), { wgsl: true, ...options(project) })
}

function outputOf({ spirv, wgsl, reflection, warnings }) {
  return { spirv, wgsl, reflection, warnings }
}

const cleanOutput = () => outputOf(compileSaved({ [MAIN_PATH]: MAIN, [INCLUDE_PATH]: INCLUDE }))

function errorsOf(files) {
  const project = new Project({ [MAIN_PATH]: MAIN, [INCLUDE_PATH]: INCLUDE, ...files })
  try {
    compileFile(project.path(MAIN_PATH))
  } catch (error) {
    if (!(error instanceof CompileError)) throw error
    return error.diagnostics.map((diagnostic) => ({
      ...diagnostic,
      file: [MAIN_PATH, INCLUDE_PATH].find((path) => project.path(path) === diagnostic.file),
    }))
  }
  throw new Error('it was accepted')
}

test('the clean files compile with no warning', () => {
  expect(cleanOutput()).toMatchObject({ reflection: { workgroupSize: [4, 6, 1] }, warnings: [] })
})

describe.each(WAYS_TO_SAVE)('saved with %s', (_, save) => {
  test('a shader and its include give the same output as clean files', () => {
    expect(outputOf(compileSaved({ [MAIN_PATH]: save(MAIN), [INCLUDE_PATH]: save(INCLUDE) }))).toEqual(cleanOutput())
  })

  test('an error in an include keeps its place', () => {
    const broken = INCLUDE.replace('x * 2', 'x * two')
    const [error] = errorsOf({ [MAIN_PATH]: save(MAIN), [INCLUDE_PATH]: save(broken) })
    expect(error).toMatchObject({ file: INCLUDE_PATH, line: 10, column: 35, notes: [{ line: 2 }] })
    expect(error.frame).toContain('float twice(float x) { return x * two; }')
    expect(error.frame).not.toMatch(/[\r\0\uFEFF]/)
  })
})

describe('paths', () => {
  const including = (spelling) => MAIN.replace('"lib/scale.hlsli"', spelling)

  test.each([
    ['backslashes that look like escapes', String.raw`"new\utils\x41\tone.hlsli"`, 'new/utils/x41/tone.hlsli'],
    ['backslashes in angle brackets', String.raw`<.\lib\scale.hlsli>`, INCLUDE_PATH],
    ['spaces and accents', '"mes effets/échelle (2).hlsli"', 'mes effets/échelle (2).hlsli'],
    ['spaces and accents in angle brackets', '<été 2/échelle.hlsli>', 'été 2/échelle.hlsli'],
    ['Japanese', String.raw`"共通\表.hlsli"`, '共通/表.hlsli'],
    ['a doubled slash', '"lib//scale.hlsli"', INCLUDE_PATH],
  ])('an include path may have %s', (_, spelling, path) => {
    const result = compileSaved({ [MAIN_PATH]: including(spelling), [path]: INCLUDE })
    expect(outputOf(result)).toEqual(cleanOutput())
  })

  test('the shader and includeDirs may be in folders with spaces and accents', () => {
    const files = { 'Mes Données/100% #1/main.hlsl': MAIN, [`Bibliothèque partagée/${INCLUDE_PATH}`]: INCLUDE }
    const options = (project) => ({ includeDirs: [project.path('Bibliothèque partagée')] })
    expect(outputOf(compileSaved(files, 'Mes Données/100% #1/main.hlsl', options))).toEqual(cleanOutput())
  })

  test.each([
    ['a file', '"lib/SCALE.hlsli"'],
    ['a folder', '"Lib/scale.hlsli"'],
    ['a path with backslashes', String.raw`".\LIB\Scale.HLSLI"`],
  ])('%s in another letter case gives the same module, and a warning', (_, spelling) => {
    const result = compileSaved({ [MAIN_PATH]: including(spelling), [INCLUDE_PATH]: INCLUDE })
    expect(result.spirv).toEqual(cleanOutput().spirv)
    expect(result.warnings).toMatchObject([{ code: 'include-case', line: 2, column: 10 }])
  })
})

describe.each([
  ['a shader', MAIN_PATH, MAIN],
  ['an include', INCLUDE_PATH, INCLUDE],
])('%s is refused with the cause when it', (_, file, text) => {
  const PNG = Buffer.from('89504e470d0a1a0a0000000d49484452', 'hex')
  const SPIRV = Buffer.from(new Uint32Array([0x07230203, 0x10000, 0, 8, 0]).buffer)

  test.each([
    ['has a non-breaking space', `static\u00a0int a;\n${text}`, 'bad-character', /non-breaking space/],
    ['has one in UTF-16', utf16(`static\u00a0int a;\n${text}`), 'bad-character', /non-breaking space/],
    ['has one in Windows-1252', Buffer.from(`static\xa0int a;\n${text}`, 'latin1'), 'bad-character', /UTF-8/],
    ['has curly quotes', `[shader(\u201ccompute\u201d)] void f() {}\n${text}`, 'bad-character', /curly quote/],
    ['is an image', PNG, 'binary-file', /binary/],
    ['is compiled SPIR-V', SPIRV, 'binary-file', /binary/],
    ['is GLSL', '#version 450\r\nvoid main() {}\r\n', 'glsl-source', /GLSL/],
    ['is GLSL with no #version', 'layout(location = 0) out vec4 color;\n', 'glsl-source', /GLSL/],
    ['is GLSL for WebGL', 'precision highp float;\nvarying vec2 uv;\n', 'glsl-source', /GLSL/],
  ])('%s', (_, contents, code, cause) => {
    const [error] = errorsOf({ [file]: contents })
    expect(error).toMatchObject({ code, message: expect.stringMatching(cause) })
    expect(error.file === file || error.message.includes(file)).toBe(true)
  })
})

describe.each([
  ['no bytes', ''],
  ['only a UTF-8 mark', '\uFEFF'],
  ['only a UTF-16 mark and a line end', utf16('\r\n')],
])('a file with %s', (_, contents) => {
  test('is refused as an empty shader', () => {
    expect(errorsOf({ [MAIN_PATH]: contents })).toMatchObject([{ code: 'empty-file', file: MAIN_PATH, line: 1 }])
  })

  test('can be included', () => {
    const files = { [MAIN_PATH]: `${MAIN}#include "empty.hlsli"`, [INCLUDE_PATH]: INCLUDE, 'empty.hlsli': contents }
    expect(outputOf(compileSaved(files))).toEqual(cleanOutput())
  })
})

test.each([
  ['an apostrophe and two spaces in angle brackets', "<it's  here/scale.hlsli>", "it's  here/scale.hlsli"],
  ['an accent that the folder spells as two characters', '"caf\u00e9/scale.hlsli"', 'cafe\u0301/scale.hlsli'],
])('an include with %s is found', (_, written, path) => {
  const clean = compileSaved({ [MAIN_PATH]: MAIN, [INCLUDE_PATH]: INCLUDE })
  const main = MAIN.replace(`"${INCLUDE_PATH}"`, written)
  expect(compileSaved({ [MAIN_PATH]: main, [path]: INCLUDE }).spirv).toEqual(clean.spirv)
})
