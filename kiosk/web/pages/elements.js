// Builds and updates elements. Only `fragment` takes a string for markup.

export const byId = (id) => document.getElementById(id);

/** `make("p.note.big", "Hello")`. Children that are false or null are left out. */
export function make(selector, ...children) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  element.classList.add(...classes);
  element.append(...children.filter((child) => child !== false && child !== null));
  return element;
}

/** Leaves equal text alone, so that a screen reader does not say it again. */
export function say(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/** Sets a field only when the kiosk's value changes, or a state on its way would undo a choice. */
export function follow(field, value) {
  if (field.followed !== value) field[valueName(field)] = field.followed = value;
}

export const valueName = (field) => (field.type === "checkbox" ? "checked" : "value");

export const fragment = (html) => document.createRange().createContextualFragment(html);

/** Changes only what differs, so that bands glide and a screen reader hears only the news. */
export function patch(shown, wanted) {
  const children = [...wanted.childNodes];
  while (shown.childNodes.length > children.length) shown.lastChild.remove();
  children.forEach((next, n) => {
    const old = shown.childNodes[n];
    if (!old) return shown.append(next);
    if (old.isEqualNode(next)) return;
    if (!next.tagName || old.tagName !== next.tagName) return old.replaceWith(next);
    for (const name of old.getAttributeNames()) next.hasAttribute(name) || old.removeAttribute(name);
    for (const { name, value } of next.attributes) old.setAttribute(name, value);
    patch(old, next);
  });
}

/** Animates an element, unless the browser asks for reduced motion. Resolves when it is still. */
export async function move(element, frames, timing) {
  if (!matchMedia("(prefers-reduced-motion)").matches) await element.animate(frames, timing).finished;
}
