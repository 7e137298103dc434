#include "support/tests_folder.h"

namespace shapeproof::testing {

const char* tests_folder() { return SHAPEPROOF_TESTS_FOLDER; }

}  // namespace shapeproof::testing
