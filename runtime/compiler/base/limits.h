// Every limit on what the compiler takes. A test holds docs/limits.md to these figures and labels.
#ifndef CLSL_BASE_LIMITS_H
#define CLSL_BASE_LIMITS_H

enum {
    LIMIT_READER_DEPTH = 2000,     // Forms inside each other, as written
    LIMIT_BACKQUOTES = 6,          // Backquotes inside each other
    LIMIT_TOKEN_LENGTH = 10000,    // Characters in a name or number
    LIMIT_EXPONENT_DIGITS = 4,     // Digits in a float's exponent
    LIMIT_REPEAT_COUNT = 1000000,  // The N of #N( and #N*
    LIMIT_INCLUDE_DEPTH = 64,      // GLSL includes inside each other
    LIMIT_INCLUDE_BYTES = 1 << 24, // Bytes in an included GLSL file

    LIMIT_FORMS = 1000000,        // Forms in a definition or an expansion
    LIMIT_FORM_DEPTH = 4000,      // Forms, expansions and calls inside each other
    LIMIT_CONTROL_DEPTH = 1000,   // Branches and loops inside each other
    LIMIT_WGSL_DEPTH = 60,        // Branches and loops inside each other, in WGSL
    LIMIT_EXPANSIONS = 20000,     // Macro expansions in a definition
    LIMIT_SPECIALISATIONS = 1000, // Specialisations of a function
    LIMIT_ROUNDS = 200,           // Rounds to settle variables' types
    LIMIT_STEPS = 2000000,        // Steps of checking
    LIMIT_PARAMETERS = 60,        // Parameters of a function, or inputs of a shader
    LIMIT_VALUES = 128,           // Values of a form
    LIMIT_UNEQUAL = 100,          // Operands of /=
    LIMIT_EXACT_BITS = 127,       // Bits of an exact integer

    LIMIT_DIRECTIONS = 64,          // Floats in the point of a gradient
    LIMIT_TANGENT_PARAMETERS = 240, // Parameters of a function, with their tangents
    LIMIT_DIFFERENTIATED = 1000000, // Instructions that differentiating a shader writes

    LIMIT_FIELDS = 1000,           // Fields of a struct
    LIMIT_MEMBERS = 1000,          // Members of an enum
    LIMIT_ALL_FIELDS = 20000,      // Fields of a struct and of those inside it
    LIMIT_TYPE_DEPTH = 15,         // Arrays and structs inside each other
    LIMIT_TYPE_SCALARS = 1 << 26,  // Numbers in a type
    LIMIT_VALUE_SCALARS = 1 << 14, // Numbers in a value

    LIMIT_GLOBALS = 4096,           // Uniforms and shared variables of a program
    LIMIT_BLOCK_BYTES = 1 << 30,    // Bytes of uniforms, push constants or shared variables
    LIMIT_SETS = 32,                // Descriptor sets
    LIMIT_BINDINGS = 1000,          // Bindings in a set
    LIMIT_VARYING_VECTORS = 32,     // Vectors in an input or output
    LIMIT_LOCATIONS = 32,           // Locations of a stage's inputs, or of its outputs
    LIMIT_CLIP_DISTANCES = 8,       // Clip distances
    LIMIT_ATTACHMENTS = 8,          // Colour attachments
    LIMIT_PATCH_SIZE = 32,          // Vertices in a patch
    LIMIT_EMITTED_VERTICES = 1024,  // Vertices that a geometry shader emits
    LIMIT_WORKGROUP_SIZE = 1 << 16, // Invocations in a workgroup

    LIMIT_FINDINGS = 100,      // Findings reported for a shader
    LIMIT_WARNINGS = 100,      // Other warnings for a definition
    LIMIT_OPTIMIZED = 100000,  // Instructions that are optimised, with calls written out
    LIMIT_SURVEYED = 500,      // Derivatives that a repair will consider
    LIMIT_PRINTS = 1000,       // Prints kept for a pixel
    LIMIT_PRINTED_WORDS = 64,  // Words in a printed value
    LIMIT_LIVE_LITERALS = 4096 // Float literals that change without a rebuild
};

#endif
