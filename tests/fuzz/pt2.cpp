#include <boost/crc.hpp>

#include "analyse.h"
#include "text_mutation.h"

namespace {

std::string little_endian(std::size_t value, int bytes) {
    std::string text;
    for (int i = 0; i < bytes; ++i) text += static_cast<char>(value >> (8 * i));
    return text;
}

/// A change within an archive nearly always ends at the checksum, so a program's JSON is packed after it was changed.
std::string archive_of(const std::string& program) {
    using namespace std::string_literals;
    std::string entries;
    std::string directory;
    for (const auto& [name, data] :
         {std::pair("m/models/model.json"s, program), std::pair("m/data/sample_inputs/model.pt"s, "x"s)}) {
        boost::crc_32_type checksum;
        checksum.process_bytes(data.data(), data.size());
        const std::string fields = std::string(10, '\0') + little_endian(checksum(), 4) +
                                   little_endian(data.size(), 4) + little_endian(data.size(), 4) +
                                   little_endian(name.size(), 4);
        directory.append("PK\1\2\0\0"s)
            .append(fields)
            .append(10, '\0')
            .append(little_endian(entries.size(), 4))
            .append(name);
        entries.append("PK\3\4").append(fields).append(name).append(data);
    }
    return entries + directory + "PK\5\6\0\0\0\0\2\0\2\0"s + little_endian(directory.size(), 4) +
           little_endian(entries.size(), 6);
}

}  // namespace

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
    using namespace shapeproof;
    const std::string text = fuzzing::text_of(data, size);
    if (!text.starts_with("PK\3\4") && !fuzzing::starts_like_json(text)) return -1;
    fuzzing::allowing_errors([&] { fuzzing::analyse(Model::from_bytes(text[0] == 'P' ? text : archive_of(text))); });
    return 0;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" std::size_t LLVMFuzzerCustomMutator(std::uint8_t* data, std::size_t size, std::size_t capacity,
                                               unsigned seed) {
    return shapeproof::fuzzing::mutate(data, size, capacity, seed, shapeproof::fuzzing::changed_text);
}
