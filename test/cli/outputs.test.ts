import { spawnSync } from 'node:child_process'
import { existsSync, linkSync, lstatSync, readFileSync, symlinkSync, utimesSync } from 'node:fs'
import { join, resolve } from 'node:path'
import { describe, expect, test } from 'vitest'
import { REPOSITORY } from '../plugin/project.ts'
import { describeWith } from '../support/programs.ts'
import { hlslc, inFreshFolder, succeed, writeFiles } from './hlslc.ts'

const FILES = {
  'blur.hlsl': '#include "blur.h"\nfloat4 main() : SV_Target { return WEIGHT; }',
  'blur.h': '#define WEIGHT 0.5\n',
  'broken.hlsl': '#include "blur.h"\nfloat4 main() : SV_Target { return missing; }',
  'flags.rsp': '-T ps_6_0 blur.hlsl',
  'deep/inner/keep': '',
}
const newFiles = inFreshFolder(FILES)

function expectSourcesIntact() {
  for (const [name, text] of Object.entries(FILES)) expect(readFileSync(name, 'utf8')).toBe(text)
}

/** In `script`, hlslc is the built command. */
function shell(script) {
  const define = `hlslc() { "${process.execPath}" "${join(REPOSITORY, 'dist/hlslc.js')}" "$@"; }`
  return spawnSync('sh', ['-c', `${define}; ${script}`], { encoding: 'utf8' })
}

describe('no output is a file that was read', () => {
  test.each([
    '--vn blob --out-dir . blur.hlsl',
    'blur.hlsl -o blur.hlsl',
    'blur.hlsl -o ./deep/../blur.h',
    'blur.hlsl -o absent/../blur.h',
    'blur.hlsl -o to-inner/../../blur.h',
    'blur.hlsl -o soft',
    'blur.hlsl -o hard',
    'soft-shader -o blur.hlsl',
    'blur.hlsl -o blur.spv --depfile blur.h',
    '-T ps_6_0 blur.hlsl -Fo blur.spv -Fh blur.h',
    '-T ps_6_0 blur.hlsl -P -Fi blur.h',
    '-T ps_6_0 broken.hlsl -Fe blur.h',
    '@flags.rsp -MF flags.rsp',
  ])('%s', async (line) => {
    symlinkSync('blur.h', 'soft')
    symlinkSync('blur.hlsl', 'soft-shader')
    symlinkSync(resolve('deep/inner'), 'to-inner')
    linkSync('blur.h', 'hard')
    const before = newFiles()
    expect(await hlslc(line)).toMatchObject({ status: 1, errors: expect.stringContaining('would destroy the source') })
    expect(newFiles()).toEqual(before)
    expectSourcesIntact()
  })

  test.each(['hlslc - -o blur.hlsl < blur.hlsl', 'hlslc blur.hlsl -o - >> blur.h'])('%s', (script) => {
    expect(shell(script)).toMatchObject({ status: 1, stderr: expect.stringContaining('would destroy the source') })
    expectSourcesIntact()
  })
})

test.each(['-o out.spv --depfile here/out.spv', '-H -o -', '--reflect -o /dev/stdout'])(
  'two outputs do not share a place: %s',
  async (flags) => {
    symlinkSync('.', 'here')
    const errors = expect.stringContaining('would both be written')
    expect(await hlslc(`blur.hlsl ${flags}`)).toEqual({ status: 1, out: '', errors })
  },
)

test('an output goes through a link, even to a file that is not there yet', async () => {
  symlinkSync('deep/real.spv', 'link.spv')
  await succeed('blur.hlsl -o link.spv')
  expect([lstatSync('link.spv').isSymbolicLink(), existsSync('deep/real.spv')]).toEqual([true, true])
})

describe('streams', () => {
  test.each(['-o - >>', '-o /dev/stdout >>', '-o /dev/stderr 2>>', '-o /dev/fd/3 3>>'])('%s appends', async (flags) => {
    await succeed('blur.hlsl -o blur.spv')
    writeFiles({ log: 'before\n' })
    expect(shell(`hlslc blur.hlsl ${flags} log`).status).toBe(0)
    expect(readFileSync('log')).toEqual(Buffer.concat([Buffer.from('before\n'), readFileSync('blur.spv')]))
    expect(newFiles()).toEqual(['blur.spv', 'log'])
  })

  test.runIf(existsSync('/dev/full')).each(['--wgsl >', '--help >', '-o'])('a full disk is one line: %s', (flags) => {
    const stderr = expect.stringMatching(/^hlslc: error: cannot write .*ENOSPC.*\n$/)
    expect(shell(`hlslc blur.hlsl ${flags} /dev/full`)).toMatchObject({ status: 1, stderr })
  })

  test('so is an input that cannot be read', () => {
    const stderr = expect.stringMatching(/^hlslc: error: cannot read standard input.*\n$/)
    expect(shell('hlslc - < deep')).toMatchObject({ status: 1, stderr })
  })
})

test('--reflect keeps the numbers that JSON.stringify loses', async () => {
  const source = `[[vk::constant_id(0)]] const float far = 1.#INF; [[vk::constant_id(1)]] const float zero = -0.0;
    float main() : SV_Target { return far + zero; }`
  const { specConstants } = JSON.parse(await succeed('--reflect -', source))
  expect(specConstants.map((constant) => constant.default)).toEqual([Infinity, -0])
})

describeWith(['make'], 'Make reads the depfile', () => {
  const age = (path, seconds) => utimesSync(path, seconds, seconds)

  test.each([' ', '#', '$', ':', '=', ';', '\t', '%', '*', '|', '[x]'])('with %j in its names', async (character) => {
    const [shader, header] = [`in${character}put.hlsl`, `folder${character}a/blur.h`]
    const output = `out${character.replace('\t', '')}put.spv`
    writeFiles({ [`src/${shader}`]: FILES['blur.hlsl'], [header]: FILES['blur.h'], 'folderxa/blur.h': '' })
    await succeed([`src/${shader}`, `-Ifolder${character}a`, '-o', output, '--depfile', 'deps.d'])
    writeFiles({ Makefile: `${readFileSync('deps.d', 'utf8')}\t@echo "remade"\n` })
    const remakes = () => spawnSync('make', character === '%' ? ['-rs', output] : ['-rs'], { encoding: 'utf8' })

    for (const path of [`src/${shader}`, header, output]) age(path, 100)
    expect(remakes()).toMatchObject({ status: 0, stdout: '' })
    age(header, 200)
    expect(remakes()).toMatchObject({ status: 0, stdout: 'remade\n' })
  })
})

test('a name that no depfile can hold is refused', async () => {
  const errors = expect.stringContaining('a depfile cannot name "a\\nb.spv"')
  expect(await hlslc(['blur.hlsl', '-o', 'a\nb.spv', '--depfile', 'deps.d'])).toMatchObject({ status: 1, errors })
})
