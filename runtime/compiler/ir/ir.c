#include "ir/ir.h"

#include <string.h>

float constant_float(const Instr *constant) {
    float value;
    memcpy(&value, &constant->bits, sizeof value);
    return value;
}

clsl_scalar format_scalar(clsl_format format) {
    if (format == CLSL_FORMAT_R32I || format == CLSL_FORMAT_RGBA32I)
        return CLSL_INT;
    return format == CLSL_FORMAT_R32UI || format == CLSL_FORMAT_RGBA32UI ? CLSL_UINT : CLSL_FLOAT;
}

const Type *place_type(const Instr *instr) {
    const Type *type = instr->variable->type;
    if (type->kind == TYPE_IMAGE)
        return type_scalar(format_scalar(instr->variable->format));
    for (uint32_t i = 0; i < instr->path_length; i++)
        type = type_part(type, instr->operands[i]->bits);
    return type;
}

Rule instr_rule(const Instr *instr, clsl_stage stage) {
    if (instr->op == OP_SAMPLE &&
        (stage != CLSL_STAGE_FRAGMENT || texture_operand(instr, TEXTURE_LEVEL) ||
         texture_operand(instr, TEXTURE_DDX)))
        return RULE_NONE;
    return operations[instr->op].rule;
}

const char *stage_name(clsl_stage stage) {
    static const char *const names[CLSL_STAGE_COUNT] = {
        "vertex", "tessellation-control", "tessellation-evaluation", "geometry", "fragment",
        "compute"};
    return names[stage];
}
