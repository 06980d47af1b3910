#include "model/churned_page.hpp"

#include <algorithm>

namespace inlay::lab {

void ChurnedPage::request(Size size) {
    allocations_.push_back(page_->allocate(size).value_or(Allocation{}));
    if (!allocations_.back().id) ++refusals_;
}

void ChurnedPage::release(std::size_t number) {
    page_->free(allocations_[number].id);
    allocations_[number] = allocations_.back();
    allocations_.pop_back();
}

void ChurnedPage::record_fill() {
    fill_.add(static_cast<float>(100 * page_->statistics().occupancy));
}

void ChurnedPage::extend() {
    const Size size = page_->size();
    page_->extend_to({size.width + growth, size.height + growth});
}

void ChurnedPage::commit() {
    page_->commit_extension();
    committed_size_ = page_->size();
    refused_roll_back_ = false;
}

void ChurnedPage::roll_back() {
    refused_roll_back_ = page_->extension_is_open() && !page_->rollback_extension();
}

void ChurnedPage::evict_and_roll_back() {
    for (Allocation& allocation : allocations_) {
        if (!is_outside(allocation.rect)) continue;
        page_->free(allocation.id);
        allocation = {};
    }
    roll_back();
}

bool ChurnedPage::can_extend() const {
    return !page_->extension_is_open() && page_->size() != page_->max_size();
}

bool ChurnedPage::is_outside(Rect rect) const {
    return !Size{rect.right(), rect.bottom()}.fits_in(committed_size_);
}

std::size_t ChurnedPage::count_outside() const {
    return std::ranges::count_if(
        allocations_, [this](Allocation allocation) { return is_outside(allocation.rect); });
}

}  // namespace inlay::lab
