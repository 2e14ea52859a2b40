#include "module.h"

#include <imgui.h>

#include <algorithm>
#include <cmath>
#include <mutex>
#include <string>
#include <vector>

struct panel {
    ImGuiContext *context;
    std::vector<panel_vertex> vertices;
};

namespace {

constexpr float margin = 4, widest = 300, label_share = 0.36F;

std::mutex context_lock; // ImGui has one current context for all threads

panel *create() {
    const std::lock_guard<std::mutex> guard(context_lock);
    auto *self = new panel{ImGui::CreateContext(), {}};
    ImGui::SetCurrentContext(self->context);
    ImGuiIO &io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    ImGui::GetStyle().WindowBorderSize = 0;
    ImGui::GetStyle().AntiAliasedLinesUseTex = false; // the font is not filtered
    ImGui::GetStyle().Colors[ImGuiCol_WindowBg].w = 0.85F;
    return self;
}

void destroy(void *self) {
    const std::lock_guard<std::mutex> guard(context_lock);
    ImGui::DestroyContext(static_cast<panel *>(self)->context);
    delete static_cast<panel *>(self);
}

const uint8_t *font(panel *self, int size[2]) {
    const std::lock_guard<std::mutex> guard(context_lock);
    ImGui::SetCurrentContext(self->context);
    unsigned char *texels = nullptr;
    ImGui::GetIO().Fonts->GetTexDataAsRGBA32(&texels, &size[0], &size[1]);
    return texels;
}

// Widgets. Each has an empty label of ImGui's own, which would read ## in a user's name as markup.

bool float_slider(panel_row &row) {
    return ImGui::SliderScalarN("##", ImGuiDataType_Double, row.values, static_cast<int>(row.count),
                                &row.low, &row.high, "%.4g", ImGuiSliderFlags_NoInput);
}

bool integer_slider(panel_row &row) {
    const ImS64 low = std::llround(row.low), high = std::llround(row.high);
    ImS64 values[4];
    std::transform(row.values, row.values + 4, values, [](double v) { return std::llround(v); });
    const bool is_changed =
        ImGui::SliderScalarN("##", ImGuiDataType_S64, values, static_cast<int>(row.count), &low,
                             &high, nullptr, ImGuiSliderFlags_NoInput);
    std::copy_n(values, 4, row.values);
    return is_changed;
}

bool color_picker(panel_row &row) {
    float values[4];
    std::copy_n(row.values, 4, values);
    const ImGuiColorEditFlags flags =
        ImGuiColorEditFlags_Float | ImGuiColorEditFlags_NoOptions |
        (row.count == 4 ? ImGuiColorEditFlags_AlphaBar : ImGuiColorEditFlags_NoAlpha);
    if (!ImGui::ColorEdit4("##", values, flags))
        return false;
    std::transform(values, values + 4, row.values,
                   [](double v) { return std::round(v * 1000) / 1000; });
    return true;
}

bool check_boxes(panel_row &row) {
    bool is_changed = false;
    for (uint32_t i = 0; i < row.count; i++) {
        bool is_on = row.values[i] != 0;
        if (i > 0)
            ImGui::SameLine();
        is_changed |= ImGui::Checkbox(("##" + std::to_string(i)).c_str(), &is_on);
        row.values[i] = is_on ? 1 : 0;
    }
    return is_changed;
}

void begin_labelled(const char *label) {
    ImGui::TextUnformatted(label);
    const float label_end = ImGui::GetItemRectMax().x - ImGui::GetWindowPos().x + margin;
    ImGui::SameLine(std::max(label_share * ImGui::GetWindowWidth(), label_end));
    ImGui::SetNextItemWidth(-1);
}

bool control(panel_row &row, bool (*widget)(panel_row &)) {
    ImGui::AlignTextToFramePadding();
    begin_labelled(row.label);
    return widget(row);
}

void paragraph(const char *text, ImVec4 color) {
    ImGui::PushStyleColor(ImGuiCol_Text, color);
    ImGui::TextWrapped("%s", text);
    ImGui::PopStyleColor();
}

bool add_row(panel_row &row) {
    switch (row.kind) {
    case PANEL_SLIDER: return control(row, float_slider);
    case PANEL_INTEGER_SLIDER: return control(row, integer_slider);
    case PANEL_COLOR: return control(row, color_picker);
    case PANEL_CHECK_BOX: return control(row, check_boxes);
    case PANEL_BUTTON: return ImGui::Button(row.label, {-1, 0});
    case PANEL_TIME:
        begin_labelled(row.label);
        ImGui::TextDisabled("%7.3f ms", 1000 * row.values[0]);
        return false;
    case PANEL_ERROR: paragraph(row.label, {1, 0.45F, 0.4F, 1}); return false;
    default: paragraph(row.label, {0.8F, 0.8F, 0.8F, 1}); return false;
    }
}

void lay_out(const panel_frame &frame, ImVec2 room) {
    const float width = std::max(std::min(widest, room.x - 2 * margin), 1.0F);
    ImGui::SetNextWindowPos({margin, margin});
    ImGui::SetNextWindowSizeConstraints({width, 0}, {width, std::max(room.y - 2 * margin, 1.0F)});
    ImGui::Begin("clsl", nullptr,
                 ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoMove |
                     ImGuiWindowFlags_AlwaysAutoResize);
    for (uint32_t i = 0; i < frame.row_count; i++) {
        ImGui::PushID(static_cast<int>(i));
        frame.rows[i].is_changed = add_row(frame.rows[i]);
        ImGui::PopID();
    }
    ImGui::End();
}

// Each vertex carries its clip rectangle, so that the whole panel is one draw.
void gather(std::vector<panel_vertex> &vertices, const ImDrawList &list, float zoom) {
    for (const ImDrawCmd &command : list.CmdBuffer) {
        const ImVec4 clip = command.ClipRect;
        for (unsigned i = 0; i < command.ElemCount; i++) {
            const ImDrawVert &vertex =
                list.VtxBuffer.Data[command.VtxOffset + list.IdxBuffer.Data[command.IdxOffset + i]];
            const ImVec4 color = ImGui::ColorConvertU32ToFloat4(vertex.col);
            vertices.push_back({{zoom * vertex.pos.x, zoom * vertex.pos.y},
                                {vertex.uv.x, vertex.uv.y},
                                {zoom * clip.x, zoom * clip.y, zoom * clip.z, zoom * clip.w},
                                {color.x, color.y, color.z, color.w}});
        }
    }
}

bool update(panel *self, const panel_frame *frame) {
    const std::lock_guard<std::mutex> guard(context_lock);
    ImGui::SetCurrentContext(self->context);
    // The font is a bitmap, so on a dense screen it grows by whole numbers.
    const auto zoom = static_cast<float>(std::max(1.0, std::floor(frame->size[1] / 700)));
    const auto shrunk = [zoom](const double pair[2]) {
        return ImVec2(static_cast<float>(pair[0]) / zoom, static_cast<float>(pair[1]) / zoom);
    };
    ImGuiIO &io = ImGui::GetIO();
    io.DisplaySize = shrunk(frame->size);
    io.MousePos = shrunk(frame->pointer);
    io.MouseDown[0] = frame->is_button_down;
    io.MouseWheel = static_cast<float>(frame->wheel);
    io.MouseDoubleClickTime = 0; // that would start typing, and the panel has no keyboard
    ImGui::NewFrame();
    lay_out(*frame, io.DisplaySize);
    ImGui::Render();
    self->vertices.clear();
    const ImDrawData *data = ImGui::GetDrawData();
    for (int i = 0; i < data->CmdListsCount; i++)
        gather(self->vertices, *data->CmdLists[i], zoom);
    return io.WantCaptureMouse;
}

const panel_vertex *triangles(const panel *self, uint32_t *vertex_count) {
    *vertex_count = static_cast<uint32_t>(self->vertices.size());
    return self->vertices.data();
}

} // namespace

extern "C" __attribute__((visibility("default"))) const panel_module clsl_panel_module;
const panel_module clsl_panel_module = {create, destroy, font, update, triangles};
