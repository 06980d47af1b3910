#include "model/asteroids.hpp"

#include <algorithm>
#include <utility>

namespace inlay::lab {
namespace {

constexpr int largest_grade = Rock::radii.size() - 1;

void coast(Body& body) {
    body.position = torus::wrapped(body.position + body.velocity);
}

template <class Thing>
void grow_older(std::vector<Thing>& things) {
    for (Thing& thing : things) ++thing.age;
    std::erase_if(things, [](const Thing& thing) { return thing.age >= Thing::lifetime; });
}

}  // namespace

Asteroids::Asteroids(AsteroidSettings settings, Seed seed)
    : settings_(settings), dice_(seed), index_(static_cast<float>(settings.cell_size)) {
    scatter_rocks();
    index_rocks();
}

void Asteroids::configure(AsteroidSettings settings) {
    const AsteroidSettings old = std::exchange(settings_, settings);
    if (settings.rocks != old.rocks) scatter_rocks();
    index_ = RockIndex(static_cast<float>(settings.cell_size));
    index_rocks();
}

void Asteroids::step(Helm helm) {
    if (ship_.lives == 0 && ship_.launch_wait == 0) launch();
    steer(ship_.lives > 0 ? helm : Helm{});
    drift();

    index_rocks();
    land_bullets();
    if (ship_.lives > 0 && helm.bomb && ship_.bomb_wait == 0) drop_bomb();
    if (ship_.lives > 0) crash_ship();

    split_rocks();
    if (std::ssize(rocks_) < settings_.rocks) add_rock(dice_.whole(1, largest_grade), 0);
}

void Asteroids::launch() {
    ship_ = Ship{{.position = ship_.position, .angle = ship_.angle}};
    score_ = 0;
}

void Asteroids::steer(Helm helm) {
    for (int* wait : {&ship_.shield, &ship_.gun_wait, &ship_.bomb_wait, &ship_.launch_wait}) {
        *wait = std::max(*wait - 1, 0);
    }
    ship_.angle += Ship::turn_rate * std::clamp(helm.turn, -1.0F, 1.0F);
    const Vec2 ahead = direction(ship_.angle);
    ship_.is_thrusting = helm.thrust;
    ship_.velocity = (ship_.velocity * 0.98F) + (ahead * (helm.thrust ? 0.12F : 0));

    if (helm.fire && ship_.gun_wait == 0) {
        bullets_.push_back({{.position = ship_.position + (ahead * Ship::radius),
                             .velocity = ahead * Bullet::speed,
                             .angle = ship_.angle}});
        ship_.gun_wait = 6;
    }
}

void Asteroids::drift() {
    grow_older(bullets_);
    grow_older(bursts_);
    coast(ship_);
    for (Bullet& bullet : bullets_) coast(bullet);
    for (Rock& rock : rocks_) {
        coast(rock);
        rock.angle += rock.spin;
        rock.opacity = std::min(rock.opacity + 0.025F, 1.0F);
    }
}

void Asteroids::index_rocks() {
    index_.clear();
    for (const Rock& rock : rocks_) index_.insert({rock.position, rock.radius()});
}

void Asteroids::land_bullets() {
    std::erase_if(bullets_, [this](const Bullet& bullet) {
        return hit(index_.touching_by_box({bullet.position, Bullet::radius}));
    });
}

void Asteroids::crash_ship() {
    if (!hit(index_.touching_by_box({ship_.position, Ship::radius})) || ship_.shield > 0) return;
    bursts_.push_back({{ship_.position, 2 * Ship::radius}});
    if (--ship_.lives > 0) {
        ship_.shield = Ship::shield_time;
    } else {
        ship_.launch_wait = 150;
    }
}

void Asteroids::drop_bomb() {
    const Circle blast{ship_.position, bomb_radius};
    hit(index_.touching_by_circle(blast));
    bursts_.push_back({.circle = blast, .is_bomb = true});
    ship_.bomb_wait = Ship::bomb_time;
}

bool Asteroids::hit(std::span<const Id> rocks) {
    for (const Id id : rocks) rocks_[id].is_hit = true;
    return !rocks.empty();
}

void Asteroids::split_rocks() {
    std::vector<Rock> pieces;
    for (const Rock& rock : rocks_) {
        if (!rock.is_hit) continue;
        score_ += 10 * (1 + largest_grade - rock.grade);
        bursts_.push_back({{rock.position, rock.radius() + 10}});
        if (rock.grade == 0) continue;
        pieces.push_back(new_rock(rock.position, rock.grade - 1));
        pieces.push_back(new_rock(rock.position, rock.grade - 1));
    }
    std::erase_if(rocks_, [](const Rock& rock) { return rock.is_hit; });
    rocks_.insert(rocks_.end(), pieces.begin(), pieces.end());
}

Rock Asteroids::new_rock(Vec2 position, int grade) {
    const float top_speed = 1 - (0.25F * static_cast<float>(grade));
    return {{position, dice_.vector(0.15F, top_speed), dice_.between(0, full_turn)},
            grade,
            dice_.whole(0, Rock::looks - 1),
            dice_.between(-0.02F, 0.02F)};
}

// It adds nothing if the place that it picks is too near the ship to be fair.
void Asteroids::add_rock(int grade, float opacity) {
    const Vec2 position = dice_.point_in(torus::field);
    if (length(torus::offset(ship_.position, position)) < 170) return;
    rocks_.push_back(new_rock(position, grade));
    rocks_.back().opacity = opacity;
}

void Asteroids::scatter_rocks() {
    while (std::ssize(rocks_) < settings_.rocks) {
        add_rock(dice_.chance(0.4F) ? 0 : dice_.whole(0, largest_grade), 1);
    }
    rocks_.resize(settings_.rocks);
}

}  // namespace inlay::lab
