// The natives that make definitions and ask about them.
#include "base/pages.h"
#include "host/compiler/bridge.h"
#include "host/modules.h"

#include <stdlib.h>

static Compiler *compiler;
static Diagnostics *work;

Compiler *the_compiler(void) {
    return compiler;
}

Diagnostics *begin_work(void) {
    host_defer_interrupts();
    return work = compiler_begin(compiler);
}

cl_object end_work(cl_object result) {
    resume_jump();
    cl_object diagnostics = diagnostics_data(work);
    host_allow_interrupts();
    ecl_return2(ecl_process_env(), result, diagnostics);
}

Tree *tree_or_diagnose(cl_object form, cl_object source, Diagnostics *diagnostics) {
    Text why = {.arena = &diagnostics->arena};
    Tree *tree = tree_of(form, source, NULL, &why);
    cl_object name = ECL_CONSP(form) && ECL_CONSP(ECL_CONS_CDR(form)) ? ecl_cadr(form) : ECL_NIL;
    if (!tree)
        diagnose(diagnostics, SEVERITY_ERROR, NULL, "The form is refused: %s", text_string(&why))
            ->definition = ecl_t_of(name) == t_symbol ? symbol_of(name) : NULL;
    return tree;
}

bool override_constants(cl_object forms) {
    LIST(Tree *) trees = {0};
    for (; !Null(forms); forms = ECL_CONS_CDR(forms)) {
        Tree *tree = tree_or_diagnose(ECL_CONS_CAR(forms), ECL_NIL, work);
        if (!tree)
            break;
        PUSH(&work->arena, trees, tree);
    }
    compiler_override(compiler, trees.items, trees.count);
    return Null(forms);
}

// NIL if it is refused, :HARMLESS if it is known to break nothing, and else T.
static cl_object verdict_data(Verdict verdict) {
    return verdict == VERDICT_HARMLESS ? host_keyword("harmless")
                                       : ecl_make_bool(verdict == VERDICT_MADE);
}

static cl_object define(cl_object keyword, cl_object form, cl_object source) {
    DefinitionKind kind = kind_of(keyword);
    Tree *tree = tree_or_diagnose(form, source, begin_work());
    return end_work(verdict_data(tree ? compiler_define(compiler, kind, tree) : VERDICT_REFUSED));
}

static cl_object mark_added(cl_object name) {
    begin_work();
    compiler_mark_added(compiler, symbol_of(name));
    return end_work(ECL_T);
}

static cl_object forget(cl_object keyword, cl_object name) {
    DefinitionKind kind = kind_of(keyword);
    begin_work();
    compiler_forget(compiler, kind, symbol_of(name));
    return end_work(ECL_T);
}

static cl_object reinstate(cl_object keyword, cl_object form, cl_object source) {
    DefinitionKind kind = kind_of(keyword);
    Tree *tree = tree_or_diagnose(form, source, begin_work());
    if (tree)
        compiler_reinstate(compiler, kind, tree);
    return end_work(ECL_T);
}

static cl_object define_accessor(cl_object name, cl_object structure, cl_object field) {
    begin_work();
    return end_work(verdict_data(compiler_define_accessor(
        compiler, symbol_of(name), symbol_of(structure), Null(field) ? NULL : symbol_of(field))));
}

// A number that changes whenever the shader's code would, or NIL if it is refused.
static cl_object check_variant(cl_object name, cl_object severity, cl_object overrides) {
    Severity least = severity_of(severity);
    begin_work();
    bool accepted = override_constants(overrides);
    const Shader *shader =
        accepted ? compiler_shader(compiler, symbol_of(name), least, &accepted) : NULL;
    return end_work(accepted ? ecl_make_uint64_t(compiler_shader_version(shader)) : ECL_NIL);
}

static cl_object may_exceed_rounds_p(cl_object name, cl_object rounds, cl_object overrides) {
    uint32_t most = ecl_to_uint32_t(rounds);
    begin_work();
    return end_work(ecl_make_bool(override_constants(overrides) &&
                                  compiler_may_exceed_rounds(compiler, symbol_of(name), most)));
}

static cl_object may_gain_on_cpu_p(cl_object name, cl_object overrides) {
    begin_work();
    return end_work(ecl_make_bool(override_constants(overrides) &&
                                  compiler_may_gain_on_cpu(compiler, symbol_of(name))));
}

static cl_object check_shader(cl_object name, cl_object severity) {
    return check_variant(name, severity, ECL_NIL);
}

// A struct's or an enum's name is a string, since a type does not know its symbol. A keyword that
// is known when compiling is in a list of its own.
static cl_object type_form(const Type *type) {
    if (type->kind == TYPE_KEYWORD)
        return ecl_list1(host_exact_keyword(type->name + 1));
    if (type->kind == TYPE_STRUCT || is_enum(type))
        return host_string(type->name);
    if (type->kind == TYPE_ARRAY)
        return cl_list(3, host_keyword("array"), type_form(type->element),
                       ecl_make_fixnum(type->count));
    return type_is_data(type) ? host_keyword(type->name + 1) : ECL_NIL;
}

// (name . type) for each input. The name is a string.
static cl_object shader_inputs(cl_object name, cl_object overrides) {
    begin_work();
    bool accepted = override_constants(overrides);
    const Shader *shader =
        accepted ? compiler_shader(compiler, symbol_of(name), SEVERITY_ERROR, &accepted) : NULL;
    cl_object inputs = ECL_NIL;
    for (uint32_t i = accepted ? shader->inputs.count : 0; i-- > 0;) {
        const Variable *input = shader->inputs.items[i];
        inputs = ecl_cons(ecl_cons(host_string(input->name), type_form(input->type)), inputs);
    }
    return end_work(inputs);
}

static cl_object shader_listing(cl_object name) {
    Text listing = {.arena = &begin_work()->arena};
    bool accepted;
    const Shader *shader = compiler_shader(compiler, symbol_of(name), SEVERITY_INFO, &accepted);
    if (shader)
        print_shader(&listing, shader);
    return end_work(shader ? host_string(text_string(&listing)) : ECL_NIL);
}

// The types of a function's values, with NIL for one that is not data.
static cl_object function_results(cl_object name) {
    begin_work();
    const Type *const *types;
    uint32_t count;
    cl_object results = ECL_NIL;
    for (count = compiler_results(compiler, symbol_of(name), &types, &count) ? count : 0;
         count-- > 0;)
        results = ecl_cons(type_form(types[count]), results);
    return end_work(results);
}

// (name usage documentation section stages rule) for each built-in.
static cl_object builtins(void) {
    static const char *const rules[RULE_COUNT] = {[RULE_NONE] = "none",
                                                  [RULE_DERIVATIVE] = "quad",
                                                  [RULE_SUBGROUP] = "subgroup",
                                                  [RULE_BARRIER] = "workgroup",
                                                  [RULE_PATCH] = "patch"};
    cl_object rows = ECL_NIL;
    for (uint32_t i = 0; compiler_builtin(i).name; i++) {
        BuiltinHelp help = compiler_builtin(i);
        if (help.is_internal)
            continue;
        rows = ecl_cons(cl_list(6, host_string(help.name), host_string(help.usage),
                                host_string(help.doc), host_string(help.section),
                                stages_data(help.stages), host_keyword(rules[help.rule])),
                        rows);
    }
    return host_value(cl_nreverse(rows));
}

void host_register_compiler(void) {
    set_slab_source(next_slab);
    compiler = compiler_create((Host){.meaning = lisp_meaning,
                                      .prelude = lisp_prelude,
                                      .expand = expand_in_lisp,
                                      .release = release_tree,
                                      .verifies = getenv("CLSL_VERIFY_IR") != NULL});
    HOST_DEFINE("%define", define, 3);
    HOST_DEFINE("%mark-added", mark_added, 1);
    HOST_DEFINE("%forget", forget, 2);
    HOST_DEFINE("%reinstate", reinstate, 3);
    HOST_DEFINE("%define-accessor", define_accessor, 3);
    HOST_DEFINE("%check-shader", check_shader, 2);
    HOST_DEFINE("%may-exceed-rounds-p", may_exceed_rounds_p, 3);
    HOST_DEFINE("%may-gain-on-cpu-p", may_gain_on_cpu_p, 2);
    HOST_DEFINE("%check-variant", check_variant, 3);
    HOST_DEFINE("%shader-inputs", shader_inputs, 2);
    HOST_DEFINE("%shader-listing", shader_listing, 1);
    HOST_DEFINE("%function-results", function_results, 1);
    HOST_DEFINE("%builtins", builtins, 0);
    register_keywords();
    register_programs();
    register_repair();
}
