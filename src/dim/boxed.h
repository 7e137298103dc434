#pragma once

#include <concepts>
#include <memory>
#include <optional>
#include <utility>

namespace shapeproof::core {

/// An optional that keeps its value on the heap, for a large member that is nearly always absent.
template <class T>
class Boxed {
public:
    Boxed() = default;
    Boxed(const Boxed& other) : value_(other ? std::make_unique<T>(*other) : nullptr) {}
    Boxed(Boxed&&) noexcept = default;
    Boxed& operator=(const Boxed& other) { return *this = Boxed(other); }
    Boxed& operator=(Boxed&&) noexcept = default;
    ~Boxed() = default;

    Boxed& operator=(T value) {
        emplace(std::move(value));
        return *this;
    }
    template <std::same_as<T> Same>
    Boxed& operator=(std::optional<Same> value) {
        value_ = value ? std::make_unique<T>(std::move(*value)) : nullptr;
        return *this;
    }
    Boxed& operator=(std::nullopt_t /*none*/) {
        reset();
        return *this;
    }
    T& emplace(T value = {}) { return *(value_ = std::make_unique<T>(std::move(value))); }
    void reset() { value_.reset(); }

    [[nodiscard]] bool has_value() const { return value_ != nullptr; }
    explicit operator bool() const { return has_value(); }
    // NOLINTNEXTLINE(google-explicit-constructor)
    operator std::optional<T>() const { return value_ ? std::optional(*value_) : std::nullopt; }
    [[nodiscard]] T value_or(T otherwise) const { return value_ ? *value_ : std::move(otherwise); }
    T& operator*() { return *value_; }
    const T& operator*() const { return *value_; }
    T* operator->() { return value_.get(); }
    const T* operator->() const { return value_.get(); }

private:
    std::unique_ptr<T> value_;
};

}  // namespace shapeproof::core
