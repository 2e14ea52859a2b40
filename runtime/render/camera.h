// An upright camera that orbits its target. Space is right-handed with y up, as in clsl-library.
#ifndef RENDER_CAMERA_H
#define RENDER_CAMERA_H

typedef struct render_camera {
    double eye[3], target[3];
    double angle; // the field of view across the picture's shorter side; 0 for no camera
} render_camera;

extern const render_camera render_usual_camera;

// Drags are to the right and down, in lengths of the picture's shorter side.
typedef struct render_orbit {
    double turn[2], pan[2];
    double zoom; // notches of the wheel, towards the target
} render_orbit;

render_camera render_orbit_camera(render_camera camera, const render_orbit *orbit);

// Both are column-major. Depth runs from 0, a hundredth of the way to the target, to 1, a thousand
// times as far as the target.
void render_view_matrix(const render_camera *camera, double matrix[16]);
void render_projection_matrix(const render_camera *camera, const double size[2], double matrix[16]);

#endif
