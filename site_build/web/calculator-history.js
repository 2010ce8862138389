// Keeps each form's inputs and dice in the page's entry in the history, for Back and Reload.

/** @typedef {{inputs: Record<string, string>, seed: number}} Filling */

/** @param {HTMLFormElement} form */
function keyOf(form) {
  return `${form.getAttribute("id")} ${form.dataset.calculator}`;
}

/**
 * How a form was left, if the player has come back to it.
 * @param {HTMLFormElement} form
 * @returns {Filling | undefined}
 */
export function recall(form) {
  return history.state?.[keyOf(form)];
}

/**
 * @param {HTMLFormElement} form
 * @param {Filling} filling
 * @param {string} query For the address, if the form has the page to itself.
 */
export function remember(form, filling, query) {
  const address = "ownPage" in form.dataset ? location.pathname + (query && `?${query}`) : null;
  history.replaceState({ ...history.state, [keyOf(form)]: filling }, "", address);
}
