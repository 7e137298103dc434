#include "cli/confirm_flags.h"

#include "cli/words.h"
#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::cli {

std::vector<Argument> ConfirmFlags::arguments() {
    return {
        {"--confirm", "", &wanted_, "Also run the witness and the counterexample in the installed runtime"},
        {"--confirm-seconds", "SECONDS", &seconds_, "The time limit of those runs (default 60)"},
        {"--confirm-memory", "MIB", &mebibytes_, "Their memory cap (default half of the machine's)"},
    };
}

void ConfirmFlags::parse() {
    if (!wanted_ && (seconds_ || mebibytes_)) throw Error("--confirm-seconds and --confirm-memory need --confirm");
    if (seconds_)
        limits_.seconds = in_context("--confirm-seconds " + *seconds_, [&] { return parse_seconds(*seconds_); });
    if (!mebibytes_) return;
    in_context("--confirm-memory " + *mebibytes_, [&] {
        constexpr std::int64_t most = std::int64_t{1} << 40;
        const std::int64_t size = support::integer_in(trimmed(*mebibytes_)).value_or(0);
        if (size <= 0) throw Error("expected a whole number of mebibytes above 0");
        limits_.memory_bytes = static_cast<std::uint64_t>(std::min(size, most)) << 20U;
    });
}

std::optional<Confirmation> ConfirmFlags::confirm(const Model& model, Options options, const CheckResult& result,
                                                  const AnalysisFlags& flags) const {
    if (!wanted_) return std::nullopt;
    const std::scoped_lock lock(turn_);
    options.timeout_seconds = flags.seconds_left();
    return shapeproof::confirm(model, options, result, limits_);
}

}  // namespace shapeproof::cli
