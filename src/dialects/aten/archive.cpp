#include "dialects/aten/archive.h"

#include <minizip/unzip.h>

#include <algorithm>
#include <array>

#include "shapeproof/error.h"
#include "support/text.h"

namespace shapeproof::core::aten {
namespace {

constexpr std::uint64_t most_entry_megabytes = 512;

}  // namespace

/// Let minizip read a `ModelFile`.
struct Archive::Callbacks {
    static Archive& archive_of(voidpf stream) { return *static_cast<Archive*>(stream); }

    static voidpf open(voidpf archive, const void* /*name*/, int /*mode*/) { return archive; }
    static int nothing_to_report(voidpf /*opaque*/, voidpf /*stream*/) { return 0; }
    static ZPOS64_T tell(voidpf /*opaque*/, voidpf stream) { return archive_of(stream).offset_; }

    static long seek(voidpf /*opaque*/, voidpf stream, ZPOS64_T offset, int origin) {
        Archive& archive = archive_of(stream);
        if (origin == ZLIB_FILEFUNC_SEEK_CUR) offset += archive.offset_;
        if (origin == ZLIB_FILEFUNC_SEEK_END) offset += archive.file_.bytes().size();
        if (offset > archive.file_.bytes().size()) return -1;
        archive.offset_ = offset;
        return 0;
    }

    static uLong read(voidpf /*opaque*/, voidpf stream, void* target, uLong size) {
        Archive& archive = archive_of(stream);
        try {
            std::string buffer;
            const std::string_view part =
                archive.file_.read(archive.file_.bytes().substr(archive.offset_, size), buffer);
            archive.offset_ += part.copy(static_cast<char*>(target), part.size());
            return part.size();
        } catch (...) {
            archive.failure_ = std::current_exception();
            return 0;
        }
    }
};

Archive::Archive(const ModelFile& file) : file_(file), zip_(nullptr, unzClose) {
    zlib_filefunc64_def functions{};
    functions.zopen64_file = Callbacks::open;
    functions.zread_file = Callbacks::read;
    functions.ztell64_file = Callbacks::tell;
    functions.zseek64_file = Callbacks::seek;
    functions.zclose_file = functions.zerror_file = Callbacks::nothing_to_report;
    functions.opaque = this;
    zip_.reset(unzOpen2_64("", &functions));
    if (!zip_) damaged("it has no directory at its end, so it may be a truncated program or PyTorch checkpoint");
    list_entries();
}

void Archive::damaged(const std::string& cause) const {
    if (failure_) std::rethrow_exception(failure_);
    throw Error("the zip archive is damaged: " + cause);
}

void Archive::list_entries() {
    std::string name(UINT16_MAX + 1, '\0');
    int status = unzGoToFirstFile(zip_.get());
    for (; status == UNZ_OK; status = unzGoToNextFile(zip_.get())) {
        unz_file_info64 info{};
        unz64_file_pos place{};
        status = unzGetCurrentFileInfo64(zip_.get(), &info, name.data(), name.size(), nullptr, 0, nullptr, 0);
        if (status != UNZ_OK || unzGetFilePos64(zip_.get(), &place) != UNZ_OK) break;
        const std::string_view path(name.data(), info.size_filename);
        entries_.try_emplace(std::string(path.substr(path.find('/') + 1)),
                             Entry{info.uncompressed_size, place.pos_in_zip_directory, place.num_of_file});
    }
    if (status != UNZ_END_OF_LIST_OF_FILE) damaged("its directory can't be read");
}

std::optional<std::uint64_t> Archive::size_of(const std::string& name) const {
    const auto found = entries_.find(name);
    return found != entries_.end() ? std::optional(found->second.size) : std::nullopt;
}

std::string Archive::read(const std::string& name) {
    const Entry& entry = entries_.at(name);
    const std::string quoted = support::in_quotes(name);
    if (entry.size > most_entry_megabytes << 20U)
        throw Error(quoted + " is past the limit of " + std::to_string(most_entry_megabytes) + " MB");
    const unz64_file_pos place{entry.place_in_directory, entry.number};
    if (unzGoToFilePos64(zip_.get(), &place) != UNZ_OK || unzOpenCurrentFile(zip_.get()) != UNZ_OK)
        damaged(quoted + " can't be opened");
    std::string bytes;
    std::array<char, 1U << 16U> chunk{};
    int count = 0;
    while (bytes.size() <= entry.size && (count = unzReadCurrentFile(zip_.get(), chunk.data(), chunk.size())) > 0)
        bytes.append(chunk.data(), static_cast<std::size_t>(count));
    const bool checks_out = unzCloseCurrentFile(zip_.get()) == UNZ_OK;
    if (count < 0 || bytes.size() != entry.size) damaged(quoted + " can't be unpacked");
    if (!checks_out) damaged(quoted + " doesn't match its checksum");
    return bytes;
}

}  // namespace shapeproof::core::aten
