// What a batch uses up and takes back all at once: staging memory, uniforms and descriptor sets.
// Each draw gets fresh copies, so nothing that the device may be reading is ever written.
#include "internal.h"

enum { UNIFORM_PAGE_BYTES = 1 << 18, PAGE_SETS = 128, PAGE_DESCRIPTORS = 2 * GPU_MAX_BINDINGS };

gpu_batch *gpu_batch_begin_staged(gpu_device *device, const void *upload, size_t size,
                                  gpu_error *error) {
    gpu_batch *batch = gpu_batch_begin(device, error);
    if (batch && batch->staging.size < size) {
        gpu_block_destroy(device, &batch->staging);
        if (!gpu_block_create(device, size, GPU_FOR_STAGING, &batch->staging, error)) {
            gpu_batch_end(batch);
            return NULL;
        }
    }
    if (batch && upload)
        memcpy(batch->staging.mapped, upload, size);
    return batch;
}

bool gpu_batch_finish(gpu_batch *batch, void *download, size_t size, gpu_error *error) {
    bool ran = gpu_batch_run(batch, error);
    if (ran && download)
        memcpy(download, batch->staging.mapped, size);
    gpu_batch_end(batch);
    return ran;
}

static bool turn_uniform_page(gpu_batch *batch, uint32_t size, gpu_error *error) {
    gpu_uniform_page **link =
        batch->uniform_page ? &batch->uniform_page->next : &batch->uniform_pages;
    while (*link && (*link)->block.size < size)
        link = &(*link)->next;
    if (!*link) {
        gpu_uniform_page *page = gpu_allocate(sizeof *page, error);
        if (!page || !gpu_block_create(batch->device, gpu_max(size, UNIFORM_PAGE_BYTES),
                                       GPU_FOR_UNIFORMS, &page->block, error)) {
            free(page);
            return false;
        }
        *link = page;
    }
    batch->uniform_page = *link;
    batch->uniform_page->used = 0;
    return true;
}

bool gpu_scratch_uniforms(gpu_batch *batch, const void *bytes, uint32_t size, uint32_t *offset,
                          gpu_error *error) {
    gpu_uniform_page *page = batch->uniform_page;
    if (!page || page->used + size > page->block.size) {
        if (!turn_uniform_page(batch, size, error))
            return false;
        page = batch->uniform_page;
    }
    memcpy(page->block.mapped + page->used, bytes, size);
    *offset = page->used;
    page->used += gpu_align(size, gpu_uniform_alignment(batch->device));
    return true;
}

static bool create_pool(gpu_device *device, VkDescriptorPool *pool, gpu_error *error) {
    VkDescriptorPoolSize sizes[CLSL_BINDING_IMAGE + 1];
    for (clsl_binding_kind kind = 0; kind < COUNT_OF(sizes); kind++)
        sizes[kind] = (VkDescriptorPoolSize){gpu_descriptor_type(kind), PAGE_DESCRIPTORS};
    VkDescriptorPoolCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                       .maxSets = PAGE_SETS,
                                       .poolSizeCount = COUNT_OF(sizes),
                                       .pPoolSizes = sizes};
    return GPU_CREATE(device, error, vkCreateDescriptorPool, &info, pool);
}

static bool turn_descriptor_page(gpu_batch *batch, gpu_error *error) {
    gpu_descriptor_page **link =
        batch->descriptor_page ? &batch->descriptor_page->next : &batch->descriptor_pages;
    if (!*link) {
        gpu_descriptor_page *page = gpu_allocate(sizeof *page, error);
        if (!page || !create_pool(batch->device, &page->pool, error)) {
            free(page);
            return false;
        }
        *link = page;
    }
    batch->descriptor_page = *link;
    return true;
}

bool gpu_scratch_sets(gpu_batch *batch, const gpu_pipeline *pipeline, uint32_t descriptor_count,
                      VkDescriptorSet *sets, gpu_error *error) {
    gpu_descriptor_page *page = batch->descriptor_page;
    if (!page || page->sets_used + pipeline->set_count > PAGE_SETS ||
        page->descriptors_used + descriptor_count > PAGE_DESCRIPTORS) {
        if (!turn_descriptor_page(batch, error))
            return false;
        page = batch->descriptor_page;
    }
    page->sets_used += pipeline->set_count;
    page->descriptors_used += descriptor_count;
    VkDescriptorSetAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                        .descriptorPool = page->pool,
                                        .descriptorSetCount = pipeline->set_count,
                                        .pSetLayouts = pipeline->set_layouts};
    return GPU_CALL(batch->device, error, vkAllocateDescriptorSets, batch->device->handle, &info,
                    sets);
}

bool gpu_scratch_reset(gpu_batch *batch, gpu_error *error) {
    gpu_device *device = batch->device;
    batch->uniform_page = NULL;
    batch->descriptor_page = NULL;
    for (gpu_descriptor_page *page = batch->descriptor_pages; page && page->sets_used;
         page = page->next) {
        if (!GPU_CALL(device, error, vkResetDescriptorPool, device->handle, page->pool, 0))
            return false;
        page->sets_used = page->descriptors_used = 0;
    }
    return true;
}

void gpu_scratch_destroy(gpu_batch *batch) {
    gpu_device *device = batch->device;
    gpu_block_destroy(device, &batch->staging);
    while (batch->uniform_pages) {
        gpu_uniform_page *page = batch->uniform_pages;
        batch->uniform_pages = page->next;
        gpu_block_destroy(device, &page->block);
        free(page);
    }
    while (batch->descriptor_pages) {
        gpu_descriptor_page *page = batch->descriptor_pages;
        batch->descriptor_pages = page->next;
        device->vk.vkDestroyDescriptorPool(device->handle, page->pool, NULL);
        free(page);
    }
}
