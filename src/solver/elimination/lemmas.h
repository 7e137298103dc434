#pragma once

#include "solver/elimination/branch.h"

// Incremental linearisation. Elimination takes each product for a variable of its own, so its assignment may give one a
// value that is not that of its factors. These find consequences of multiplication that rule such an assignment out.
//
// Invariant: every lemma follows from its reasons alone, whatever the assignment that suggested it.
// Example: `i < h` and `w >= 1` give `(h - 1 - i) * (w - 1) >= 0`, from which `i * w + w <= h * w` follows linearly.

namespace shapeproof::core::elimination {

/// Products of two rows that the assignment breaks, and in which no product is new.
std::vector<Inequality> broken_products(const Branch& branch, const Assignment& at, Fuel& fuel);

/// Each row with a quotient, multiplied by that quotient's divisor, which ties the row to the dividend.
std::vector<Inequality> rows_times_divisors(const Branch& branch, const std::vector<Quotient>& quotients);

/// Products of two linear rows that have one new product beside known ones. Two such lemmas may cancel it.
std::vector<Inequality> bridging_products(const Branch& branch, const Assignment& at, Fuel& fuel);

/// For a row with a multiple `d * m` of a divisor: m is negative, 0 or positive, so no multiple lies between 0 and d.
std::optional<Choice> sign_of_multiple(const Branch& branch, const std::vector<Quotient>& quotients,
                                       const Assignment& at, Fuel& fuel);

/// The three signs of a factor of a wrong product, where they are still open.
std::optional<Choice> sign_of_factor(const Branch& branch, const Assignment& at);

}  // namespace shapeproof::core::elimination
