#pragma once

#include <cstdio>
#include <memory>

namespace shapeproof::support {

struct StdioCloser {
    void operator()(std::FILE* file) const { static_cast<void>(std::fclose(file)); }
};
using StdioFile = std::unique_ptr<std::FILE, StdioCloser>;

}  // namespace shapeproof::support
