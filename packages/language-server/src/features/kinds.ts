/** What the protocol calls each kind of name. */
import type { Completion } from '@unplugin-hlsl/core/analysis'
import { CompletionItemKind as Item, SemanticTokenTypes as Colour, SymbolKind as Outline } from 'vscode-languageserver'

export interface Kinds {
  readonly item: Item
  readonly colour?: Colour
  readonly outline?: Outline
}

export const KINDS: Record<Completion['kind'], Kinds> = {
  variable: { item: Item.Variable, colour: Colour.variable, outline: Outline.Variable },
  parameter: { item: Item.Variable, colour: Colour.parameter },
  field: { item: Item.Field, colour: Colour.property, outline: Outline.Field },
  function: { item: Item.Function, colour: Colour.function, outline: Outline.Function },
  method: { item: Item.Method, colour: Colour.method, outline: Outline.Method },
  enumerator: { item: Item.EnumMember, colour: Colour.enumMember, outline: Outline.EnumMember },
  buffer: { item: Item.Struct, colour: Colour.struct, outline: Outline.Struct },
  struct: { item: Item.Struct, colour: Colour.struct, outline: Outline.Struct },
  enum: { item: Item.Enum, colour: Colour.enum, outline: Outline.Enum },
  typedef: { item: Item.Class, colour: Colour.type, outline: Outline.Class },
  typeParameter: { item: Item.TypeParameter, colour: Colour.typeParameter },
  namespace: { item: Item.Module, colour: Colour.namespace, outline: Outline.Namespace },
  macro: { item: Item.Constant, colour: Colour.macro, outline: Outline.Constant },
  macroParameter: { item: Item.Variable, colour: Colour.parameter },
  intrinsic: { item: Item.Function, colour: Colour.function },
  builtinMethod: { item: Item.Method, colour: Colour.method },
  builtinType: { item: Item.Class, colour: Colour.type },
  builtinMember: { item: Item.Field, colour: Colour.property },
  builtinConstant: { item: Item.Constant, colour: Colour.enumMember },
  keyword: { item: Item.Keyword },
  semantic: { item: Item.EnumMember },
  attribute: { item: Item.Property },
}
