// Makes and finds elements. Text from a game or a person only ever becomes a text node.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string | null | false)[]} children Those that are null or false are left out.
 */
export function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children.filter((child) => child !== null && child !== false));
  return element;
}

/**
 * @template {HTMLElement} Kind
 * @param {string} id
 * @param {new () => Kind} kind
 */
export function find(id, kind) {
  const element = document.getElementById(id);
  if (!(element instanceof kind)) throw new Error(`the page has no #${id}`);
  return element;
}

/**
 * @param {string} className
 * @param {() => void} action
 * @param {(Node | string | null | false)[]} children
 */
export function button(className, action, ...children) {
  const element = make("button", className, ...children);
  element.type = "button";
  element.addEventListener("click", action);
  return element;
}

/**
 * @param {string} svg
 * @param {string} description
 */
export function picture(svg, description) {
  const image = make("img", "");
  image.src = `data:image/svg+xml,${encodeURIComponent(svg)}`;
  image.alt = description;
  return image;
}

/**
 * A piece like a player's, which bears the L of Left or the 1 of Player 1.
 * @param {import("./api").View} view
 * @param {import("./api").Seat} seat
 */
export function badge(view, seat) {
  const piece = make("span", `badge ${seat}`, view.names[seat].replace("Player ", "").charAt(0));
  piece.ariaHidden = "true";
  return piece;
}

/** @type {(view: import("./api").View, seat: import("./api").Seat) => HTMLElement} */
export const player = (view, seat) => make("span", "", badge(view, seat), view.names[seat]);

/**
 * Text in which whatever stands between backticks is shown as code.
 * @param {string} text
 */
export function prose(text) {
  return text.split(/`([^`]*)`/).map((piece, index) => (index % 2 === 1 ? make("code", "", piece) : piece));
}
