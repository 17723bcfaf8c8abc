// The class's own header is missing, and with it TensorFlow's headers and the using-directives.
#include "trainer.h"

namespace app {

Trainer::Trainer() : root_(Scope::NewRootScope()) {}

Output Trainer::dense(const Scope& scope, const string& name, Input x, int inputs, int units,
                      bool squash) {
  weights_["w" + name] = Variable(scope, {inputs, units}, DT_FLOAT);
  return MatMul(scope, x, weights_["w" + name]);  // error: op-shape [8, 2]
}

void Trainer::build() {
  x_ = Placeholder(root_.WithOpName("x"), DT_FLOAT, Placeholder::Shape({-1, 4}));
  Output hidden = dense(root_.NewSubScope("hidden"), "1", x_, 4, 16, true);
  dense(root_.NewSubScope("out"), "2", hidden, 8, 2);  // note: in the call of
}

// Only the header knows the types and values of the other members.
void Trainer::scale() {
  auto image = Placeholder(root_, DT_UINT8, Placeholder::Shape({28, 28}));
  Multiply(root_, image, gain_);  // unchecked
  const int side = ceil((float)side_ / 2);
  Reshape(root_, image, {side, side});  // unchecked
}

// What the header defines may have set a member, or may set it again.
void Trainer::retrain() {
  loss_ = Const(root_, 1);
  reset();
  Add(root_, loss_, 1.f);  // unchecked
}

}  // namespace app

void use() {
  app::Trainer trainer;
  Relu(Scope::NewRootScope(), trainer.x_);  // unchecked
}
