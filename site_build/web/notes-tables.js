// Sorting and filtering for the tables that queries make.

import { make } from "./place.js";

const WORTH_A_FILTER = 4;
const collator = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });

/** @param {HTMLElement} article */
export function enliven(article) {
  for (const table of article.querySelectorAll("table")) {
    if (!("query" in table.dataset)) continue;
    for (const heading of table.tHead?.rows[0].cells ?? []) {
      const button = make("button", { type: "button" }, ...heading.childNodes);
      button.addEventListener("click", () => sort(table, heading));
      heading.append(button);
    }
    if (table.tBodies[0].rows.length >= WORTH_A_FILTER) addFilter(table);
  }
}

/**
 * @param {HTMLTableElement} table
 * @param {HTMLTableCellElement} heading
 */
function sort(table, heading) {
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of table.querySelectorAll("th")) other.ariaSort = null;
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const body = table.tBodies[0];
  const keyed = [...body.rows].map((row) => ({
    row,
    text: row.cells[heading.cellIndex].textContent,
  }));
  keyed.sort((one, other) => sign * compare(one.text, other.text));
  for (const { row } of keyed) body.append(row);
}

/**
 * Numbers come first, by value: a collator alone would misplace -2 and 1.25.
 * @param {string} one
 * @param {string} other
 */
function compare(one, other) {
  const [first, second] = [one, other].map((text) => Number(text.replaceAll(",", "") || NaN));
  if (isNaN(first) && isNaN(second)) return collator.compare(one, other);
  return Number(isNaN(first)) - Number(isNaN(second)) || first - second;
}

/** @param {string} text */
function folded(text) {
  return text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
}

/** @param {HTMLTableElement} table */
function addFilter(table) {
  const input = make("input", {
    type: "search",
    placeholder: "Filter",
    "aria-label": "Filter rows",
  });
  const count = make("span", { role: "status" });
  const rows = [...table.tBodies[0].rows].map((row) => ({
    row,
    text: folded([...row.cells].map((cell) => cell.textContent).join("\n")),
  }));
  input.addEventListener("input", () => {
    const words = folded(input.value).split(/\s+/);
    for (const { row, text } of rows) row.hidden = !words.every((word) => text.includes(word));
    const shown = rows.filter(({ row }) => !row.hidden).length;
    count.textContent = input.value ? `${shown} of ${rows.length}` : "";
  });
  table.parentElement?.before(make("p", { class: "table-filter" }, input, count));
}
