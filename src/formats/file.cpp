#include "formats/file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdint>

#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::core {
namespace {

[[noreturn]] void unreadable() {
    const std::string cause = support::last_system_error();
    throw Error("can't read: " + cause);
}

Contents read_whole(const Descriptor& file) {
    constexpr std::size_t piece = std::size_t{1} << 16U;
    std::string bytes;
    while (bytes.size() <= INT32_MAX) {
        const std::size_t size = bytes.size();
        bytes.resize(size + piece);
        const ssize_t count = ::read(file.number(), &bytes[size], piece);
        if (count < 0 && errno != EINTR) unreadable();
        bytes.resize(size + (count > 0 ? static_cast<std::size_t>(count) : 0));
        if (count == 0) return contents_of(std::move(bytes));
    }
    throw Error("the input is larger than 2 GiB, which no model file is");
}

}  // namespace

Descriptor::~Descriptor() {
    if (number_ >= 0) ::close(number_);
}

Contents contents_of(std::string bytes) {
    const auto owner = std::make_shared<const std::string>(std::move(bytes));
    return {*owner, owner};
}

Contents map_file(const std::string& path) {
    const Descriptor file(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status{};
    if (file.number() < 0 || ::fstat(file.number(), &status) != 0) unreadable();
    if (S_ISCHR(status.st_mode) || S_ISBLK(status.st_mode)) throw Error("this is a device, not a model file");
    if (!S_ISREG(status.st_mode) || status.st_size == 0) return read_whole(file);

    const auto size = static_cast<std::size_t>(status.st_size);
    void* start = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.number(), 0);
    if (start == MAP_FAILED && errno == ENODEV) return read_whole(file);
    if (start == MAP_FAILED) unreadable();
    return {{static_cast<const char*>(start), size},
            std::shared_ptr<void>(start, [size](void* mapping) { ::munmap(mapping, size); })};
}

}  // namespace shapeproof::core
