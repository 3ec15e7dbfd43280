/**
 * @typedef {object} Comparison
 * @property {string} caption
 * @property {string[]} headings
 * @property {string[][]} rows
 * @property {[number, number][]} best The row and the column of each cell that wins.
 * @property {string} note
 *
 * @typedef {object} Figure
 * @property {string} name
 * @property {string} description
 * @property {number} inches Its width.
 * @property {string} image
 * @property {string | null} narrowImage The same, with its panels arranged for a phone.
 * @property {string | null} csv
 *
 * @typedef {{reason: string, points: string[]}} Failure
 *
 * @typedef {object} Findings What pages/report.py gives the page.
 * @property {string[]} setup
 * @property {Comparison[]} cases
 * @property {[string, string][]} glossary
 * @property {string[]} findings
 * @property {Comparison[]} comparisons
 * @property {Failure[]} failures
 * @property {string} failuresNote
 * @property {Figure[]} figures
 * @property {Table[]} tables
 * @property {string} config
 * @property {string} version
 */

const PHONE = "(max-width: 600px)";
const PHONE_INCHES = 5;
const MAX_POINTS_IN_VIEW = 5;

/** @type {Findings} */
const report = data;
const enlarged = /** @type {HTMLDialogElement} */ (part("#enlarged"));

/** @param {string[]} texts */
const itemsOf = (texts) => texts.map((text) => html("li", {}, text));

/** @param {Comparison} comparison */
function comparisonView({ caption, headings, rows, best, note }) {
  const wins = new Set(best.map(String));
  const lines = rows.map((cells, row) =>
    cells.map((text, column) => {
      const marked = wins.has(String([row, column])) ? html("strong", {}, text) : text;
      return column === 0 ? html("th", { scope: "row" }, marked) : html("td", {}, marked);
    }),
  );
  const table = html(
    "table",
    { "aria-label": caption },
    html("thead", {}, html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)))),
    html("tbody", {}, ...lines.map((cells) => html("tr", {}, ...cells))),
  );
  return html(
    "div",
    { class: "comparison" },
    html("h3", {}, caption),
    html("div", { class: "scrolls", tabindex: 0, role: "region", "aria-label": caption }, table),
    html("p", { class: "note" }, note),
  );
}

/** @param {Failure} failure */
function failureView({ reason, points }) {
  const list = html("ul", {}, ...itemsOf(points));
  const isLong = points.length > MAX_POINTS_IN_VIEW;
  const named = isLong ? html("details", {}, html("summary", {}, `${points.length} points`), list) : list;
  return html("div", { class: "failure" }, named, html("pre", {}, reason));
}

/** @param {Figure} figure */
function figureView({ name, description, inches, image, narrowImage, csv }) {
  const style = `--inches: ${inches}`;
  const enlarge = () => {
    part("#enlarged .scrolls").replaceChildren(html("img", { src: image, alt: description, style }));
    enlarged.showModal();
  };
  const narrow = narrowImage ? [html("source", { media: `screen and ${PHONE}`, srcset: narrowImage })] : [];
  const picture = html("picture", {}, ...narrow, html("img", { src: image, alt: description, style }));
  picture.addEventListener("click", enlarge);
  const controls = [
    button("Enlarge", enlarge),
    downloadButton("Download SVG", `${name}.svg`, () => image),
    downloadButton("Download PNG", `${name}.png`, () => pngOf(image, inches)),
    ...(csv === null ? [] : textButtons("CSV", `${name}.csv`, () => csv)),
  ];
  return html(
    "figure",
    { class: !narrowImage && inches > PHONE_INCHES ? "wide" : "" },
    html("div", { class: "scrolls" }, picture),
    html("figcaption", { class: "controls" }, ...controls),
  );
}

/**
 * @param {string} id
 * @param {(Node | string)[]} content
 */
function fillOrRemove(id, content) {
  if (content.length) part(id).append(...content);
  else part(id).closest("section")?.remove();
}

const tables = report.tables.map((table) => new TableView(table));

/** @param {boolean} printing */
function preparePrint(printing) {
  for (const table of tables) {
    if (printing) table.fillForPrint();
    else table.printed.replaceChildren();
  }
  for (const folded of document.querySelectorAll("details")) folded.open = printing;
}

part("#setup").append(...itemsOf(report.setup));
part("#cases").append(...report.cases.map(comparisonView));
part("#glossary").append(...report.glossary.flatMap(([term, it]) => [html("dt", {}, term), html("dd", {}, it)]));
part("#findings").append(...itemsOf(report.findings));
fillOrRemove("#comparisons", report.comparisons.map(comparisonView));
fillOrRemove("#failures", [
  ...report.failures.map(failureView),
  ...(report.failuresNote ? [html("p", { class: "note" }, report.failuresNote)] : []),
]);
part("#figures").append(
  ...(report.figures.length ? report.figures.map(figureView) : ["No point has a result to draw."]),
);
part("#tables").append(...tables.map((table) => table.section));
part("#config").textContent = report.config;
part("#config").before(
  html("div", { class: "controls" }, ...textButtons("config", "config.yaml", () => report.config)),
);
part("#version").textContent = `Simulated by mpesim ${report.version}.`;
for (const [place, heading] of [...document.querySelectorAll("h2")].entries()) {
  heading.id = `part-${place + 1}`;
  part("nav").append(html("a", { href: `#${heading.id}` }, heading.textContent));
}
window.addEventListener("beforeprint", () => preparePrint(true));
window.addEventListener("afterprint", () => preparePrint(false));
matchMedia("print").addEventListener("change", ({ matches }) => preparePrint(matches));
