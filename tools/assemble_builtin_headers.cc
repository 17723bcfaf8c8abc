// A build step. Puts the built-in declarations together from the written headers, the table of
// forwarding headers and the catalog's op classes.
//
// usage: assemble_builtin_headers BUILTIN_FOLDER CATALOG OUTPUT_FOLDER
// Writes OUTPUT_FOLDER/builtin_headers.inc to embed, and the same as files below builtin/ for
// tests.
#include <fmt/format.h>
#include <llvm/ADT/StringExtras.h>
#include <llvm/Support/Error.h>
#include <llvm/Support/FileSystem.h>
#include <llvm/Support/JSON.h>
#include <llvm/Support/MemoryBuffer.h>
#include <llvm/Support/Path.h>
#include <llvm/Support/raw_ostream.h>

#include <map>
#include <string>
#include <vector>

namespace {

using llvm::StringRef;
using Headers = std::map<std::string, std::string>;

void require(std::error_code error, const std::string& path) {
  if (error) llvm::ExitOnError()(llvm::createFileError(path, error));
}

std::string read(const std::string& path) {
  const auto buffer = llvm::MemoryBuffer::getFile(path);
  require(buffer.getError(), path);
  return (*buffer)->getBuffer().str();
}

void write(const std::string& path, const std::string& text) {
  require(llvm::sys::fs::create_directories(llvm::sys::path::parent_path(path)), path);
  std::error_code error;
  llvm::raw_fd_ostream(path, error) << text;
  require(error, path);
}

void add_written(const std::string& folder, Headers& headers) {
  std::error_code error;
  for (llvm::sys::fs::recursive_directory_iterator entry(folder, error), end;
       !error && entry != end; entry.increment(error)) {
    if (llvm::sys::fs::is_directory(entry->path())) continue;
    headers[entry->path().substr(folder.size() + 1)] = read(entry->path());
  }
  require(error, folder);
}

void add_forwarding(StringRef table, Headers& headers) {
  for (const StringRef rule : llvm::split(table, "\n\n")) {
    if (rule.starts_with("#")) continue;
    llvm::SmallVector<StringRef> words;
    llvm::SplitString(rule, words);
    std::vector<std::string> forwarders;
    std::string folder;
    bool after_colon = false;
    for (const StringRef word : words) {
      const std::string path = (word.contains('/') ? "" : folder) + word.str();
      if (word == ":") {
        after_colon = true;
      } else if (word.ends_with("/")) {
        folder = word;
      } else if (!after_colon) {
        forwarders.push_back(path);
      } else {
        for (const std::string& header : forwarders) headers[header] += "#include <" + path + ">\n";
      }
    }
  }
}

/// A parameter, setter or field of an op's class.
struct Member {
  std::string type;
  std::string spelling;
  std::string op_name;
};

std::vector<Member> members(const llvm::json::Object& wrapper, StringRef key) {
  std::vector<Member> result;
  if (const llvm::json::Array* listed = wrapper.getArray(key)) {
    for (const llvm::json::Value& member : *listed) {
      const auto part = [&](size_t i) { return (*member.getAsArray())[i].getAsString()->str(); };
      result.push_back({part(0), part(1), part(2)});
    }
  }
  return result;
}

/// The public field of Attrs behind a setter, which is renamed where the setter is.
std::string attrs_field(const Member& setter) {
  StringRef type = setter.type;
  type.consume_front("const ");
  type.consume_back("&");
  const bool is_renamed = !StringRef(llvm::convertToCamelFromSnakeCase(setter.op_name))
                               .equals_insensitive(setter.spelling);
  const std::string name =
      is_renamed ? llvm::convertToSnakeFromCamelCase(setter.spelling) : setter.op_name;
  return fmt::format("{} {}_;", type.str(), name);
}

/// What lets the class stand for its only output, or for its node where it has no output.
std::string conversions(const std::vector<Member>& fields) {
  if (fields.empty()) return "operator Operation() const;";
  if (fields.size() > 1) return "";
  if (fields[0].type == "OutputList") return "Output operator[](size_t) const;";
  return "operator Output() const; operator Input() const; Node* node() const;";
}

/// Parameters go unnamed, which is quicker to parse.
std::string declare_class(const std::string& name, const llvm::json::Object& wrapper) {
  std::string parameters = "const Scope&";
  for (const Member& parameter : members(wrapper, "parameters"))
    parameters += ", " + parameter.type;
  std::string body = fmt::format("{}({});", name, parameters);

  if (const std::vector<Member> setters = members(wrapper, "setters"); !setters.empty()) {
    std::string attrs;
    std::string shortcuts;
    for (const Member& setter : setters) {
      const std::string method = fmt::format("Attrs {}({});", setter.spelling, setter.type);
      attrs += method + attrs_field(setter);
      shortcuts += "static " + method;
    }
    body += fmt::format("struct Attrs {{ Attrs(); {} }}; {} {}({}, const Attrs&);", attrs,
                        shortcuts, name, parameters);
  }
  const std::vector<Member> fields = members(wrapper, "fields");
  body += conversions(fields) + "Operation operation;";
  for (const Member& field : fields) body += fmt::format("{} {};", field.type, field.spelling);
  return fmt::format("class {} {{ public: {} }};\n", name, body);
}

void add_op_classes(StringRef catalog, Headers& headers) {
  std::multimap<std::string, std::string> aliases;
  Headers classes;
  // The catalog is sorted, so aliases come before classes.
  for (const StringRef line : llvm::split(catalog, '\n')) {
    const auto [kind, rest] = line.split(' ');
    auto [name, json] = rest.split(' ');
    if (kind == "alias") aliases.emplace(json.trim('"'), name);
    if (kind != "class") continue;
    const llvm::json::Value wrapper = cantFail(llvm::json::parse(json));
    std::string& text = classes[wrapper.getAsObject()->getString("header")->str()];
    name.consume_front("internal::");
    text += declare_class(name.str(), *wrapper.getAsObject());
    for (const auto& [target, alias] : llvm::make_range(aliases.equal_range(name.str()))) {
      text += fmt::format("typedef {} {};\n", target, alias);
    }
  }
  for (const auto& [stem, text] : classes) {
    headers["tensorflow/cc/ops/" + stem + ".h"] = fmt::format(
        "#pragma once\n#include <tensorflow/cc/framework/scope.h>\n"
        "namespace tensorflow::ops{} {{\n{}}}\n",
        stem.ends_with("_internal") ? "::internal" : "", text);
  }
}

}  // namespace

int main(int argc, char** argv) {
  const std::vector<std::string> arguments(argv + 1, argv + argc);
  if (arguments.size() != 3) {
    llvm::errs() << "usage: assemble_builtin_headers BUILTIN_FOLDER CATALOG OUTPUT_FOLDER\n";
    return 2;
  }
  Headers headers;
  add_written(arguments[0] + "/headers", headers);
  add_forwarding(read(arguments[0] + "/forwarding.txt"), headers);
  add_op_classes(read(arguments[1]), headers);

  const std::string tree = arguments[2] + "/builtin";
  require(llvm::sys::fs::remove_directories(tree), tree);
  std::string entries;
  for (const auto& [path, text] : headers) {
    write(fmt::format("{}/{}", tree, path), text);
    entries +=
        fmt::format("{{\"{}\", {{R\"graphlint({})graphlint\", {}}}}},\n", path, text, text.size());
  }
  write(arguments[2] + "/builtin_headers.inc", entries);
}
