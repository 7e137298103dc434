#pragma once

namespace shapeproof::testing {

/// The absolute path of tests/ in the source tree.
const char* tests_folder();

}  // namespace shapeproof::testing
