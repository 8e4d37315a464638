/** Removes statements, last first, for as long as the program still shows its fault. */
export async function reduce(original: string[], stillFails: (lines: string[]) => Promise<boolean>) {
  let lines = original
  for (let before = Infinity; lines.length < before;) {
    before = lines.length
    // Outer statements go first, since each takes many others with it.
    for (let indent = 0; lines.some((line) => indentOf(line) >= indent); indent += 2) {
      for (let at = lines.length - 1; at >= 0; at--) {
        if (indentOf(lines[at]) !== indent || /^\s*[#}]|^return/.test(lines[at])) continue
        const shorter = [...lines.slice(0, at), ...lines.slice(endOfStatement(lines, at))]
        if (await stillFails(shorter)) lines = shorter
      }
    }
  }
  return lines
}

const indentOf = (line: string) => line.search(/\S/)

function endOfStatement(lines: string[], start: number) {
  let open = 0
  let end = start
  do {
    open += lines[end].split('{').length - lines[end].split('}').length
    end++
  } while (open > 0 && end < lines.length)
  return end
}
