#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace shapeproof::core {

/// Bytes that stay valid while `owner` lives.
struct Contents {
    std::string_view bytes;
    std::shared_ptr<const void> owner;
};

Contents contents_of(std::string bytes);
/// Maps a file, so that only the pages in use are read; a pipe is read whole. Throws `Error` with the cause alone.
Contents map_file(const std::string& path);

/// Closes a file descriptor, if it is not negative.
class Descriptor {
public:
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(const Descriptor&) = delete;
    Descriptor& operator=(const Descriptor&) = delete;
    ~Descriptor();

    [[nodiscard]] int number() const { return number_; }

private:
    int number_;
};

}  // namespace shapeproof::core
