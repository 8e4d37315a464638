/**
 * The operations of the IR, with their operands and `data`. Unless a line says otherwise, the operands and the result
 * are scalars or vectors of one type, and that type decides between the float, signed and unsigned forms.
 * Their order means nothing: what an operation does besides giving its value is in the table of `ops.ts`.
 */
export enum Op {
  // Values that stand in no block.
  /** A scalar. data: Scalar */
  Constant,
  /** (…constant parts), one for each component, column, element or member */
  ConstantComposite,
  /** data: SpecConstant */
  SpecConstant,
  /** A pointer. data: Global */
  Global,
  /** A value, or a pointer to a whole variable of the caller's. */
  Parameter,

  // Pure operations.
  /** (pointer, index): a pointer to a part. The index is a 32-bit integer, and for a struct a constant. */
  Access,
  /** (…indices), data: Resource. A handle; with fewer indices than the resource has dimensions, an array of them. */
  Resource,
  /** (buffer): a pointer to the buffer's block. */
  Contents,
  /** (`uint64_t` device address), data: its alignment. A pointer to a block. Only SPIR-V is given this. */
  Dereference,
  /** (buffer): a pointer to the `int` of its hidden counter. */
  Counter,
  /** (buffer): the `uint` length of the run-time array that ends its block. */
  ArrayLength,

  /** (…parts), one for each part of the result; but a vector may be made of smaller vectors as well as scalars. */
  Construct,
  /** (composite), data: the index */
  Extract,
  /** (vector or array of handles, 32-bit index) */
  ExtractDynamic,
  /** (composite, part), data: the index */
  Insert,
  /** (vector, vector), data: number[], indices into the components of both. The result is a vector. */
  Shuffle,

  /** Between number types, keeping the value as C does. Never to or from `bool`. */
  Convert,
  /** The same bits as another type. The widths may differ, as from `uint2` to `double`. */
  Bitcast,
  /** (condition, whenTrue, whenFalse): the condition is as wide as the result, or a scalar. */
  Select,

  Negate,
  /** Logical for bools and bitwise for integers, as are And, Or and Xor. */
  Not,
  Add,
  Subtract,
  Multiply,
  Divide,
  /** It has the sign of the dividend. */
  Remainder,
  And,
  Or,
  Xor,
  /** The count has the type of the shifted value, and is already masked to be less than its bits. */
  ShiftLeft,
  ShiftRight,
  Equal,
  /** True where either is NaN; the other comparisons are false there. */
  NotEqual,
  Less,
  LessEqual,
  Greater,
  GreaterEqual,
  /** (bool vector) */
  Any,
  All,

  /** (float vector or matrix, scalar) */
  Scale,
  /** (matrix, matrix), (matrix, vector) or (vector, matrix), with the meaning of WGSL's `*`. */
  MatrixProduct,
  Transpose,
  Determinant,
  /** (float vector, float vector) */
  Dot,

  // Floats or integers. For floats, Min, Max and Clamp prefer a number to a NaN.
  Abs,
  Sign,
  Min,
  Max,
  Clamp,

  // Floats of any width.
  Floor,
  Ceil,
  Trunc,
  RoundEven,
  Fract,
  Sqrt,
  InverseSqrt,
  Fma,
  /** (edge, x) */
  Step,
  SmoothStep,
  Length,
  Distance,
  Cross,
  Normalize,
  FaceForward,
  Reflect,
  /** (incident, normal, scalar ratio) */
  Refract,
  IsNan,
  IsInf,
  /** The pair of a fraction and 32-bit signed exponents. */
  Frexp,

  // Floats of 16 or 32 bits.
  Radians,
  Degrees,
  Sin,
  Cos,
  Tan,
  Asin,
  Acos,
  Atan,
  Sinh,
  Cosh,
  Tanh,
  /** (y, x) */
  Atan2,
  Pow,
  Exp,
  Exp2,
  Log,
  Log2,

  // Integers of 32 bits.
  BitCount,
  BitReverse,
  /** -1 where there is none. For a negative number, FindHighBit looks for a zero. */
  FindLowBit,
  FindHighBit,
  /** (32-bit floats): `uint`s, each with the bits of the next half towards zero. `guardArithmetic` expands it. */
  HalfBits,
  /** (float2 that halves hold exactly): a `uint` */
  PackHalves,
  /** (uint): a `float2` */
  UnpackHalves,

  /** (image, lod?): `uint`s, one for each dimension and then the layers. Only images with mip levels take a lod. */
  ImageSize,
  ImageLevels,
  ImageSamples,
  /** (`uint` status of a sparse access): a bool */
  IsResident,
  /** Reads a sampled image or an input attachment. data: ImageAccess */
  ImageFetch,
  /** With a `lod` or gradients. data: ImageAccess */
  ImageSampleExplicit,
  /** data: ImageAccess */
  ImageGather,
  /** (value, vertex): legalisation makes this a load from an input, which it turns into a per-vertex array. */
  AttributeAtVertex,

  // Operations with no effect, whose result depends on where they run: on memory, or on other invocations.
  /** A pointer to a new variable, whose value is undefined each time that control passes here. */
  Variable,
  /** (pointer) */
  Load,
  /** Reads a storage image. data: ImageAccess */
  ImageRead,
  /** With the level found from derivatives. data: ImageAccess */
  ImageSample,
  /** The `float2` of the clamped and the unclamped level. data: ImageAccess */
  ImageQueryLod,
  /** (32-bit floats), data: Derivative */
  Derivative,
  /**
   * (pointer to an input, sample or offset?), data: 'centroid' | 'sample' | 'offset'. Lowering gives the input's value
   * instead, and legalisation traces that to the pointer.
   */
  Interpolate,
  IsHelperInvocation,
  /** data: SubgroupOperation */
  Subgroup,
  /** (ray query, constant `uint` 0 for the candidate or 1 for the committed hit?), data: RayQueryGetter */
  RayQueryGet,
  /** A `uint64_t`. data: 'subgroup' | 'device' */
  ReadClock,

  // Operations with effects.
  /** (pointer, value) */
  Store,
  /** data: ImageAccess */
  ImageWrite,
  /** (pointer, value, comparand?), data: AtomicOperation. It gives the old value, of the pointer's type. */
  Atomic,
  /** (image, coordinate, value, comparand?), data: AtomicOperation */
  ImageAtomic,
  /** data: Barrier */
  Barrier,
  /** (…arguments), data: IrFunction */
  Call,
  /** The invocation writes nothing more, but may go on as a helper, so this does not end its block. */
  Discard,
  /** (…values), data: the format */
  Printf,
  /** data: the number of the stream */
  EmitVertex,
  EndPrimitive,
  /** (vertex count, primitive count) */
  SetMeshOutputs,
  /** The operands of SPIR-V's instruction of the same name. data: RayOperation */
  Ray,
  /** (…values, pointers or handles), data: InlineInstruction. Only SPIR-V is given this. */
  Inline,

  // Control flow. These own blocks, and have `data`: ControlHint, or for Switch, SwitchCases.
  /** (condition), blocks: [whenTrue, whenFalse] */
  If,
  /** blocks: [condition, body, continuing], run in turn until something leaves the loop. */
  Loop,
  /** (integer selector), blocks: one for each case. None falls through to the next. */
  Switch,
  /** (condition): leaves the loop. Only the last instruction of a loop's condition or continuing block may be this. */
  BreakUnless,

  // Terminators, which end their block. None stands within a loop's condition or continuing block.
  /** Leaves the nearest loop or switch. */
  Break,
  /** Goes to the continuing block of the nearest loop. */
  Continue,
  /** (value?) */
  Return,
  /** (x, y, z, payload global?): ends an amplification shader. */
  EmitMeshTasks,
  IgnoreIntersection,
  TerminateRay,
}
