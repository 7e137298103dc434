#include "cli/profile.h"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "shapeproof/error.h"

namespace shapeproof::cli {
namespace {

void check_order(const ProfileShapes& lower, const ProfileShapes& upper, const std::string& input) {
    const ProfileShapes::Numbers* low = lower.sizes_for(input);
    const ProfileShapes::Numbers* high = upper.sizes_for(input);
    for (std::size_t axis = 0; low && high && axis < std::min(low->size(), high->size()); ++axis) {
        if ((*low)[axis] <= (*high)[axis]) continue;
        throw Error(fmt::format("axis {} of {} is {} in {}, which is above its {} in {}", axis, input, (*low)[axis],
                                lower.flag, (*high)[axis], upper.flag));
    }
}

}  // namespace

std::vector<Argument> Profile::arguments() {
    const std::string form = "INPUT:1x3x...";
    return {
        {least_flag_.name, form, &least_flag_.text, "The least shapes of a profile, in trtexec's syntax"},
        {usual_flag_.name, form, &usual_flag_.text, "Its usual shapes; alone, they fix the sizes"},
        {greatest_flag_.name, form, &greatest_flag_.text, "Its greatest shapes"},
        {least_flag_.trtexec_name, form, &least_flag_.trtexec_text, "The least shapes, as trtexec takes them"},
        {usual_flag_.trtexec_name, form, &usual_flag_.trtexec_text, "The usual shapes; they fill a missing end"},
        {greatest_flag_.trtexec_name, form, &greatest_flag_.trtexec_text, "The greatest shapes, as trtexec takes them"},
    };
}

ProfileShapes Profile::Flag::parsed() const {
    if (text && trtexec_text) throw Error("give either " + name + " or " + trtexec_name);
    if (trtexec_text) return ProfileShapes::parse(trtexec_name, *trtexec_text);
    return text ? ProfileShapes::parse(name, *text) : ProfileShapes{name};
}

void Profile::parse() {
    least_ = least_flag_.parsed();
    usual_ = usual_flag_.parsed();
    greatest_ = greatest_flag_.parsed();
    if (least_flag_.trtexec_text || usual_flag_.trtexec_text || greatest_flag_.trtexec_text) fill_missing_ends();
}

void Profile::set(const std::string& flag, const std::string& text) {
    for (Flag* one : {&least_flag_, &usual_flag_, &greatest_flag_}) {
        if (one->name == flag) one->text = text;
    }
    parse();
}

void Profile::fill_missing_ends() {
    if (least_.is_given() && greatest_.is_given()) return;
    if (!is_range()) return;
    ProfileShapes& missing = least_.is_given() ? greatest_ : least_;
    ProfileShapes& given = least_.is_given() ? least_ : greatest_;
    if (usual_.is_given()) {
        missing = usual_;
    } else {
        usual_ = std::exchange(given, {});
    }
}

Narrowed Profile::whole_range(const Model& model, Options options) const {
    if (!is_given()) return {std::move(options)};
    const std::vector<std::string> inputs = model.inputs();
    for (const ProfileShapes* shapes : {&least_, &usual_, &greatest_}) shapes->check_names(inputs);
    for (const std::string& input : inputs) {
        check_order(least_, greatest_, input);
        check_order(least_, usual_, input);
        check_order(usual_, greatest_, input);
    }
    ProfileRanges ranges(model, std::move(options), {&least_, &usual_, &greatest_});
    for (const std::string& input : inputs) ranges.bound(input, least_, greatest_);
    return is_range() ? std::move(ranges).narrowed() : std::move(ranges).fixed_at(usual_);
}

std::optional<Narrowed> Profile::optimum(const Model& model, Options options) const {
    if (!usual_.is_given() || !is_range()) return std::nullopt;
    ProfileRanges ranges(model, std::move(options), {&least_, &usual_, &greatest_});
    for (const std::string& input : model.inputs()) {
        if (usual_.sizes_for(input) == nullptr) ranges.bound(input, least_, greatest_);
    }
    return std::move(ranges).fixed_at(usual_);
}

}  // namespace shapeproof::cli
