/** Codes are stable between releases: add to them, but never rename one. Each is explained in docs/diagnostics.md. */
export type ErrorCode =
  // Source text and preprocessing
  | 'bad-character'
  | 'bad-directive'
  | 'bad-literal'
  | 'binary-file'
  | 'empty-file'
  | 'error-directive'
  | 'glsl-source'
  | 'macro-arguments'
  | 'missing-include'
  | 'unterminated'
  // Syntax and names
  | 'syntax'
  | 'undeclared-name'
  | 'unknown-type'
  | 'unknown-function'
  | 'unknown-member'
  | 'redefinition'
  | 'undefined-function'
  | 'recursion'
  // Types and expressions
  | 'bad-argument'
  | 'bad-attribute'
  | 'bad-declaration'
  | 'bad-initializer'
  | 'bad-operand'
  | 'bad-statement'
  | 'bad-swizzle'
  | 'bad-template'
  | 'bad-type'
  | 'ambiguous-call'
  | 'no-matching-overload'
  | 'not-assignable'
  | 'not-constant'
  | 'out-of-range'
  | 'type-mismatch'
  | 'vector-condition'
  // The shader's interface
  | 'bad-binding'
  | 'bad-layout'
  | 'bad-location'
  | 'bad-semantic'
  | 'bad-state'
  | 'entry-point'
  | 'missing-attribute'
  | 'unmatched-varying'
  | 'wrong-stage'
  // Targets
  | 'unset-resource'
  | 'spirv-version'
  | 'wgsl-unsupported'
  | 'glsl-unsupported'
  | 'unsupported'
  | 'limit-exceeded'

export const WARNING_CODES = [
  'binding-collision',
  'function-left-out',
  'ignored-attribute',
  'ignored-initializer',
  'ignored-pragma',
  'ignored-state',
  'implicit-truncation',
  'include-case',
  'macro-redefined',
  'missing-attachment-index',
  'missing-return',
  'moved-offset',
  'types-not-applied',
  'variant-not-built',
  'unlinked-stages',
  'unsupplied-input',
  'unwritten-output',
  'variable-offset',
  'warning-directive',
] as const

export type WarningCode = (typeof WARNING_CODES)[number]
