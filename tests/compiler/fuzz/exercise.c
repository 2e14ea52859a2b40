// Makes an input's definitions in turn, and then asks of them all that Lisp can ask.
#include "backend/header/header.h"
#include "fuzz.h"

#include <spirv-tools/libspirv.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Tally tally;

typedef struct Run {
    TestHost host;
    const char *text;
    uint32_t dice; // from the text, so that an input always does the same
    bool thorough, has_code;
    Diagnostics *diagnostics;
    const Form *watched; // in the program being built
} Run;

static bool one_in(Run *run, uint32_t count) {
    run->dice = run->dice * 1664525 + 1013904223;
    return run->thorough || (run->dice >> 16) % count == 0;
}

static _Noreturn void fault(const Run *run, const char *what, const char *detail) {
    fprintf(stderr, "%s\nFault: %s: %s\n", run->text, what, detail);
    abort();
}

static Compiler *begin_work(Run *run) {
    run->diagnostics = compiler_begin(run->host.compiler);
    return run->host.compiler;
}

// Writes every report, and gives the first error's. Work that did not succeed must have one.
static const char *end_work(Run *run, bool succeeded) {
    const char *error = NULL;
    for (uint32_t i = 0; i < run->diagnostics->list.count; i++) {
        const Diagnostic *diagnostic = run->diagnostics->list.items[i];
        Text report = {.arena = &run->diagnostics->arena};
        write_report(&report, diagnostic);
        if (strstr(diagnostic->message, "a fault in clsl itself"))
            fault(run, "the verifier refused the IR", report.bytes);
        if (diagnostic->severity == SEVERITY_ERROR && !error)
            error = text_string(&report);
    }
    if (succeeded == (error != NULL))
        fault(run, "verdict and diagnostics disagree", error ? error : "there is no error");
    return error;
}

static void validate(const Run *run, clsl_code code) {
    static spv_context context;
    if (!context)
        context = spvContextCreate(SPV_ENV_VULKAN_1_3);
    spv_diagnostic complaint = NULL;
    if (spvValidateBinary(context, code.bytes, code.size / 4, &complaint) != SPV_SUCCESS)
        fault(run, "invalid SPIR-V", complaint ? complaint->error : "");
    tally.modules++;
}

// For judges outside this process, such as Tint and a C compiler.
static void keep(const Run *run, const char *text, const char *extension) {
    if (!getenv("CLSL_FUZZ_KEEP") || !text)
        return;
    Text path = {.arena = &run->diagnostics->arena};
    text_format(&path, "%s/%08x.%s", getenv("CLSL_FUZZ_KEEP"), run->dice, extension);
    FILE *file = fopen(path.bytes, "w");
    if (!file || fputs(text, file) < 0 || fclose(file))
        fault(run, "cannot write", path.bytes);
}

typedef struct Stages {
    Symbol *shaders[CLSL_STAGE_COUNT];
    uint32_t count;
} Stages;

static bool build(Run *run, const Stages *program, ProgramRequest request) {
    Compiler *compiler = run->host.compiler;
    bool accepted = true;
    for (uint32_t i = 0; i < program->count && accepted; i++) {
        const Shader *shader =
            compiler_shader(compiler, program->shaders[i], SEVERITY_INFO, &accepted);
        if (accepted)
            request.stages[shader->stage].shader = program->shaders[i];
    }
    Tree *watched = accepted && run->watched ? tree_of(&run->host, run->watched) : NULL;
    if (request.inspector)
        request.inspector->inspection.watched = watched;
    Arena *arena = &run->diagnostics->arena;
    const clsl_compiled *compiled = accepted ? compiler_build(compiler, &request, arena) : NULL;
    const char *error = end_work(run, compiled);
    if (error && (request.optimize || request.through_glsl) && run->diagnostics->list.count &&
        !run->diagnostics->list.items[run->diagnostics->list.count - 1]->form)
        fault(run, "shaderc or the optimiser refused the code", error);
    if (error && strstr(error, "SPIRV-Cross"))
        fault(run, "SPIRV-Cross refused the SPIR-V", error);
    for (clsl_stage stage = 0; compiled && stage < CLSL_STAGE_COUNT; stage++)
        if (request.target == CLSL_TARGET_WGSL)
            keep(run, compiled->code[stage].bytes, "wgsl");
    if (!compiled || request.target != CLSL_TARGET_VULKAN)
        return compiled;
    for (clsl_stage stage = 0; stage < CLSL_STAGE_COUNT && !request.through_glsl; stage++)
        if (compiled->code[stage].size)
            validate(run, compiled->code[stage]);
    if (!request.inspector && !request.live_literals && one_in(run, 4))
        keep(run, write_c_header(compiled, program->shaders[0]->name, arena), "h");
    return true;
}

static void build_inspected(Run *run, const Stages *program, Inspection inspection,
                            const Form *watched) {
    begin_work(run);
    Inspector inspector = {.inspection = inspection, .arena = &run->diagnostics->arena};
    run->watched = watched;
    build(run, program, (ProgramRequest){.inspector = &inspector, .live_literals = one_in(run, 2)});
    run->watched = NULL;
}

static const Form *some_part(Run *run, const Form *form) {
    do {
        one_in(run, 1);
        form = form->items.items[form->items.count - 1 -
                                 (run->dice >> 16) % form->items.count * (run->dice >> 31)];
    } while (form->items.count && run->dice >> 8 & 3);
    return form;
}

static void build_every_way(Run *run, const Stages *program, const Form *forms) {
    begin_work(run);
    if (!build(run, program, (ProgramRequest){0}))
        return;
    run->has_code = true;
    const ProgramRequest ways[] = {
        {.target = CLSL_TARGET_GLSL},   {.target = CLSL_TARGET_WGSL},
        {.live_literals = true},        {.optimize = true},
        {.through_glsl = true},         {.convention = CLSL_CONVENTION_SDL},
        {.target = CLSL_TARGET_MSL},    {.target = CLSL_TARGET_HLSL},
        {.target = CLSL_TARGET_OPENGL}, {.is_for_cpu = true}};
    const uint32_t rarity[] = {1, 1, 8, 16, 16, 8, 16, 16, 16, 4};
    for (size_t i = 0; i < COUNT_OF(ways); i++) {
        if (one_in(run, rarity[i])) {
            begin_work(run);
            tally.through_shaderc += build(run, program, ways[i]) && ways[i].through_glsl;
        }
    }
    if (one_in(run, 8))
        build_inspected(run, program, (Inspection){.prints = true, .nans = true}, NULL);
    if (one_in(run, 8))
        build_inspected(run, program, (Inspection){.divergence = true, .tints = run->dice >> 31},
                        NULL);
    if (one_in(run, 8))
        build_inspected(run, program, (Inspection){0}, some_part(run, forms));
}

static bool starts_with(const Form *form, const char *head) {
    return form->items.count > 1 && form->items.items[0]->token && form->items.items[1]->token &&
           !strcmp(form->items.items[0]->token, head);
}

static Symbol *name_of(Run *run, const Form *definition) {
    return intern(&run->host, definition->items.items[1]->token);
}

// As a repair does to a shader that was refused, which has at least the shape of one.
static void examine(Run *run, const Form *form) {
    Compiler *compiler = begin_work(run);
    compiler_begin_speculation(compiler);
    compiler_speculate(compiler, DEFINITION_SHADER, name_of(run, form), tree_of(&run->host, form));
    Examination examination;
    end_work(run, compiler_examine(begin_work(run), name_of(run, form), &examination));
    Marks marks;
    compiler_explain(begin_work(run), DEFINITION_SHADER, name_of(run, form), &marks);
    compiler_end_speculation(begin_work(run));
}

static void define_accessors(Run *run, const Form *form) {
    Symbol *name = name_of(run, form);
    for (uint32_t i = 1; i < form->items.count; i++) {
        const Form *field = form->items.items[i];
        const char *field_name = field->items.count ? field->items.items[0]->token : NULL;
        Text accessor = {.arena = &run->host.arena};
        text_format(&accessor, "%s-%s", i == 1 ? "MAKE" : name->name,
                    field_name ? field_name : name->name);
        if (i == 1 || field_name)
            compiler_define_accessor(begin_work(run), intern(&run->host, accessor.bytes), name,
                                     field_name ? intern(&run->host, field_name) : NULL);
    }
}

static void define(Run *run, DefinitionKind kind, const Form *form) {
    Compiler *compiler = begin_work(run);
    bool made = compiler_define(compiler, kind, tree_of(&run->host, form)) != VERDICT_REFUSED;
    end_work(run, made);
    bool has_finding = run->diagnostics->list.count && run->diagnostics->list.items[0]->finding;
    Marks marks;
    if (kind == DEFINITION_SHADER && (has_finding || (made && one_in(run, 4))))
        examine(run, form);
    if (made && kind == DEFINITION_FUNCTION && one_in(run, 4))
        compiler_explain(begin_work(run), kind, name_of(run, form), &marks);
    if (made && kind == DEFINITION_STRUCT)
        define_accessors(run, form);
}

static void evaluate(Run *run, const Form *form) {
    static const char *const definers[DEFINITION_KIND_COUNT] = {
        "DEFINE-FUNCTION", "DEFINE-SHADER", "DEFINE-SHADER-CONSTANT",
        "DEFINE-STRUCT",   "DEFINE-ENUM",   "DEFINE-SHADER-VARIABLE"};
    for (DefinitionKind kind = 0; kind < DEFINITION_KIND_COUNT; kind++)
        if (form->items.count && form->items.items[0]->token && !form->is_vector &&
            !strcmp(form->items.items[0]->token, definers[kind]))
            define(run, kind, form);
    if (starts_with(form, "DEFMACRO"))
        ((Name *)name_of(run, form)->origin)->macro = form;
    if (starts_with(form, "DEFCONSTANT") || starts_with(form, "DEFINE-SYMBOL-MACRO"))
        ((Name *)name_of(run, form)->origin)->value = form->items.items[form->items.count - 1];
}

// A shader is a program by itself, and a DEFINE-PROGRAM has a name in every other place.
static Stages program_of(Run *run, const Form *form) {
    Stages program = {0};
    if (starts_with(form, "DEFINE-SHADER"))
        program.shaders[program.count++] = name_of(run, form);
    for (uint32_t i = 3; starts_with(form, "DEFINE-PROGRAM") && i < form->items.count; i += 2)
        if (form->items.items[i]->token && program.count < CLSL_STAGE_COUNT)
            program.shaders[program.count++] = intern(&run->host, form->items.items[i]->token);
    return program;
}

void exercise(const char *text, size_t size, bool thorough) {
    Run run = {.thorough = thorough};
    open_host(&run.host);
    const Form *forms = read_forms(&run.host.arena, text, size);
    run.text = write_forms(&run.host.arena, forms);
    for (size_t i = 0; i < size; i++)
        run.dice = run.dice * 31 + (unsigned char)text[i];
    for (uint32_t i = 0; i < forms->items.count; i++)
        evaluate(&run, forms->items.items[i]);
    for (uint32_t i = 0; i < forms->items.count; i++) {
        Stages program = program_of(&run, forms->items.items[i]);
        if (program.count)
            build_every_way(&run, &program, forms);
    }
    tally.inputs++;
    tally.accepted += run.has_code;
    close_host(&run.host);
}

void print_tally(void) {
    printf("%lu inputs, of which %lu gave code; %lu modules validated, %lu programs through "
           "shaderc\n",
           tally.inputs, tally.accepted, tally.modules, tally.through_shaderc);
}
