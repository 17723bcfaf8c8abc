// Protobuf's containers, and macros that declare a message's accessors.
#pragma once

#include <absl/strings/string_view.h>
#include <graphlint/standard_library.h>

// Not in google::protobuf, which a program may also get from an installed protobuf.
namespace tensorflow {
namespace protobuf {

class MessageLite {
 public:
  void Clear();
  bool IsInitialized() const;
  int ByteSize() const;
  size_t ByteSizeLong() const;
  std::string DebugString() const;
  std::string ShortDebugString() const;
  std::string GetTypeName() const;
  bool ParseFromString(absl::string_view data);
  bool MergeFromString(absl::string_view data);
  bool ParseFromArray(const void* data, int size);
  bool ParseFromIstream(std::istream* input);
  bool ParseFromFileDescriptor(int descriptor);
  template <typename Stream>
  bool ParseFromCodedStream(Stream* input);
  template <typename Stream>
  bool ParseFromZeroCopyStream(Stream* input);
  std::string SerializeAsString() const;
  bool SerializeToString(std::string* output) const;
  bool SerializeToArray(void* data, int size) const;
  bool SerializeToOstream(std::ostream* output) const;
};

class Message : public MessageLite {
 public:
  void CopyFrom(const Message& from);
  void MergeFrom(const Message& from);
  void Swap(Message* other);
  void PrintDebugString() const;
};

class TextFormat {
 public:
  static bool ParseFromString(absl::string_view input, Message* output);
  static bool MergeFromString(absl::string_view input, Message* output);
  static bool PrintToString(const Message& message, std::string* output);
};

#define GRAPHLINT_REPEATED_CONTAINER(Name) \
  template <typename T>                    \
  class Name {                             \
   public:                                 \
    using value_type = T;                  \
    using iterator = T*;                   \
    using const_iterator = const T*;       \
    Name();                                \
    template <typename Iterator>           \
    Name(Iterator first, Iterator last);   \
    int size() const;                      \
    bool empty() const;                    \
    const T& Get(int index) const;         \
    const T& at(int index) const;          \
    const T& operator[](int index) const;  \
    T& operator[](int index);              \
    T* Mutable(int index);                 \
    T* Add();                              \
    void Add(const T& value);              \
    void Reserve(int size);                \
    void Resize(int size, const T& value); \
    void Clear();                          \
    void RemoveLast();                     \
    void CopyFrom(const Name& other);      \
    const T* data() const;                 \
    T* mutable_data();                     \
    T* begin();                            \
    T* end();                              \
    const T* begin() const;                \
    const T* end() const;                  \
  }
GRAPHLINT_REPEATED_CONTAINER(RepeatedField);
GRAPHLINT_REPEATED_CONTAINER(RepeatedPtrField);

template <typename Key, typename T>
class Map {
 public:
  using key_type = Key;
  using mapped_type = T;
  using value_type = std::pair<const Key, T>;

  class iterator {
   public:
    value_type& operator*() const;
    value_type* operator->() const;
    iterator& operator++();
    iterator operator++(int);
    bool operator==(const iterator& other) const;
    bool operator!=(const iterator& other) const;
  };
  class const_iterator {
   public:
    const_iterator();
    const_iterator(const iterator& other);
    const value_type& operator*() const;
    const value_type* operator->() const;
    const_iterator& operator++();
    const_iterator operator++(int);
    bool operator==(const const_iterator& other) const;
    bool operator!=(const const_iterator& other) const;
  };

  Map();
  size_t size() const;
  bool empty() const;
  void clear();
  T& operator[](const Key& key);
  T& at(const Key& key);
  const T& at(const Key& key) const;
  size_t count(const Key& key) const;
  bool contains(const Key& key) const;
  iterator find(const Key& key);
  const_iterator find(const Key& key) const;
  std::pair<iterator, bool> insert(const value_type& value);
  template <typename Iterator>
  void insert(Iterator first, Iterator last);
  size_t erase(const Key& key);
  iterator begin();
  iterator end();
  const_iterator begin() const;
  const_iterator end() const;
  const_iterator cbegin() const;
  const_iterator cend() const;
};

template <typename Key, typename T>
using MapPair = std::pair<const Key, T>;

}  // namespace protobuf
}  // namespace tensorflow

namespace google {
namespace protobuf {
using namespace ::tensorflow::protobuf;
}
}  // namespace google

#define GRAPHLINT_NUMBER(T, name) \
  T name() const;                 \
  void set_##name(T value);       \
  void clear_##name()

#define GRAPHLINT_STRING(name)                    \
  const std::string& name() const;                \
  void set_##name(absl::string_view value);       \
  void set_##name(const void* data, size_t size); \
  std::string* mutable_##name();                  \
  void clear_##name()

#define GRAPHLINT_MESSAGE(T, name)     \
  const T& name() const;               \
  bool has_##name() const;             \
  T* mutable_##name();                 \
  void set_allocated_##name(T* value); \
  void clear_##name()

#define GRAPHLINT_COLLECTION(name, ...)      \
  const protobuf::__VA_ARGS__& name() const; \
  protobuf::__VA_ARGS__* mutable_##name();   \
  int name##_size() const;                   \
  void clear_##name()

#define GRAPHLINT_MAP(T, name) GRAPHLINT_COLLECTION(name, Map<std::string, T>)

#define GRAPHLINT_NUMBERS(T, name)              \
  GRAPHLINT_COLLECTION(name, RepeatedField<T>); \
  T name(int index) const;                      \
  void set_##name(int index, T value);          \
  void add_##name(T value)

#define GRAPHLINT_MESSAGES(T, name)                \
  GRAPHLINT_COLLECTION(name, RepeatedPtrField<T>); \
  const T& name(int index) const;                  \
  T* mutable_##name(int index);                    \
  T* add_##name()

#define GRAPHLINT_STRINGS(name)                        \
  GRAPHLINT_MESSAGES(std::string, name);               \
  void set_##name(int index, absl::string_view value); \
  void add_##name(absl::string_view value);            \
  void add_##name(const void* data, size_t size)
