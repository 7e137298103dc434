#include "support/model_file.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <new>

#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::core {
namespace {

[[noreturn]] void unreadable() {
    const std::string cause = support::last_system_error();
    throw Error("can't read: " + cause);
}

[[noreturn]] void changed() { throw Error("the file was changed while it was in use; load it again"); }

struct stat status_of(const Descriptor& file) {
    struct stat status{};
    if (file.number() < 0 || ::fstat(file.number(), &status) != 0) unreadable();
    return status;
}

FileStamp stamp_of(const struct stat& status) {
    return {static_cast<std::int64_t>(status.st_dev), static_cast<std::int64_t>(status.st_ino), status.st_size,
            status.st_mtim.tv_sec, status.st_mtim.tv_nsec};
}

ModelBytes read_stream(const Descriptor& file) {
    constexpr std::size_t piece = std::size_t{1} << 16U;
    std::string bytes;
    while (bytes.size() <= INT32_MAX) {
        const std::size_t size = bytes.size();
        bytes.resize(size + piece);
        const ssize_t count = ::read(file.number(), &bytes[size], piece);
        if (count < 0 && errno != EINTR) unreadable();
        bytes.resize(size + (count > 0 ? static_cast<std::size_t>(count) : 0));
        if (count == 0) return bytes_in_memory(std::move(bytes));
    }
    throw Error("the input is larger than 2 GiB, which no model file is");
}

void read_at(const Descriptor& file, std::size_t offset, char* into, std::size_t size) {
    for (std::size_t done = 0; done < size;) {
        const ssize_t count = ::pread(file.number(), into + done, size - done, static_cast<off_t>(offset + done));
        if (count == 0) changed();
        if (count < 0 && errno != EINTR) unreadable();
        if (count > 0) done += static_cast<std::size_t>(count);
    }
}

/// Its pages take memory only once they are written.
char* reserve_zeros(std::size_t size) {
    void* start = ::mmap(nullptr, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    if (start == MAP_FAILED) throw std::bad_alloc();
    // A huge page for each weight's header would cost about as much as the weights.
    ::madvise(start, size, MADV_NOHUGEPAGE);
    return static_cast<char*>(start);
}

std::shared_ptr<const void> mapping_of(const Descriptor& file, std::size_t size) {
    void* start = ::mmap(nullptr, size, PROT_READ, MAP_PRIVATE, file.number(), 0);
    if (start == MAP_FAILED) return nullptr;
    return {start, [size](void* mapped) { ::munmap(mapped, size); }};
}

bool is_same_file(const Descriptor& file, const FileStamp& stamp) {
    return file.number() >= 0 && std::equal(stamp.begin(), stamp.begin() + 2, stamp_of(status_of(file)).begin());
}

}  // namespace

Descriptor::~Descriptor() {
    if (number_ >= 0) ::close(number_);
}

ModelBytes bytes_in_memory(std::string bytes) {
    const auto owner = std::make_shared<const std::string>(std::move(bytes));
    return {*owner, owner};
}

ModelFile::ModelFile(const std::string& path) {
    const Descriptor& file = file_.emplace(::open(path.c_str(), O_RDONLY | O_CLOEXEC));
    const struct stat status = status_of(file);
    if (S_ISCHR(status.st_mode) || S_ISBLK(status.st_mode)) throw Error("this is a device, not a model file");
    if (!S_ISREG(status.st_mode) || status.st_size == 0) {
        contents_ = read_stream(file);
        file_.reset();
        return;
    }
    const auto size = static_cast<std::size_t>(status.st_size);
    memory_ = reserve_zeros(size);
    const std::shared_ptr<void> owner(memory_, [size](void* start) { ::munmap(start, size); });
    contents_ = {{memory_, size}, owner, stamp_of(status)};
    loaded_end_ = 0;
}

ModelFile::ModelFile(ModelBytes contents, const std::string& path) : contents_(std::move(contents)) {
    if (!contents_.rest_in_file) return;
    // The path may name a pipe by now, which must not be waited for.
    file_.emplace(::open(path.c_str(), O_RDONLY | O_CLOEXEC | O_NONBLOCK));
    if (contents_.mapped_file && !is_same_file(*file_, *contents_.rest_in_file)) file_.reset();
    check_unchanged();
}

ModelBytes ModelFile::contents() const {
    const bool whole = run_start_ == 0 && loaded_end_ == bytes().size();
    if (whole || !file_) return {contents_.bytes, contents_.owner};
    return {contents_.bytes, contents_.owner, contents_.rest_in_file, mapping_of(*file_, bytes().size())};
}

void ModelFile::load_more(std::string_view part) {
    constexpr std::size_t least_ahead = 512;
    constexpr std::size_t most_ahead = std::size_t{1} << 18U;
    constexpr std::size_t huge_page = std::size_t{1} << 21U;
    const std::size_t start = std::max(offset_of(part), loaded_end_);
    if (start > loaded_end_) run_start_ = start;
    // Little is read ahead among weights, and much in a long run of nodes.
    const std::size_t ahead = std::clamp(start - run_start_, least_ahead, most_ahead);
    const std::size_t end = std::min(offset_of(part) + part.size() + ahead, bytes().size());
    if (end - run_start_ > huge_page) {
        // In a long run, faulting in small pages would take longer than the reading.
        const std::size_t first = start / huge_page * huge_page;
        ::madvise(memory_ + first, std::min(end + (2 * huge_page), bytes().size()) - first, MADV_HUGEPAGE);
    }
    if (file_) read_at(*file_, start, memory_ + start, end - start);
    loaded_end_ = end;
}

std::string_view ModelFile::read(std::string_view part, std::string& buffer) const {
    if (!contents_.rest_in_file) return part;
    buffer.resize(part.size());
    file_ ? read_at(*file_, offset_of(part), buffer.data(), buffer.size()) : read_mapped(offset_of(part), buffer);
    return buffer;
}

void ModelFile::read_mapped(std::size_t offset, std::string& buffer) const {
    const Descriptor copy(::memfd_create("weights", MFD_CLOEXEC));
    const char* start = static_cast<const char*>(contents_.mapped_file.get()) + offset;
    const ssize_t count = ::write(copy.number(), start, buffer.size());
    if (count < 0 && errno != EFAULT) unreadable();
    if (count != std::ssize(buffer)) changed();
    read_at(copy, 0, buffer.data(), buffer.size());
}

void ModelFile::check_unchanged() const {
    if (file_ && stamp_of(status_of(*file_)) != contents_.rest_in_file) changed();
}

}  // namespace shapeproof::core
