#pragma once

#include <backends/imgui_impl_opengl3.h>

// Dear ImGui 1.89.3 renamed this header.
#if __has_include(<backends/imgui_impl_sdl2.h>)
#include <backends/imgui_impl_sdl2.h>
#else
#include <backends/imgui_impl_sdl.h>
#endif
