#include "support/text_file.h"

#include <iconv.h>

#include <array>
#include <cstdio>

#include "shapeproof/error.h"
#include "support/in_context.h"
#include "support/stdio_file.h"
#include "support/text.h"

namespace shapeproof::support {
namespace {

constexpr std::size_t megabytes_at_most = 16;

std::string read_bytes(const std::string& path) {
    const StdioFile file(std::fopen(path.c_str(), "rb"));
    if (!file) throw Error(last_system_error());
    std::string bytes;
    std::array<char, 4096> chunk{};
    while (const std::size_t count = std::fread(chunk.data(), 1, chunk.size(), file.get())) {
        bytes.append(chunk.data(), count);
        if (bytes.size() > megabytes_at_most << 20U) {
            throw Error("the file is larger than " + std::to_string(megabytes_at_most) + " MB");
        }
    }
    if (std::ferror(file.get()) != 0) throw Error(last_system_error());
    return bytes;
}

std::string from_utf16(std::string bytes) {
    std::string text(2 * bytes.size(), '\0');
    char* in = bytes.data();
    char* out = text.data();
    std::size_t in_left = bytes.size();
    std::size_t out_left = text.size();
    iconv_t converter = iconv_open("UTF-8", "UTF-16");
    if (reinterpret_cast<std::intptr_t>(converter) != -1) {
        iconv(converter, &in, &in_left, &out, &out_left);
        iconv_close(converter);
    }
    if (in_left != 0) throw Error("the file can't be read as UTF-16; save it as UTF-8");
    text.resize(text.size() - out_left);
    return text;
}

std::string replaced(std::string_view text, std::string_view from, std::string_view to) {
    std::string result;
    for (std::size_t at = text.find(from); at != std::string_view::npos; at = text.find(from)) {
        result.append(text.substr(0, at)).append(to);
        text.remove_prefix(at + from.size());
    }
    return result.append(text);
}

}  // namespace

std::string read_text_file(const std::string& path) {
    return in_context(path, [&] { return plain_text(read_bytes(path)); });
}

std::string plain_text(std::string text) {
    if (text.starts_with("\xFF\xFE") || text.starts_with("\xFE\xFF")) text = from_utf16(text);
    if (text.find('\0') != std::string::npos) throw Error("this is not text; save it as UTF-8");
    text = replaced(text, "\xEF\xBB\xBF", "");  // files that were joined have marks in the middle too
    text = replaced(text, "\xC2\xA0", " ");
    return replaced(replaced(text, "\r\n", "\n"), "\r", "\n");
}

}  // namespace shapeproof::support
