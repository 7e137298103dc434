#include "dialects/paddle/dialect.h"

#include <array>

#include "dialects/paddle/reader.h"
#include "rules/paddle/families.h"
#include "shapeproof/error.h"
#include "support/model_file.h"
#include "support/text.h"

namespace shapeproof::core::paddle {
namespace {

constexpr std::array<std::string_view, 5> domains{"pd_op", "builtin", "cinn_op", "cf", "custom_op"};
constexpr std::array<std::string_view, 5> file_names{"inference.json", "model.json", "inference.pdmodel",
                                                     "model.pdmodel", "__model__"};

/// A ProgramDesc starts with a block whose index is 0 and whose parent is -1.
bool is_old_program(std::string_view bytes) {
    using namespace std::string_view_literals;
    constexpr std::size_t opening = 12;
    return bytes.starts_with('\n') && bytes.substr(0, opening).find("\x08\x00\x10\xff\xff\xff"sv) != std::string::npos;
}

Recognition recognises(std::string_view opening) {
    if (is_old_program(opening)) {
        throw Error(
            "this is Paddle's old .pdmodel format; convert it with Paddle 3: load it with paddle.jit.load and save it "
            "with "
            "paddle.jit.save, or export the model again, and pass the .json file");
    }
    const std::string_view text = support::without_leading_blanks(opening);
    return text.starts_with('{') || text.starts_with('[') ? Recognition::possibly : Recognition::no;
}

std::unique_ptr<Source> read(ModelFile& file, const std::string& /*path*/, Graph& graph) {
    file.load(file.bytes());
    read_paddle(support::without_byte_order_mark(file.bytes()), graph);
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
