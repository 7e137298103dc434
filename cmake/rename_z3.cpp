// rename_z3 LIBRARY FOLDER: copies Z3's shared library to FOLDER with other names for itself and its functions, writes
// a z3.h beside it that calls those, and prints the copy's name. Debian 12's patchelf can't rename symbols.
//
// Each new name has the length of the old one and the same GNU hash, so only the library's strings change.

#include <link.h>

#include <cstdio>
#include <cstring>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>

namespace {

struct Prefix {
    std::string old_text, new_text;

    bool replace_in(char* name) const {
        if (std::strncmp(name, old_text.c_str(), old_text.size()) != 0) return false;
        new_text.copy(name, new_text.size());
        return true;
    }
};

const Prefix of_functions{"Z3_", "YT_"}, of_library{"libz3", "sp-z3"};
static_assert('Z' * 33 + '3' == 'Y' * 33 + 'T', "the GNU hash multiplies by 33 and adds the next character");

class Library {
public:
    explicit Library(const char* path) {
        std::ostringstream contents;
        contents << std::ifstream(path, std::ios::binary).rdbuf();
        bytes_ = contents.str();
        if (bytes_.compare(0, SELFMAG, ELFMAG) != 0) throw std::runtime_error("it can't be read as an ELF file");
        section(SHT_GNU_HASH);  // the older kind of hash table would have to be rebuilt
    }

    /// Calls `visit` with each entry of a section, and the strings that the entries refer to.
    template <class Entry, class Visit>
    void for_each(unsigned section_type, Visit visit) {
        const ElfW(Shdr) table = section(section_type);
        for (std::size_t offset = 0; offset < table.sh_size; offset += sizeof(Entry))
            visit(read<Entry>(table.sh_offset + offset), &bytes_.at(section_at(table.sh_link).sh_offset));
    }

    [[nodiscard]] const std::string& bytes() const { return bytes_; }

private:
    template <class Record>
    [[nodiscard]] Record read(std::size_t offset) const {
        Record record{};
        if (bytes_.copy(reinterpret_cast<char*>(&record), sizeof record, offset) != sizeof record)
            throw std::runtime_error("it is cut short");
        return record;
    }

    [[nodiscard]] ElfW(Shdr) section_at(std::size_t index) const {
        return read<ElfW(Shdr)>(read<ElfW(Ehdr)>(0).e_shoff + index * sizeof(ElfW(Shdr)));
    }

    ElfW(Shdr) section(unsigned type) const {
        for (std::size_t index = 0; index < read<ElfW(Ehdr)>(0).e_shnum; ++index) {
            if (section_at(index).sh_type == type) return section_at(index);
        }
        throw std::runtime_error("it is no shared library with a GNU hash table");
    }

    std::string bytes_;
};

void write(const std::string& path, const std::string& bytes) {
    if (!(std::ofstream(path, std::ios::binary) << bytes << std::flush))
        throw std::runtime_error("can't write " + path);
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 3) throw std::runtime_error("usage: rename_z3 LIBRARY FOLDER");
    Library library(argv[1]);
    std::string header, soname;
    library.for_each<ElfW(Sym)>(SHT_DYNSYM, [&](const auto& symbol, char* strings) {
        char* const name = strings + symbol.st_name;
        const std::string old_name = name;
        if (of_functions.replace_in(name)) header += "#define " + old_name + " " + name + "\n";
    });
    library.for_each<ElfW(Dyn)>(SHT_DYNAMIC, [&](const auto& entry, char* strings) {
        if (entry.d_tag == DT_SONAME && of_library.replace_in(strings + entry.d_un.d_val))
            soname = strings + entry.d_un.d_val;
    });
    if (header.empty() || soname.empty()) throw std::runtime_error("it is not Z3's library");
    write(argv[2] + ("/" + soname), library.bytes());
    write(argv[2] + std::string("/z3.h"), header + "#include_next <z3.h>\n");
    std::fputs(soname.c_str(), stdout);
    return 0;
} catch (const std::exception& error) {
    std::fputs(error.what(), stderr);
    return 1;
}
