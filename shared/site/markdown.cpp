#include "site/markdown.hpp"

#include <cmark-gfm-core-extensions.h>
#include <cmark-gfm.h>
#include <fmt/format.h>

#include <cctype>
#include <cstdlib>
#include <map>
#include <memory>
#include <vector>

#include "support/text.hpp"

namespace snake::site {
namespace {

// "Unsafe" keeps the HTML in our own pages, such as the <details> around an answer.
constexpr int kCmarkOptions = CMARK_OPT_UNSAFE;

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
    }
  }
  return text;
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

// Puts the node's children, with this HTML before and after them, in place of the node.
void replace_node(cmark_node* node, cmark_node_type type, const std::string& before,
                  const std::string& after = "") {
  cmark_node* custom = cmark_node_new(type);
  cmark_node_set_on_enter(custom, before.c_str());
  cmark_node_set_on_exit(custom, after.c_str());
  while (cmark_node* child = cmark_node_first_child(node)) {
    cmark_node_unlink(child);
    cmark_node_append_child(custom, child);
  }
  cmark_node_replace(node, custom);
  cmark_node_free(node);
}

void redirect_link(cmark_node* link, const MarkdownRules& rules) {
  if (const auto address = rules.address_of(cmark_node_get_url(link))) {
    cmark_node_set_url(link, address->c_str());
    return;
  }
  while (cmark_node* child = cmark_node_first_child(link)) {
    cmark_node_insert_before(link, child);
  }
  cmark_node_free(link);
}

}  // namespace

Article render_markdown(std::string_view markdown, const MarkdownRules& rules) {
  cmark_gfm_core_extensions_ensure_registered();
  const std::unique_ptr<cmark_parser, decltype(&cmark_parser_free)> parser(
      cmark_parser_new(kCmarkOptions), cmark_parser_free);
  cmark_parser_attach_syntax_extension(parser.get(), cmark_find_syntax_extension("table"));
  cmark_parser_feed(parser.get(), markdown.data(), markdown.size());
  const std::unique_ptr<cmark_node, decltype(&cmark_node_free)> document(
      cmark_parser_finish(parser.get()), cmark_node_free);

  Article article;
  std::map<std::string, int> uses_of_id;
  for (cmark_node* node : nodes_under(document.get())) {
    const cmark_node_type type = cmark_node_get_type(node);
    if (type == CMARK_NODE_LINK || type == CMARK_NODE_IMAGE) {
      redirect_link(node, rules);
    } else if (type == CMARK_NODE_CODE_BLOCK) {
      replace_node(node, CMARK_NODE_CUSTOM_BLOCK,
                   rules.code_block(cmark_node_get_fence_info(node), cmark_node_get_literal(node)));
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
      replace_node(node, CMARK_NODE_CUSTOM_BLOCK, fmt::format(R"(<h{} id="{}">)", level, id),
                   fmt::format("</h{}>", level));
    }
  }

  const std::unique_ptr<char, decltype(&std::free)> html(
      cmark_render_html(document.get(), kCmarkOptions,
                        cmark_parser_get_syntax_extensions(parser.get())),
      std::free);
  // A wide table scrolls inside its own box, which the keyboard can reach.
  article.html = replace_all(html.get(), "<table>", R"(<div class="table" tabindex="0"><table>)");
  article.html = replace_all(article.html, "</table>", "</table></div>");
  return article;
}

}  // namespace snake::site
