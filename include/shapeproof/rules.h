#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "shapeproof/expression.h"

namespace shapeproof {

namespace core {
struct CustomRule;
}

/// One node as a custom rule sees it. Its dims mean something only during that call of the rule.
/// Any call may end the rule by an exception that is no `std::exception`: let it pass.
class CustomOp {
public:
    CustomOp(const CustomOp&) = delete;
    CustomOp& operator=(const CustomOp&) = delete;

    [[nodiscard]] virtual int input_count() const = 0;
    [[nodiscard]] virtual bool has_input(int index) const = 0;
    /// Requires that the input is there.
    virtual Shape shape(int index) = 0;
    /// Also requires the rank.
    virtual Shape shape(int index, int rank) = 0;
    /// The contents of a small integer input.
    virtual Shape elements(int index) = 0;

    /// Without a fallback, these require the attribute.
    virtual std::int64_t integer(std::string_view name, std::optional<std::int64_t> fallback = {}) = 0;
    virtual std::string text(std::string_view name, std::optional<std::string_view> fallback = {}) = 0;
    /// Empty where the attribute is missing.
    virtual std::vector<std::int64_t> integers(std::string_view name) = 0;

    /// The op runs only if `condition` holds. Each `{}` in the message stands for the next of up to 8 dims.
    virtual void require(const Condition& condition, const std::string& message, const Shape& shown = {}) = 0;
    /// A number that depends on tensor contents.
    virtual Dim data_dependent(const Dim& least, const Dim& greatest) = 0;
    /// Requires that no dim is negative. The default element type is that of input 0.
    virtual void output(int index, const Shape& shape, std::string_view type = {}) = 0;

protected:
    CustomOp() = default;
    ~CustomOp() = default;
};

/// Rules for ops of your own. `op` is spelled as for `Model::add_node`. A rule serves from opset `since` up to that of
/// the next rule for the op. A second rule for the same op and opset is an `Error`.
class Rules {
public:
    /// The rule may be called several times for a node, and by every analysis that has it, on that one's thread.
    /// If it throws a `std::exception`, the node is unknown for that reason.
    void add(std::string_view op, std::function<void(CustomOp&)> rule, int since = 1);
    /// Adds all the rules of a file, or none. An `Error` gives the line and column.
    void load(const std::string& path);
    /// The same from memory. `name` stands for the file in messages.
    void parse(std::string_view text, const std::string& name = "rules");

private:
    friend struct core::CustomRule;
    std::vector<std::shared_ptr<const core::CustomRule>> rules_;
};

}  // namespace shapeproof
