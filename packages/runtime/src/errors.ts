export function fail(message: string): never {
  throw new Error(message)
}

export function failUnknown(what: string, name: string, known: string[]): never {
  fail(`no ${what} ${name}, only ${[...new Set(known)].join(', ')}`)
}

export function checkKeys(what: string, given: object, known: string[]): void {
  for (const name in given) {
    if (!known.includes(name)) failUnknown(what, name, known)
  }
}
