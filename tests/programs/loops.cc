#include <fstream>
#include <string>
#include <vector>

#include "tensorflow/cc/client/client_session.h"
#include "tensorflow/cc/ops/standard_ops.h"

using namespace tensorflow;
using namespace tensorflow::ops;

void one_too_far() {
  Tensor pixels(DT_FLOAT, {224 * 224});
  auto flat = pixels.flat<float>();
  for (int i = 0; i <= 224 * 224; ++i) flat(i) = 0;  // error: tensor-bounds 50176
}

void just_far_enough() {
  Tensor pixels(DT_FLOAT, {1, 224, 224, 3});
  auto view = pixels.tensor<float, 4>();
  for (int y = 0; y < 224; ++y)
    for (int x = 0; x < 224; ++x)
      for (int c = 0; c < 3; ++c) view(0, y, x, c) = 0;
}

// The file may have just as many lines as there is room for.
void of_unknown_length(int count) {
  Tensor pair(DT_FLOAT, {2});
  std::ifstream file("numbers.txt");
  std::string line;
  for (int i = 0; std::getline(file, line); ++i) pair.flat<float>()(i) = 0;
  for (int i = 0; i < count; ++i) pair.flat<float>()(i) = 0;
  for (int i = 0; i < 100; ++i) {
    if (!std::getline(file, line)) break;
    pair.flat<float>()(i) = 0;
  }
}

void size_of_a_long_list() {
  std::vector<float> values;
  for (int i = 0; i < 100000; ++i) values.push_back(i);
  Tensor all(DT_FLOAT, {static_cast<int64_t>(values.size())});
  all.shaped<float, 2>({1000, 101});  // error: tensor-bounds [100000]
}

void only_now_and_then() {
  Scope root = Scope::NewRootScope();
  auto x = Placeholder(root, DT_FLOAT);
  auto y = Relu(root, x);
  ClientSession session(root);
  std::vector<Tensor> out;
  for (int step = 0; step < 1000000; ++step) {  // note: in a later iteration
    TF_CHECK_OK(session.Run({{x, 1.f}}, {y}, &out));
    if (step % 5000 == 4999) TF_CHECK_OK(session.Run({{x, 1}}, {y}, &out));  // error: feed-dtype
  }
}

void layers_of_unknown_number(int depth) {
  Scope root = Scope::NewRootScope();
  Output net = Placeholder(root, DT_FLOAT, Placeholder::Shape({-1, 4}));
  for (int i = 0; i < depth; ++i) net = Tanh(root, net);
  MatMul(root, net, Const(root, 1.f, {5, 2}));  // error: op-shape [?, 4]
}

void batch_of_unknown_size(int count) {
  std::vector<Input> rows;
  for (int i = 0; i < count; ++i) rows.emplace(rows.begin(), Input(Tensor(DT_FLOAT, {4})));
  Scope root = Scope::NewRootScope();
  auto batch = Stack(root, InputList(rows));
  MatMul(root, batch, Const(root, 1.f, {4, 2}));
  MatMul(root, batch, Const(root, 1.f, {5, 2}));  // error: op-shape 4]
}

void first_of_a_list_that_may_be_empty(std::istream& file) {
  std::vector<Tensor> samples;
  for (std::string line; std::getline(file, line);) samples.push_back(Tensor(DT_FLOAT, {3}));
  samples[0].matrix<float>();  // error: tensor-rank
}

// Each of these would take minutes if it were unrolled for as long as it adds nodes.
bool has_converged();
void builds_and_runs(bool is_counted) {
  Scope root = Scope::NewRootScope();
  Tensor weights(DT_FLOAT, {3, 1});
  for (int step = 0; step < 1000000; ++step) {
    std::vector<Tensor> out;
    TF_CHECK_OK(ClientSession(root).Run({Multiply(root, weights, 0.9f)}, &out));
    weights = out[0];
    if (!is_counted && has_converged()) break;
  }
  weights.vec<float>();  // error: tensor-rank
}

int main(int argc, char** argv) {
  builds_and_runs(argc > 4);
  one_too_far();
  just_far_enough();
  of_unknown_length(std::stoi(argv[1]));
  size_of_a_long_list();
  only_now_and_then();
  layers_of_unknown_number(std::stoi(argv[2]));
  batch_of_unknown_size(std::stoi(argv[3]));
}
