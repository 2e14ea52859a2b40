#include "window_input.h"

#include "display.h"

#include "ir/keys.h"

#include <GLFW/glfw3.h>
#include <ctype.h>
#include <string.h>

static gpu_listener *lock_listener(GLFWwindow *window) {
    gpu_listener *listener = glfwGetWindowUserPointer(window);
    pthread_mutex_lock(&listener->lock);
    return listener;
}

// The window

static void note_size(GLFWwindow *window, int width, int height) {
    int units = 0;
    glfwGetWindowSize(window, &units, NULL);
    gpu_listener *listener = lock_listener(window);
    listener->input.width = (uint32_t)width;
    listener->input.height = (uint32_t)height;
    listener->pixels_per_unit = units > 0 ? (double)width / units : 1;
    pthread_mutex_unlock(&listener->lock);
}

static void note_minimized(GLFWwindow *window, int is_minimized) {
    gpu_listener *listener = lock_listener(window);
    listener->is_minimized = is_minimized;
    pthread_mutex_unlock(&listener->lock);
}

// GLFW also calls this when the Wayland compositor has gone, which is a failure to be reported.
static void note_close(GLFWwindow *window) {
    gpu_listener *listener = lock_listener(window);
    listener->input.close_wanted = !gpu_display_is_lost();
    pthread_mutex_unlock(&listener->lock);
}

// The pointer

static void note_cursor(GLFWwindow *window, double x, double y) {
    gpu_listener *listener = lock_listener(window);
    gpu_window_input *input = &listener->input;
    const double place[] = {x * listener->pixels_per_unit, y * listener->pixels_per_unit};
    for (int axis = 0; axis < 2; axis++) {
        double step = listener->knows_pointer ? place[axis] - input->mouse[axis] : 0;
        input->mouse[axis] = place[axis];
        input->motion[axis] += step;
        for (int i = 0; i < GPU_BUTTON_COUNT; i++)
            input->buttons[i].drag[axis] += input->buttons[i].is_down ? step : 0;
    }
    listener->knows_pointer = true;
    pthread_mutex_unlock(&listener->lock);
}

// Coming back in by another edge is no motion. During a drag the pointer is followed outside too.
static void note_crossing(GLFWwindow *window, int has_entered) {
    gpu_listener *listener = lock_listener(window);
    bool is_dragging = false;
    for (int i = 0; i < GPU_BUTTON_COUNT; i++)
        is_dragging |= listener->input.buttons[i].is_down;
    listener->knows_pointer &= has_entered || is_dragging;
    pthread_mutex_unlock(&listener->lock);
}

static bool asks_for_probe(int modifiers, uint64_t keys_taken) {
    return (modifiers & GLFW_MOD_SUPER) ||
           (modifiers & GLFW_MOD_SHIFT && !(keys_taken & key_named("SHIFT"))) ||
           (modifiers & GLFW_MOD_CONTROL && !(keys_taken & key_named("CONTROL"))) ||
           (modifiers & GLFW_MOD_ALT && !(keys_taken & key_named("ALT")));
}

static void note_button(GLFWwindow *window, int button, int action, int modifiers) {
    gpu_listener *listener = lock_listener(window);
    gpu_window_input *input = &listener->input;
    bool is_press = action == GLFW_PRESS;
    if (is_press)
        memcpy(input->pressed_at, input->mouse, sizeof input->mouse);
    if (is_press && asks_for_probe(modifiers, listener->keys_taken)) {
        input->probed = input->mouse[0] >= 0 && input->mouse[1] >= 0;
    } else if (button < GPU_BUTTON_COUNT) {
        input->buttons[button].is_down = is_press;
        input->buttons[button].was_pressed |= is_press;
    }
    pthread_mutex_unlock(&listener->lock);
}

static void note_wheel(GLFWwindow *window, double across, double notches) {
    (void)across;
    gpu_listener *listener = lock_listener(window);
    listener->input.wheel += notches;
    pthread_mutex_unlock(&listener->lock);
}

// Keys

static uint64_t key_of_character(int character) {
    return character == ' ' ? key_named("SPACE") : key_named((char[]){(char)toupper(character), 0});
}

// A letter is the one on the key, if the layout has Latin letters.
static uint64_t key_of_code(int code) {
    switch (code) {
    case GLFW_KEY_LEFT: return key_named("LEFT");
    case GLFW_KEY_RIGHT: return key_named("RIGHT");
    case GLFW_KEY_UP: return key_named("UP");
    case GLFW_KEY_DOWN: return key_named("DOWN");
    case GLFW_KEY_TAB: return key_named("TAB");
    case GLFW_KEY_ESCAPE: return key_named("ESCAPE");
    case GLFW_KEY_BACKSPACE: return key_named("BACKSPACE");
    case GLFW_KEY_ENTER:
    case GLFW_KEY_KP_ENTER: return key_named("ENTER");
    case GLFW_KEY_LEFT_SHIFT:
    case GLFW_KEY_RIGHT_SHIFT: return key_named("SHIFT");
    case GLFW_KEY_LEFT_CONTROL:
    case GLFW_KEY_RIGHT_CONTROL: return key_named("CONTROL");
    case GLFW_KEY_LEFT_ALT:
    case GLFW_KEY_RIGHT_ALT: return key_named("ALT");
    default: break;
    }
    if (code < GLFW_KEY_SPACE || code > GLFW_KEY_GRAVE_ACCENT)
        return 0;
    const char *label = glfwGetKeyName(code, 0);
    bool is_latin = label && (unsigned char)label[0] < 128 && !isdigit(code);
    return key_of_character(is_latin ? label[0] : code);
}

static void add_typed(gpu_listener *listener, char character, uint64_t key) {
    size_t count = strlen(listener->input.typed);
    if (count < GPU_MAX_TYPED && !(key & listener->keys_taken))
        listener->input.typed[count] = character;
}

// Characters rather than keys, so that Q is Q on any keyboard.
static void note_character(GLFWwindow *window, unsigned character) {
    gpu_listener *listener = lock_listener(window);
    if (character < 128)
        add_typed(listener, (char)character, key_of_character((int)character));
    pthread_mutex_unlock(&listener->lock);
}

static void note_key(GLFWwindow *window, int code, int scancode, int action, int modifiers) {
    (void)scancode;
    uint64_t key = key_of_code(code);
    gpu_listener *listener = lock_listener(window);
    if (action == GLFW_RELEASE) {
        listener->keys_down &= ~key;
    } else if (action == GLFW_PRESS) {
        listener->keys_down |= key;
        listener->input.keys |= key;
        if (code == GLFW_KEY_ESCAPE)
            add_typed(listener, GPU_ESCAPE, key);
        else if (code == GLFW_KEY_TAB && !(modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER)))
            add_typed(listener, '\t', key);
        else if (code == GLFW_KEY_F11)
            add_typed(listener, 'f', key);
    }
    pthread_mutex_unlock(&listener->lock);
}

void gpu_listen(gpu_listener *listener, GLFWwindow *window) {
    glfwSetWindowUserPointer(window, listener);
    glfwSetFramebufferSizeCallback(window, note_size);
    glfwSetWindowIconifyCallback(window, note_minimized);
    glfwSetWindowCloseCallback(window, note_close);
    glfwSetCursorPosCallback(window, note_cursor);
    glfwSetCursorEnterCallback(window, note_crossing);
    glfwSetMouseButtonCallback(window, note_button);
    glfwSetScrollCallback(window, note_wheel);
    glfwSetCharCallback(window, note_character);
    glfwSetKeyCallback(window, note_key);
    int width = 0, height = 0;
    glfwGetFramebufferSize(window, &width, &height);
    note_size(window, width, height);
}

static void forget_events(gpu_listener *listener) {
    gpu_window_input *input = &listener->input;
    for (int i = 0; i < GPU_BUTTON_COUNT; i++)
        input->buttons[i] = (gpu_button){.is_down = input->buttons[i].is_down};
    input->motion[0] = input->motion[1] = input->wheel = 0;
    input->probed = false;
    input->keys = listener->keys_down;
    memset(input->typed, 0, sizeof input->typed);
}

gpu_window_input gpu_listener_poll(gpu_listener *listener, bool consumes) {
    pthread_mutex_lock(&listener->lock);
    gpu_window_input input = listener->input;
    if (listener->is_minimized)
        input.width = input.height = 0;
    if (consumes)
        forget_events(listener);
    pthread_mutex_unlock(&listener->lock);
    return input;
}
