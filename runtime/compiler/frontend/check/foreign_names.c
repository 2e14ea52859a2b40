// Spellings from other languages, and parts of Lisp that shaders lack, with what to write for them.
#include "frontend/check/errors.h"
#include "frontend/check/suggestions.h"

#include <string.h>

typedef struct Suggestion {
    const char *names; // with a space on each side of each
    const char *advice;
} Suggestion;

static const Suggestion for_functions[] = {
    {" POW POWF ** ", "(expt base power)"},
    {" ATAN2 ", "(atan y x)"},
    {" CEIL ", "CEILING, or FCEILING for a float"},
    {" TRUNC ", "TRUNCATE, or FTRUNCATE for a float"},
    {" ROUNDEVEN RINT ", "ROUND, or FROUND for a float"},
    {" MODF ", "FTRUNCATE, whose second value is the fraction"},
    {" SIGN ", "SIGNUM"},
    {" FABS ", "ABS"},
    {" LERP ", "MIX"},
    {" FRAC ", "FRACT"},
    {" FMOD ", "REM"},
    {" % ", "MOD or REM"},
    {" // DIV ", "FLOOR or TRUNCATE, with a divisor"},
    {" MAD ", "FMA"},
    {" MUL ", "*"},
    {" LEN MAGNITUDE ", "NORM"},
    {" INVERSESQRT RSQRT ", "INVERSE-SQRT"},
    {" LOG10 ", "(log number 10)"},
    {" FACEFORWARD ", "FACE-FORWARD"},
    {" OUTERPRODUCT ", "OUTER-PRODUCT"},
    {" ISNAN ", "NAN-P"},
    {" ISINF ", "INFINITE-P"},
    {" BITFIELDREVERSE REVERSEBITS ", "BIT-REVERSE"},
    {" TEXTURE TEXTURE2D TEX2D TEXTURECUBE TEXTURESAMPLE ", "(sample texture coordinates)"},
    {" TEXTURELOD TEXTURE-LOD TEXTURESAMPLELEVEL ", "(sample texture coordinates :level level)"},
    {" TEXTUREGRAD TEXTURE-GRAD TEXTURESAMPLEGRAD ", "(sample texture coordinates :ddx x :ddy y)"},
    {" TEXELFETCH TEXEL-FETCH TEXTURELOAD ", "(fetch texture texel)"},
    {" TEXTUREGATHER ", "GATHER"},
    {" TEXTUREDIMENSIONS ", "TEXTURE-SIZE"},
    {" TEXTURESTORE ", "IMAGE-STORE"},
    {" ARRAYLENGTH ARRAY-DIMENSION ", "LENGTH"},
    {" DDX DPDX ", "DFDX"},
    {" DDY DPDY ", "DFDY"},
    {" == ", "="},
    {" != NOTEQUAL ", "/="},
    {" LESSTHAN GREATERTHAN LESSTHANEQUAL GREATERTHANEQUAL ", "<, >, <= or >=, on vectors too"},
    {" && ", "AND"},
    {"  ", "OR"}, // Lisp reads || as the symbol with no name.
    {" ! ", "NOT"},
    {" ? ", "IF"},
    {" << ", "(ash integer count)"},
    {" >> ", "(ash integer (- count))"},
    {" ^ XOR ", "LOGXOR; for a power, EXPT"},
    {" & ", "LOGAND"},
    {" LOGOR ", "LOGIOR"},
    {" ~ ", "LOGNOT"},
    {" BITCOUNT COUNTONEBITS ", "LOGCOUNT"},
    {" BITFIELDEXTRACT EXTRACTBITS ", "(ldb (byte size position) integer)"},
    {" BITFIELDINSERT INSERTBITS ", "(dpb new (byte size position) integer)"},
    {" FINDMSB FIRSTLEADINGBIT ", "(1- (integer-length integer))"},
    {" FLOATBITSTOUINT FLOATBITSTOINT ASUINT ", "FLOAT-BITS"},
    {" UINTBITSTOFLOAT INTBITSTOFLOAT ASFLOAT ", "BITS-FLOAT"},
    {" BITCAST ", "FLOAT-BITS or BITS-FLOAT"},
    {" += ++ ", "INCF"},
    {" -= -- ", "DECF"},
    {" *= ", "(setf place (* place factor))"},
    {" SET SET! ", "SETF"},
    {" VAR DEFVAR DEFPARAMETER ", "(let ((name value)) form...)"},
    {" DEFUN DEFINE-FUNCTION ", "FLET"},
    {" BREAK ", "(return)"},
    {" CONTINUE ", "(block name ... (return-from name) ...)"},
    {" FOR ", "DOTIMES or LOOP"},
    {" WHILE ", "(loop while test do form...)"},
    {" SWITCH CCASE ", "CASE or ECASE"},
    {" CTYPECASE ", "ETYPECASE"},
    {" WORKGROUPBARRIER STORAGEBARRIER MEMORYBARRIER MEMORYBARRIERSHARED ", "BARRIER"},
    {" ATOMIC-ADD ATOMICADD ", "ATOMIC-INCF"},
    {" ATOMIC-SUB ATOMICSUB ", "ATOMIC-DECF"},
    {" ATOMICCOMPSWAP ", "ATOMIC-COMPARE-EXCHANGE"},
    {" EQUAL EQUALP ", "= or EQL"},
    {" F32 I32 U32 ", "FLOAT, INT or UINT"},
    {" NREVERSE ", "(setf array (reverse array))"},
    {" FLOAT2 VEC2F ", "VEC2"},
    {" FLOAT3 VEC3F ", "VEC3"},
    {" FLOAT4 VEC4F ", "VEC4"},
    {" VEC V! ", "VEC2, VEC3 or VEC4"},
    {NULL, NULL}};

#define NO_LISTS "A shader has no memory to allocate, and so no lists while it runs. "

// Why a part of Lisp is missing, and what comes nearest.
static const Suggestion for_missing_parts[] = {
    {" LIST LIST* CONS MAKE-LIST COPY-LIST APPEND NCONC ",
     NO_LISTS "For an array, write (VECTOR ...). A call of LIST may stand where DOLIST, LOOP's IN "
              "or a sequence function takes it apart at once."},
    {" CAR CDR CADR CDDR FIRST SECOND THIRD FOURTH REST LAST NTH NTHCDR ENDP CONSP LISTP ",
     NO_LISTS "Index an array with AREF, or take it apart with DESTRUCTURING-BIND."},
    {" PUSH PUSHNEW POP VECTOR-PUSH VECTOR-PUSH-EXTEND VECTOR-POP REMOVE REMOVE-IF REMOVE-IF-NOT ",
     NO_LISTS "Keep an array of fixed length, and a count of the elements in use."},
    {" MAPCAR MAPC MAPCAN MAPLIST ",
     NO_LISTS "Over arrays, write (MAP 'VECTOR function array...)."},
    {" MULTIPLE-VALUE-LIST VALUES-LIST ",
     NO_LISTS "Use MULTIPLE-VALUE-BIND, or (MULTIPLE-VALUE-CALL #'VECTOR form)."},
    {" ASSOC GETF GETHASH MAKE-HASH-TABLE ",
     "A shader has no lists or hash tables while it runs. Choose with CASE, or index an array."},
    {" FIND FIND-IF FIND-IF-NOT POSITION POSITION-IF POSITION-IF-NOT MISMATCH SEARCH ",
     "Its value is sometimes NIL, and no type holds both NIL and a number. Ask with SOME, or write "
     "a LOOP that ends in FINALLY (RETURN -1)."},
    {" MEMBER ", NO_LISTS "Write (CASE value ((key...) T))."},
    {" TAGBODY GO PROG PROG* ",
     "A GPU's branches must nest, so there is no jump to a tag. Go round with LOOP, and skip ahead "
     "with (BLOCK name ... (RETURN-FROM name) ...)."},
    {" CATCH THROW UNWIND-PROTECT HANDLER-CASE HANDLER-BIND IGNORE-ERRORS ",
     "A GPU has no stack to unwind. Leave a BLOCK with RETURN-FROM, or give a second value that "
     "says whether all went well."},
    {" ERROR ASSERT CHECK-TYPE WARN FORMAT PRINC ",
     "A shader has no conditions or streams. PRINT shows a value at a probed pixel."},
    {" RANDOM ", "Invocations share no state like Common Lisp's to draw from. The package "
                 "CLSL-LIBRARY has random numbers and hashes."},
    {NULL, NULL}};

static const Suggestion for_variables[] = {
    {" TRUE ELSE OTHERWISE ", "T"},
    {" FALSE ", "NIL"},
    {" M_PI ", "PI"},
    {" BREAK ", "(return)"},
    {" GL_FRAGCOORD FRAGCOORD ", "(fragment-coord)"},
    {" GL_FRONTFACING ", "(front-facing-p)"},
    {" GL_VERTEXINDEX GL_VERTEXID ", "(vertex-index)"},
    {" GL_INSTANCEINDEX GL_INSTANCEID ", "(instance-index)"},
    {" GL_PRIMITIVEID ", "(primitive-id)"},
    {" GL_INVOCATIONID ", "(invocation-id)"},
    {" GL_TESSCOORD ", "(tessellation-coord)"},
    {" GL_GLOBALINVOCATIONID ", "(global-invocation-id)"},
    {" GL_LOCALINVOCATIONID ", "(local-invocation-id)"},
    {" GL_LOCALINVOCATIONINDEX ", "(local-invocation-index)"},
    {" GL_WORKGROUPID ", "(workgroup-id)"},
    {" GL_NUMWORKGROUPS ", "(workgroup-count)"},
    {" GL_FRAGCOLOR FRAGCOLOR ", "the colour as the shader's last form"},
    {" GL_FRAGDEPTH ", "(values colour :depth depth) as the shader's last form"},
    {" GL_POSITION ", "the position as the shader's last form"},
    {" TIME ITIME U_TIME ", "TIME, with (time :float) after &UNIFORM"},
    {" FRAME IFRAME ", "FRAME, with (frame :int) after &UNIFORM"},
    {" RESOLUTION IRESOLUTION U_RESOLUTION ", "RESOLUTION, with (resolution :vec2) after &UNIFORM"},
    {" MOUSE IMOUSE U_MOUSE ", "MOUSE, with (mouse :vec2) after &UNIFORM"},
    {NULL, NULL}};

static const Suggestion for_types[] = {
    {" SINGLE-FLOAT REAL NUMBER F32 ", ":FLOAT"},
    {" INTEGER FIXNUM I32 ", ":INT"},
    {" UNSIGNED UNSIGNED-BYTE U32 ", ":UINT"},
    {" BOOLEAN ", ":BOOL"},
    {" FLOAT2 VEC2F ", ":VEC2"},
    {" FLOAT3 VEC3F ", ":VEC3"},
    {" FLOAT4 VEC4F ", ":VEC4"},
    {" FLOAT3X3 MAT3X3F ", ":MAT3"},
    {" FLOAT4X4 MAT4X4F ", ":MAT4"},
    {" TEXTURE ", ":SAMPLER2D"},
    {" ARRAY VECTOR SIMPLE-ARRAY ", "(:ARRAY type length)"},
    {" FUNCTION ", "as no type at all: a parameter that is a bare name may be a function"},
    {NULL, NULL}};

// Each name also stands for its vectors and matrices, such as HALF3 and DMAT4X4.
static const Suggestion for_unsupported_types[] = {
    {" HALF DOUBLE DOUBLE-FLOAT SHORT-FLOAT LONG-FLOAT F16 F64 FLOAT16 FLOAT64 FLOAT16_T FLOAT64_T "
     "MIN16FLOAT HVEC DVEC F16VEC F64VEC HMAT DMAT F16MAT F64MAT VEC2H VEC3H VEC4H MAT2X2H MAT3X3H "
     "MAT4X4H ",
     "Floats have 32 bits: use :FLOAT, or its vectors and matrices."},
    {" BYTE CHAR SHORT LONG UBYTE UCHAR USHORT ULONG I8 I16 I64 U8 U16 U64 INT8 INT16 INT64 UINT8 "
     "UINT16 UINT64 INT8_T INT16_T INT64_T UINT8_T UINT16_T UINT64_T I8VEC I16VEC I64VEC U8VEC "
     "U16VEC U64VEC ",
     "Integers have 32 bits: use :INT or :UINT, or their vectors."},
    {" IMAT UMAT BMAT ", "A matrix holds floats: use an array of vectors."},
    {" SAMPLER1D SAMPLER1D-ARRAY SAMPLER1DARRAY SAMPLER1D-SHADOW TEXTURE1D IMAGE1D SAMPLER2D-RECT "
     "SAMPLER2DRECT ",
     "Use a :SAMPLER2D or an :IMAGE2D, which may have one row."},
    {" SAMPLER-BUFFER SAMPLERBUFFER IMAGE-BUFFER IMAGEBUFFER ATOMIC-UINT ATOMIC_UINT ",
     "Use a storage buffer: (name (:ARRAY type) :STORAGE :READ-WRITE)."},
    {" SUBPASS-INPUT SUBPASSINPUT ", "Read the earlier pass's picture as a :SAMPLER2D."},
    {NULL, NULL}};

static const char *advice_for(Checker *c, const Suggestion *suggestions, const char *name) {
    const char *word = phrase(c, " %s ", name);
    while (suggestions->names && !strstr(suggestions->names, word))
        suggestions++;
    return suggestions->advice;
}

const char *function_suggestion(Checker *c, const char *name) {
    return advice_for(c, for_functions, name);
}

const char *missing_part_advice(Checker *c, const char *name) {
    return advice_for(c, for_missing_parts, name);
}

const char *variable_suggestion(Checker *c, const char *name) {
    return advice_for(c, for_variables, name);
}

const char *type_suggestion(Checker *c, const char *name) {
    return advice_for(c, for_types, name);
}

const char *unsupported_type_advice(Checker *c, const char *name) {
    const char *advice = advice_for(c, for_unsupported_types, name);
    for (size_t length = strlen(name); !advice && length > 1 && strchr("234X", name[--length]);) {
        Text stem = {.arena = &c->scratch};
        text_bytes(&stem, name, length);
        advice = advice_for(c, for_unsupported_types, text_string(&stem));
    }
    return advice;
}
