// The choices that a mutator makes.
#pragma once

#include <cstdint>
#include <functional>
#include <random>
#include <string>
#include <string_view>

namespace graphlint::fuzz {

class Dice {
 public:
  using Damage = std::function<std::string(std::string_view)>;

  Dice(uint32_t seed, Damage damage) : damage(std::move(damage)), random_(seed) {}

  size_t below(size_t count) { return random_() % count; }
  bool one_in(size_t count) { return below(count) == 0; }
  decltype(auto) among(auto&& items) { return items[below(std::size(items))]; }

  /// Small, or next to where a type or one of our limits ends.
  int64_t number() {
    if (one_in(2)) return static_cast<int64_t>(below(8)) - 2;
    constexpr int kEdges[] = {4, 6, 7, 8, 10, 12, 14, 16, 24, 31, 32, 53, 62, 63, 63, 63};
    const uint64_t edge = (uint64_t{1} << among(kEdges)) + below(3) - 1;
    return static_cast<int64_t>(one_in(3) ? -edge : edge);
  }

  /// libFuzzer's own mutation of bytes, which learns from what the target compares them with.
  const Damage damage;

 private:
  std::mt19937 random_;
};

}  // namespace graphlint::fuzz
