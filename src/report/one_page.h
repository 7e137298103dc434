#pragma once

#include <functional>

#include "report/text_writer.h"

namespace shapeproof::report {

/// The text with as much detail as fits `page_lines` lines of `page_columns` columns. If anything is left out, it says
/// so. `write` is called once for each level of detail that is tried.
TextWriter on_one_page(bool colour, const std::function<void(TextWriter&)>& write);

}  // namespace shapeproof::report
