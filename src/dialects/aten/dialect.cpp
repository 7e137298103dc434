#include "dialects/aten/dialect.h"

#include <array>

#include "dialects/aten/reader.h"
#include "rules/aten/families.h"

namespace shapeproof::core::aten {
namespace {

constexpr std::array<std::string_view, 7> domains{"aten", "prims", "higher_order", "_operator", "torch", "math", "pt2"};

Recognition recognises(std::string_view opening) {
    return opening.starts_with("PK\x03\x04") ? Recognition::surely : Recognition::no;
}

std::unique_ptr<Source> read(ModelFile& file, const std::string& /*path*/, Graph& graph) {
    Archive archive(file);
    read_program(archive, graph);
    return nullptr;
}

}  // namespace

const Dialect dialect{.name = "PyTorch", .domains = domains, .recognises = recognises, .read = read, .rules = rules};

}  // namespace shapeproof::core::aten
