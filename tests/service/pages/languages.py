"""Pages in German, and in the pseudo-language."""

from tests import pseudo

# All that a page says, aloud too. What is marked as another language, or as code, is left out.
_ALL_TEXT = """() => {
  const said = [document.title];
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  while (walker.nextNode()) {
    const node = walker.currentNode, holder = node.parentElement;
    if (holder.closest("script, style, noscript, code, kbd, textarea, body [lang]")) continue;
    if (node instanceof Text) said.push(node.data);
    else for (const name of ["title", "aria-label", "aria-valuetext", "placeholder", "alt", "label"]) {
      said.push(node.getAttribute(name) ?? "");
    }
  }
  return said.join(" ");
}"""  # noqa: E501


def bypasses_nothing(page, *own_words):
    """For a page in the pseudo-language. `own_words` are those that users have typed."""
    assert page.evaluate("document.documentElement.lang") == pseudo.CODE
    words = pseudo.bypassing(page.evaluate(_ALL_TEXT), *own_words)
    assert not words, words
