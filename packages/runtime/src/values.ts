/** Keeps a program's uniforms and resources by their HLSL names, for any graphics API. */
import { declarationsOf, failAmbiguous, namesakesOf, stagedName, type Declaration } from './agreement.ts'
import { fail, failUnknown } from './errors.ts'
import { alignUp } from './numeric-type.ts'
import { layoutWriter, writeDefaults } from './pack.ts'
import type { Shader } from './shader-types.ts'

/** One resource that the program needs. Stages that declare it alike, at one place, share it. */
export interface Input {
  declaration: Declaration
  /** The application's own resource. A constant buffer needs none, since it has `bytes`. */
  given?: unknown
  bytes?: Uint8Array<ArrayBuffer>
  /** Whoever passes the value on to the GPU clears this. */
  isChanged: boolean
  /** The uniforms that are read, and have neither a default nor a value yet. */
  unset: Set<string>
}

export interface ValueStore {
  inputs: Input[]
  /** Creates no objects. */
  set(values: object): void
}

export interface Api {
  /** Equal for declarations that one binding serves, and undefined for one that the API's code does without. */
  placeOf(declaration: Declaration): string | undefined
  /** Tells the application's own buffer from an object of members. */
  isBuffer(value: unknown): boolean
}

type Setter = (value: unknown) => void
type Setters = Map<string, Setter[]>

function addSetter(setters: Setters, name: string, setter: Setter): void {
  setters.set(name, [...(setters.get(name) ?? []), setter])
}

function setAll(setters: Setters, values: unknown, what: string): void {
  if (typeof values !== 'object') fail(`${what}s are given as an object`)
  for (const name in values) {
    const value = values[name as never] as unknown
    const found = setters.get(name) ?? failUnknown(what, name, [...setters.keys()])
    if (value !== undefined) for (let i = 0; i < found.length; i++) found[i](value)
  }
}

/** HLSL reaches the members of a `cbuffer` and of `$Globals` by their own names. */
function looseMembersOf({ name, layout }: Declaration): string[] {
  return layout?.type === name ? (layout.members ?? []).map((member) => member.name) : []
}

/** Gives a constant buffer its bytes, and a setter for each member. */
function packMembers(input: Input): Setters {
  const { name, layout } = input.declaration
  const setters: Setters = new Map()
  const view = new DataView((input.bytes = new Uint8Array(alignUp(layout!.size || 1, 16))).buffer)
  writeDefaults(view, layout!, name)
  for (const member of layout!.members ?? []) {
    const write = layoutWriter(member, `${name}.${member.name}`)
    addSetter(setters, member.name, (value) => {
      write(view, member.offset, value, true)
      input.unset.delete(member.name)
      input.given = undefined
      input.isChanged = true
    })
  }
  return setters
}

/** A uniform that a stage reads needs a value, unless the bytes already hold that stage's default. */
function noteUnset({ declaration, unset }: Input, { layout, unusedMembers }: Declaration): void {
  layout!.members?.forEach((member, index) => {
    const held = JSON.stringify(declaration.layout!.members![index].default)
    const isReady = held !== undefined && held === JSON.stringify(member.default)
    if (!isReady && !unusedMembers?.includes(member.name)) unset.add(member.name)
  })
}

export function createValueStore(shaders: readonly Shader[], api: Api): ValueStore {
  const declarations = shaders.flatMap(declarationsOf)
  const needed = declarations.filter((declaration) => declaration.used && api.placeOf(declaration))
  const inputs = new Map<string | undefined, Input>()
  // What is declared and unused may still be set, so that an edit which stops using it does not break the app.
  const setters: Setters = new Map(
    declarations.flatMap((each) => [each.name, ...looseMembersOf(each)]).map((name) => [name, []]),
  )

  function addInput(declaration: Declaration): Input {
    const { name, kind = 'uniformBuffer', count = 1, layout, samplerState } = declaration
    const input: Input = { declaration, isChanged: true, unset: new Set() }
    const isConstants = kind === 'uniformBuffer' || layout?.type === name
    const members = isConstants && count === 1 && packMembers(input)
    const what = `${name} member`
    const setter: Setter = (value) => {
      if (members && !api.isBuffer(value)) return setAll(members, value, what)
      input.given = value
      input.isChanged = true
    }
    const [namesake] = namesakesOf(declaration, needed)
    addSetter(setters, name, namesake ? () => failAmbiguous(declaration, namesake) : setter)
    addSetter(setters, stagedName(declaration), setter)
    if (samplerState?.texture && kind !== 'sampler') addSetter(setters, samplerState.texture, setter)
    if (members) for (const member of looseMembersOf(declaration)) addSetter(setters, member, members.get(member)![0])
    inputs.set(api.placeOf(declaration), input)
    return input
  }

  for (const declaration of needed) {
    const input = inputs.get(api.placeOf(declaration)) ?? addInput(declaration)
    if (input.bytes) noteUnset(input, declaration)
  }
  return { inputs: [...inputs.values()], set: (values) => setAll(setters, values, 'uniform or resource') }
}

/** The bytes of a constant buffer, once they are complete. */
export function bytesOf({ declaration, bytes, unset }: Input): Uint8Array<ArrayBuffer> {
  return unset.size > 0 ? fail(`${declaration.name}.${[...unset].join(', ')} is missing`) : bytes!
}
