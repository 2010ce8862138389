// Updates a form in place, so that focus, the caret, scrolling and open folds survive an answer.

/**
 * Make an element's children match some HTML.
 * @param {Element} element
 * @param {string} html
 */
export function morph(element, html) {
  const template = document.createElement("template");
  template.innerHTML = html;
  morphChildren(element, template.content);
  // What a player has typed or picked is not in the markup, so equal markup may still hide it.
  for (const input of element.querySelectorAll("input")) {
    if (input.type === "checkbox") input.checked = input.defaultChecked;
    else if (input.value !== input.defaultValue) input.value = input.defaultValue;
  }
  for (const select of element.querySelectorAll("select")) {
    const chosen = select.querySelector("option[selected]")?.getAttribute("value");
    // Setting even the same value would force a layout.
    if (typeof chosen === "string" && select.value !== chosen) select.value = chosen;
  }
}

/** @param {Node} node */
function keyOf(node) {
  if (!(node instanceof Element)) return node.nodeName;
  const name = node.getAttribute("data-key") ?? node.getAttribute("data-script") ?? "";
  return `${node.nodeName} ${name}`;
}

/**
 * @param {Element} parent
 * @param {Node} wanted
 */
function morphChildren(parent, wanted) {
  /** @type {Map<string, ChildNode[]>} */
  const spare = new Map();
  for (const node of [...parent.childNodes].reverse()) {
    const key = keyOf(node);
    spare.get(key)?.push(node) ?? spare.set(key, [node]);
  }
  const pairs = [...wanted.childNodes].map((next) => ({
    next,
    old: spare.get(keyOf(next))?.pop(),
  }));
  // Removing first means that a node which stays is not moved, which would cost it the focus.
  for (const nodes of spare.values()) for (const node of nodes) node.remove();
  let place = parent.firstChild;
  for (const { next, old } of pairs) {
    if (old && old === place) place = old.nextSibling;
    else parent.insertBefore(old ?? next, place);
    if (old instanceof Element && next instanceof Element) morphElement(old, next);
    else if (old && old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
  }
}

/**
 * @param {Element} old
 * @param {Element} next
 */
function morphElement(old, next) {
  const same = next.getAttribute("data-same");
  if (same !== null && same === old.getAttribute("data-same")) return;
  if (old.isEqualNode(next)) return; // most of a large answer is as it was
  const kept = ["open", ...(next.getAttribute("data-keep")?.split(" ") ?? [])];
  for (const name of old.getAttributeNames()) {
    if (!next.hasAttribute(name) && !kept.includes(name)) old.removeAttribute(name);
  }
  for (const { name, value } of next.attributes) {
    if (old.getAttribute(name) !== value && !kept.includes(name)) old.setAttribute(name, value);
  }
  if (next.hasAttribute("data-insist")) old.setAttribute("open", "");
  morphChildren(old, next);
}
