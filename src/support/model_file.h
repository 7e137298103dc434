#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

namespace shapeproof::core {

/// How the text starts that stands in for a file which Git LFS has not fetched.
inline constexpr std::string_view lfs_pointer_start = "version https://git-lfs";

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

/// Tells one state of a file from another: its device, inode, size and time of last change.
using FileStamp = std::array<std::int64_t, 5>;

/// A model's bytes, which stay valid while `owner` lives, whatever happens to its file.
struct ModelBytes {
    std::string_view bytes;
    std::shared_ptr<const void> owner;
    /// Set where some of the bytes were never loaded. Those are zeros, and take no memory.
    std::optional<FileStamp> rest_in_file;
    /// Keeps that file within reach once its path is removed or replaced, without using up a descriptor. It may be
    /// null. Only the kernel may read it, since a truncated mapping would kill the process.
    std::shared_ptr<const void> mapped_file;
};

ModelBytes bytes_in_memory(std::string bytes);

/// Copies the wanted parts of a file into memory, each at its own offset. Mapping the file would skip the rest too,
/// but kills the process once another one truncates it. Every call throws `Error` with the cause alone.
class ModelFile {
public:
    /// A pipe is loaded whole, and a file not yet at all.
    explicit ModelFile(const std::string& path);
    /// Goes on from earlier contents. If they lack a part, their file must be unchanged, though `path` may no longer
    /// name it.
    ModelFile(ModelBytes contents, const std::string& path);

    [[nodiscard]] std::string_view bytes() const { return contents_.bytes; }
    [[nodiscard]] ModelBytes contents() const;

    /// `part` lies in `bytes()`. Parts are loaded in the file's order: one that was passed over stays out.
    void load(std::string_view part) {
        if (offset_of(part) + part.size() > loaded_end_) load_more(part);
    }
    /// The true bytes of any part, loaded or not. They may be put in `buffer`.
    std::string_view read(std::string_view part, std::string& buffer) const;
    /// What was loaded or read may be a mix of two files until this has passed.
    void check_unchanged() const;

private:
    [[nodiscard]] std::size_t offset_of(std::string_view part) const {
        return static_cast<std::size_t>(part.data() - contents_.bytes.data());
    }
    void load_more(std::string_view part);
    void read_mapped(std::size_t offset, std::string& buffer) const;

    ModelBytes contents_;
    std::optional<Descriptor> file_;
    char* memory_ = nullptr;
    std::size_t loaded_end_ = SIZE_MAX;
    /// Where loading resumed after the last gap; 0 if there is none.
    std::size_t run_start_ = 0;
};

}  // namespace shapeproof::core
