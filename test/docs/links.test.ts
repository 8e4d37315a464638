import { existsSync, readdirSync, readFileSync } from 'node:fs'
import { dirname, join, relative } from 'node:path'
import { expect, test } from 'vitest'
import { REPOSITORY } from '../plugin/project.ts'

const NOT_OURS = /^(node_modules|dist|\..*)$/
const LINK = /\]\(([^)\s]+)[^)]*\)|^\[[^\]]+\]: +(\S+)|\b(?:src|href)="([^"]+)"/gm

function pagesIn(folder) {
  return readdirSync(folder, { withFileTypes: true }).flatMap((entry) => {
    const path = join(folder, entry.name)
    if (entry.isDirectory()) return NOT_OURS.test(entry.name) ? [] : pagesIn(path)
    return entry.name.endsWith('.md') ? [path] : []
  })
}

const withoutCodeBlocks = (page) => readFileSync(page, 'utf8').replace(/^ *```[^]*?^ *```/gm, '')

/** As GitHub names them. */
function anchorsOf(page) {
  const headings = withoutCodeBlocks(page).match(/(?<=^#+ ).*/gm) ?? []
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\d _-]/gu, '')
      .replaceAll(' ', '-'),
  )
}

function relativeLinksOf(page) {
  const prose = withoutCodeBlocks(page).replace(/`[^`]*`/g, 'code')
  const links = [...prose.matchAll(LINK)].map(([, inline, reference, attribute]) => inline ?? reference ?? attribute)
  return links.filter((link) => !URL.canParse(link))
}

function isBroken(link, page) {
  const [path, anchor] = link.split('#').map(decodeURIComponent)
  const target = path === '' ? page : join(dirname(page), path)
  if (!existsSync(target) || relative(REPOSITORY, target).startsWith('..')) return true
  return anchor !== undefined && target.endsWith('.md') && !anchorsOf(target).includes(anchor)
}

test('every relative link in the docs leads to a file, and to a heading in it', () => {
  const links = pagesIn(REPOSITORY).flatMap((page) => relativeLinksOf(page).map((link) => ({ page, link })))
  expect(links).not.toEqual([])
  expect(links.filter(({ link, page }) => isBroken(link, page))).toEqual([])
})
