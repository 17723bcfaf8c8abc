#pragma once

namespace app {
struct Counter {
  int count() const;
  int start = 3;
};
}  // namespace app
