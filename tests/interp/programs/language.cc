// The language, and what code that we cannot see must spoil.
#include <probe.h>

#include <functional>
#include <stdexcept>
#include <thread>

namespace classes {

struct Layer {
  explicit Layer(int width) : width(width), twice(2 * this->width) { built_as = kind(); }
  Layer() : Layer(7) {}
  virtual ~Layer() = default;
  virtual int kind() const { return 1; }
  virtual int outputs() const { return width; }
  int width, twice, built_as, depth = 3;
};
struct Named {
  int id = 11;
};
struct Wide : Named, Layer {
  using Layer::Layer;
  int kind() const override { return 2; }
  int outputs() const override { return Layer::outputs() * 10; }
};
struct Counted {
  Counted() : id(++made) {}
  Counted(const Counted& other) : id(other.id + 100) {}
  Counted(Counted&& other) : id(other.id) { other.id = -1; }
  Counted operator+(int more) const {
    Counted sum(*this);
    sum.id += more;
    return sum;
  }
  static inline int made = 0;
  int id;
};
struct Scoped {
  ~Scoped() { *log = *log * 10 + digit; }
  int* log;
  int digit;
};
template <typename T, int kCount>
struct Block {
  T cells[kCount] = {};
  static constexpr int bytes() { return kCount * sizeof(T); }
};
template <typename... Numbers>
int sum(Numbers... numbers) {
  return (0 + ... + numbers);
}
int leave_early(int* log) {
  Scoped outer{log, 1};
  for (int i = 0;; ++i) {
    Scoped inner{log, 2};
    if (i == 1) return *log;
  }
}

void run() {
  Layer plain;
  Wide wide(4);
  probe(plain.twice + plain.depth);
  probe(wide.built_as);
  probe(wide.id);
  const Layer* either = input(0) > 1 ? &plain : &wide;
  probe(either->outputs());
  probe(dynamic_cast<const Wide*>(either) != nullptr);
  Layer sliced = wide;
  probe(sliced.kind());
  static_cast<Layer&>(wide) = plain;
  probe(wide.outputs());
  Layer* owned = new Wide(input(1));
  probe(owned->outputs());
  delete owned;

  Counted first, second;
  Counted copy = second, moved = std::move(first);
  probe(copy.id);
  probe(moved.id * 10 + first.id);
  probe((second + 5).id);

  int log = 0;
  probe(leave_early(&log));
  probe(log);

  Block<short, 3> block;
  block.cells[1] = 9;
  probe(block.bytes() + block.cells[1] + block.cells[2]);
  probe(sum(1, 2, input(0)));
  auto [target, digit] = Scoped{&log, 4};
  probe(digit);
}

}  // namespace classes

namespace callables {

int triple(int x) { return 3 * x; }
void add_to(int& total, int more) { total += more; }
struct Meter {
  int add(int more) { return total += more; }
  auto reader() {
    return [this] { return total; };
  }
  int total = 0;
};

void run() {
  int base = 2;
  const auto by_value = [base](int x) { return base + x; };
  const auto by_reference = [&base](auto x) { return base + x; };
  base = 10;
  probe(by_value(1));
  probe(by_reference(1));
  auto next = [count = 0]() mutable { return ++count; };
  next();
  auto fork = next;
  next();
  probe(next() * 10 + fork());

  std::function<int(int)> function;
  probe(bool(function));
  function = triple;
  if (input(0) == 1) function = by_value;
  probe(function(5));
  const std::function<int()> rounded = [] { return 2.5; };
  probe(rounded() * 2.0);
  const std::function<int()> copied = [&]() -> int& { return base; };
  probe(copied());
  const std::function<int(int)> factorial = [&](int n) { return n ? n * factorial(n - 1) : 1; };
  probe(factorial(5));
  int (*pointer)(int) = [](int x) { return -x; };
  probe(pointer(4));

  Meter meter;
  const auto read = meter.reader();
  std::bind(&Meter::add, &meter, std::placeholders::_1)(6);
  int (Meter::*method)(int) = &Meter::add;
  (meter.*method)(1);
  probe(read());
  auto on_a_copy = std::bind(&Meter::add, meter, 2);
  on_a_copy();
  probe(on_a_copy());
  std::bind(add_to, std::ref(base), 5)();
  probe(base);

  std::thread worker(add_to, std::ref(base), 100);
  worker.join();
  probe(base);
}

}  // namespace callables

namespace statics {

enum class Mode { Train, Test = 5, Serve };
int width = 8;
const int kDouble = 2 * width;
int table[3] = {1, 2};
int ticket() {
  static int last = width;
  return ++last;
}
int first_seen(int value) {
  static const int first = value;
  return first;
}
int cost(Mode mode) {
  int total = 0;
  switch (mode) {
    case Mode::Train:
      total += 100;
      [[fallthrough]];
    case Mode::Test:
      return total + 10;
    default:
      return static_cast<int>(mode);
  }
}

void run() {
  width = 20;
  probe(kDouble);
  ticket();
  probe(ticket());
  first_seen(3);
  probe(first_seen(4));
  table[input(0) > 2 ? 1 : 2] = 9;
  probe(table[1] * 10 + table[2]);
  probe(cost(input(0) == 0 ? Mode::Train : input(0) == 1 ? Mode::Test : Mode::Serve));
}

}  // namespace statics

namespace exceptions {

struct Refusal : std::runtime_error {
  explicit Refusal(int code) : std::runtime_error("refused"), code(code) {}
  int code;
};
int checked(int value, int* log) {
  classes::Scoped unwound{log, 7};
  if (value == 1) throw Refusal(41);
  if (value == 2) throw std::invalid_argument("two");
  return value;
}

void run() {
  int log = 0, result = -1;
  try {
    try {
      result = checked(input(0), &log);
    } catch (const Refusal& refusal) {
      result = refusal.code;
      throw;
    }
  } catch (const std::logic_error&) {
    result = 50;
  } catch (const std::exception&) {
    ++result;
  }
  probe(result);
  probe(log);
}

}  // namespace exceptions

namespace numbers {

int fibonacci(int n) { return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2); }

void run() {
  probe(fibonacci(9));
  probe(-7 / 2 * 10 + -7 % 2);
  probe(0u - 1);
  probe(-1 < 1u);
  probe(static_cast<signed char>(200));
  probe(static_cast<int>(0.1f * 30));
  probe(size_t{0} - 1 > 5);
  probe(static_cast<long long>((static_cast<__int128>(1) << 62) * 8 / 16));  // unknown
  const size_t size = input(0);
  probe(size - 1 < 4);
  const unsigned small = input(0);
  probe(small - 1);  // unknown
  probe((4 * input(0) + 8) / 4);

  unsigned hash = 0;
  int steps = 0, last = 0;
  for (int i = 0; i < 100000; ++i) {
    hash += 60000;
    steps += 3;
    last = i;
  }
  probe(hash);
  probe(steps + last);
  int count = 0;
  for (int i = 0; i != input(2); ++i) count += 2;
  probe(count);
  for (size_t i = 5000; i > 0; --i) ++count;
  probe(count);

  int word = 0x0102;
  reinterpret_cast<char*>(&word)[0] = 5;
  probe(word);  // unknown
  int cells[4] = {1, 2, 3, 4};
  int& second = cells[1];
  *(&second + 1) = 30;
  probe(cells[2]);
  for (int& cell : cells) cell *= 2;
  probe(*(1 + cells));
}

}  // namespace numbers

namespace unseen {

int shared = 1;
const int kFixed = 2;
struct Holder {
  int* target;
};
void elsewhere(const Holder& holder);
void overwrite(int& number);
#ifdef NATIVE
void elsewhere(const Holder& holder) { shared = *holder.target = 9; }
void overwrite(int& number) { number = 77; }
#endif

void run() {
  int reached = 1, apart = 2;
  elsewhere({&reached});
  probe(reached);  // unknown
  probe(shared);   // unknown
  probe(apart + kFixed);

  int given = 1;
  library_increment(&given);
  probe(given);  // unknown
  int* alias = library_identity(&given);
  given = 3;
  *alias = 4;
  probe(given);  // unknown
  int& other = *alias;
  given = 5;
  overwrite(other);
  probe(given);  // unknown

  shared = 1;
  library_call([](void*) { shared = 6; }, nullptr);
  probe(shared);  // unknown

  int deep = 1;
  int* inner[2] = {&deep, &deep};
  int** outer = nullptr;
  for (int i = 0; i <= input(0); ++i) outer = i % 2 ? &alias : inner;
  deep = 2;
  **outer = 8;
  probe(deep);  // unknown
  probe(apart);
}

}  // namespace unseen

int main() {
  statics::run();
  classes::run();
  callables::run();
  exceptions::run();
  numbers::run();
  unseen::run();
}
