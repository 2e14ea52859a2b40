#include "camera.h"

#include <math.h>
#include <string.h>

const render_camera render_usual_camera = {.eye = {0, 1, 4}, .angle = 0.8};

// Where the eye is, as seen from the target.
typedef struct spherical {
    double azimuth, elevation, distance;
} spherical;

typedef struct camera_axes {
    double right[3], up[3], back[3];
} camera_axes;

static spherical spherical_of(const render_camera *camera) {
    double x = camera->eye[0] - camera->target[0], y = camera->eye[1] - camera->target[1],
           z = camera->eye[2] - camera->target[2];
    return (spherical){atan2(x, z), atan2(y, hypot(x, z)), hypot(y, hypot(x, z))};
}

static camera_axes axes_of(spherical place) {
    double east = sin(place.azimuth), south = cos(place.azimuth);
    double rise = sin(place.elevation), run = cos(place.elevation);
    return (camera_axes){.right = {south, 0, -east},
                         .up = {-rise * east, run, -rise * south},
                         .back = {run * east, rise, run * south}};
}

static double clamp(double number, double low, double high) {
    return fmin(fmax(number, low), high);
}

render_camera render_orbit_camera(render_camera camera, const render_orbit *orbit) {
    const double steepest = M_PI / 2 - 0.01; // at a pole, the azimuth would be lost
    spherical place = spherical_of(&camera);
    place.azimuth -= M_PI * orbit->turn[0];
    place.elevation = clamp(place.elevation + M_PI * orbit->turn[1], -steepest, steepest);
    place.distance = clamp(place.distance * pow(0.9, orbit->zoom), 1e-6, 1e12);
    camera_axes axes = axes_of(place);
    // So that what lies as far away as the target stays under the pointer.
    double span = 2 * place.distance * tan(camera.angle / 2);
    for (int i = 0; i < 3; i++) {
        camera.target[i] += span * (orbit->pan[1] * axes.up[i] - orbit->pan[0] * axes.right[i]);
        camera.eye[i] = camera.target[i] + place.distance * axes.back[i];
    }
    return camera;
}

void render_view_matrix(const render_camera *camera, double matrix[16]) {
    camera_axes axes = axes_of(spherical_of(camera));
    const double *rows[] = {axes.right, axes.up, axes.back};
    memset(matrix, 0, 16 * sizeof *matrix);
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) {
            matrix[4 * column + row] = rows[row][column];
            matrix[12 + row] -= rows[row][column] * camera->eye[column];
        }
    matrix[15] = 1;
}

void render_projection_matrix(const render_camera *camera, const double size[2],
                              double matrix[16]) {
    double distance = spherical_of(camera).distance, near = distance / 100, far = distance * 1000;
    double focal_length = fmin(size[0], size[1]) / tan(camera->angle / 2);
    memset(matrix, 0, 16 * sizeof *matrix);
    matrix[0] = focal_length / size[0];
    matrix[5] = focal_length / size[1];
    matrix[10] = far / (near - far);
    matrix[11] = -1;
    matrix[14] = near * matrix[10];
}
