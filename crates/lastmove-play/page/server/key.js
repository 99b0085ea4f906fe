// The server's key. It is kept in local storage, which belongs to one port; a cookie would go to every port.

const NAME = "lastmove-key";

/** @type {string | null} For a browser that allows no storage. */
let unstored = null;

/** The ticket in the address, if there is one. */
export const ticket = () => new URLSearchParams(location.hash.slice(1)).get("ticket");

export function read() {
  try {
    return unstored ?? localStorage.getItem(NAME) ?? "";
  } catch {
    return "";
  }
}

/** @param {string} key */
export function keep(key) {
  try {
    localStorage.setItem(NAME, key);
  } catch {
    unstored = key;
  }
}

export function removeTicketFromAddress() {
  const fields = new URLSearchParams(location.hash.slice(1));
  fields.delete("ticket");
  history.replaceState(null, "", `#${fields}`);
}
