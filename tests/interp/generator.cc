#include "interp/generator.h"

#include <map>
#include <random>
#include <string_view>
#include <vector>

namespace graphlint::test {
namespace {

// In a production, `$X` stands for one of X's, and `#` for a name of the production's own.
//
// Nothing overflows: a statement adds to a number at most a few small ones (S), and there are at
// most some thousands of iterations. An expression has no side effect, so order does not matter.
const std::map<char, std::vector<std::string_view>> kGrammar = {
    // A constant, an input, a trip count, an index below 4.
    {'K', {"0", "1", "2", "3", "5", "-1", "7"}},
    {'I', {"input(0)", "input(1)", "input(2)"}},
    {'N', {"2", "3", "4", "300", "701", "$I", "$I", "$I + 2"}},
    {'J', {"0", "1", "2", "3", "0", "1", "$I % 4", "($C ? 1 : 2)", "($V & 3)"}},
    // A place that holds a long.
    {'V', {"x", "y", "z", "x", "y", "*p", "r", "a[$J]", "s.m", "s.n[$J]", "q->m", "g", "**pp"}},
    // A small number, and any number.
    {'S', {"$K", "$K", "$K", "$I", "i", "$V % 7", "($C ? $K : $K)", "long(v.size() % 5)"}},
    {'E',
     {"$S", "$S", "$V", "$V", "$V + $S", "$V - $S", "$S * $K", "$V / 2", "pick($C, $V, $S)",
      "(v.empty() ? 0 : v.back())", "(v.size() > 1 ? v[1] : -1)", "long(u % 16)",
      "(unsigned char)$V"}},
    {'C',
     {"$I > $K", "$I == $K", "$I < $I", "$V < $S", "$V == $K", "i == $K", "i > 280", "flag",
      "!flag", "($C && $C)", "($C || $C)", "p == &x", "u < 4u", "v.size() - 1 < 2", "$I + 0u < u"}},
    // A simple statement.
    {'A',
     {"$V = $E;",
      "$V = $E;",
      "$V += $S;",
      "$V += $K;",
      "++$V;",
      "$V -= $S;",
      "flag = $C;",
      "p = &$V;",
      "p = $C ? &y : &a[$J];",
      "q = $C ? &s : &t;",
      "pp = $C ? &p : &other;",
      "t = s;",
      "s = t;",
      "add(&$V, $K);",
      "exchange($V, $V);",
      "bump();",
      "q->grow($K);",
      "u -= $I;",
      "u += 3000000000u;",
      "u = $K;",
      "v.push_back($E);",
      "v.push_back($S);",
      "if (!v.empty()) v.pop_back();",
      "if (v.size() > 2) v[2] = $E;",
      "v.resize($J);",
      "w = v;",
      "v.swap(w);",
      "for (long& e : v) e += $K;",
      "library_call(touch, &$V);",
      "$P",
      "$P",
      "$V = depth($J);"}},
    {'P', {"\nprobe($V);\n", "\nprobe($E);\n", "\nprobe($C);\n", "\nprobe(v.size());\n"}},
    // A statement outside any loop, and a block of them.
    {'T',
     {"$A", "$A", "$A", "if ($C) { $B }", "if ($C) { $B } else { $B }", "$L", "$L", "$L",
      "switch ($S) { case 0: $A break; case 1: $A case 2: { $B } break; default: $A }",
      "[&] { $A if ($C) return; $B }();", "{ auto # = [&, k = $E] { $V = k; }; $A #(); }",
      "try { $A fail_if($C); $B } catch (const Failure& e) { $V = e.code; $A }",
      "try { Guard #{&$V}; if ($C) throw 3; $A } catch (int) { $A }"}},
    {'B', {"$A", "$T $A", "$A $T"}},
    // A loop, the statements in it, and an inner loop.
    {'L',
     {"for (int i = 0; i < $N; ++i) { $U $U }", "for (int i = 0; i < $N; ++i) { $U }",
      "for (int i = $N; i > 0; i -= 2) { $U $U }", "for (size_t i = $N; i-- > 0;) { $A }",
      "for (int i = 0; i != $N; ++i) { $U $A }",
      "{ int i = 0; do { $U $A } while (++i < $N); $V = i; }",
      "{ int i = 0; while (i++ < $N) { $U $U } $V = i; }",
      "[&] { for (int i = 0; i <= $N; ++i) { $A if ($C) return; $A } $A }();",
      "try { for (int i = 0; i < $N; ++i) { $A fail_if($C); } } catch (...) { $A }",
      "{ const std::vector<long> # = v; for (long e : #) { $V += e % 3; } }"}},
    {'U',
     {"$A", "$A", "$A", "$V += $K;", "if ($C) { $A }", "if ($C) { $A } else { $A }",
      "if ($C) break;", "if ($C) continue;", "if ($C) { $A break; }",
      "for (int j = 0; j < $M; ++j) { $A }"}},
    {'M', {"2", "3", "$I % 4"}},
};

constexpr std::string_view kPrelude = R"(#include <probe.h>
#include <vector>
using std::size_t;
struct Part { long m; long n[4]; void grow(long by) { m += by; n[1] = m; } };
struct Failure { long code; };
struct Guard { long* target; ~Guard() { *target += 2; } };
long g = 4;
void bump() { ++g; }
void add(long* to, long by) { *to += by; }
void exchange(long& a, long& b) { const long old = a; a = b; b = old; }
void touch(void* number) { *static_cast<long*>(number) += 1; }
long pick(bool first, long a, long b) { if (first) return a; return b; }
long depth(long n) { return n <= 0 ? 0 : 2 + depth(n - 1); }
void fail_if(bool fails) { if (fails) throw Failure{g}; }
)";

constexpr std::string_view kCase = R"(() {
long x = $K, y = $I, z = $K, a[4] = {1, 2}, i = 0;
long *p = &x, *other = &z, **pp = &other, &r = y;
Part s{3, {4, 5, 6, 7}}, t{}, *q = &s;
std::vector<long> v = {8, 9}, w;
bool flag = $I > 2;
unsigned u = 2;
$T
$P $T
$P $T
$P $T
probe(x);
probe(y);
probe(z);
probe(*p);
probe(a[1]);
probe(s.m);
probe(t.n[1]);
probe(g);
probe(u);
probe(flag);
probe(v.size());
probe(v.size() > 2 ? v[2] : 0);
probe(w.empty() ? 0 : w.back());
}
)";

class Writer {
 public:
  explicit Writer(unsigned seed) : random_(seed) {}

  std::string expand(std::string_view production) {
    const std::string name = "local" + std::to_string(++names_);
    std::string text;
    for (size_t i = 0; i < production.size(); ++i) {
      if (production[i] == '$') {
        const char symbol = production[++i];
        const std::vector<std::string_view>& choices = kGrammar.at(symbol);
        const std::string part = expand(choices[random_() % choices.size()]);
        text += std::string_view("VSECNJ").find(symbol) == std::string_view::npos
                    ? part
                    : (symbol == 'S' ? "long(" : "(") + part + ")";
      } else {
        text += production[i] == '#' ? name : std::string(1, production[i]);
      }
    }
    return text;
  }

 private:
  std::mt19937 random_;
  int names_ = 0;
};

}  // namespace

std::string generate_program(unsigned seed, int cases) {
  std::string text(kPrelude);
  std::string calls;
  for (int i = 0; i < cases; ++i) {
    const std::string name = "seed_" + std::to_string(seed + i);
    text += "void " + name + Writer(seed + i).expand(kCase);
    calls += "if (which() == " + std::to_string(i) + ") " + name + "();\n";
  }
  return text + "int main() {\n" + calls + "}\n";
}

}  // namespace graphlint::test
