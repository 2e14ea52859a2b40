// The targets, and the choices that can be made within one.
#ifndef CLSL_IR_TARGET_H
#define CLSL_IR_TARGET_H

#include <clsl/interface.h>

enum { TARGET_COUNT = CLSL_TARGET_OPENGL + 1, MOST_VERSIONS = 4 };

// A version is ten times its major number, plus its minor one.
enum { VULKAN_1_0 = 10, VULKAN_1_1, VULKAN_1_2, VULKAN_1_3 };

typedef struct TargetRow {
    const char *name;                 // its keyword, without the colon
    uint32_t versions[MOST_VERSIONS]; // rising; none if there is nothing to choose
    bool is_translated;               // from SPIR-V, by SPIRV-Cross
    bool is_opengl;
    bool splits_samplers; // a texture and its own sampler are bound apart
    bool is_in_sdl;
} TargetRow;

extern const TargetRow target_table[TARGET_COUNT];

typedef struct SourceFile {
    const char *name, *text;
} SourceFile;

typedef struct SourcePlace {
    const SourceFile *file; // null if it is not known; else one pointer for each file
    uint32_t line, column;
} SourcePlace;

// The host's answer to where a form was written.
typedef struct Syntax Syntax;
typedef struct Locator {
    SourcePlace (*locate)(struct Locator *locator, const Syntax *form);
} Locator;

typedef struct Profile {
    clsl_target target;
    uint32_t version; // 0 asks for the usual one: see clsl_program_desc
    clsl_convention convention;
    bool flips_y;
    Locator *locator; // null, unless the SPIR-V is to hold the source
} Profile;

static inline bool is_translated(const Profile *profile) {
    return target_table[profile->target].is_translated;
}

// Whether the code is SPIR-V for a Vulkan older than VERSION.
static inline bool is_vulkan_before(const Profile *profile, uint32_t version) {
    return profile->target == CLSL_TARGET_VULKAN && profile->version < version;
}

// Whether the target itself keeps a discarded fragment running, and clears shared variables.
static inline bool has_demotion(const Profile *profile) {
    return !is_translated(profile) && !is_vulkan_before(profile, VULKAN_1_3);
}

static inline bool has_push_constants(const Profile *profile) {
    return !is_translated(profile) && profile->target != CLSL_TARGET_WGSL &&
           profile->convention != CLSL_CONVENTION_SDL;
}

#endif
