#include "ir/ir.h"

#include <string.h>

float constant_float(const Instr *constant) {
    float value;
    memcpy(&value, &constant->bits, sizeof value);
    return value;
}

const Type *place_type(const Instr *instr) {
    const Type *type = instr->variable->type;
    if (type->kind == TYPE_IMAGE)
        return type_scalar(format_table[instr->variable->format].scalar);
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

bool is_analytic(const Instr *instr) {
    return instr->method == METHOD_ANALYTIC &&
           instr_rule(instr, CLSL_STAGE_FRAGMENT) == RULE_DERIVATIVE;
}

const char *access_name(clsl_access access) {
    static const char *const names[] = {
        [CLSL_READ] = "read", [CLSL_WRITE] = "write", [CLSL_READ_WRITE] = "read-write"};
    return names[access];
}

const char *severity_name(Severity severity) {
    static const char *const names[SEVERITY_COUNT] = {[SEVERITY_ERROR] = "error",
                                                      [SEVERITY_WARNING] = "warning",
                                                      [SEVERITY_INFO] = "info",
                                                      [SEVERITY_OFF] = "off"};
    return names[severity];
}
