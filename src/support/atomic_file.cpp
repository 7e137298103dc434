#include "support/atomic_file.h"

#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstdio>
#include <filesystem>
#include <system_error>
#include <utility>

#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::support {
namespace {

constexpr mode_t new_file_mode = 0666;
constexpr mode_t permission_bits = 0777;

std::string folder_of(const std::string& path) {
    const std::filesystem::path folder = std::filesystem::path(path).parent_path();
    return folder.empty() ? "." : folder.string();
}

/// Calls `create` with unused names beside `target` until one is taken. Empty on failure, with errno set.
template <class Create>
std::string claim_name(const std::string& target, Create create) {
    constexpr int attempts = 1000;
    const std::string stem = folder_of(target) + "/.shapeproof-" + std::to_string(::getpid()) + "-";
    for (int attempt = 0; attempt < attempts; ++attempt) {
        std::string name = stem + std::to_string(attempt);
        if (create(name.c_str())) return name;
        if (errno != EEXIST) break;
    }
    return {};
}

}  // namespace

AtomicFile::AtomicFile(std::string path) : path_(std::move(path)) {
    if (path_ == "/dev/stdout" || path_ == "/dev/stderr") {
        // The stream may lead to a file that holds other output, which must be neither replaced nor overwritten.
        descriptor_ = ::fcntl(path_ == "/dev/stdout" ? STDOUT_FILENO : STDERR_FILENO, F_DUPFD_CLOEXEC, 0);
        if (descriptor_ < 0) fail();
        return;
    }
    struct stat existing{};
    const bool exists = ::stat(path_.c_str(), &existing) == 0;
    if (path_.empty() || (exists && !S_ISREG(existing.st_mode))) {
        descriptor_ = ::open(path_.c_str(), O_WRONLY | O_CLOEXEC);
        if (descriptor_ < 0) fail();
        return;
    }
    std::error_code error;
    target_ = exists ? std::filesystem::canonical(path_, error).string() : path_;
    if (error) target_ = path_;
    open_temporary();
    if (exists) ::fchmod(descriptor_, existing.st_mode & permission_bits);
}

AtomicFile::~AtomicFile() {
    if (descriptor_ >= 0) ::close(descriptor_);
    if (!temporary_.empty()) ::unlink(temporary_.c_str());
}

void AtomicFile::open_temporary() {
#ifdef O_TMPFILE
    // A file without a name vanishes even if the process is killed. Naming it later needs /proc.
    if (::access("/proc/self/fd", X_OK) == 0) {
        descriptor_ = ::open(folder_of(target_).c_str(), O_TMPFILE | O_WRONLY | O_CLOEXEC, new_file_mode);
        if (descriptor_ >= 0) return;
    }
#endif
    temporary_ = claim_name(target_, [&](const char* name) {
        descriptor_ = ::open(name, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, new_file_mode);
        return descriptor_ >= 0;
    });
    if (temporary_.empty()) fail();
}

void AtomicFile::write(std::string_view bytes) {
    [[maybe_unused]] const std::size_t size = bytes.size();
    while (!bytes.empty()) {
        const ssize_t written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) fail();
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
#ifdef SYNC_FILE_RANGE_WRITE
    // The disk can start on a large piece while the rest is made. Any failure shows in `commit`.
    constexpr std::size_t large_piece = std::size_t{1} << 19U;
    if (size >= large_piece && !target_.empty()) ::sync_file_range(descriptor_, 0, 0, SYNC_FILE_RANGE_WRITE);
#endif
}

void AtomicFile::commit() {
    if (target_.empty()) return;
    if (::fsync(descriptor_) != 0 && errno != EINVAL) fail();
    if (temporary_.empty()) name_temporary();
    if (!temporary_.empty() && std::rename(temporary_.c_str(), target_.c_str()) != 0) fail();
    temporary_.clear();
}

/// A link can't replace a file, so only a new target is linked at once.
void AtomicFile::name_temporary() {
    const std::string self = "/proc/self/fd/" + std::to_string(descriptor_);
    const auto link_as = [&](const char* name) {
        return ::linkat(AT_FDCWD, self.c_str(), AT_FDCWD, name, AT_SYMLINK_FOLLOW) == 0;
    };
    if (link_as(target_.c_str())) return;
    if (errno == EEXIST) temporary_ = claim_name(target_, link_as);
    if (temporary_.empty()) fail();
}

void AtomicFile::fail() const {
    const std::string cause = last_system_error();
    throw Error(on_one_line(path_) + ": can't write: " + cause);
}

void write_atomically(const std::string& path, std::string_view contents) {
    AtomicFile file(path);
    file.write(contents);
    file.commit();
}

}  // namespace shapeproof::support
