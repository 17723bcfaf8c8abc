// Loops of which() trips, alone and nested six deep.
#include <probe.h>

#include <vector>

int main() {
  const int n = which();
  std::vector<float> data(n);
  std::vector<int> kept;
  for (int i = 0; i < n; ++i) {
    data[i] = i;
    if (input(0) > i) kept.push_back(i);
    probe(i);
  }
  for (const float each : data) probe(each);

  float sum = 0;
  long count = 0;
  for (int image = 0; image < n; ++image)
    for (int row = 0; row < n; ++row)
      for (int column = 0; column < input(1); ++column)
        for (int channel = 0; channel < n; ++channel)
          for (int y = 0; y < 3; ++y)
            for (int x = 0; x < n; ++x) {
              sum += data[x] * data[channel];
              probe(++count);
            }
}
