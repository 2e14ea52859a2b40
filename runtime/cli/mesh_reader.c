// Turns a model's file into arrays, through Assimp. This runs as a process of its own, because a
// damaged file can make Assimp crash, spin or take all the memory there is. Assimp is opened only
// here, so nothing else pays for loading it.
//
// The output is the numbers of vertices and of indices; then four floats for each vertex, of each
// attribute in turn; then the indices. Every value has 32 bits.
#include "mesh_reader.h"

#include "host/modules.h"

#include <assimp/cimport.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>
#include <assimp/scene.h>
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <math.h>
#include <signal.h>
#include <stdarg.h>
#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

enum { MOST_MIB = 256, MOST_MEMORY_MIB = 4096, MOST_SECONDS = 60, CREASE_DEGREES = 60 };

typedef enum attribute { POSITION, NORMAL, TANGENT, UV, COLOR, ATTRIBUTE_COUNT } attribute;
typedef struct aiVector3D vector;
typedef struct vec4 {
    float x, y, z, w;
} vec4;

__attribute__((format(printf, 1, 2))) static _Noreturn void refuse(const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    vfprintf(stderr, format, arguments);
    va_end(arguments);
    _Exit(1);
}

static void *find_function(const char *name) {
    void *library = dlopen(ASSIMP_LIBRARY, RTLD_LAZY);
    void *function = library ? dlsym(library, name) : NULL;
    if (!function)
        refuse("that takes Assimp, which is not installed (%s)", dlerror());
    return function;
}

#define ASSIMP(name) (__extension__(__typeof__(&(name))) find_function(#name))

typedef struct contents {
    const char *bytes;
    size_t size;
} contents;

// A demo's mesh is built into the program.
static contents find_embedded(const char *path) {
    for (const host_embedded_file *file = host_embedded_files; file->name; file++)
        if (strcmp(file->name, path) == 0)
            return (contents){(const char *)file->bytes, (size_t)(file->end - file->bytes)};
    refuse("there is no such file");
}

// Assimp never returns from a header that does not end, and makes up the lines that are missing.
static bool is_cut_ply(const char *bytes, size_t size) {
    const char *end = bytes + size, *body = memmem(bytes, size, "end_header", 10);
    if (!body)
        return true;
    size_t claimed = 0, found = 0;
    for (const char *at = bytes; (at = memmem(at, (size_t)(body - at), "\nelement ", 9)); at += 9) {
        const char *count = memchr(at + 9, ' ', (size_t)(body - at - 9));
        claimed += count ? strtoul(count, NULL, 10) : 0;
    }
    bool is_text = memmem(bytes, (size_t)(body - bytes), "format ascii", 12);
    for (const char *at = body; at + 1 < end; at++)
        found += !is_text || *at == '\n';
    return found < claimed;
}

// Gives no bytes if Assimp can be left to read the file. It would stumble on a byte-order mark,
// and on a last line of PLY that has no end.
static contents prepare_contents(const char *path) {
    struct stat status;
    if (stat(path, &status) != 0)
        return find_embedded(path);
    if (status.st_size >= MOST_MIB << 20)
        refuse("it is too large. The limit is %d MiB", MOST_MIB);
    size_t size = (size_t)status.st_size;
    const char *bytes =
        mmap(NULL, size, PROT_READ, MAP_PRIVATE, open(path, O_RDONLY | O_NONBLOCK), 0);
    if (bytes == MAP_FAILED)
        return (contents){0};
    size_t mark = size >= 3 && memcmp(bytes, "\xEF\xBB\xBF", 3) == 0 ? 3 : 0;
    bool is_ply = size >= mark + 3 && memcmp(bytes + mark, "ply", 3) == 0;
    if (is_ply && is_cut_ply(bytes, size))
        refuse("it is damaged or cut short");
    if (!mark && (!is_ply || bytes[size - 1] == '\n'))
        return (contents){0};
    char *mended = malloc(size + 1);
    if (!mended || chdir(dirname(strdupa(path))) != 0) // where the files are that it names
        refuse("%s", strerror(errno));
    *(char *)mempcpy(mended, bytes + mark, size - mark) = '\n';
    return (contents){mended, size - mark + 1};
}

static const struct aiScene *import(const char *path) {
    const unsigned steps = aiProcess_ValidateDataStructure | aiProcess_Triangulate |
                           aiProcess_SortByPType | aiProcess_PreTransformVertices |
                           aiProcess_FindInvalidData | aiProcess_GenSmoothNormals;
    contents file = prepare_contents(path);
    const char *dot = strrchr(path, '.');
    struct aiPropertyStore *options = ASSIMP(aiCreatePropertyStore)();
    ASSIMP(aiSetImportPropertyFloat)(options, AI_CONFIG_PP_GSN_MAX_SMOOTHING_ANGLE, CREASE_DEGREES);
    const struct aiScene *scene =
        file.bytes ? ASSIMP(aiImportFileFromMemoryWithProperties)(
                         file.bytes, (unsigned)file.size, steps, dot ? dot + 1 : "", options)
                   : ASSIMP(aiImportFileExWithProperties)(path, steps, NULL, options);
    if (scene)
        return scene;
    const char *reason = ASSIMP(aiGetErrorString)();
    if (strstr(reason, "no faces"))
        refuse("it has no triangles");
    if (strstr(reason, "bad_alloc"))
        refuse("it is damaged, or needs more than the limit of %d MiB of memory", MOST_MEMORY_MIB);
    refuse("it is damaged, or is not OBJ, glTF, PLY or STL (%.200s)", reason);
}

static void add_scaled(vector *sum, vector a, vector b, float scale) {
    *sum = (vector){sum->x + scale * (a.x - b.x), sum->y + scale * (a.y - b.y),
                    sum->z + scale * (a.z - b.z)};
}

// Assimp's versions disagree on which way a bitangent points. These go the way that v grows.
static void redo_bitangents(struct aiMesh *mesh) {
    const vector *at = mesh->mVertices, *uv = mesh->mTextureCoords[0];
    memset(mesh->mBitangents, 0, mesh->mNumVertices * sizeof(vector));
    for (unsigned i = 0; i < mesh->mNumFaces; i++) {
        const unsigned *corners = mesh->mFaces[i].mIndices;
        unsigned a = corners[0], b = corners[1], c = corners[2];
        float u_b = uv[b].x - uv[a].x, u_c = uv[c].x - uv[a].x;
        float sign = u_b * (uv[c].y - uv[a].y) < u_c * (uv[b].y - uv[a].y) ? -1 : 1;
        for (int corner = 0; corner < 3; corner++) {
            add_scaled(&mesh->mBitangents[corners[corner]], at[c], at[a], sign * u_b);
            add_scaled(&mesh->mBitangents[corners[corner]], at[b], at[a], -sign * u_c);
        }
    }
}

static bool has_triangles(const struct aiMesh *mesh) {
    return mesh->mPrimitiveTypes & aiPrimitiveType_TRIANGLE;
}

// Tangents that the file gives are kept. Vertices are joined only if theirs agree.
static void add_tangents(const struct aiScene *scene) {
    bool *are_given = calloc(scene->mNumMeshes + 1, sizeof *are_given);
    for (unsigned i = 0; are_given && i < scene->mNumMeshes; i++)
        are_given[i] = scene->mMeshes[i]->mTangents;
    const unsigned steps = aiProcess_CalcTangentSpace | aiProcess_JoinIdenticalVertices;
    if (!are_given || !ASSIMP(aiApplyPostProcessing)(scene, steps))
        refuse("it is damaged, or needs more than the limit of %d MiB of memory", MOST_MEMORY_MIB);
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        if (!are_given[i] && scene->mMeshes[i]->mBitangents && has_triangles(scene->mMeshes[i]))
            redo_bitangents(scene->mMeshes[i]);
    free(are_given);
}

static vec4 direction(const vector *vectors, unsigned index, vec4 otherwise) {
    vector v = vectors ? vectors[index] : (vector){0};
    float length = sqrtf(v.x * v.x + v.y * v.y + v.z * v.z);
    return isnormal(length) ? (vec4){v.x / length, v.y / length, v.z / length, 0} : otherwise;
}

// As in glTF, w times the cross product of the normal and the tangent points up the texture.
static vec4 tangent_of(const struct aiMesh *mesh, unsigned index, vec4 n) {
    vector across = fabsf(n.y) < 0.9F ? (vector){n.z, 0, -n.x} : (vector){n.y, -n.x, 0};
    vec4 t = direction(mesh->mTangents, index, direction(&across, 0, (vec4){0}));
    vec4 b = direction(mesh->mBitangents, index, (vec4){0});
    float handedness = b.x * (n.y * t.z - n.z * t.y) + b.y * (n.z * t.x - n.x * t.z) +
                       b.z * (n.x * t.y - n.y * t.x);
    t.w = handedness < 0 ? -1 : 1;
    return t;
}

static vec4 attribute_of(const struct aiMesh *mesh, unsigned index, attribute which) {
    const vector *position = &mesh->mVertices[index];
    const vector *uvs = mesh->mTextureCoords[0];
    const struct aiColor4D *colors = mesh->mColors[0];
    vec4 normal = direction(mesh->mNormals, index, (vec4){0, 0, 1, 0});
    switch (which) {
    case POSITION:
        if (!isfinite(position->x + position->y + position->z))
            refuse("one of its positions is not a finite number");
        return (vec4){position->x, position->y, position->z, 1};
    case NORMAL: return normal;
    case TANGENT: return tangent_of(mesh, index, normal);
    case UV: // Assimp's run from the bottom
        return uvs ? (vec4){uvs[index].x, 1 - uvs[index].y, 0, 1} : (vec4){0, 0, 0, 1};
    default:
        return colors ? (vec4){colors[index].r, colors[index].g, colors[index].b, colors[index].a}
                      : (vec4){1, 1, 1, 1};
    }
}

// Leaves only the meshes of triangles, and gives how many those are.
static unsigned keep_triangles(const struct aiScene *scene) {
    unsigned count = 0;
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        if (has_triangles(scene->mMeshes[i]))
            scene->mMeshes[count++] = scene->mMeshes[i];
    return count;
}

static void write_counts(struct aiMesh *const *meshes, unsigned count) {
    size_t vertices = 0, triangles = 0;
    for (unsigned i = 0; i < count; i++) {
        vertices += meshes[i]->mNumVertices;
        triangles += meshes[i]->mNumFaces;
    }
    if (triangles == 0)
        refuse("it has no triangles");
    uint32_t counts[] = {(uint32_t)vertices, (uint32_t)(3 * triangles)};
    if (sizeof counts + vertices * ATTRIBUTE_COUNT * sizeof(vec4) +
            3 * triangles * sizeof(uint32_t) >=
        MOST_MIB << 20)
        refuse("its %zu vertices and %zu triangles are past the limit of %d MiB", vertices,
               triangles, MOST_MIB);
    fwrite(counts, sizeof counts, 1, stdout);
}

static void write_attribute(const struct aiMesh *mesh, attribute which) {
    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        vec4 value = attribute_of(mesh, i, which);
        fwrite(&value, sizeof value, 1, stdout);
    }
}

static void write_indices(const struct aiMesh *mesh, uint32_t first_vertex) {
    for (unsigned i = 0; i < mesh->mNumFaces; i++)
        for (int corner = 0; corner < 3; corner++)
            fwrite(&(uint32_t){first_vertex + mesh->mFaces[i].mIndices[corner]}, sizeof(uint32_t),
                   1, stdout);
}

static void limit(int resource, rlim_t most) {
    setrlimit(resource, &(struct rlimit){most, most});
}

int read_mesh(const char *path) {
    limit(RLIMIT_AS, (rlim_t)MOST_MEMORY_MIB << 20);
    limit(RLIMIT_CPU, MOST_SECONDS);
    limit(RLIMIT_CORE, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    const struct aiScene *scene = import(path);
    add_tangents(scene);
    unsigned count = keep_triangles(scene);
    write_counts(scene->mMeshes, count);
    for (attribute which = 0; which < ATTRIBUTE_COUNT; which++)
        for (unsigned i = 0; i < count; i++)
            write_attribute(scene->mMeshes[i], which);
    for (unsigned i = 0, first = 0; i < count; first += scene->mMeshes[i++]->mNumVertices)
        write_indices(scene->mMeshes[i], first);
    if (fflush(stdout) != 0 || ferror(stdout))
        refuse("there is no room for a temporary file");
    return 0;
}
