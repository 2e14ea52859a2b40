// The natives behind lisp/repair/: trying definitions, examining shaders, and marking them.
#include "frontend/definitions/definitions.h"
#include "host/compiler/bridge.h"

#include <time.h>

static cl_object begin_speculation(void) {
    begin_work();
    compiler_begin_speculation(the_compiler());
    return end_work(ECL_NIL);
}

static cl_object end_speculation(void) {
    begin_work();
    compiler_end_speculation(the_compiler());
    return end_work(ECL_NIL);
}

// FORM has the shape of its kind of definition.
static cl_object speculate(cl_object keyword, cl_object form) {
    DefinitionKind kind = kind_of(keyword);
    Tree *tree = tree_or_diagnose(form, ECL_NIL, begin_work());
    if (tree)
        compiler_speculate(the_compiler(), kind, symbol_of(ecl_cadr(form)), tree);
    return end_work(tree ? ECL_T : ECL_NIL);
}

static cl_object adjoin_path(cl_object paths, const Syntax *form, const Syntax *definition) {
    form = syntax_written(form);
    return syntax_definition(form)->root == definition
               ? ecl_cons(ecl_cdddr(place_data(form)), paths)
               : paths;
}

// The paths in DEFINITION of an instruction's form, and then of the calls that were inlined round
// it.
static cl_object paths_data(const Instr *instr, const Syntax *definition) {
    cl_object paths = adjoin_path(ECL_NIL, instr->site.form, definition);
    for (const InlinedCall *call = instr->site.within; call; call = call->caller)
        paths = adjoin_path(paths, call->form, definition);
    return cl_nreverse(paths);
}

// Whether it is a read that could be given gradients, and if so whether of layers.
static cl_object gradients_data(const Instr *instr, const Repairable *holder) {
    if (instr->op != OP_SAMPLE || !holder->is_fragment_only ||
        texture_operand(instr, TEXTURE_BIAS) || texture_operand(instr, TEXTURE_COMPARE) ||
        instr->variable->type->shape == CLSL_TEXTURE_CUBE_ARRAY ||
        syntax_written(instr->site.form) != instr->site.form)
        return ECL_NIL;
    return host_keyword(instr->variable->type->shape == CLSL_TEXTURE_2D_ARRAY ? "layered"
                                                                              : "plain");
}

// (form body name...) for each form that binds names.
static cl_object scopes_data(const Repairable *holder) {
    cl_object scopes = ECL_NIL;
    for (uint32_t i = 0; i < holder->scope_count; i++) {
        const BindingScope *scope = &holder->scopes[i];
        cl_object names = ECL_NIL;
        for (uint32_t k = 0; k < scope->names.count; k++)
            names = ecl_cons(lisp_symbol(scope->names.items[k]), names);
        scopes = ecl_cons(
            cl_listX(3, (cl_object)scope->form->origin, ecl_make_fixnum(scope->body), names),
            scopes);
    }
    return scopes;
}

// (definition scopes targets anchors gradients value-count partings)
static cl_object use_data(const NonUniformUse *use, const Repairable *holder, cl_object scopes) {
    const Type *type = use->instr->type;
    return cl_list(7, (cl_object)holder->definition->origin, scopes,
                   paths_data(use->instr, holder->definition),
                   paths_data(use->anchor, holder->definition), gradients_data(use->instr, holder),
                   ecl_make_fixnum(type && type->is_tuple ? type->count : 1),
                   ecl_make_fixnum(use->partings));
}

// Up to the first whose definition may not be changed.
static cl_object uses_data(const Survey *survey) {
    cl_object uses = ECL_NIL, scopes = ECL_NIL;
    for (uint32_t i = 0; i < survey->uses.count; i++) {
        const NonUniformUse *use = &survey->uses.items[i];
        Repairable holder = repairable_of(use->function);
        if (!holder.definition)
            break;
        if (i == 0 || use->function != use[-1].function)
            scopes = scopes_data(&holder);
        uses = ecl_cons(use_data(use, &holder, scopes), uses);
    }
    return cl_nreverse(uses);
}

// (accepted-p fingerprint refused relaxed uses), or NIL if the shader cannot be typed.
static cl_object examine(cl_object name) {
    begin_work();
    Examination found;
    if (!compiler_examine(the_compiler(), symbol_of(name), &found))
        return end_work(ECL_NIL);
    return end_work(cl_list(5, found.accepted ? ECL_T : ECL_NIL,
                            ecl_make_uint64_t(found.fingerprint),
                            ecl_make_fixnum(found.survey.refused),
                            ecl_make_fixnum(found.survey.relaxed), uses_data(&found.survey)));
}

// (place generated test-p verdict), where GENERATED is the form itself if a macro made it.
static cl_object mark_data(const Mark *mark) {
    const Syntax *form = syntax_written(mark->form);
    return cl_list(4, place_data(form),
                   form == mark->form ? ECL_NIL : (cl_object)mark->form->origin,
                   mark->is_test ? ECL_T : ECL_NIL, string_or_nil(mark->verdict));
}

// (marks), or NIL if the definition cannot be typed.
static cl_object explain(cl_object keyword, cl_object name) {
    DefinitionKind kind = kind_of(keyword);
    begin_work();
    Marks marks;
    if (!compiler_explain(the_compiler(), kind, symbol_of(name), &marks))
        return end_work(ECL_NIL);
    cl_object all = ECL_NIL;
    for (uint32_t i = marks.list.count; i-- > 0;)
        all = ecl_cons(mark_data(&marks.list.items[i]), all);
    return end_work(ecl_list1(all));
}

// Lisp's run time is the whole process's, to which a software driver's threads add.
static cl_object thread_microseconds(void) {
    struct timespec time;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
    return host_value(ecl_make_int64_t((int64_t)time.tv_sec * 1000000 + time.tv_nsec / 1000));
}

void register_repair(void) {
    HOST_DEFINE("%thread-microseconds", thread_microseconds, 0);
    HOST_DEFINE("%begin-speculation", begin_speculation, 0);
    HOST_DEFINE("%end-speculation", end_speculation, 0);
    HOST_DEFINE("%speculate", speculate, 2);
    HOST_DEFINE("%examine", examine, 1);
    HOST_DEFINE("%explain", explain, 2);
}
