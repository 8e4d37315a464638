/** The constants at the top of a generated module, or of its types. Equal values get one name, so each is stored once. */
export class Definitions {
  readonly lines: string[] = []
  private readonly names = new Map<string, string>()
  private readonly lineOf: (name: string, value: string) => string

  constructor(lineOf: (name: string, value: string) => string) {
    this.lineOf = lineOf
  }

  /** Values with another `owner` stay apart, even if they are equal. */
  name(prefix: string, value: string, owner = ''): string {
    const key = `${prefix}\0${owner}\0${value}`
    let name = this.names.get(key)
    if (name === undefined) {
      name = `${prefix}${this.names.size}`
      this.names.set(key, name)
      this.lines.push(this.lineOf(name, value))
    }
    return name
  }
}
