#include "frontend/roles.h"

#include <clang/Basic/IdentifierTable.h>
#include <llvm/ADT/StringExtras.h>

namespace graphlint::frontend {
namespace {

namespace tok = clang::tok;
using Kinds = llvm::ArrayRef<tok::TokenKind>;

/// Enough to see the end of most lists of template arguments.
constexpr size_t kLookAhead = 32;

bool is_any(tok::TokenKind kind, Kinds kinds) { return llvm::is_contained(kinds, kind); }

bool opens_template_arguments(Kinds ahead) {
  if (ahead.front() != tok::less) return false;
  int depth = 0;
  for (const tok::TokenKind kind : ahead) {
    depth += (kind == tok::less) - (kind == tok::greater) - 2 * (kind == tok::greatergreater);
    if (depth <= 0) return true;
    if (is_any(kind, {tok::semi, tok::ampamp, tok::pipepipe, tok::question, tok::l_brace,
                      tok::period, tok::arrow})) {
      break;
    }
  }
  return false;
}

/// `Mat` and `size_t`, but not `CV_PI` or `width`.
bool is_spelled_like_a_type(llvm::StringRef name) {
  return name.ends_with("_t") || (llvm::isUpper(name.front()) && llvm::any_of(name, llvm::isLower));
}

}  // namespace

Role guess_role(Sources& sources, clang::SourceLocation name, bool in_function) {
  const std::vector<Sources::Token>& tokens = sources.tokens();
  const auto kind_at = [&](size_t i) { return i < tokens.size() ? tokens[i].kind : tok::semi; };
  const size_t index = sources.span(name).begin;
  std::vector<tok::TokenKind> ahead = sources.look_ahead(name, kLookAhead);
  ahead.resize(kLookAhead, tok::eof);
  const bool is_member = is_any(kind_at(index - 1), {tok::period, tok::arrow, tok::kw_template});
  size_t first = index;
  while (kind_at(first - 1) == tok::coloncolon)
    first -= kind_at(first - 2) == tok::identifier ? 2 : 1;
  const tok::TokenKind before = kind_at(first - 1);
  if (is_any(before, {tok::kw_public, tok::kw_protected, tok::kw_private})) return Role::Base;
  if (before == tok::kw_namespace) return Role::Namespace;
  if (opens_template_arguments(ahead)) return is_member ? Role::MemberTemplate : Role::Template;
  if (is_member || index >= tokens.size() || !tokens[index].name) return Role::Member;

  const auto is_declarator = [](tok::TokenKind kind) {
    return is_any(kind, {tok::star, tok::amp, tok::ampamp, tok::kw_const});
  };
  const auto after = std::find_if_not(ahead.begin(), ahead.end() - 2, is_declarator);
  const bool looks_like_type = is_spelled_like_a_type(tokens[index].name->getName());

  bool is_type = false;
  if (is_any(before, {tok::kw_const, tok::kw_new, tok::kw_static, tok::kw_typedef})) {
    is_type = true;
  } else if (after != ahead.begin()) {
    is_type = looks_like_type || is_any(before, {tok::semi, tok::l_brace, tok::r_brace}) ||
              is_any(*after, {tok::r_paren, tok::greater, tok::greatergreater, tok::comma});
  } else if (is_any(*after, {tok::greater, tok::greatergreater})) {
    is_type = is_any(before, {tok::less, tok::comma}) && after[1] != tok::numeric_constant;
  } else if (is_any(*after, {tok::comma, tok::r_paren})) {
    const bool is_cast =
        before == tok::l_paren && *after == tok::r_paren &&
        !is_any(kind_at(first - 2), {tok::identifier, tok::kw_if, tok::kw_while}) &&
        is_any(after[1], {tok::identifier, tok::numeric_constant, tok::l_paren});
    is_type = is_cast || (looks_like_type && (!in_function || before == tok::less));
  } else if (*after == tok::l_paren) {
    is_type = before == tok::less && looks_like_type;
  } else {
    is_type = is_any(*after, {tok::identifier, tok::l_brace, tok::kw_operator, tok::coloncolon});
  }
  if (!is_type) {
    return ahead.front() == tok::l_paren || before == tok::r_paren ? Role::SureValue : Role::Value;
  }
  const bool is_argument =
      before == tok::less || is_any(*after, {tok::greater, tok::greatergreater});
  return is_argument || after != ahead.begin() ? Role::SureType : Role::Type;
}

}  // namespace graphlint::frontend
