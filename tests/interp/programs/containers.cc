// The standard library's containers, wrappers and algorithms.
#include <probe.h>

#include <algorithm>
#include <array>
#include <deque>
#include <map>
#include <memory>
#include <numeric>
#include <optional>
#include <queue>
#include <set>
#include <stack>
#include <stdexcept>
#include <string>
#include <tuple>
#include <unordered_map>
#include <vector>

int tickets = 0;
struct Ticket {
  Ticket() : number(++tickets) {}
  explicit Ticket(int number) : number(number) {}
  Ticket(const Ticket& other) : number(other.number + 100) {}
  int number;
};
struct Size {
  int rows, columns;
};

void sequences() {
  std::vector<int> v = {3, 1, 2};
  v.push_back(input(0));
  v.insert(v.begin() + 1, {7, 8});
  v.erase(v.begin());
  probe(v.size());
  probe(v.front() * 100 + v[2] * 10 + v.back());
  v.resize(7, 5);
  v.pop_back();
  probe(v.at(5));
  probe(*(2 + v.begin()));
  probe(*(&v[0] + 1));
  try {
    v[0] = v.at(6);
  } catch (const std::out_of_range&) {
    v[0] = -1;
  }
  probe(v[0]);

  const std::vector<long> backwards(v.rbegin(), v.rend());
  probe(backwards[0] * 10 + backwards[5]);
  int digits = 0;
  for (auto it = v.rbegin() + 2; it != v.rend(); ++it) digits = digits * 10 + *it;
  probe(digits);
  const std::vector<float> reals = {1.5f, 2.5f};
  const std::vector<int> whole(reals.begin(), reals.end());
  probe(whole[1] * 2.0);

  std::vector<bool> bits(3);
  bits[1] = true;
  const std::vector<bool>& fixed = bits;
  probe(fixed[0] + 2 * fixed[1] + 4 * fixed.back() + 8 * *fixed.begin());

  std::vector<std::vector<int>> grid(2, std::vector<int>(input(1) + 1));
  grid[1].push_back(4);
  probe(grid[0].size() * 100 + grid[1].size());
  std::vector<int> big(5000, 1), copy;
  for (int each : big) copy.push_back(each);
  probe(copy.size() + copy[4000]);
  std::vector<int> taken = std::move(copy);
  probe(taken.size());
  probe(copy.size());  // unknown
  std::vector<int> late;
  for (int i = 0; i < 3000; ++i) {
    if (i > 2000) late.push_back(i % 2);
  }
  probe(late[0] == late[1]);  // unknown

  std::vector<Ticket> queue(3);
  probe(queue[2].number);
  queue.reserve(10);
  queue.emplace_back(50);
  probe(queue.back().number);

  std::array<int, 3> array = {4, 5};
  const auto [x, y, z] = array;
  probe(x * 100 + y * 10 + z + array.size());
}

void queues() {
  std::deque<int> line = {1, 2, 3};
  int& last = line.back();
  line.pop_front();
  line.push_back(4);
  last = 30;
  probe(line.front() * 100 + line[1]);
  int total = 0;
  for (int each : line) total += each;
  probe(total);

  std::queue<Size> jobs;
  jobs.push({1, 2});
  jobs.emplace(Size{3, input(0)});
  total = 0;
  for (; !jobs.empty(); jobs.pop()) total = total * 10 + jobs.front().columns;
  probe(total);
  std::stack<int> stack;
  stack.push(1);
  stack.push(2);
  stack.pop();
  probe(stack.top() * 10 + stack.size());
}

void tables() {
  std::map<std::string, int> widths = {{"b", 2}, {"a", 1}};
  widths["c"] += 3;
  widths.emplace("a", 9);
  widths.insert({"d", 4});
  widths.insert(std::make_pair("e", 5));
  widths.insert_or_assign("b", 7);
  widths.erase("d");
  int digits = 0;
  for (const auto& [name, width] : widths) digits = digits * 10 + width;
  probe(digits);
  probe(widths.count("d") + widths.size());
  probe(widths.find("z") == widths.end());
  probe(widths.at(input(0) ? "a" : "c"));

  std::map<int, int> clash = {{input(0), 1}};
  clash.insert({0, 2});
  probe(clash.at(0));  // unknown

  std::unordered_map<int, int> hashed = {{1, 10}, {2, 20}, {3, 30}};
  probe(hashed[2]);
  probe(hashed.begin()->first);  // unknown

  int target = 1, other = 1;
  const std::map<int, int*> pointers = {{0, &target}, {1, &target}};
  *pointers.at(input(0) % 2) = 2;
  probe(target);  // unknown
  std::map<int, int*> by_input;
  by_input[input(0)] = &other;
  *by_input[input(0)] = 3;
  probe(other);  // unknown

  std::set<int> seen = {5, -1, 5};
  probe(seen.insert(5).second);
  probe(*seen.begin() * 10 + seen.size());
}

std::tuple<int, std::string, double> three() { return {1, "two", 3.5}; }
std::optional<int> half(int n) {
  if (n > 2) return std::nullopt;
  return n * 5;
}

void wrappers() {
  std::pair<int, long> pair(1, 2);
  int a = 0, b = 0;
  std::tie(a, b) = pair;
  probe(a * 10 + b);
  std::tie(b, std::ignore, a) = three();
  probe(a * 10 + b);
  const auto [number, name, real] = three();
  probe(number + name.size() + real * 2);
  std::swap(a, b);
  probe(std::get<1>(std::make_tuple(a, b)));
  int c = 8, d = 9;
  std::tie(a, b) = std::tie(c, d);
  probe(a * 10 + b);

  probe(half(input(0)).value_or(-1));
  std::optional<Size> size;
  probe(size.has_value());
  try {
    a = size.value().rows;
  } catch (const std::exception&) {
    a = -5;
  }
  probe(a);
  size = Size{2, 3};
  size->rows += 4;
  probe((*size).rows);
  probe(size == std::nullopt);

  auto unique = std::make_unique<Size>(Size{5, 6});
  Size* raw = unique.get();
  std::shared_ptr<Size> shared = std::move(unique), twin = shared;
  twin->rows = 50;
  probe(raw->rows + shared->columns);
  twin.reset();
  probe(twin == nullptr);
  const auto cells = std::make_unique<int[]>(4);
  cells[2] = 3;
  probe(cells[1] + cells[2]);
}

void algorithms() {
  std::vector<int> v(4);
  std::iota(v.begin(), v.end(), 2);
  probe(std::accumulate(v.begin(), v.end(), 1, std::multiplies<int>()));
  probe(std::accumulate(v.begin(), v.end(), 0L, [](long all, int x) { return all * 10 + x; }));
  std::reverse(v.begin(), v.end());
  probe(std::find(v.begin(), v.end(), 3) - v.begin());
  probe(*std::find_if(v.begin(), v.end(), [](int x) { return x < 5; }));
  probe(std::any_of(v.begin(), v.end(), [](int x) { return x == input(0); }));
  probe(std::all_of(v.begin(), v.end(), [](int x) { return x > 2; }));
  probe(std::max_element(v.begin(), v.end()) - v.begin());
  std::sort(v.begin(), v.end());
  probe(v[0] * 10 + v[3]);
  std::sort(v.rbegin(), v.rend());
  probe(v[0]);  // unknown

  v = {1, 2, 3};
  std::vector<int> halves;
  std::transform(v.begin(), v.end(), std::back_inserter(halves), [](int x) { return x * 1.5; });
  probe(halves[2] * 2.0);
  std::vector<float> pixels(input(2) + 1000), scaled;
  std::transform(pixels.begin(), pixels.end(), std::back_inserter(scaled),
                 [](float x) { return x / 255; });
  probe(scaled.size());
  int total = 0;
  std::for_each(v.begin(), v.end(), [&](int& x) { total += x++; });
  probe(total * 10 + v[0]);
  int cells[5] = {};
  std::copy(v.begin(), v.end(), cells + 1);
  std::fill_n(cells, 2, 9);
  probe(cells[1] * 100 + cells[3] * 10 + cells[4]);
  probe(std::max(3, total) + std::min({4, 2, total}));
  probe(std::min<size_t>(-1, 4));
  std::rotate(v.begin(), v.begin() + 1, v.end());
  probe(v[0]);  // unknown
}

int main() {
  sequences();
  queues();
  tables();
  wrappers();
  algorithms();
}
