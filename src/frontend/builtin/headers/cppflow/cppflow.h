// cppflow 2: its model, its tensor and its commonest ops.
#pragma once

#include <graphlint/standard_library.h>
#include <tensorflow/c/eager/c_api.h>

#include <memory>
#include <tuple>

namespace cppflow {

using datatype = TF_DataType;

std::string version();
bool status_check(TF_Status* status);
template <typename T>
TF_DataType deduce_tf_type();

class context {
 public:
  explicit context(TFE_ContextOptions* options = nullptr);
  static TFE_Context* get_context();
  static TF_Status* get_status();
};
context& get_global_context();

class tensor {
 public:
  tensor();
  template <typename T>
  tensor(const std::vector<T>& values, const std::vector<int64_t>& shape);
  template <typename T>
  tensor(const std::initializer_list<T>& values);
  template <typename T>
  tensor(const T& value);
  explicit tensor(TFE_TensorHandle* handle);
  explicit tensor(TF_Tensor* value);

  tensor shape() const;
  datatype dtype() const;
  std::string device(bool on_memory = false) const;
  template <typename T>
  std::vector<T> get_data() const;
  std::shared_ptr<TFE_TensorHandle> get_eager_handle() const;
  std::shared_ptr<TF_Tensor> get_tensor() const;

  std::shared_ptr<TFE_TensorHandle> tfe_handle;
};

class model {
 public:
  enum TYPE { SAVED_MODEL, FROZEN_GRAPH };

  explicit model(const std::string& path, const TYPE type = TYPE::SAVED_MODEL);
  std::vector<tensor> operator()(std::vector<std::tuple<std::string, tensor>> inputs,
                                 std::vector<std::string> outputs);
  tensor operator()(const tensor& input);
  std::vector<std::string> get_operations() const;
  std::vector<int64_t> get_operation_shape(const std::string& operation) const;
};

std::string to_string(datatype dtype);
std::string to_string(const tensor& value);
std::ostream& operator<<(std::ostream& out, datatype dtype);
std::ostream& operator<<(std::ostream& out, const tensor& value);

#define GRAPHLINT_UNARY(name) tensor name(const tensor& x)
GRAPHLINT_UNARY(abs);
GRAPHLINT_UNARY(ceil);
GRAPHLINT_UNARY(exp);
GRAPHLINT_UNARY(floor);
GRAPHLINT_UNARY(identity);
GRAPHLINT_UNARY(log);
GRAPHLINT_UNARY(neg);
GRAPHLINT_UNARY(read_file);
GRAPHLINT_UNARY(relu);
GRAPHLINT_UNARY(round);
GRAPHLINT_UNARY(sigmoid);
GRAPHLINT_UNARY(softmax);
GRAPHLINT_UNARY(sqrt);
GRAPHLINT_UNARY(square);
GRAPHLINT_UNARY(tanh);
GRAPHLINT_UNARY(ones_like);
GRAPHLINT_UNARY(zeros_like);

#define GRAPHLINT_BINARY(name, ...) tensor name(const tensor& x, const tensor& y, ##__VA_ARGS__)
GRAPHLINT_BINARY(operator+);
GRAPHLINT_BINARY(operator-);
GRAPHLINT_BINARY(operator*);
GRAPHLINT_BINARY(operator/);
GRAPHLINT_BINARY(add);
GRAPHLINT_BINARY(sub);
GRAPHLINT_BINARY(mul);
GRAPHLINT_BINARY(div);
GRAPHLINT_BINARY(real_div);
GRAPHLINT_BINARY(pow);
GRAPHLINT_BINARY(maximum);
GRAPHLINT_BINARY(minimum);
GRAPHLINT_BINARY(greater);
GRAPHLINT_BINARY(less);
GRAPHLINT_BINARY(expand_dims, datatype Tdim = TF_INT32);
GRAPHLINT_BINARY(fill, datatype index_type = TF_INT32);
GRAPHLINT_BINARY(pad, datatype Tpaddings = TF_INT32);
GRAPHLINT_BINARY(reshape, datatype Tshape = TF_INT32);
GRAPHLINT_BINARY(tile, datatype Tmultiples = TF_INT32);
GRAPHLINT_BINARY(transpose, datatype Tperm = TF_INT32);
GRAPHLINT_BINARY(mat_mul, bool transpose_a = false, bool transpose_b = false);
GRAPHLINT_BINARY(max, bool keep_dims = false, datatype Tidx = TF_INT32);
GRAPHLINT_BINARY(min, bool keep_dims = false, datatype Tidx = TF_INT32);
GRAPHLINT_BINARY(mean, bool keep_dims = false, datatype Tidx = TF_INT32);
GRAPHLINT_BINARY(sum, bool keep_dims = false, datatype Tidx = TF_INT32);
GRAPHLINT_BINARY(arg_max, datatype Tidx = TF_INT32, datatype output_type = TF_INT64);
GRAPHLINT_BINARY(arg_min, datatype Tidx = TF_INT32, datatype output_type = TF_INT64);
GRAPHLINT_BINARY(resize_bicubic, bool align_corners = false, bool half_pixel_centers = false);
GRAPHLINT_BINARY(resize_bilinear, bool align_corners = false, bool half_pixel_centers = false);
GRAPHLINT_BINARY(resize_nearest_neighbor, bool align_corners = false,
                 bool half_pixel_centers = false);

tensor cast(const tensor& x, datatype SrcT, datatype DstT, bool Truncate = false);
tensor shape(const tensor& input, datatype out_type = TF_INT32);
tensor squeeze(const tensor& input, const std::vector<int64_t>& squeeze_dims);
tensor slice(const tensor& input, const tensor& begin, const tensor& size, datatype Index);
tensor pack(const std::vector<tensor>& values, int64_t axis = 0);
tensor concat(const tensor& concat_dim, const std::vector<tensor>& values);
tensor concat_v2(const std::vector<tensor>& values, const tensor& axis, datatype Tidx = TF_INT32);
tensor clip_by_value(const tensor& x, const tensor& lowest, const tensor& highest);
tensor non_max_suppression(const tensor& boxes, const tensor& scores, const tensor& max_output_size,
                           float iou_threshold = 0.5);
tensor decode_png(const tensor& contents, int64_t channels = 0, datatype dtype = TF_UINT8);
tensor decode_image(const tensor& contents, int64_t channels = 0, datatype dtype = TF_UINT8,
                    bool expand_animations = true);
tensor decode_jpeg(const tensor& contents, int64_t channels = 0, int64_t ratio = 1,
                   bool fancy_upscaling = true, bool try_recover_truncated = false,
                   float acceptable_fraction = 1, const std::string& dct_method = "");
tensor encode_png(const tensor& image, int64_t compression = -1);

}  // namespace cppflow
