// The compiler's enumerations as Lisp has them: as keywords, and never as numbers.
#include "host/compiler/bridge.h"

static _Noreturn void refuse(cl_object keyword, const char *what) {
    host_error(":%s is no %s.", host_utf8(keyword), what);
}

DefinitionKind kind_of(cl_object keyword) {
    static const char *const names[DEFINITION_KIND_COUNT] = {
        [DEFINITION_FUNCTION] = "function", [DEFINITION_SHADER] = "shader",
        [DEFINITION_CONSTANT] = "constant", [DEFINITION_STRUCT] = "struct",
        [DEFINITION_ENUM] = "enum",         [DEFINITION_VARIABLE] = "variable"};
    for (DefinitionKind kind = 0; kind < DEFINITION_KIND_COUNT; kind++)
        if (keyword == host_keyword(names[kind]))
            return kind;
    refuse(keyword, "kind of definition");
}

Severity severity_of(cl_object keyword) {
    for (Severity severity = 0; severity < SEVERITY_COUNT; severity++)
        if (keyword == host_keyword(severity_name(severity)))
            return severity;
    refuse(keyword, "severity");
}

clsl_stage stage_of(cl_object keyword) {
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT; stage++)
        if (keyword == host_keyword(stage_name(stage)))
            return stage;
    refuse(keyword, "stage");
}

clsl_target target_of(cl_object keyword) {
    for (clsl_target target = 0; target_name(target); target++)
        if (keyword == host_keyword(target_name(target)))
            return target;
    refuse(keyword, "target");
}

cl_object stages_data(uint32_t stages) {
    cl_object list = ECL_NIL;
    for (uint32_t i = CLSL_STAGE_COUNT; i-- > 0;)
        if (stages & 1u << stage_order[i])
            list = ecl_cons(host_keyword(stage_name(stage_order[i])), list);
    return list;
}

static cl_object all_stages(void) {
    return host_value(stages_data((1u << CLSL_STAGE_COUNT) - 1));
}

static cl_object all_targets(void) {
    cl_object list = ECL_NIL;
    for (clsl_target target = 0; target_name(target); target++)
        list = ecl_cons(host_keyword(target_name(target)), list);
    return host_value(cl_nreverse(list));
}

void register_keywords(void) {
    HOST_DEFINE("%stages", all_stages, 0);
    HOST_DEFINE("%targets", all_targets, 0);
}
