#include "cli/model_command.h"
#include "cli/words.h"
#include "report/json.h"
#include "report/text.h"

namespace shapeproof::cli {
namespace {

class Prove final : public ModelCommand {
public:
    Usage usage() override {
        return {
            .name = "prove",
            .summary = "Does each claim hold in every run that succeeds?",
            .arguments = with_common({
                {"MODEL", "", &model_, "An ONNX or .pt2 file, or a Paddle program or its folder"},
                {"CLAIM", "", &texts_, R"(Conditions on symbols, shape("y"), shape("y")[2], rank("y"), numel("y"))"},
                smtlib_argument(),
            }),
            .examples = {R"(prove unet.onnx 'shape("mask")[2] == height')",
                         R"(prove unet.onnx 'shape("mask") == (batch, 2, height, width)' 'height >= 16')"},
        };
    }

private:
    std::vector<std::string> prepare() override {
        for (const std::string& text : texts_) {
            claims_.push_back(in_context("claim", [&] { return Condition::parse(text); }));
        }
        return {model_};
    }

    Report answer(Subject& subject) const override {
        report::Proofs proofs;
        for (std::size_t i = 0; i < claims_.size(); ++i) {
            proofs.claims.push_back({texts_[i], subject.analysis.prove(claims_[i])});
        }
        write_smtlib(subject, claims_);
        proofs.symbols = subject.analysis.symbols();
        proofs.assumptions = subject.analysis.assumptions();
        return describe(subject.path, proofs);
    }

    [[nodiscard]] Report unanswered(const std::string& path, const Stop& stop) const override {
        report::Proofs proofs;
        for (const std::string& text : texts_)
            proofs.claims.push_back({text, {.reason = stop.reason, .limit = stop.limit}});
        return describe(path, proofs);
    }

    [[nodiscard]] Report describe(const std::string& path, const report::Proofs& proofs) const {
        Exit status = Exit::success;
        for (const report::Claim& claim : proofs.claims) status = worse(status, status_of(claim.answer.outcome));
        const auto add_json = [&](report::JsonObject& json) { report::add_members(json, proofs); };
        const auto write_text = [&](report::TextWriter& text) { report::write_proofs(text, proofs); };
        return {.status = status, .output = render(path, add_json, write_text)};
    }

    std::string model_;
    std::vector<std::string> texts_;
    std::vector<Condition> claims_;
};

}  // namespace

std::unique_ptr<Command> make_prove() { return std::make_unique<Prove>(); }

}  // namespace shapeproof::cli
