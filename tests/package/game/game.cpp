#include "atlas.hpp"

static_assert(atlas::pages[0].file == "atlas.png");
static_assert(atlas::find_sprite("nothing") == nullptr);
static_assert(atlas::find_sprite("ui/panel")->source_width == 208);
static_assert(atlas::find_sprite("ui/panel")->pivot_y == 1);
static_assert(atlas::find_sprite("ui/caf\xC3\xA9")->x == atlas::find_sprite("saucer")->x);

constexpr const atlas::Animation& explosion = *atlas::find_animation("explosion");
static_assert(explosion.count == 10 && explosion.fps == 10);
static_assert(atlas::frame_of(explosion, 9).name == "explosion_10");
static_assert(atlas::frame_of(explosion, 11).name == "explosion_2");

int main() {}
