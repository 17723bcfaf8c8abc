// The values that ops take and give.
#pragma once

#include <tensorflow/core/graph/graph.h>

namespace tensorflow {

class Output;

class Operation {
 public:
  Operation();
  explicit Operation(Node* node);
  int32 num_inputs() const;
  int32 num_outputs() const;
  DataType input_type(int32_t index) const;
  DataType output_type(int32_t index) const;
  Output input(int32_t index) const;
  Output output(int32_t index) const;
  Node* node() const;
  bool operator==(const Operation& other) const;
};

class Output {
 public:
  Output();
  explicit Output(Node* node);
  Output(Node* node, int32_t index);
  Output(const Operation& op, int32_t index);
  Operation op() const;
  Node* node() const;
  int32 index() const;
  DataType type() const;
  string name() const;
  uint64 hash() const;
  bool operator==(const Output& other) const;
};

struct OutputHash {
  size_t operator()(const Output& output) const;
};

class Input {
  template <typename T>
  using IfElement = typename std::enable_if<std::is_arithmetic<T>::value ||
                                            std::is_convertible<T, std::string>::value>::type;

 public:
  struct Initializer {
    template <typename T, typename = IfElement<T>>
    Initializer(const T& value);
    template <typename T, typename = IfElement<T>>
    Initializer(const T& value, const TensorShape& shape);
    template <typename T, typename = IfElement<T>>
    Initializer(const std::initializer_list<T>& values);
    template <typename T, typename = IfElement<T>>
    Initializer(const std::initializer_list<T>& values, const TensorShape& shape);
    Initializer(const std::initializer_list<Initializer>& rows);
    Initializer(const Tensor& tensor);
    TensorProto AsTensorProto();

    Status status;
    Tensor tensor;
  };

  Input(const Output& output);
  // What has no declaration converts to anything, and so to an Input as it is.
  template <typename T, typename = IfElement<T>,
            typename = typename std::enable_if<!std::is_convertible<T, Output>::value>::type>
  Input(const T& value);
  Input(const Initializer& value);
  Input(const Tensor& tensor);
  Input(const std::initializer_list<Initializer>& rows);
  Input(const std::string& name, int32_t index, DataType dtype);

  Node* node() const;
  string node_name() const;
  int32 index() const;
  DataType data_type() const;
  Status status() const;
  const Tensor& tensor() const;
};

using OutputList = std::vector<Output>;

class InputList {
 public:
  InputList(const OutputList& outputs);
  InputList(const std::initializer_list<Input>& inputs);
  InputList(const absl::Span<const Input>& inputs);
  InputList(const std::initializer_list<Output>& outputs);
  const Input* begin() const;
  const Input* end() const;
};

}  // namespace tensorflow
