#pragma once

#include <string>
#include <vector>

#include "dialects/onnx/wire.h"

namespace shapeproof::core::onnx::saving {

/// A message as the pieces that it is made of, so that weights stay where they are until the file is written.
class Pieces {
public:
    struct Piece {
        enum class Kind : std::uint8_t {
            own,      // `text`
            kept,     // `view`, which the graph keeps
            file,     // `view` tells the place in the source file, where the true bytes are
            weights,  // the same, but no analysis reads those that were skipped
            zeros,
        };

        Kind kind = Kind::own;
        std::size_t size = 0;
        std::string text;
        const char* view = nullptr;
    };
    using Kind = Piece::Kind;

    Pieces() = default;
    explicit Pieces(std::string_view own) { add(Kind::own, own); }

    void add(Kind kind, std::string_view bytes);
    void add_zeros(std::size_t count);
    void add_integer(onnx_format::Field field, Int number);
    void add_text(onnx_format::Field field, std::string_view text);
    void add_message(onnx_format::Field field, const Pieces& message);
    void append(const Pieces& other);

    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] const std::vector<Piece>& all() const { return pieces_; }

private:
    std::vector<Piece> pieces_;
    std::size_t size_ = 0;
};

}  // namespace shapeproof::core::onnx::saving
