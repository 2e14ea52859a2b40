// What an engine draws: many submeshes from one buffer, each with a texture of its own out of an
// array of any length, under cascaded shadows, by one indirect draw that a compute shader has
// culled.
//     cc engine.c $(pkg-config --cflags --libs clsl) -lm
//     ./a.out [--no-bindless] [PICTURE.ppm]
// It exits with 77 on a device that cannot index textures, which --no-bindless does without.
#include <clsl/clsl.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { SIDE = 512, CASCADES = 3, COLUMNS = 6, COLUMN_COUNT = 36, SUBMESHES = COLUMN_COUNT + 1 };
enum { GROUND = COLUMN_COUNT, HIDDEN = 14, MOST_SIDES = 9, UNSUPPORTED = 77 };
static const float radius = 0.7F, height = 1.2F;

static const char bindless[] =
    "(define-function albedo ((material :int) (uv :vec2)"
    "                         &uniform (materials (:array :texture2d) :set 1) (tiled :sampler))"
    "  (sample (aref materials material) uv :sampler tiled))";

static const char layered[] =
    "(define-function albedo ((material :int) (uv :vec2) &uniform (materials :sampler2d-array))"
    "  (sample materials (vec3 uv material)))";

static const char source[] =
    "(define-shader-constant +sun+ (normalize (vec3 1 1 0)))"
    "(define-function to-light ((point :vec3) (cascade :int))"
    "  (let ((middle (aref #(1.0 -13.0 -30.0) cascade)) (reach (aref #(13.0 15.0 20.0) cascade)))"
    "    (vec3 (/ (vec2 (dot point (normalize (vec3 1 -1 0))) (- (z point) middle)) reach)"
    "          (- 0.5 (/ (dot point +sun+) 64)))))"
    "(define-shader caster :vertex ((position :vec3) &uniform (cascade :int :push t))"
    "  (vec4 (to-light position cascade) 1))"
    "(define-program shadows :vertex caster)"

    "(define-shader place :vertex ((position :vec3) (normal :vec3))"
    "  (let* ((ray (- position (vec3 0 14 10))) (depth (dot ray (vec3 0 -0.6 -0.8))))"
    "    (values (vec4 (* 1.6 (vec2 (x ray) (dot ray (vec3 0 0.8 -0.6)))) (- depth 1) depth)"
    "            :point position :normal normal :distance depth :material (instance-index))))"
    "(define-shader shade :fragment ((point :vec3) (normal :vec3) (distance :float) (material :int)"
    "                                &uniform (cascades :sampler2d-array-shadow))"
    "  (let* ((cascade (cond ((< distance 22) 0) ((< distance 31) 1) (t 2)))"
    "         (seen (to-light point cascade))"
    "         (uv (+ 0.5 (* (xy seen) (vec2 0.5 -0.5))))"
    "         (sun (* (sample cascades (vec3 uv cascade) :compare (z seen) :level 0)"
    "                 (saturate (/ (dot (normalize normal) +sun+) (y +sun+))))))"
    "    (vec4 (* (rgb (albedo material (xz point))) (mix 0.5 1 sun)) 1)))"
    "(define-program lit :vertex place :fragment shade)"

    "(define-struct draw"
    "  (count :int) (instances :int) (first :int) (base-vertex :int) (first-instance :int))"
    "(define-shader cull (:compute :workgroup-size (1))"
    "    (&uniform (draws (:array draw) :storage :read-write) (hidden :int))"
    "  (let ((i (x (global-invocation-id))))"
    "    (setf (draw-instances (aref draws i)) (if (= i hidden) 0 1))))";

static void check(clsl_status status) {
    (void)fputs(clsl_report(), stderr); // warnings too
    if (status != CLSL_OK)
        exit(status == CLSL_ERROR_UNSUPPORTED ? UNSUPPORTED : 1);
}

// The meshes: columns of four to nine sides, and the ground

typedef struct point {
    float x, y, z;
} point;

typedef struct vertex {
    point position;
    int8_t normal[4];
} vertex;

static struct {
    vertex vertices[SUBMESHES * 5 * MOST_SIDES];
    uint16_t indices[SUBMESHES * 10 * MOST_SIDES];
    clsl_range submeshes[SUBMESHES];
    uint32_t vertex_count, index_count;
} mesh;

static point foot_of(int column) {
    int row = column / COLUMNS;
    return (point){(float)(column % COLUMNS) * 3 - 7.5F, 0, (float)row * -6};
}

// A submesh's indices count from its own first vertex, and its instance is its material.
static clsl_range *begin_submesh(uint32_t number) {
    mesh.submeshes[number] = (clsl_range){.instances = 1,
                                          .first = mesh.index_count,
                                          .base_vertex = (int32_t)mesh.vertex_count,
                                          .first_instance = number};
    return &mesh.submeshes[number];
}

static void add_face(clsl_range *submesh, const point *corners, uint32_t count, point normal) {
    uint32_t first = mesh.vertex_count - (uint32_t)submesh->base_vertex;
    for (uint32_t i = 0; i < count; i++)
        mesh.vertices[mesh.vertex_count++] = (vertex){
            corners[i],
            {(int8_t)(127 * normal.x), (int8_t)(127 * normal.y), (int8_t)(127 * normal.z)}};
    for (uint32_t i = 0; i < 3 * (count - 2); i++)
        mesh.indices[mesh.index_count++] = (uint16_t)(first + (i % 3 ? i / 3 + i % 3 : 0));
    submesh->count = mesh.index_count - submesh->first;
}

static void add_column(int number) {
    clsl_range *submesh = begin_submesh((uint32_t)number);
    uint32_t sides = 4 + (uint32_t)number % (MOST_SIDES - 3);
    float step = 2 * acosf(-1) / (float)sides;
    point foot = foot_of(number), top[MOST_SIDES];
    for (uint32_t i = 0; i < sides; i++)
        top[i] = (point){foot.x + radius * cosf(step * (float)i), height,
                         foot.z - radius * sinf(step * (float)i)};
    add_face(submesh, top, sides, (point){0, 1, 0});
    for (uint32_t i = 0; i < sides; i++) {
        point a = top[i], b = top[(i + 1) % sides];
        float angle = step * ((float)i + 0.5F);
        add_face(submesh, (point[]){a, {a.x, 0, a.z}, {b.x, 0, b.z}, b}, 4,
                 (point){cosf(angle), 0, -sinf(angle)});
    }
}

static void build_mesh(void) {
    for (int i = 0; i < COLUMN_COUNT; i++)
        add_column(i);
    add_face(begin_submesh(GROUND), (point[]){{-12, 0, 4}, {12, 0, 4}, {12, 0, -34}, {-12, 0, -34}},
             4, (point){0, 1, 0});
}

static uint8_t material_channel(int material, int channel) {
    static const int strides[] = {67, 101, 151};
    return (uint8_t)(material == GROUND ? 200 : 40 + material * strides[channel] % 211);
}

// The device

static clsl_device device;

static clsl_buffer buffer_of(const void *bytes, size_t size) {
    clsl_buffer buffer;
    check(clsl_make_buffer(device, &(clsl_buffer_desc){size, bytes}, &buffer));
    return buffer;
}

static clsl_texture texture_of(clsl_texture_desc desc) {
    clsl_texture texture;
    check(clsl_make_texture(device, &desc, &texture));
    return texture;
}

static clsl_pipeline pipeline_of(const char *name, clsl_pipeline_desc desc) {
    clsl_pipeline pipeline;
    check(clsl_make_program(&(clsl_program_desc){.name = name}, &desc.program));
    check(clsl_make_pipeline(device, &desc, &pipeline));
    return pipeline;
}

static void set_materials(clsl_pipeline lit, bool is_bindless) {
    uint8_t texels[SUBMESHES][4] = {0};
    clsl_texture textures[SUBMESHES];
    for (int i = 0; i < SUBMESHES; i++) {
        for (int channel = 0; channel < 3; channel++)
            texels[i][channel] = material_channel(i, channel);
        textures[i] = texture_of((clsl_texture_desc){1, 1, .texels = texels[i], .size = 4});
    }
    clsl_texture_desc layers = {
        1, 1, SUBMESHES, CLSL_TEXTURE_2D_ARRAY, .texels = texels, .size = sizeof texels};
    check(is_bindless ? clsl_set_textures(lit, "materials", textures, SUBMESHES)
                      : clsl_set_texture(lit, "materials", texture_of(layers)));
}

static void set_mesh(clsl_pipeline shadows, clsl_pipeline lit) {
    clsl_input_desc input = {buffer_of(mesh.vertices, sizeof mesh.vertices),
                             .stride = sizeof(vertex)};
    clsl_indices_desc indices = {buffer_of(mesh.indices, sizeof mesh.indices), .is_16_bit = true};
    check(clsl_set_input(shadows, "position", &input));
    check(clsl_set_input(lit, "position", &input));
    input.offset = offsetof(vertex, normal);
    input.format = CLSL_VERTEX_SNORM8;
    check(clsl_set_input(lit, "normal", &input));
    check(clsl_set_index_buffer(shadows, &indices));
    check(clsl_set_index_buffer(lit, &indices));
}

static uint8_t pixels[SIDE][SIDE][4];

// The hidden column is culled from the camera's view alone, so it still casts its shadow.
static void draw(bool is_bindless) {
    clsl_pipeline_desc solid = {.depth_test = CLSL_DEPTH_LESS, .cull = CLSL_CULL_BACK};
    clsl_pipeline lit = pipeline_of("lit", solid), cull = pipeline_of("cull", solid);
    solid.depth_bias = (clsl_depth_bias){.constant = 4, .slope = 2};
    clsl_pipeline shadows = pipeline_of("shadows", solid);
    set_mesh(shadows, lit);
    set_materials(lit, is_bindless);

    clsl_texture cascades =
        texture_of((clsl_texture_desc){1024, 1024, CASCADES, CLSL_TEXTURE_2D_ARRAY,
                                       CLSL_FORMAT_DEPTH32F, .wrap = CLSL_WRAP_CLAMP});
    for (uint32_t cascade = 0; cascade < CASCADES; cascade++) {
        check(clsl_set_uniform(shadows, "cascade", &cascade, sizeof cascade));
        check(clsl_draw(shadows, &(clsl_draw_desc){.depth = cascades,
                                                   .layer = cascade,
                                                   .ranges = mesh.submeshes,
                                                   .range_count = SUBMESHES}));
    }
    check(clsl_set_texture(lit, "cascades", cascades));

    clsl_indirect draws = {buffer_of(mesh.submeshes, sizeof mesh.submeshes), .count = SUBMESHES};
    check(clsl_set_buffer(cull, "draws", draws.buffer));
    check(clsl_set_uniform(cull, "hidden", &(int32_t){HIDDEN}, 4));
    check(clsl_dispatch(cull, &(clsl_dispatch_desc){.groups = {SUBMESHES}}));
    check(clsl_draw(lit, &(clsl_draw_desc){SIDE, SIDE, .pixels = pixels, .size = sizeof pixels,
                                           .indirect = draws}));
}

// The pixels

// Whether a point shows that material, at half its brightness if it is in shadow.
static bool shows(point at, int material, bool is_shadowed) {
    float y = at.y - 14, z = at.z - 10, scale = 0.8F * SIDE / (-0.6F * y - 0.8F * z);
    int column = (int)(0.5F * SIDE + scale * at.x),
        row = (int)(0.5F * SIDE - scale * (0.8F * y - 0.6F * z));
    const uint8_t *pixel = pixels[row][column];
    for (int channel = 0; channel < 3; channel++)
        if (abs(pixel[channel] - (material_channel(material, channel) >> is_shadowed)) > 2) {
            printf("(%d, %d): %02x%02x%02x, wrong\n", column, row, pixel[0], pixel[1], pixel[2]);
            return false;
        }
    return true;
}

static int count_right(void) {
    int right = 0;
    for (int i = 0; i < COLUMN_COUNT; i++) {
        point foot = foot_of(i);
        right += shows((point){foot.x, height, foot.z}, i == HIDDEN ? GROUND : i, false) &&
                 shows((point){foot.x - height, 0, foot.z + 0.1F}, GROUND, true) &&
                 shows((point){foot.x - height, 0, foot.z + 1.4F}, GROUND, false);
    }
    return right;
}

static bool save(const char *path) {
    FILE *file = fopen(path, "wb");
    bool is_saved = file && fprintf(file, "P6 %d %d 255\n", SIDE, SIDE) > 0;
    for (int i = 0; is_saved && i < SIDE * SIDE; i++)
        is_saved = fwrite(pixels[i / SIDE][i % SIDE], 3, 1, file) == 1;
    if ((file && fclose(file) != 0) || !is_saved) {
        perror(path);
        return false;
    }
    return true;
}

int main(int count, char **arguments) {
    bool is_bindless = count < 2 || strcmp(arguments[1], "--no-bindless") != 0;
    const char *name, *path = arguments[is_bindless ? 1 : 2];
    check(clsl_start());
    check(clsl_load_string(is_bindless ? bindless : layered, NULL));
    check(clsl_load_string(source, NULL));
    check(clsl_open_device(NULL, &device));
    check(clsl_device_name(device, &name));
    printf("Drawing on %s.\n", name);
    build_mesh();
    draw(is_bindless);
    check(clsl_stop());
    int right = count_right();
    printf("%d of %d columns have the right material and shadow.\n", right, COLUMN_COUNT);
    return (!path || save(path)) && right == COLUMN_COUNT ? 0 : 1;
}
