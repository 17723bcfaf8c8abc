#include <condition_variable>
#include <mutex>
#include <thread>

#include "tensorflow/cc/client/client_session.h"
#include "tensorflow/cc/ops/standard_ops.h"

using namespace tensorflow;
using namespace tensorflow::ops;

void joined() {
  Tensor batch;
  std::thread loader([&] { batch = Tensor(DT_INT32, {2, 3}); });
  loader.join();
  batch.matrix<float>();  // error: tensor-dtype
}

// The worker reads the batch only once it has been replaced.
void waits_for_work() {
  std::mutex mutex;
  std::condition_variable changed;
  bool ready = false;
  Tensor batch;
  std::thread worker([&] {
    std::unique_lock<std::mutex> lock(mutex);
    changed.wait(lock, [&] { return ready; });
    batch.matrix<int>();
  });
  {
    std::lock_guard<std::mutex> lock(mutex);
    batch = Tensor(DT_INT32, {2, 3});
    ready = true;
  }
  changed.notify_one();
  worker.join();
}

int main() {
  joined();
  waits_for_work();
}
