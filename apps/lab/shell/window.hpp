#pragma once

#include <chrono>

#include <inlay/image.hpp>

#include "model/arguments.hpp"

struct SDL_Window;

namespace inlay::lab {

/// SDL, OpenGL and Dear ImGui, set up together. There can be only one.
class Window {
public:
    Window() = default;
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window();

    /// Nothing else may be called unless this succeeds.
    Result<void> open(const Arguments& arguments);

    void begin_frame();
    void render() const;
    /// What was rendered, until it is presented.
    [[nodiscard]] Image pixels() const;
    /// Shows the frame. Unless the number of frames is fixed, it waits for the next one's turn.
    void present();

private:
    Result<void> create(Size size);
    [[nodiscard]] Size size_in_pixels() const;

    SDL_Window* window_ = nullptr;
    void* context_ = nullptr;
    bool has_imgui_ = false;
    bool is_interactive_ = true;
    float scale_ = 1;
    /// What the fonts were last made for.
    float density_ = 0;
    std::chrono::steady_clock::time_point next_frame_;
};

}  // namespace inlay::lab
