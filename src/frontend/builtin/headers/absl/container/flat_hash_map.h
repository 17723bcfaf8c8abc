// Abseil's hash tables, as the standard ones whose interface they have.
#pragma once

#include <unordered_map>
#include <unordered_set>

namespace absl {

#define GRAPHLINT_HASH_TABLE(Name, Base)        \
  template <typename Key, typename... Rest>     \
  class Name : public std::Base<Key, Rest...> { \
   public:                                      \
    using std::Base<Key, Rest...>::Base;        \
    template <typename K = Key>                 \
    bool contains(const K& key) const;          \
  }
GRAPHLINT_HASH_TABLE(flat_hash_map, unordered_map);
GRAPHLINT_HASH_TABLE(node_hash_map, unordered_map);
GRAPHLINT_HASH_TABLE(flat_hash_set, unordered_set);
GRAPHLINT_HASH_TABLE(node_hash_set, unordered_set);

}  // namespace absl
