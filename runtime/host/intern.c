// Symbols that were found lately are kept by the hash of their names. Nothing tells this cache of
// UNINTERN, SHADOW and their kin, so an entry counts only if the symbol itself shows it to be
// right: it has the name, and its home is the package, or else COMMON-LISP or CLSL, whose exports
// are fixed, and the package inherits that.
#include "host/intern.h"

#include "host/internals.h"
#include "host/native.h"

#include <stdatomic.h>
#include <stdint.h>
#include <string.h>

enum { CACHE_BITS = 12 };

static _Atomic(cl_object) *entry_for(const char *name, size_t length, cl_object package) {
    static _Atomic(cl_object) *cache; // made while Lisp boots, on its only thread
    if (!cache)
        cache = ecl_alloc_uncollectable(sizeof *cache << CACHE_BITS);
    uint64_t hash = (uintptr_t)package;
    for (size_t i = 0; i < length; i++)
        hash = hash * 33 + (ecl_base_char)name[i];
    return &cache[hash * UINT64_C(0x9E3779B97F4A7C15) >> (64 - CACHE_BITS)];
}

static bool has_name(cl_object symbol, const char *name, size_t length) {
    cl_object own = ecl_symbol_name(symbol);
    if (!ECL_BASE_STRING_P(own) || own->base_string.fillp != length)
        return false;
    for (size_t i = 0; i < length; i++)
        if (own->base_string.self[i] != (ecl_base_char)name[i])
            return false;
    return true;
}

static bool is_accessible(cl_object symbol, host_package package) {
    cl_object home = ecl_symbol_package(symbol);
    return home == package.object || (package.inherits_lisp && home == host_lisp_package()) ||
           (package.inherits_clsl && home == host_clsl_package());
}

static bool inherits_all(cl_object package, cl_object used) {
    int shadowed = 0;
    for (cl_object rest = cl_package_shadowing_symbols(package); !Null(rest) && !shadowed;
         rest = ECL_CONS_CDR(rest))
        ecl_find_symbol(ecl_symbol_name(ECL_CONS_CAR(rest)), used, &shadowed);
    return !shadowed && ecl_member_eq(used, cl_package_use_list(package));
}

host_package host_survey_package(cl_object package) {
    return (host_package){package, inherits_all(package, host_lisp_package()),
                          inherits_all(package, host_clsl_package())};
}

static cl_object base_string(const char *name, size_t length) {
    cl_object string = ecl_alloc_simple_base_string(length);
    memcpy(string->base_string.self, name, length);
    return string;
}

cl_object host_intern(const char *name, size_t length, host_package package) {
    _Atomic(cl_object) *entry = entry_for(name, length, package.object);
    cl_object symbol = atomic_load_explicit(entry, memory_order_acquire);
    bool is_namesake = symbol != OBJNULL && has_name(symbol, name, length);
    if (is_namesake && is_accessible(symbol, package))
        return symbol;
    cl_object string = is_namesake ? ecl_symbol_name(symbol) : base_string(name, length);
    int status;
    symbol = ecl_intern(string, package.object, &status);
    // One of theirs that was imported may not be exported, and may be uninterned again.
    cl_object home = ecl_symbol_package(symbol);
    if (status == ECL_INHERITED || home == package.object ||
        (home != host_lisp_package() && home != host_clsl_package()))
        atomic_store_explicit(entry, symbol, memory_order_release);
    return symbol;
}
