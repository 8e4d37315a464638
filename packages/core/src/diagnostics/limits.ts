/** Past one of these the answer is a `limit-exceeded` error. Each is far above real use; docs/limits.md lists them. */
export const LIMITS = {
  /** Characters of one file. */
  sourceLength: 16_000_000,
  /** Tokens that preprocessing may read or make, includes and macro expansions counted. */
  tokens: 4_000_000,
  includeDepth: 200,
  macroDepth: 200,
  /** Brackets, statements, operators or types within each other. */
  nesting: 256,
  /** Terms of one chain such as `a + b + c`, and branches of one `else if` chain. */
  chainLength: 1_000,
  templateDepth: 64,
  templateInstances: 10_000,
  callDepth: 200,
  /** Functions of one name. Each call weighs them all. */
  overloads: 1_024,
  /** Namespaces that `using namespace` brings into one scope. Each look-up there tries them all. */
  usedNamespaces: 256,
  /** Copies of functions, one for each combination of resources or shared memory that a function is given. */
  functionCopies: 10_000,
  /** Iterations of a loop that has to be unrolled. */
  unrolling: 1_024,
  /** Scalars in one type. */
  typeSize: 16_777_216,
  /** Fields of one struct, with those of the structs in it. */
  structFields: 65_536,
  /** Scalars in a value that is built or taken apart one by one, as by an initialiser list or a cast. */
  flattenedSize: 262_144,
  /** Instructions made for one entry point, copies of functions and the parts of large values counted. */
  instructions: 1_000_000,
  /** Locations that the inputs, or the outputs, of an entry point take. */
  locations: 1_024,
  errors: 50,
  /** Later warnings are dropped, which is no error. */
  warnings: 1_000,
} as const
