// Each variant has instances of its own, so that several follow edits without disturbing each
// other. Only so many are kept. A new one takes over the instances of the one that was used longest
// ago, and those that depend on a constant whose value now differs are checked again.
#include "frontend/definitions/variants.h"

#include "frontend/definitions/definitions.h"

static bool has_overrides(const Variant *variant, Tree *const *overrides, uint32_t count) {
    bool same = variant->overrides.count == count;
    for (uint32_t i = 0; same && i < count; i++)
        same = syntax_equal(variant->overrides.items[i]->root, overrides[i]->root);
    return same;
}

void retire_overrides(Compiler *compiler, Variant *variant) {
    while (variant->overrides.count)
        retire_tree(compiler, variant->overrides.items[--variant->overrides.count]);
}

static Variant *find_variant(Compiler *compiler, Tree *const *overrides, uint32_t count) {
    Variant *oldest = compiler->variants;
    for (Variant *kept = compiler->variants; kept < compiler->variants + KEPT_VARIANTS; kept++) {
        if (has_overrides(kept, overrides, count)) {
            for (uint32_t i = 0; i < count; i++)
                retire_tree(compiler, overrides[i]);
            return kept;
        }
        oldest = kept->used_at < oldest->used_at ? kept : oldest;
    }
    retire_overrides(compiler, oldest);
    for (uint32_t i = 0; i < count; i++) {
        overrides[i]->anchor.symbol = overrides[i]->root->items[1]->symbol;
        PUSH(&compiler->arena, oldest->overrides, overrides[i]);
    }
    oldest->stamp = tick(compiler);
    return oldest;
}

void compiler_override(Compiler *compiler, Tree *const *overrides, uint32_t count) {
    if (!count)
        return;
    compiler->variant = find_variant(compiler, overrides, count);
    compiler->variant->used_at = tick(compiler);
}

const Tree *find_override(const Variant *variant, const Symbol *name) {
    for (uint32_t i = 0; i < variant->overrides.count; i++)
        if (variant->overrides.items[i]->anchor.symbol == name)
            return variant->overrides.items[i];
    return NULL;
}
