// Strings, their builders, streams and paths.
#include <probe.h>

#include <cstdio>
#include <cstring>
#include <filesystem>
#include <iomanip>
#include <sstream>
#include <string>
#include <string_view>
#include <vector>

void strings() {
  std::string name = "layer";
  name += '_';
  name.append(std::to_string(3)).push_back('/');
  probe_text(name + (input(0) > 1 ? "weights" : "bias"));
  probe(name.size());
  probe(name == "layer_3/");
  probe(name.compare("m") < 0);
  probe(name.compare("layer"));  // unknown
  probe(name.find('_') * 10 + name.find("e", 2));
  probe(name.find("ex", 0, 1));  // unknown
  probe(name.rfind("z") == std::string::npos);
  probe_text(name.substr(2, 3));
  probe(name.back());

  name.pop_back();
  name[0] = 'L';
  probe_text(name);
  name.insert(0, "my/");
  name.replace(name.find('_'), 1, "--");
  name.erase(1, 1);
  probe_text(name);
  name.resize(4);
  probe_text(name + std::string(2, '!'));
  probe_text(std::string("abcdef", 2));
  probe_text(std::string(name, 1, 2));
  int slashes = 0;
  for (const char letter : name) slashes += letter == '/';
  probe(slashes);
  for (char& letter : name) letter = letter == '/' ? '_' : letter;
  probe_text(name);
  name[input(0) % 2] = 'x';
  probe_text(name);  // unknown

  std::string_view view = "input:0";
  view.remove_suffix(2);
  probe_text(view);
  probe(std::string("a\0b").size());
  probe(std::strlen("ab\0c"));
  probe(static_cast<unsigned char>(std::string("\xff")[0]));

  int number = std::stoi("42");
  probe(number + std::stoi("-7"));
  try {
    number = std::stoi("none");
  } catch (const std::invalid_argument&) {
    number = -1;
  }
  probe(number);
}

void buffers() {
  char name[32];
  std::snprintf(name, sizeof name, "%s_%03d", "conv", 7);
  std::strcat(name, ":0");
  probe_text(name);
  name[4] = 0;
  probe_text(name);
  std::snprintf(name, 4, "%d", 123456);
  probe_text(name);  // unknown
  std::snprintf(name, sizeof name, "%u", -1);
  probe_text(name);  // unknown

  std::vector<char> bytes(64);
  std::snprintf(bytes.data(), bytes.size(), "step%d", 2);
  probe(bytes.size());
  probe_text(bytes.data());
  std::string padded = "........";
  std::strcpy(padded.data(), "ab");
  probe(padded.size());  // unknown
}

void describe(std::ostream& out) { out.write("xy", 2); }

void streams() {
  std::ostringstream out;
  out << "w" << 2 << '/' << std::string("b") << true;
  probe_text(out.str());
  describe(out);
  probe_text(out.str());  // unknown
  std::ostringstream padded;
  padded << std::setw(3) << std::setfill('0') << 7;
  probe_text(padded.str());  // unknown
  std::ostringstream based;
  based << std::hex << 255;
  based.str("");
  based << 255;
  probe_text(based.str());  // unknown
  std::stringstream reused;
  reused << 1;
  reused.str("");
  reused.clear();
  reused << 2;
  probe_text(reused.str());

  std::istringstream in("12");
  int number = 0;
  in >> number;
  probe(number);  // unknown
}

void paths() {
  std::filesystem::path path = "models";
  path /= "v1";
  path = path / "graph.pb";
  probe_text(path.string());
  probe_text(path.parent_path().string());
  probe_text(path.filename().string());
  probe_text(path.extension().string());
  probe_text((path / "/root").string());
  std::ostringstream quoted;
  quoted << path;
  probe_text(quoted.str());  // unknown
}

int main() {
  strings();
  buffers();
  streams();
  paths();
}
