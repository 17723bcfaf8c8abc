#include "rules/common/wording.h"

#include <llvm/ADT/StringRef.h>

#include <algorithm>

namespace graphlint::rules {
namespace {

// A message stays on a line or two.
constexpr size_t kMaxListed = 4;
// The work on two names grows with the product of their lengths. Their ends tell them apart.
constexpr size_t kMaxComparedLength = 128;

/// Two letters typed in the wrong order are one slip, though they are two edits.
bool differ_by_a_swap(llvm::StringRef a, llvm::StringRef b) {
  const size_t at = std::mismatch(a.begin(), a.end(), b.begin(), b.end()).first - a.begin();
  return a.size() == b.size() && at + 1 < a.size() && a[at] == b[at + 1] && a[at + 1] == b[at] &&
         a.drop_front(at + 2) == b.drop_front(at + 2);
}

unsigned distance(llvm::StringRef a, llvm::StringRef b, unsigned limit = 0) {
  if (differ_by_a_swap(a, b)) return 1;
  return a.take_back(kMaxComparedLength)
      .edit_distance_insensitive(b.take_back(kMaxComparedLength), true, limit);
}

bool is_in_scope(std::string_view whole, std::string_view last) {
  return whole.size() > last.size() && whole.ends_with(last) &&
         whole[whole.size() - last.size() - 1] == '/';
}

}  // namespace

std::string name_of(const Tensor& tensor) {
  return tensor.name.empty() ? "the tensor" : "'" + tensor.name + "'";
}

std::string with_shape(const Tensor& tensor) {
  if (!tensor.name.empty()) return to_string(tensor);
  return tensor.shape.ranked() ? "a tensor of shape " + to_string(tensor.shape) : "the tensor";
}

std::string name_of(const Node& node) {
  return node.name.empty() ? "an unnamed " + node.op : "'" + node.name + "'";
}

std::string counted(const Integer& count, std::string_view noun) {
  return graphlint::format("{} {}{}", count, noun, count.is(1) ? "" : "s");
}

std::string listed(const std::vector<std::string>& names) {
  const size_t shown = names.size() > kMaxListed + 1 ? kMaxListed : names.size();
  std::string text;
  for (size_t i = 0; i < shown; ++i) {
    text += i == 0 ? "'" : i + 1 == names.size() ? " and '" : ", '";
    text += names[i] + "'";
  }
  return shown == names.size() ? text
                               : graphlint::format("{} and {} more", text, names.size() - shown);
}

std::vector<std::string> by_likeness(std::string_view wrong, std::vector<std::string> names) {
  std::vector<std::pair<unsigned, std::string>> ranked;
  for (std::string& name : names) {
    const unsigned rank = distance(wrong, name);
    ranked.emplace_back(rank, std::move(name));
  }
  std::sort(ranked.begin(), ranked.end());
  names.clear();
  for (auto& [rank, name] : ranked) {
    if (names.empty() || names.back() != name) names.push_back(std::move(name));
  }
  return names;
}

std::optional<std::string> meant_name(std::string_view wrong,
                                      const std::vector<std::string>& names) {
  // One slip in a short name, up to three in a long one.
  const unsigned limit = std::clamp<unsigned>(wrong.size() / 4, 1, 3);
  const std::string* best = nullptr;
  unsigned best_rank = limit + 1;
  bool is_tied = false;
  for (const std::string& name : names) {
    const bool differs_in_scope = is_in_scope(name, wrong) || is_in_scope(wrong, name);
    const unsigned rank = differs_in_scope ? 0 : distance(wrong, name, limit);
    if (rank > best_rank || rank > limit || (!differs_in_scope && rank >= wrong.size())) continue;
    is_tied = rank == best_rank && (is_tied || name != *best);
    best = &name;
    best_rank = rank;
  }
  return best && !is_tied ? std::optional(*best) : std::nullopt;
}

void suggest(Draft draft, const Text& wrong, const std::vector<std::string>& names,
             std::string_view kind) {
  std::string& message = draft.finding().message;
  if (const std::optional<std::string> meant = meant_name(*wrong.value, names)) {
    message += graphlint::format("; did you mean '{}'?", *meant);
    draft.fix(wrong, *meant);
  } else if (names.size() == 1) {
    message += graphlint::format("; its only {} is '{}'", kind, names.front());
  } else if (!names.empty()) {
    message +=
        graphlint::format("; its {}s are {}", kind, listed(by_likeness(*wrong.value, names)));
  }
}

}  // namespace graphlint::rules
