import { execFile } from 'node:child_process'
import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { promisify } from 'node:util'
import { expect, test } from 'vitest'
import { Project, REPOSITORY } from '../plugin/project.ts'
import { needs, programPath } from '../support/programs.ts'

const PAGE = readFileSync(join(REPOSITORY, 'docs/editors.md'), 'utf8')

const SHADER = `#include "light.hlsli"
float4 main(float3 normal : NORMAL) : SV_Target {
  return /* é😀 */ saturate(brightnes(normal));
}
`

/** Mends the shader as a user would, and writes down what Neovim shows on the way. */
const SESSION = `
local seen = { filetype = vim.bo.filetype, syntax = vim.b.current_syntax }
local function await(holds) assert(vim.wait(60000, holds, 20), 'the server did not answer') end
local function errors() return vim.diagnostic.get(0, { severity = vim.diagnostic.severity.ERROR }) end
local function floating()
  for _, window in ipairs(vim.api.nvim_list_wins()) do
    if vim.api.nvim_win_get_config(window).relative ~= '' then return vim.api.nvim_win_get_buf(window) end
  end
end

await(function() return #errors() > 0 end)
local fault = errors()[1]
seen.message = fault.message
seen.underlined = vim.api.nvim_buf_get_text(0, fault.lnum, fault.col, fault.end_lnum, fault.end_col, {})[1]

vim.fn.search('brightnes')
vim.lsp.buf.code_action({ apply = true })
await(function() return #errors() == 0 end)
seen.mended = vim.trim(vim.api.nvim_get_current_line())

vim.fn.search('saturate', 'b')
vim.lsp.buf.hover()
await(floating)
seen.hover = table.concat(vim.api.nvim_buf_get_lines(floating(), 0, -1, true), ' ')

vim.fn.search('brightness')
vim.lsp.buf.definition()
await(function() return vim.fn.expand('%:t') ~= 'lit.hlsl' end)
seen.definition = { file = vim.fn.expand('%:.'), word = vim.fn.expand('<cword>'), filetype = vim.bo.filetype }

io.stdout:write(vim.json.encode(seen))
`

function neovim(project, ...args) {
  const homes = ['CONFIG', 'DATA', 'STATE', 'CACHE'].map((kind) => [`XDG_${kind}_HOME`, join(project.parent, kind)])
  const env = { ...process.env, ...Object.fromEntries(homes) }
  const options = { cwd: project.root, env, timeout: 100_000 }
  return promisify(execFile)(programPath('nvim'), ['--headless', ...args, '+quitall!'], options)
}

test("with the docs' lines, Neovim shows a mistake, mends it, explains an intrinsic and follows an include", async (t) => {
  needs(t, 'nvim')
  const project = new Project({
    '../CONFIG/nvim/init.lua': /add `(.*)` to your `init.lua`/.exec(PAGE)[1],
    '.nvim.lua': /^```lua\n([^]*?)^```/m.exec(PAGE)[1],
    'session.lua': SESSION,
    'hlsl.config.json': '{ "includeDirs": ["lib"] }',
    'lib/light.hlsli': '// Lights\nfloat brightness(float3 normal) { return normal.y; }\n',
    'src/lit.hlsl': SHADER,
  }).link()

  await neovim(project, '--clean', '.nvim.lua', '+trust')
  const { stdout, stderr } = await neovim(project, 'src/lit.hlsl', '+luafile session.lua')

  expect(stdout, stderr).not.toBe('')
  expect(JSON.parse(stdout)).toEqual({
    filetype: 'hlsl',
    syntax: 'cpp',
    message: expect.stringContaining("did you mean 'brightness'"),
    underlined: 'brightnes',
    mended: 'return /* é😀 */ saturate(brightness(normal));',
    hover: expect.stringContaining('the range from 0 to 1'),
    definition: { file: 'lib/light.hlsli', word: 'brightness', filetype: 'hlsl' },
  })
})
