const ROWS_AT_A_TIME = 500;
const part = (selector) => document.querySelector(selector);
const rows = data.rows.map((cells, place) => [String(place + 1), ...cells]);
const columns = [{ name: "point", label: "For mpesim explain --point", role: "key" }, ...data.columns];
const isNumber = (cell) => /^-?\d+(\.\d+)?(e[-+]?\d+)?$/i.test(cell);
let rowsShown = ROWS_AT_A_TIME;

function showRows() {
  const rounded = (cell, place) =>
    columns[place].role === "result" && cell.includes(".") && isNumber(cell) && Math.abs(cell) < 1e6
      ? Number(Number(cell).toPrecision(6))
      : cell;
  const shown = rows.slice(0, rowsShown);
  part("tbody").replaceChildren(...shown.map((cells) => tableRow(cells.map(rounded))));
  part("#more").hidden = shown.length === rows.length;
  part("#extent").textContent = [
    rows.length < data.points ? `This page holds the first ${rows.length} of ${data.points} points; results.csv has them all.` : "",
    shown.length < rows.length ? `${shown.length} of ${rows.length} rows are shown.` : "",
    "Choose a heading to sort by it.",
  ].join(" ");
}

// Empty cells go last, whichever way the column is sorted.
function sortBy(heading, place) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of heading.parentElement.children) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const { compare } = new Intl.Collator("en", { numeric: true });
  const order = (a, b) => (isNumber(a) && isNumber(b) ? a - b : compare(a, b));
  rows.sort(({ [place]: a }, { [place]: b }) => (a === "") - (b === "") || sign * order(a, b));
  showRows();
}

part("thead tr").append(...columns.map(({ name, label }, place) => {
  const heading = html("th", { scope: "col" }, html("button", { title: label }, name));
  heading.addEventListener("click", () => sortBy(heading, place));
  return heading;
}));
part("#more").addEventListener("click", () => {
  rowsShown *= 2;
  showRows();
});
part("#findings").append(...data.findings.map((text) => html("li", {}, text)));
const figures = Object.entries(data.figures).map(([name, image]) =>
  html("img", { alt: `The figure of ${name}`, src: `data:image/svg+xml;base64,${image}` }));
part("#figures").append(...(figures.length ? figures : ["No point has a result to draw."]));
part("#config").textContent = data.config;
part("#version").textContent = `Simulated by mpesim ${data.version}.`;
showRows();
