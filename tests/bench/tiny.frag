#version 450
layout(location = 0) in vec2 uv;
layout(location = 0) out vec4 color;
void main() {
    float reach = length(uv - 0.5);
    float blur = fwidth(reach);
    float ink = 1.0 - smoothstep(0.512345 - blur, 0.512345 + blur, reach);
    color = vec4(ink, ink, ink, 1.0);
}
