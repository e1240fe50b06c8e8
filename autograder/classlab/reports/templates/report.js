"use strict";
// Laying out thousands of rows at each key press would lag, so the rest wait behind a button.
const FIRST_ROWS = 200;
const [search, everyone, shown, all] = ["search", "everyone", "shown", "all"].map((id) =>
  document.getElementById(id),
);
const body = document.querySelector("tbody");
const headings = [...document.querySelectorAll("thead th")];
const collator = new Intl.Collator(undefined, { numeric: true });
const folded = (text) => text.normalize("NFD").replace(/\p{M}/gu, "").toLowerCase();
const rows = [...body.rows].map((element) => ({
  element,
  text: folded(element.textContent),
  patterns: element.dataset.patterns.split(" "),
  values: [...element.cells].map((cell) =>
    "value" in cell.dataset ? Number(cell.dataset.value) : cell.textContent.trim(),
  ),
}));
let pattern = null;

function show(limit = FIRST_ROWS) {
  const words = folded(search.value).split(/\s+/);
  const matches = rows.filter(
    (row) =>
      (pattern === null || row.patterns.includes(pattern)) &&
      words.every((word) => row.text.includes(word)),
  );
  body.replaceChildren();
  body.append(...matches.slice(0, limit).map((row) => row.element));
  shown.textContent = `${matches.length} of ${rows.length}`;
  all.textContent = `Show all ${matches.length}`;
  all.hidden = matches.length <= limit;
  everyone.hidden = pattern === null;
}

function sortBy(heading) {
  const column = headings.indexOf(heading);
  const sign = heading.ariaSort === "ascending" ? -1 : 1;
  for (const other of headings) other.ariaSort = null;
  heading.ariaSort = sign > 0 ? "ascending" : "descending";
  const compare = (a, b) => (typeof a === "number" ? a - b : collator.compare(a, b));
  rows.sort((a, b) => sign * compare(a.values[column], b.values[column]));
  show();
}

function narrowTo(button) {
  pattern = button.dataset.pattern ?? null;
  everyone.textContent = `Clear filter (${button.dataset.label})`;
  search.value = "";
  show();
  search.focus({ preventScroll: true });
  document.getElementById("students").scrollIntoView();
}

for (const heading of headings) heading.addEventListener("click", () => sortBy(heading));
for (const button of [everyone, ...document.querySelectorAll("[data-pattern]")]) {
  button.addEventListener("click", () => narrowTo(button));
}
search.addEventListener("input", () => show());
all.addEventListener("click", () => {
  show(Infinity);
  body.rows[FIRST_ROWS].querySelector("a").focus();
});
sortBy(headings[0]);
