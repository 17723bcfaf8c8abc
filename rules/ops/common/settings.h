// Checks on the settings of an op: the numbers and words that it takes as attributes or scalars.
#pragma once

#include <initializer_list>
#include <limits>
#include <string_view>

#include "graphlint/inference.h"

namespace graphlint::rules::ops {

inline constexpr double kUnbounded = std::numeric_limits<double>::infinity();

void scalars(Inference& op, std::initializer_list<std::string_view> inputs);
void within(Inference& op, const Size& value, const Size& lowest, const Size& highest);
void one_of(Inference& op, const Size& value, std::initializer_list<int64_t> allowed);
void one_of(Inference& op, const Text& value, std::string_view role,
            std::initializer_list<std::string_view> allowed);
/// A shape as a tensor, where the scalar -1 leaves the rank open and an item -1 that size.
Sizes partial_shape(Inference& op, InputRef input);
void none_empty(Inference& op, const Sizes& sizes);
/// Every element of a floating input.
void real_positive(Inference& op, std::string_view name);

// These take a floating attribute or input by its name in the catalog.

void real_within(Inference& op, std::string_view name, double lowest, double highest = kUnbounded);

enum class Order : uint8_t { Less, LessOrEqual };
void reals_in_order(Inference& op, std::string_view low, Order order, std::string_view high);

}  // namespace graphlint::rules::ops
