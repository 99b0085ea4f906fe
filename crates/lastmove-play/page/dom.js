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
 * A player's name after a piece like theirs, which bears the L of Left or the 1 of Player 1.
 * @param {import("./api").View} view
 * @param {import("./api").Seat} seat
 */
export function player(view, seat) {
  const name = view.names[seat];
  const badge = make("span", `badge ${seat}`, name.replace("Player ", "").charAt(0));
  badge.ariaHidden = "true";
  return make("span", "", badge, name);
}
