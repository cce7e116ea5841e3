// Builds elements. Strings always become text, so nothing that a person typed is ever read as markup.

function build(element, classes, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (value === false || value == null) continue;
    if (name.startsWith("on")) element.addEventListener(name.slice(2), value);
    else if (name === "style") for (const rule of Object.entries(value)) element.style.setProperty(...rule);
    else element.setAttribute(name, value === true ? "" : value);
  }
  if (classes.length) element.classList.add(...classes.filter(Boolean));
  element.append(...present(children));
  return element;
}

const present = (children) => children.flat(Infinity).filter((child) => child || child === 0);

/** An HTML element: `h("p.hint", {id: "tip"}, "Words")`. */
export function h(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElement(tag), classes, attributes, children);
}

/** An SVG element. */
export function s(selector, attributes = {}, ...children) {
  const [tag, ...classes] = selector.split(".");
  return build(document.createElementNS("http://www.w3.org/2000/svg", tag), classes, attributes, children);
}

export const byId = (id) => document.getElementById(id);

export function fill(element, ...children) {
  element.replaceChildren(...present(children));
}

const shown = new WeakMap();

/** Refills the element only when `facts` have changed, so that a tap or the focus is not lost in between. */
export function refill(element, facts, make) {
  const signature = JSON.stringify(facts);
  if (shown.get(element) === signature) return;
  shown.set(element, signature);
  const focused = element.contains(document.activeElement) && document.activeElement.textContent;
  fill(element, make());
  if (focused) [...element.querySelectorAll("button")].find((button) => button.textContent === focused)?.focus();
}

/** Keeps one child for each item, by key. */
export function sync(parent, items, keyOf, make, update = () => {}) {
  const old = new Map([...parent.children].map((child) => [child.dataset.key, child]));
  for (const item of items) {
    const key = String(keyOf(item));
    const child = old.get(key) ?? parent.appendChild(make(item));
    child.dataset.key = key;
    old.delete(key);
    update(child, item);
  }
  for (const child of old.values()) child.remove();
}

/** The attributes that make a drawing answer to a click, Enter and Space. */
export function asButton(label, act) {
  const onkeydown = (event) => {
    if (event.key !== "Enter" && event.key !== " ") return;
    event.preventDefault();
    event.stopPropagation();
    act(event);
  };
  return { role: "button", tabindex: 0, "aria-label": label, onclick: act, onkeydown };
}

export const button = (label, onclick, look = "", attributes = {}) =>
  h(`button.${look}`, { type: "button", onclick, ...attributes }, label);
