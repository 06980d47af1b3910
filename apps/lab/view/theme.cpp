#include "view/theme.hpp"

#include <array>
#include <cmath>
#include <cstdio>
#include <initializer_list>

#include "view/palette.hpp"

namespace inlay::lab {
namespace {

float theme_scale = 1;

struct Typeface {
    const char* regular;
    const char* bold;
    /// Faces differ in how much of their height the letters fill.
    float height;
};

// The lab carries no font. Without any of these it uses Dear ImGui's own, which is plainer.
constexpr std::array<Typeface, 7> typefaces = {{
    {"C:/Windows/Fonts/segoeui.ttf", "C:/Windows/Fonts/segoeuib.ttf", 18},
    {"/System/Library/Fonts/Supplemental/Arial.ttf",
     "/System/Library/Fonts/Supplemental/Arial Bold.ttf", 16},
    {"/usr/share/fonts/truetype/liberation/LiberationSans-Regular.ttf",
     "/usr/share/fonts/truetype/liberation/LiberationSans-Bold.ttf", 16},
    {"/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf",
     "/usr/share/fonts/truetype/dejavu/DejaVuSans-Bold.ttf", 15},
    {"/usr/share/fonts/liberation-sans-fonts/LiberationSans-Regular.ttf",
     "/usr/share/fonts/liberation-sans-fonts/LiberationSans-Bold.ttf", 16},
    {"/usr/share/fonts/dejavu-sans-fonts/DejaVuSans.ttf",
     "/usr/share/fonts/dejavu-sans-fonts/DejaVuSans-Bold.ttf", 15},
    {"/usr/share/fonts/TTF/DejaVuSans.ttf", "/usr/share/fonts/TTF/DejaVuSans-Bold.ttf", 15},
}};

bool is_readable(const char* path) {
    std::FILE* const file = std::fopen(path, "rb");
    return file != nullptr && std::fclose(file) == 0;
}

/// In the order of `Font`.
void load_fonts(ImFontAtlas& fonts, float scale) {
    fonts.Clear();
    for (const auto& [regular, bold, height] : typefaces) {
        if (!is_readable(regular) || !is_readable(bold)) continue;
        fonts.AddFontFromFileTTF(regular, std::round(height * scale));
        fonts.AddFontFromFileTTF(bold, std::round(height * scale));
        fonts.AddFontFromFileTTF(bold, std::round(1.5F * height * scale));
        return;
    }
    for (const float height : {13.0F, 13.0F, 26.0F}) {
        ImFontConfig config;
        config.SizePixels = std::round(height * scale);
        config.OversampleH = 1;
        config.PixelSnapH = true;
        fonts.AddFontDefault(&config);
    }
}

void set_colours(ImGuiStyle& style) {
    const auto paint = [&style](Rgba colour, std::initializer_list<ImGuiCol> parts) {
        for (const ImGuiCol part : parts) style.Colors[part] = ImColor(packed(colour));
    };
    paint(palette::text, {ImGuiCol_Text});
    paint(palette::quiet_text, {ImGuiCol_TextDisabled});
    paint(palette::backdrop, {ImGuiCol_WindowBg});
    paint(palette::panel, {ImGuiCol_PopupBg, ImGuiCol_ScrollbarBg});
    paint(palette::control, {ImGuiCol_FrameBg, ImGuiCol_Button, ImGuiCol_Separator});
    paint(palette::rim, {ImGuiCol_FrameBgHovered, ImGuiCol_FrameBgActive, ImGuiCol_ButtonHovered,
                         ImGuiCol_HeaderHovered, ImGuiCol_ScrollbarGrab, ImGuiCol_Border});
    paint(palette::accent, {ImGuiCol_ButtonActive, ImGuiCol_SliderGrabActive, ImGuiCol_Header,
                            ImGuiCol_HeaderActive});
    // A slider's number must stay legible over it.
    paint(faded(palette::accent, 0.7F), {ImGuiCol_SliderGrab});
    paint(palette::blue, {ImGuiCol_CheckMark});
}

}  // namespace

void apply_theme(float scale, float density) {
    theme_scale = scale;
    ImGuiIO& io = ImGui::GetIO();
    load_fonts(*io.Fonts, scale * density);
    io.FontGlobalScale = 1 / density;

    ImGuiStyle& style = ImGui::GetStyle() = ImGuiStyle();
    style.WindowPadding = {16, 12};
    style.FramePadding = {10, 4};
    style.ItemSpacing = {8, 6};
    style.ItemInnerSpacing = {6, 4};
    style.ScrollbarSize = 10;
    style.WindowBorderSize = 0;
    style.FrameRounding = style.GrabRounding = style.PopupRounding = 4;
    style.ScaleAllSizes(scale);
    set_colours(style);
}

float scaled(float length) {
    return std::round(length * theme_scale);
}

ImFont* font(Font which) {
    return ImGui::GetIO().Fonts->Fonts[static_cast<int>(which)];
}

}  // namespace inlay::lab
