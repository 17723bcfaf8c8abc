#include "net.h"

int side = 10;

int main() {
  make_batch().shaped<float, 2>({2, 2});
  tensorflow::Tensor(tensorflow::DT_FLOAT, {side}).shaped<float, 1>({3});
}
