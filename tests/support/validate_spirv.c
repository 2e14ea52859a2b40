// spirv-val on many modules in one process: validate_spirv [vulkan1.N] FILE...
// The default is Vulkan 1.3.
#include <spirv-tools/libspirv.h>
#include <stdbool.h>
#include <stdio.h>

enum { MOST_WORDS = 1 << 22 };

static bool validate(spv_const_context context, const char *path) {
    static uint32_t words[MOST_WORDS];
    FILE *file = fopen(path, "rb");
    if (!file) {
        perror(path);
        return false;
    }
    size_t count = fread(words, sizeof *words, MOST_WORDS, file);
    fclose(file);
    spv_diagnostic fault = NULL;
    bool valid = spvValidateBinary(context, words, count, &fault) == SPV_SUCCESS;
    if (!valid)
        fprintf(stderr, "%s: %s\n", path, fault ? fault->error : "invalid");
    spvDiagnosticDestroy(fault);
    return valid;
}

int main(int count, char **paths) {
    spv_target_env named;
    if (count > 1 && spvParseTargetEnv(paths[1], &named)) {
        count--;
        paths++;
    } else {
        named = SPV_ENV_VULKAN_1_3;
    }
    spv_context context = spvContextCreate(named);
    int valid = 0;
    for (int i = 1; i < count; i++)
        valid += validate(context, paths[i]);
    spvContextDestroy(context);
    printf("%d valid\n", valid);
    return valid != count - 1;
}
