#include "model/churn.hpp"

#include <algorithm>

namespace inlay::lab {

void Churn::step() {
    // The count is approached over about a second, so that the pages can be seen to fill.
    const int live = static_cast<int>(requests_.size());
    const int pace = 1 + (std::max(live, settings.count) / 60);
    const int wanted = std::clamp(settings.count, live - pace, live + pace);
    const int kept = std::max(std::min(live, wanted - settings.turnover), 0);

    while (std::ssize(requests_) > kept) release_any();
    while (std::ssize(requests_) < wanted) request();
    for (ChurnedPage& page : pages_) page.record_fill();
}

void Churn::request() {
    requests_.push_back(random_size(settings.mix, dice_));
    for (ChurnedPage& page : pages_) page.request(requests_.back());
}

void Churn::release_any() {
    const int number = dice_.whole(0, static_cast<int>(requests_.size()) - 1);
    requests_[number] = requests_.back();
    requests_.pop_back();
    for (ChurnedPage& page : pages_) page.release(number);
}

}  // namespace inlay::lab
