// The IR as text, an instruction a line. %7 is the value of instruction 7, and SUM.2 is local 2.
#include "ir/ir.h"

#include <math.h>

static void print_region(Text *out, const Instr *first, int depth);

static void print_scalar(Text *out, const Instr *constant) {
    float real = constant_float(constant);
    switch (constant->type->scalar) {
    case CLSL_BOOL: text_add(out, constant->bits ? "true" : "false"); break;
    case CLSL_INT: text_format(out, "%d", (int32_t)constant->bits); break;
    case CLSL_UINT: text_format(out, "%uu", constant->bits); break;
    case CLSL_FLOAT:
        if (isfinite(real))
            text_float(out, real);
        else
            text_add(out, isnan(real) ? "nan" : real < 0 ? "-infinity" : "infinity");
    }
}

static void print_value(Text *out, const Instr *value) {
    if (!is_constant(value)) {
        text_format(out, "%%%u", value->id);
    } else if (value->type->kind == TYPE_SCALAR) {
        print_scalar(out, value);
    } else if (value->type->kind == TYPE_SAMPLER) {
        text_add(out, value->variable->name);
    } else if (!value->operand_count) {
        text_add(out, "zero");
    } else {
        for (uint32_t i = 0; i < value->operand_count; i++) {
            text_add(out, i ? " " : "#(");
            print_value(out, value->operands[i]);
        }
        text_add(out, ")");
    }
}

static void print_name(Text *out, const Variable *variable) {
    text_add(out, variable->name ? variable->name : "");
    if (is_local(variable))
        text_format(out, ".%u", variable->id);
}

static void print_declaration(Text *out, const Variable *variable) {
    print_name(out, variable);
    text_add(out, " ");
    text_lowercase(out, variable->type->name);
}

static void print_place(Text *out, const Instr *instr) {
    const Type *type = instr->variable->type;
    text_add(out, " ");
    print_name(out, instr->variable);
    for (uint32_t i = 0; i < instr->path_length; i++) {
        const Instr *index = instr->operands[i];
        text_add(out, "[");
        if (type->kind == TYPE_STRUCT)
            text_add(out, type->fields[index->bits].name);
        else
            print_value(out, index);
        text_add(out, "]");
        type = type_part(type, index->bits);
    }
}

static void print_operands(Text *out, const Instr *instr) {
    static const char *const labels[TEXTURE_OPERAND_COUNT] = {[TEXTURE_COORDINATES] = "",
                                                              [TEXTURE_LEVEL] = "level ",
                                                              [TEXTURE_BIAS] = "bias ",
                                                              [TEXTURE_DDX] = "ddx ",
                                                              [TEXTURE_DDY] = "ddy ",
                                                              [TEXTURE_COMPARE] = "compare ",
                                                              [TEXTURE_OFFSET] = "offset ",
                                                              [TEXTURE_COMPONENT] = "component ",
                                                              [TEXTURE_VALUE] = "",
                                                              [TEXTURE_SAMPLE] = "sample ",
                                                              [TEXTURE_ELEMENT] = "element ",
                                                              [TEXTURE_SAMPLER] = "sampler ",
                                                              [TEXTURE_SAMPLER_ELEMENT] =
                                                                  "element "};
    unsigned labelled = instr->texture_operands;
    for (uint32_t i = instr->path_length; i < instr->operand_count; i++) {
        text_add(out, i > instr->path_length ? ", " : " ");
        text_add(out, labelled ? labels[__builtin_ctz(labelled)] : "");
        labelled &= labelled - 1;
        print_value(out, instr->operands[i]);
    }
}

static void print_head(Text *out, const Instr *instr) {
    static const char *const words[] = {
        [INSTR_CONSTANT] = "constant",  [INSTR_CONSTRUCT] = "construct",
        [INSTR_EXTRACT] = "extract",    [INSTR_SWIZZLE] = "swizzle ",
        [INSTR_OPERATION] = "",         [INSTR_CALL] = "call ",
        [INSTR_DECLARE] = "let ",       [INSTR_LOAD] = "load",
        [INSTR_STORE] = "store",        [INSTR_IF] = "if",
        [INSTR_LOOP] = "loop",          [INSTR_BLOCK] = "block",
        [INSTR_EXIT] = "exit",          [INSTR_RETURN] = "return",
        [INSTR_REFERENCE] = "reference"};
    text_add(out, words[instr->kind]);
    switch (instr->kind) {
    case INSTR_EXTRACT: text_format(out, " %u of", instr->index); break;
    case INSTR_SWIZZLE:
        for (uint32_t i = 0; instr->type && i < instr->type->count; i++)
            text_bytes(out, &"xyzw"[instr->lanes[i]], 1);
        break;
    case INSTR_OPERATION:
        text_add(out, instr->is_precise ? "precise " : "");
        text_add(out, operations[instr->op].name);
        if (instr->variable)
            print_place(out, instr);
        break;
    case INSTR_CALL: text_add(out, instr->callee->name); break;
    case INSTR_DECLARE:
        print_declaration(out, instr->variable);
        text_add(out, instr->operand_count ? " =" : "");
        break;
    case INSTR_REFERENCE:
    case INSTR_LOAD: print_place(out, instr); break;
    case INSTR_STORE:
        print_place(out, instr);
        text_add(out, " =");
        break;
    case INSTR_LOOP:
    case INSTR_BLOCK: text_format(out, " @%u", instr->id); break;
    case INSTR_EXIT: text_format(out, " @%u", instr->target->id); break;
    default: break;
    }
}

static void print_instr(Text *out, const Instr *instr, int depth) {
    text_format(out, "%*s", 2 * depth, "");
    if (instr->type) {
        text_format(out, "%%%u ", instr->id);
        text_lowercase(out, instr->type->name);
        text_add(out, " = ");
    }
    print_head(out, instr);
    print_operands(out, instr);
    text_add(out, "\n");
    if (!is_construct(instr))
        return;
    print_region(out, instr->construct->body, depth + 1);
    if (instr->construct->otherwise) {
        text_format(out, "%*selse\n", 2 * depth, "");
        print_region(out, instr->construct->otherwise, depth + 1);
    }
}

static void print_region(Text *out, const Instr *first, int depth) {
    for (const Instr *instr = first; instr; instr = instr->next)
        print_instr(out, instr, depth);
}

void print_function(Text *out, const Function *function) {
    text_format(out, "\nfunction %s (", function->name);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        text_add(out, i ? ", " : "");
        text_add(out, function->locals.items[i]->is_in_out ? "in-out " : "");
        print_declaration(out, function->locals.items[i]);
    }
    text_add(out, function->result ? ") " : ")");
    text_lowercase(out, function->result ? function->result->name : "");
    text_add(out, "\n");
    print_region(out, function->body, 1);
}

static void print_variable(Text *out, const Variable *variable) {
    static const char *const storages[] = {
        [STORAGE_LOCAL] = "local",     [STORAGE_INPUT] = "input",
        [STORAGE_PRIVATE] = "private", [STORAGE_UNIFORM] = "uniform",
        [STORAGE_PUSH] = "push",       [STORAGE_CONSTANT] = "constant",
        [STORAGE_BUFFER] = "buffer",   [STORAGE_TEXTURE] = "texture",
        [STORAGE_IMAGE] = "image",     [STORAGE_SHARED] = "shared"};
    static const char *const interpolations[] = {[INTERPOLATION_SMOOTH] = "",
                                                 [INTERPOLATION_FLAT] = " flat",
                                                 [INTERPOLATION_NO_PERSPECTIVE] =
                                                     " no-perspective"};
    text_format(out, "  %s ", storages[variable->storage]);
    print_declaration(out, variable);
    if (variable->storage == STORAGE_INPUT)
        text_add(out, interpolations[variable->interpolation]);
    if (variable->storage == STORAGE_BUFFER || variable->storage == STORAGE_IMAGE)
        text_format(out, " %s", access_name(variable->access));
    text_add(out, "\n");
}

static void print_output(Text *out, const Output *output) {
    text_add(out, "  output ");
    if (output->kind == OUTPUT_NAMED)
        text_add(out, output->name);
    else
        text_lowercase(out, output_table[output->kind].name);
    text_add(out, " ");
    text_lowercase(out, output->type->name);
    text_add(out, "\n");
}

void print_shader(Text *out, const Shader *shader) {
    text_format(out, "%s shader %s\n", stage_name(shader->stage), shader->name);
    for (uint32_t i = 0; i < shader->inputs.count; i++)
        print_variable(out, shader->inputs.items[i]);
    for (uint32_t i = 0; i < shader->globals.count; i++)
        print_variable(out, shader->globals.items[i]);
    for (uint32_t i = 0; i < shader->privates.count; i++)
        print_variable(out, shader->privates.items[i]);
    for (uint32_t i = 0; i < shader->outputs.count; i++)
        print_output(out, &shader->outputs.items[i]);
    for (uint32_t i = 0; i < shader->functions.count; i++)
        print_function(out, shader->functions.items[i]);
}
