// Saves the example sprites as PNG files: draw_sprites FOLDER

#include <filesystem>
#include <fstream>
#include <iostream>

#include "art/example_sprites.hpp"

int main(int argc, char** argv) {
    if (argc != 2) {
        std::cerr << "usage: draw_sprites FOLDER\n";
        return 2;
    }
    for (const inlay::Sprite& sprite : inlay::art::example_sprites()) {
        const std::filesystem::path path = std::filesystem::path(argv[1]) / sprite.name;
        const auto png = inlay::encode_png(sprite.image.view()).value();

        std::error_code ignored;
        std::filesystem::create_directories(path.parent_path(), ignored);
        std::ofstream file(path, std::ios::binary);
        if (!file.write(reinterpret_cast<const char*>(png.data()), std::ssize(png)).flush()) {
            std::cerr << path.string() << ": cannot be written; check the folder and its disk\n";
            return 1;
        }
    }
}
