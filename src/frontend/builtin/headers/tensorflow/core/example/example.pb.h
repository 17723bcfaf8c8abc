// The Example message.
#pragma once

#include <graphlint/protobuf.h>

namespace tensorflow {

class BytesList : public protobuf::Message {
 public:
  BytesList();
  GRAPHLINT_STRINGS(value);
};

class FloatList : public protobuf::Message {
 public:
  FloatList();
  GRAPHLINT_NUMBERS(float, value);
};

class Int64List : public protobuf::Message {
 public:
  Int64List();
  GRAPHLINT_NUMBERS(int64_t, value);
};

class Feature : public protobuf::Message {
 public:
  enum KindCase { KIND_NOT_SET, kBytesList, kFloatList, kInt64List };
  Feature();
  KindCase kind_case() const;
  GRAPHLINT_MESSAGE(BytesList, bytes_list);
  GRAPHLINT_MESSAGE(FloatList, float_list);
  GRAPHLINT_MESSAGE(Int64List, int64_list);
};

class Features : public protobuf::Message {
 public:
  Features();
  GRAPHLINT_MAP(Feature, feature);
};

class Example : public protobuf::Message {
 public:
  Example();
  GRAPHLINT_MESSAGE(Features, features);
};

}  // namespace tensorflow
