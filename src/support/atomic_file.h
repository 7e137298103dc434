#pragma once

#include <string>
#include <string_view>

namespace shapeproof::support {

/// A file that appears whole at `commit`, or not at all. Every failure throws `Error` with the path and the cause.
/// A symbolic link is followed. A device, a pipe, /dev/stdout and /dev/stderr are written directly.
class AtomicFile {
public:
    explicit AtomicFile(std::string path);
    AtomicFile(const AtomicFile&) = delete;
    AtomicFile& operator=(const AtomicFile&) = delete;
    ~AtomicFile();

    /// Not buffered: pass large pieces.
    void write(std::string_view bytes);
    void commit();

private:
    void open_temporary();
    void name_temporary();
    [[noreturn]] void fail() const;

    std::string path_;
    /// `path_` with links resolved; empty when writing directly.
    std::string target_;
    /// Empty while the temporary file has no name.
    std::string temporary_;
    int descriptor_ = -1;
};

void write_atomically(const std::string& path, std::string_view contents);

}  // namespace shapeproof::support
