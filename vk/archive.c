// An archive carries what the driver made of the latest pipelines from one process to the next. It
// is a header and then entries, the latest first. Each pipeline has a VkPipelineCache of its own,
// because nothing can be taken out of one: a shared one would grow with every edit.
#include "internal.h"

typedef struct archive_header {
    gpu_hash checksum; // of all that follows it
    gpu_hash identity;
} archive_header;

// The driver's bytes follow, with padding up to the next entry.
typedef struct archive_entry {
    gpu_hash key;
    uint64_t size;
} archive_entry;

enum { FORMAT_VERSION = 1, MOST_ENTRIES = 512 };

gpu_hash gpu_device_identity(const gpu_device *device) {
    const VkPhysicalDeviceProperties *about = &device->properties;
    uint32_t numbers[] = {FORMAT_VERSION, sizeof(void *), about->vendorID, about->deviceID,
                          about->driverVersion};
    gpu_hash hash = gpu_mix((gpu_hash){0}, numbers, sizeof numbers);
    return gpu_mix(hash, about->pipelineCacheUUID, VK_UUID_SIZE);
}

static archive_header header_for(const gpu_device *device, gpu_archive archive) {
    return (archive_header){.checksum = gpu_mix((gpu_hash){0}, archive.bytes + sizeof(gpu_hash),
                                                archive.size - sizeof(gpu_hash)),
                            .identity = gpu_device_identity(device)};
}

// Drivers trust what they are given, and have crashed on less than a wrong bit.
static bool is_sound(const gpu_device *device, gpu_archive archive) {
    if (archive.size < sizeof(archive_header) || archive.size > GPU_MAX_ARCHIVE_BYTES)
        return false;
    archive_header expected = header_for(device, archive);
    return memcmp(archive.bytes, &expected, sizeof expected) == 0;
}

static size_t entry_length(uint64_t size) {
    return sizeof(archive_entry) + gpu_align((uint32_t)size, _Alignof(archive_entry));
}

// The first entry if `previous` is null, and null after the last.
static const archive_entry *next_entry(gpu_archive archive, const archive_entry *previous) {
    size_t at = sizeof(archive_header);
    if (previous)
        at = (size_t)((const uint8_t *)previous - archive.bytes) + entry_length(previous->size);
    if (at + sizeof(archive_entry) > archive.size)
        return NULL;
    const archive_entry *entry = (const archive_entry *)(archive.bytes + at);
    return entry->size <= archive.size - at - sizeof *entry ? entry : NULL;
}

static const archive_entry *find_entry(gpu_archive archive, gpu_hash key) {
    const archive_entry *entry = next_entry(archive, NULL);
    while (entry && memcmp(&entry->key, &key, sizeof key) != 0)
        entry = next_entry(archive, entry);
    return entry;
}

void gpu_open_archive(gpu_device *device, gpu_archive archive) {
    device->is_archived = true;
    if (is_sound(device, archive))
        device->archive = archive;
    else
        free(archive.bytes);
}

bool gpu_create_driver_cache(gpu_pipeline *pipeline, gpu_error *error) {
    gpu_device *device = pipeline->device;
    if (!device->is_archived)
        return true;
    const archive_entry *entry = find_entry(device->archive, pipeline->key);
    VkPipelineCacheCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_CACHE_CREATE_INFO,
                                      .initialDataSize = entry ? entry->size : 0,
                                      .pInitialData = entry ? entry + 1 : NULL};
    device->pipelines_recalled += entry != NULL;
    return GPU_CREATE(device, error, vkCreatePipelineCache, &info, &pipeline->driver_cache);
}

static bool read_driver_cache(const gpu_pipeline *pipeline, size_t *size, void *bytes) {
    const gpu_device *device = pipeline->device;
    return GPU_RESULT(device,
                      device->vk.vkGetPipelineCacheData(device->handle, pipeline->driver_cache,
                                                        size, bytes)) == VK_SUCCESS;
}

// Each of these two leaves out what does not fit, and says whether it added an entry.
static bool add_pipeline(gpu_archive *archive, const gpu_pipeline *pipeline) {
    archive_entry *entry = (archive_entry *)(archive->bytes + archive->size);
    size_t size = 0;
    if (!pipeline->driver_cache || !read_driver_cache(pipeline, &size, NULL) ||
        size + sizeof *entry > GPU_MAX_ARCHIVE_BYTES - archive->size ||
        !read_driver_cache(pipeline, &size, entry + 1))
        return false;
    *entry = (archive_entry){pipeline->key, size};
    archive->size += entry_length(size);
    return true;
}

static bool add_entry(gpu_archive *archive, const archive_entry *entry) {
    size_t length = entry_length(entry->size);
    if (length > GPU_MAX_ARCHIVE_BYTES - archive->size || find_entry(*archive, entry->key))
        return false;
    memcpy(archive->bytes + archive->size, entry, sizeof *entry + entry->size);
    archive->size += length;
    return true;
}

gpu_archive gpu_renew_archive(gpu_device *device, gpu_archive older) {
    gpu_archive archive = {calloc(1, GPU_MAX_ARCHIVE_BYTES), sizeof(archive_header)};
    if (!archive.bytes)
        return archive;
    uint32_t count = 0;
    pthread_mutex_lock(&device->kept_lock);
    for (uint32_t i = 0; i < GPU_KEPT_PIPELINES && device->pipelines[i]; i++)
        count += add_pipeline(&archive, device->pipelines[i]);
    pthread_mutex_unlock(&device->kept_lock);
    const archive_entry *entry = is_sound(device, older) ? next_entry(older, NULL) : NULL;
    for (; entry && count < MOST_ENTRIES; entry = next_entry(older, entry))
        count += add_entry(&archive, entry);
    archive_header *header = (archive_header *)archive.bytes;
    header->identity = gpu_device_identity(device);
    *header = header_for(device, archive);
    return archive;
}
