#include "markdown/markdown.hpp"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>
#include <fmt/format.h>

#include <cctype>
#include <charconv>
#include <cstdlib>
#include <map>
#include <memory>
#include <vector>

#include "support/text.hpp"

namespace snake::markdown {
namespace {

// A node and all the nodes under it, in reading order.
std::vector<cmark_node*> nodes_under(cmark_node* root) {
  std::vector<cmark_node*> nodes;
  const std::unique_ptr<cmark_iter, decltype(&cmark_iter_free)> walk(cmark_iter_new(root),
                                                                     cmark_iter_free);
  for (cmark_event_type event{}; (event = cmark_iter_next(walk.get())) != CMARK_EVENT_DONE;) {
    if (event == CMARK_EVENT_ENTER) {
      nodes.push_back(cmark_iter_get_node(walk.get()));
    }
  }
  return nodes;
}

std::string plain_text(cmark_node* root) {
  std::string text;
  for (cmark_node* node : nodes_under(root)) {
    if (const char* literal = cmark_node_get_literal(node)) {
      text += literal;
    } else if (cmark_node_get_type(node) == CMARK_NODE_SOFTBREAK) {
      text += ' ';
    }
  }
  return text;
}

bool is_table_cell(cmark_node* node) {
  return std::string_view(cmark_node_get_type_string(node)) == "table_cell";
}

std::string heading_id(std::string_view heading) {
  std::string id;
  for (const char sign : heading) {
    const auto byte = static_cast<unsigned char>(sign);
    if (sign == ' ') {
      id += '-';
    } else if (std::isalnum(byte) != 0 || sign == '-' || sign == '_' || byte >= 0x80) {
      id += static_cast<char>(std::tolower(byte));
    }
  }
  return id;
}

void move_children(cmark_node* from, cmark_node* to) {
  while (cmark_node* child = cmark_node_first_child(from)) {
    cmark_node_append_child(to, child);
  }
}

// Puts the node's children, with this HTML before and after them, in place of the node.
void replace_node(cmark_node* node, cmark_node_type type, const std::string& before,
                  const std::string& after = "") {
  cmark_node* custom = cmark_node_new(type);
  cmark_node_set_on_enter(custom, before.c_str());
  cmark_node_set_on_exit(custom, after.c_str());
  move_children(node, custom);
  cmark_node_replace(node, custom);
  cmark_node_free(node);
}

class Document {
 public:
  explicit Document(std::string_view markdown) {
    cmark_gfm_core_extensions_ensure_registered();
    cmark_parser_attach_syntax_extension(parser_.get(), cmark_find_syntax_extension("table"));
    cmark_parser_feed(parser_.get(), markdown.data(), markdown.size());
    root_.reset(cmark_parser_finish(parser_.get()));
  }

  std::vector<cmark_node*> nodes() const { return nodes_under(root_.get()); }

  std::string html() const {
    return taken(cmark_render_html(root_.get(), CMARK_OPT_DEFAULT,
                                   cmark_parser_get_syntax_extensions(parser_.get())));
  }

  std::string markdown() const {
    return taken(cmark_render_commonmark(root_.get(), CMARK_OPT_DEFAULT, 0));
  }

 private:
  static std::string taken(char* text) {
    return std::unique_ptr<char, decltype(&std::free)>(text, std::free).get();
  }

  std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser_{
      cmark_parser_new(CMARK_OPT_DEFAULT), cmark_parser_free};
  std::unique_ptr<cmark_node, decltype(&cmark_node_free)> root_{nullptr, cmark_node_free};
};

std::string unescape_address(std::string_view address) {
  std::string text;
  while (!address.empty()) {
    unsigned char byte = 0;
    const char* const start = address.data();
    const bool is_escape = address.size() >= 3 && address.front() == '%' &&
                           std::from_chars(start + 1, start + 3, byte, 16).ptr == start + 3;
    text += is_escape ? static_cast<char>(byte) : address.front();
    address.remove_prefix(is_escape ? 3 : 1);
  }
  return text;
}

bool leads_to_the_web(std::string_view target) {
  const std::string lower = lower_case(target);
  return lower.starts_with("https://") || lower.starts_with("http://") ||
         lower.starts_with("mailto:");
}

std::optional<std::string> new_address(const std::string& target, bool is_picture,
                                       const Redirect& redirect) {
  if (target.starts_with('#') || leads_to_the_web(target)) {
    return target;
  }
  const std::string path = target.substr(0, target.find_first_of("?#"));
  if (path.empty() || has(path.substr(0, path.find('/')), ":") || path.starts_with("//")) {
    return std::nullopt;
  }
  const std::optional<std::string> address = redirect({unescape_address(path), is_picture});
  return address ? std::optional(*address + target.substr(path.size())) : std::nullopt;
}

void redirect_all(const Document& document, const Redirect& redirect) {
  for (cmark_node* node : document.nodes()) {
    const bool is_picture = cmark_node_get_type(node) == CMARK_NODE_IMAGE;
    if (!is_picture && cmark_node_get_type(node) != CMARK_NODE_LINK) {
      continue;
    }
    if (const auto address = new_address(cmark_node_get_url(node), is_picture, redirect)) {
      cmark_node_set_url(node, address->c_str());
      continue;
    }
    while (cmark_node* child = cmark_node_first_child(node)) {
      cmark_node_insert_before(node, child);
    }
    cmark_node_free(node);
  }
}

void picture_to_link(cmark_node* picture) {
  cmark_node* link = cmark_node_new(CMARK_NODE_LINK);
  cmark_node_set_url(link, cmark_node_get_url(picture));
  move_children(picture, link);
  cmark_node_replace(picture, link);
  cmark_node_free(picture);
}

bool is_comment(std::string_view html) {
  return html.starts_with("<!--") && html.find("-->", 4) + 3 == html.size();
}

bool is_plain_fold(std::string_view html) {
  std::string rest(html);
  for (const char* tag : {"<details>", "</details>", "<summary>", "</summary>"}) {
    rest = replace_all(rest, tag, " ");
  }
  return !has(rest, "<");
}

void disarm_html(cmark_node* node, const Comment& comment) {
  const bool is_block = cmark_node_get_type(node) == CMARK_NODE_HTML_BLOCK;
  std::string html = cmark_node_get_literal(node);
  html.erase(html.find_last_not_of(" \n") + 1);
  if (is_block && is_comment(html)) {
    const std::string_view inside = std::string_view(html).substr(4, html.size() - 7);
    replace_node(node, CMARK_NODE_CUSTOM_BLOCK, comment(trimmed(inside)));
  } else if (is_comment(html)) {
    cmark_node_free(node);
  } else if (is_block && is_plain_fold(html)) {
    replace_node(node, CMARK_NODE_CUSTOM_BLOCK, html);
  } else {
    cmark_node* text = cmark_node_new(is_block ? CMARK_NODE_CODE_BLOCK : CMARK_NODE_TEXT);
    cmark_node_set_literal(text, html.c_str());
    cmark_node_replace(node, text);
    cmark_node_free(node);
  }
}

}  // namespace

std::string redirect_links(std::string_view markdown, const Redirect& redirect) {
  const Document document(markdown);
  redirect_all(document, redirect);
  return document.markdown();
}

Article to_html(std::string_view markdown, const Redirect& redirect, const CodeBlock& code_block,
                const Comment& comment) {
  const Document document(markdown);
  redirect_all(document, redirect);
  Article article;
  std::map<std::string, int> uses_of_id;
  for (cmark_node* node : document.nodes()) {
    const cmark_node_type type = cmark_node_get_type(node);
    if ((type == CMARK_NODE_PARAGRAPH || is_table_cell(node)) && !article.sections.empty()) {
      article.sections.back().text += plain_text(node) + " ";
    } else if (type == CMARK_NODE_IMAGE && leads_to_the_web(cmark_node_get_url(node))) {
      picture_to_link(node);
    } else if (type == CMARK_NODE_HTML_BLOCK || type == CMARK_NODE_HTML_INLINE) {
      disarm_html(node, comment);
    } else if (type == CMARK_NODE_CODE_BLOCK) {
      replace_node(node, CMARK_NODE_CUSTOM_BLOCK,
                   code_block(cmark_node_get_fence_info(node), cmark_node_get_literal(node)));
    } else if (type == CMARK_NODE_HEADING) {
      const std::string heading = plain_text(node);
      if (article.title.empty()) {
        article.title = heading;
      }
      std::string id = heading_id(heading);
      if (const int earlier = uses_of_id[id]++; earlier > 0) {
        id += fmt::format("-{}", earlier);
      }
      const int level = cmark_node_get_heading_level(node);
      article.sections.push_back({level, id, heading, ""});
      replace_node(node, CMARK_NODE_CUSTOM_BLOCK, fmt::format(R"(<h{} id="{}">)", level, id),
                   fmt::format("</h{}>", level));
    }
  }

  // A wide table scrolls inside its own box, which the keyboard can reach.
  article.html =
      replace_all(document.html(), "<table>", R"(<div class="table" tabindex="0"><table>)");
  article.html = replace_all(article.html, "</table>", "</table></div>");
  return article;
}

std::string escape_address(std::string_view text) {
  std::string address;
  for (const char sign : text) {
    const auto byte = static_cast<unsigned char>(sign);
    const bool is_plain = std::isalnum(byte) != 0 || has("_-./", {&sign, 1});
    address += is_plain ? std::string(1, sign) : fmt::format("%{:02X}", byte);
  }
  return address;
}

}  // namespace snake::markdown
