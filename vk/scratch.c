// What a command buffer uses up and takes back all at once: staging memory, uniforms and descriptor
// sets. Each draw gets fresh copies, so nothing that the device may be reading is ever written.
#include "command_buffer.h"
#include "common.h"
#include "copy.h"
#include "device.h"
#include "error.h"
#include "memory.h"
#include "pso.h"

#include <stdlib.h>
#include <string.h>

enum { UNIFORM_PAGE_BYTES = 1 << 18, PAGE_SETS = 128, PAGE_DESCRIPTORS = 2 * GPU_MAX_BINDINGS };

gpu_command_buffer *gpu_command_buffer_begin_staged(gpu_device *device, const void *upload,
                                                    size_t size, gpu_error *error) {
    gpu_command_buffer *commands = gpu_command_buffer_begin(device, error);
    if (commands && commands->staging.size < size) {
        gpu_block_destroy(device, &commands->staging);
        if (!gpu_block_create(device, size, GPU_FOR_STAGING, &commands->staging, error)) {
            gpu_command_buffer_end(commands);
            return NULL;
        }
    }
    if (commands && upload)
        memcpy(commands->staging.mapped, upload, size);
    return commands;
}

bool gpu_command_buffer_finish(gpu_command_buffer *commands, void *download, size_t size,
                               gpu_error *error) {
    bool ran = gpu_command_buffer_run(commands, error);
    if (ran && download)
        memcpy(download, commands->staging.mapped, size);
    gpu_command_buffer_end(commands);
    return ran;
}

static bool turn_uniform_page(gpu_command_buffer *commands, uint32_t size, gpu_error *error) {
    gpu_uniform_page **link =
        commands->uniform_page ? &commands->uniform_page->next : &commands->uniform_pages;
    while (*link && (*link)->block.size < size)
        link = &(*link)->next;
    if (!*link) {
        gpu_uniform_page *page = gpu_allocate(sizeof *page, error);
        if (!page || !gpu_block_create(commands->device, gpu_max(size, UNIFORM_PAGE_BYTES),
                                       GPU_FOR_UNIFORMS, &page->block, error)) {
            free(page);
            return false;
        }
        *link = page;
    }
    commands->uniform_page = *link;
    commands->uniform_page->used = 0;
    return true;
}

bool gpu_scratch_uniforms(gpu_command_buffer *commands, const void *bytes, uint32_t size,
                          uint32_t *offset, gpu_error *error) {
    gpu_uniform_page *page = commands->uniform_page;
    if (!page || page->used + size > page->block.size) {
        if (!turn_uniform_page(commands, size, error))
            return false;
        page = commands->uniform_page;
    }
    gpu_copy_value(page->block.mapped + page->used, bytes, size);
    *offset = page->used;
    page->used += gpu_align(size, gpu_uniform_alignment(commands->device));
    return true;
}

// A page has room for the set that it is made for, however long that set's arrays are.
static gpu_descriptor_page *create_descriptor_page(gpu_device *device, const uint32_t *counts,
                                                   gpu_error *error) {
    gpu_descriptor_page *page = gpu_allocate(sizeof *page, error);
    if (!page)
        return NULL;
    VkDescriptorPoolSize sizes[GPU_BINDING_KINDS];
    for (clsl_binding_kind kind = 0; kind < COUNT_OF(sizes); kind++) {
        page->room[kind] = counts[kind] + PAGE_DESCRIPTORS;
        sizes[kind] = (VkDescriptorPoolSize){gpu_descriptor_type(kind), page->room[kind]};
    }
    VkDescriptorPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = PAGE_SETS,
                                       .poolSizeCount = COUNT_OF(sizes),
                                       .pPoolSizes = sizes};
    if (GPU_CREATE(device, error, vkCreateDescriptorPool, &info, &page->pool))
        return page;
    free(page);
    return NULL;
}

static bool has_room(const gpu_descriptor_page *page, const uint32_t *counts) {
    for (uint32_t kind = 0; kind < GPU_BINDING_KINDS; kind++)
        if (page->used[kind] + counts[kind] > page->room[kind])
            return false;
    return page->sets_used < PAGE_SETS;
}

bool gpu_scratch_set(gpu_command_buffer *commands, VkDescriptorSetLayout layout,
                     const uint32_t counts[GPU_BINDING_KINDS], VkDescriptorSet *set,
                     gpu_error *error) {
    gpu_descriptor_page **link =
        commands->descriptor_page ? &commands->descriptor_page : &commands->descriptor_pages;
    while (*link && !has_room(*link, counts))
        link = &(*link)->next;
    if (!*link && !(*link = create_descriptor_page(commands->device, counts, error)))
        return false;
    gpu_descriptor_page *page = commands->descriptor_page = *link;
    page->sets_used++;
    for (uint32_t kind = 0; kind < GPU_BINDING_KINDS; kind++)
        page->used[kind] += counts[kind];
    VkDescriptorSetAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorPool = page->pool,
                                        .descriptorSetCount = 1,
                                        .pSetLayouts = &layout};
    return GPU_CALL(commands->device, error, vkAllocateDescriptorSets, commands->device->handle,
                    &info, set);
}

bool gpu_scratch_reset(gpu_command_buffer *commands, gpu_error *error) {
    gpu_device *device = commands->device;
    commands->uniform_page = NULL;
    commands->descriptor_page = NULL;
    for (gpu_descriptor_page *page = commands->descriptor_pages; page; page = page->next) {
        if (page->sets_used &&
            !GPU_CALL(device, error, vkResetDescriptorPool, device->handle, page->pool, 0))
            return false;
        page->sets_used = 0;
        memset(page->used, 0, sizeof page->used);
    }
    return true;
}

void gpu_scratch_destroy(gpu_command_buffer *commands) {
    gpu_device *device = commands->device;
    gpu_block_destroy(device, &commands->staging);
    while (commands->uniform_pages) {
        gpu_uniform_page *page = commands->uniform_pages;
        commands->uniform_pages = page->next;
        gpu_block_destroy(device, &page->block);
        free(page);
    }
    while (commands->descriptor_pages) {
        gpu_descriptor_page *page = commands->descriptor_pages;
        commands->descriptor_pages = page->next;
        device->vk.vkDestroyDescriptorPool(device->handle, page->pool, NULL);
        free(page);
    }
}
