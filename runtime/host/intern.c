// Symbols that were found lately are kept by the hash of their names. Nothing tells this cache of
// UNINTERN, SHADOW and their kin, so an entry counts only if the symbol itself shows it to be
// right: it has the name, and its home is the package, or else COMMON-LISP or CLSL, whose exports
// are fixed, and the package inherits that.
#include "host/intern.h"

#include "host/internals.h"
#include "host/native.h"

#include <stdatomic.h>
#include <string.h>

enum { CACHE_BITS = 12 };

// The seal joins the symbol's address to its name's hash, so halves from two threads do not fit.
typedef struct cache_entry {
    _Atomic(cl_object) symbol;
    _Atomic uint64_t seal;
} cache_entry;

static uint64_t scatter(uint64_t bits) {
    return bits * UINT64_C(0x9E3779B97F4A7C15);
}

static cache_entry *entry_for(const host_name *name, cl_object package) {
    static cache_entry *cache; // made while Lisp boots, on its only thread
    if (!cache)
        cache = ecl_alloc_uncollectable(sizeof *cache << CACHE_BITS);
    return &cache[scatter(name->hash + (uintptr_t)package) >> (64 - CACHE_BITS)];
}

// No short name's hash has the top bit.
static uint64_t seal_of(cl_object symbol, const host_name *name) {
    return scatter(name->hash | (uint64_t)(name->length > HOST_SHORT_NAME) << 63) ^
           (uintptr_t)symbol;
}

static bool has_name(cl_object symbol, const host_name *name) {
    cl_object own = ecl_symbol_name(symbol);
    return ECL_BASE_STRING_P(own) && own->base_string.fillp == name->length &&
           memcmp(own->base_string.self, name->text, name->length) == 0;
}

static bool is_accessible(cl_object symbol, const host_package *package) {
    cl_object home = ecl_symbol_package(symbol);
    return home == package->object || home == package->lisp || home == package->clsl;
}

static cl_object wholly_inherited(cl_object package, cl_object used) {
    int shadowed = 0;
    for (cl_object rest = host_shadowing_symbols(package); !Null(rest) && !shadowed;
         rest = ECL_CONS_CDR(rest))
        ecl_find_symbol(ecl_symbol_name(ECL_CONS_CAR(rest)), used, &shadowed);
    return !shadowed && ecl_member_eq(used, host_used_packages(package)) ? used : OBJNULL;
}

host_package host_survey_package(cl_object package) {
    return (host_package){package, wholly_inherited(package, host_lisp_package()),
                          wholly_inherited(package, host_clsl_package())};
}

static cl_object base_string(const host_name *name) {
    cl_object string = ecl_alloc_simple_base_string(name->length);
    memcpy(string->base_string.self, name->text, name->length);
    return string;
}

static cl_object intern_and_keep(const host_name *name, cl_object package, cache_entry *entry) {
    int status;
    cl_object symbol = ecl_intern(base_string(name), package, &status);
    // One of theirs that was imported may not be exported, and may be uninterned again.
    cl_object home = ecl_symbol_package(symbol);
    if (status == ECL_INHERITED || home == package ||
        (home != host_lisp_package() && home != host_clsl_package())) {
        atomic_store_explicit(&entry->seal, seal_of(symbol, name), memory_order_relaxed);
        atomic_store_explicit(&entry->symbol, symbol, memory_order_release);
    }
    return symbol;
}

cl_object host_intern(const host_name *name, const host_package *package) {
    cache_entry *entry = entry_for(name, package->object);
    cl_object symbol = atomic_load_explicit(&entry->symbol, memory_order_acquire);
    bool is_known =
        symbol != OBJNULL &&
        atomic_load_explicit(&entry->seal, memory_order_relaxed) == seal_of(symbol, name) &&
        (name->length <= HOST_SHORT_NAME || has_name(symbol, name)) &&
        is_accessible(symbol, package);
    return is_known ? symbol : intern_and_keep(name, package->object, entry);
}
