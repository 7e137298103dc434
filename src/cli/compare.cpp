#include <filesystem>

#include "cli/model_command.h"
#include "report/comparison.h"
#include "support/meanwhile.h"

namespace shapeproof::cli {
namespace {

class Compare final : public ModelCommand {
public:
    Usage usage() override {
        return {
            .name = "compare",
            .summary = "Does AFTER run wherever BEFORE does, with the same output shapes?",
            .arguments = with_common({
                {"BEFORE", "", &before_, "The original model; options are in terms of its symbols"},
                {"AFTER", "", &after_, "The transformed model"},
            }),
            .examples = {"compare unet.onnx unet.optimised.onnx",
                         "compare unet.onnx unet.static.onnx --dim batch=1,height=256,width=256"},
        };
    }

private:
    std::vector<std::string> prepare() override { return {before_}; }

    void read_own_files() override {
        constexpr std::uintmax_t large_file = 1U << 20U;
        std::error_code error;
        const bool is_large = std::filesystem::file_size(before_, error) >= large_file && !error;
        original_ = support::meanwhile(is_large, [this] { return Model::load(before_); });
        transformed_ = Model::load(after_);
    }

    [[nodiscard]] Model load(const std::string& path) const override {
        return path == before_ ? original_.get() : Model::load(path);
    }

    Report answer(Subject& subject) const override {
        return describe(compare(subject.model, transformed_, subject.options));
    }

    [[nodiscard]] bool uses_given_analysis() const override { return false; }

    [[nodiscard]] Report unanswered(const std::string& /*path*/, const Stop& stop) const override {
        return describe({.reason = stop.reason});
    }

    [[nodiscard]] Report describe(const Comparison& comparison) const {
        const auto add_json = [&](report::JsonObject& json) {
            json["after"] = after_;
            report::add_members(json, comparison);
        };
        const auto write_text = [&](report::TextWriter& text) {
            report::write_comparison(text, before_, after_, comparison);
        };
        return {.status = status_of(comparison.outcome), .output = render(before_, add_json, write_text)};
    }

    std::string before_;
    std::string after_;
    std::shared_future<Model> original_;
    Model transformed_;
};

}  // namespace

std::unique_ptr<Command> make_compare() { return std::make_unique<Compare>(); }

}  // namespace shapeproof::cli
