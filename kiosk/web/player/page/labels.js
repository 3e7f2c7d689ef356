// The page's words. They come with each state, in the station's language.

import { say } from "../elements.js";

let labels = {};
let language = null;

export const label = (key) => labels[key] ?? "";

export function setLabels(state) {
  if (state.language === language) return;
  ({ labels, language } = state);
  document.documentElement.lang = state.language;
  for (const each of document.querySelectorAll("[data-label]")) say(each, label(each.dataset.label));
  for (const each of document.querySelectorAll("[data-name]")) {
    each.setAttribute("aria-label", label(each.dataset.name));
  }
}

/** Gives an element another label. */
export function relabel(element, key) {
  element.dataset.label = key;
  say(element, label(key));
}
