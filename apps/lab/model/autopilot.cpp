#include "model/autopilot.hpp"

#include <cmath>
#include <limits>

namespace inlay::lab {

Helm autopilot(const Ship& ship, std::span<const Rock> rocks) {
    if (rocks.empty()) return {};

    // The target is the rock that the ship could turn to soonest, of those that will be near.
    constexpr float cost_of_a_radian = 35;
    float least_cost = std::numeric_limits<float>::infinity();
    float turn = 0;
    float gap = 0;
    int in_blast = 0;
    for (const Rock& rock : rocks) {
        const Vec2 offset = torus::offset(ship.position, rock.position);
        const float distance = length(offset);
        in_blast += distance < Asteroids::bomb_radius ? 1 : 0;

        const Vec2 aim = offset + (rock.velocity * (distance / Bullet::speed));
        const float bearing = std::remainder(angle_of(aim) - ship.angle, full_turn);
        const float soon = length(offset + ((rock.velocity - ship.velocity) * 20)) - rock.radius();
        const float cost = soon + (cost_of_a_radian * std::abs(bearing));
        if (cost >= least_cost) continue;
        least_cost = cost;
        turn = bearing;
        gap = soon;
    }

    const bool is_facing = std::abs(turn) < 0.3F;
    return {.turn = turn / Ship::turn_rate,
            .thrust = is_facing && gap > 130 && length(ship.velocity) < 2,
            .fire = is_facing,
            .bomb = in_blast >= 14};
}

}  // namespace inlay::lab
