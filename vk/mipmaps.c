// Makes each level of a texture from the one before, by blits. A blit reads two texels along each
// axis, which leaves some out of an odd side. So such a side is first resampled, in a scratch
// texture, to one that halves exactly.
#include "command_buffer.h"
#include "common.h"
#include "texture.h"

// Resampling overweights the first and last texel. That shows in a short side, which is therefore
// stretched further and halved more often.
enum { SHORT_SIDE = 16, SHORT_HALVINGS = 3 };

static uint32_t halvings(uint32_t side) {
    if (side == 1 || side % 2 == 0)
        return 0;
    return side < SHORT_SIDE ? SHORT_HALVINGS : 1;
}

static uint32_t most_halvings(VkExtent3D extent) {
    return gpu_max(halvings(extent.width),
                   gpu_max(halvings(extent.height), halvings(extent.depth)));
}

// What a side has become on its way to the next level, once it has been halved `done` times.
static uint32_t side_after(uint32_t side, uint32_t done) {
    return gpu_max(side / 2, 1) << (halvings(side) > done ? halvings(side) - done : 0);
}

static VkExtent3D extent_after(VkExtent3D extent, uint32_t done) {
    return (VkExtent3D){side_after(extent.width, done), side_after(extent.height, done),
                        side_after(extent.depth, done)};
}

// The blits go to levels 0 and 1 of the scratch texture in turn.
static uint32_t scratch_side(uint32_t side, uint32_t first_odd_level) {
    uint32_t most = 2;
    for (side >>= first_odd_level; side > 1; side /= 2)
        most = gpu_max(most, gpu_max(side_after(side, 0), 2 * side_after(side, 1)));
    return most;
}

static bool provide_scratch(gpu_texture *texture, uint32_t level, gpu_error *error) {
    if (texture->mipmap_scratch)
        return true;
    gpu_texture_desc desc = texture->desc;
    desc.levels = 0;
    desc.width = scratch_side(desc.width, level);
    desc.height = scratch_side(desc.height, level);
    if (desc.shape == CLSL_TEXTURE_3D)
        desc.layers = scratch_side(desc.layers, level);
    texture->mipmap_scratch = gpu_texture_create(texture->device, &desc, NULL, error);
    return texture->mipmap_scratch != NULL;
}

bool gpu_record_mipmaps(gpu_command_buffer *commands, gpu_texture *texture, gpu_error *error) {
    for (uint32_t level = 0; level + 1 < texture->levels; level++) {
        VkExtent3D whole = gpu_level_extent(texture, level);
        gpu_region from = {texture, level, whole};
        for (uint32_t done = 0; done < most_halvings(whole); done++) {
            if (!provide_scratch(texture, level, error))
                return false;
            gpu_region to = {texture->mipmap_scratch, done % 2, extent_after(whole, done)};
            gpu_record_blit(commands, from, to.texture->image, to.level, to.extent);
            from = to;
        }
        gpu_record_blit(commands, from, texture->image, level + 1,
                        gpu_level_extent(texture, level + 1));
    }
    return true;
}
