#include "dialects/paddle/dialect.h"

#include <array>

#include "dialects/paddle/legacy/reader.h"
#include "dialects/paddle/reader.h"
#include "dialects/paddle/weights.h"
#include "rules/paddle/families.h"
#include "support/model_file.h"
#include "support/text.h"

namespace shapeproof::core::paddle {
namespace {

constexpr std::array<std::string_view, 6> domains{"pd_op", "builtin", "cinn_op", "cf", "custom_op", "pd_legacy"};
constexpr std::array<std::string_view, 5> file_names{"inference.json", "model.json", "inference.pdmodel",
                                                     "model.pdmodel", "__model__"};

Recognition recognises(std::string_view opening) {
    if (legacy::is_program(opening)) return Recognition::surely;
    const std::string_view text = support::without_leading_blanks(opening);
    return text.starts_with('{') || text.starts_with('[') ? Recognition::possibly : Recognition::no;
}

std::unique_ptr<Source> read(ModelFile& file, const std::string& /*path*/, Graph& graph) {
    file.load(file.bytes());
    if (legacy::is_program(file.bytes())) {
        legacy::read_program(file.bytes(), graph);
    } else {
        read_paddle(support::without_byte_order_mark(file.bytes()), graph);
    }
    count_stored_indices_as_data(graph);
    return nullptr;
}

}  // namespace

const Dialect dialect{.name = "Paddle",
                      .domains = domains,
                      .declares_placeholders = true,
                      .file_names = file_names,
                      .recognises = recognises,
                      .read = read,
                      .rules = rules};

}  // namespace shapeproof::core::paddle
