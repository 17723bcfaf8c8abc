// Code that no main reaches is checked with what its class always holds.
#include "tensorflow/cc/client/client_session.h"
#include "tensorflow/cc/ops/standard_ops.h"
#include "tensorflow/core/public/session.h"

using namespace tensorflow;
using namespace tensorflow::ops;

class Net {
 public:
  explicit Net(int classes) : classes_(classes), root_(Scope::NewRootScope()) {
    x_ = Placeholder(root_, DT_FLOAT, Placeholder::Shape({-1, kWidth}));
  }
  void widen() { hidden_ = 64; }

  Output head() { return MatMul(root_, x_, Const(root_, 1.f, {5, 2})); }  // error: op-shape [?, 4]
  Output tail() { return MatMul(root_, x_, never_set_); }                 // error: output-unset
  Output spare() { return Relu(root_, Output()); }                        // warning: output-unset
  void inner() {
    Tensor weights(DT_FLOAT, {hidden_});
    weights.shaped<float, 1>({64});
  }

 private:
  static constexpr int kWidth = 4;
  int classes_;
  int hidden_ = 32;
  Scope root_;
  Output x_, never_set_;
};

class Classifier {
 public:
  bool load() {
    GraphDef graph;
    const char* path = "fixtures/cases/load/frozen-image-classifier/data/flowers_frozen.pb";
    if (!ReadBinaryProto(Env::Default(), path, &graph).ok()) return false;
    session_.reset(NewSession({}));
    return session_->Create(graph).ok();
  }
  Status classify(std::vector<Tensor>* out) {
    Tensor picture(DT_UINT8, {1, 16, 16, 3});
    return session_->Run({{"image", picture}}, {"head/label"}, {}, out);  // error: feed-dtype
  }

 private:
  std::unique_ptr<Session> session_;
};

int side = 28;
int resizable_side = 28;
void resize(int to) { resizable_side = to; }

void uses_globals() {
  Tensor(DT_FLOAT, {resizable_side}).shaped<float, 1>({32});
  Tensor(DT_FLOAT, {side}).shaped<float, 1>({32});  // error: tensor-bounds
}

// Whoever calls it may have initialised the variable.
Status read(const Scope& scope, ClientSession& session, std::vector<Tensor>* out) {
  auto weights = Variable(scope, {2}, DT_FLOAT);
  return session.Run({weights}, out);
}

// Numbers that nothing in the tree passes are inputs. A tensor that it does not pass is unknown.
void pairs(const Scope& scope, int width, const Eigen::Tensor<float, 2>& grid, Input x) {
  auto row = Variable(scope, {1, width}, DT_FLOAT);
  MatMul(scope, row, Variable(scope, {width, grid.dimension(0)}, DT_FLOAT));
  MatMul(scope, row, Variable(scope, {width + 1, 3}, DT_FLOAT));  // error: op-shape width + 1
  Tensor cells(DT_FLOAT, {grid.dimension(1)});
  cells.shaped<float, 1>({grid.dimension(1) + 2});  // error: tensor-bounds
  Relu(scope, x);                                   // unchecked
}

// The tree passes these, but by a way that is not followed.
void passed(int width) {
  Scope root = Scope::NewRootScope();
  Variable(root, {1, width}, DT_FLOAT);  // unchecked
}
void on_start(void (*callback)(int));
void start() { on_start(passed); }

class Layers {
 public:
  void add(const Scope& scope) {
    by_name_["bias"] = Variable(scope, {3}, DT_FLOAT);
    Assign(scope, by_name_["bias"], {1.f, 2.f});  // error: op-shape
  }
  void replace(const Scope& scope, const std::string& name) {
    by_name_["bias"] = Variable(scope, {3}, DT_FLOAT);
    by_name_[name] = Variable(scope, {2}, DT_FLOAT);
    Assign(scope, by_name_["bias"], {1.f, 2.f});  // unchecked
  }

 private:
  std::map<std::string, Output> by_name_;
};

// Its member is no concern of Net, which has one of the same name.
struct Probe {
  void attach(const Scope& scope) { x_ = Const(scope, 1); }
  Output x_;
};
