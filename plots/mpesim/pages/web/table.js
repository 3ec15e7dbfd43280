// A table of points, or of their means, that sorts, filters and prints.

/**
 * @typedef {object} Column
 * @property {string} name
 * @property {string} label
 * @property {string} unit
 * @property {"key" | "outcome" | "result" | "mean" | "low" | "high"} role
 * @property {string[]} guarded The cells that a spreadsheet would take for formulas.
 *
 * @typedef {object} Table
 * @property {string} file
 * @property {boolean} isOfMeans
 * @property {boolean} isWhole
 * @property {Column[]} columns
 * @property {string[]} lastColumns Those to show after the others.
 * @property {string[][]} rows
 *
 * @typedef {Column & {place: number}} Placed A column, and where a row has its cell.
 */

const ROWS_AT_A_TIME = 500;
const MAX_CHOICES = 100;
const MAX_SHARE_OF_KEYS = 0.55;
const LONG_KEY_CHARACTERS = 30;
const POINT_DIGITS = 6;
const MEAN_DIGITS = 4;
const PRINTED_CHARACTERS = 120;
const COMPARISON = /^([\w.]+)(<=|>=|<|>|=)(.+)$/;
const collator = new Intl.Collator("en", { numeric: true });

/** @param {string} cell */
const isNumber = (cell) => /^-?\d+(\.\d+)?(e[-+]?\d+)?$/i.test(cell);

/**
 * Keeps every digit before the point.
 * @param {string} cell
 * @param {number} digits
 */
function rounded(cell, digits) {
  if (!cell.includes(".") || !isNumber(cell)) return cell;
  const whole = Math.abs(Number(cell)).toFixed(0).length;
  return String(Number(Number(cell).toPrecision(Math.max(digits, whole))));
}

/** @type {(a: string, b: string) => number} */
const compare = (a, b) => (isNumber(a) && isNumber(b) ? Number(a) - Number(b) : collator.compare(a, b));

/**
 * A mean is followed by the two ends of its interval, which are empty for one seed.
 * @param {string[]} row
 * @param {Placed} column
 */
function shownCell(row, { role, place }) {
  if (role !== "result" && role !== "mean") return row[place];
  if (role === "result") return rounded(row[place], POINT_DIGITS);
  const cells = row.slice(place, place + 3);
  const isNarrow = rounded(cells[1], MEAN_DIGITS) === rounded(cells[2], MEAN_DIGITS);
  const digits = isNarrow && cells[1] !== cells[2] ? POINT_DIGITS : MEAN_DIGITS;
  const [value, low, high] = cells.map((it) => rounded(it, digits));
  return low !== high ? `${value} (${low} to ${high})` : value;
}

/** @param {Placed} column */
const headingOf = ({ label, unit }) => [label, html("small", {}, unit)];

/**
 * A word is sought in every cell, unless it compares a column, as `cycles<100` does.
 * @param {string} word
 * @param {Placed[]} columns
 * @returns {(row: string[]) => boolean}
 */
function conditionOf(word, columns) {
  const [, name, signs, value] = word.match(COMPARISON) ?? [];
  const column = columns.find((it) => it.name === name || it.name === `${name}_mean`);
  if (!column) return (row) => row.some((cell) => cell.toLowerCase().includes(word));
  return ({ [column.place]: cell }) =>
    cell !== "" && signs.includes("<=>"[Math.sign(compare(cell.toLowerCase(), value)) + 1]);
}

class TableView {
  /** @param {Table} table */
  constructor(table) {
    this.table = table;
    this.rows = table.rows.map((cells, place) => [...cells, String(place + 1)]);
    this.kept = this.rows;
    this.rowsShown = ROWS_AT_A_TIME;

    /** @type {Placed[]} */
    const own = table.columns.map((column, place) => ({ ...column, place }));
    /** @type {Placed} */
    const point = { name: "point", label: "Point", unit: "", role: "key", guarded: [], place: own.length };
    this.columns = table.isOfMeans ? own : [point, ...own];
    this.keys = this.columns.filter((it) => it.role === "key");
    const isFilled = (/** @type {Placed} */ it) => this.rows.some((row) => row[it.place] !== "");
    this.figures = own.filter((it) => ["outcome", "result", "mean"].includes(it.role) && isFilled(it));
    this.figures.sort((a, b) => table.lastColumns.indexOf(a.name) - table.lastColumns.indexOf(b.name));

    this.search = html("input", { type: "search", placeholder: "ok cycles<100", autocapitalize: "off" });
    this.choices = own.flatMap((column) => this.choiceOf(column));
    this.count = html("span", { role: "status" });
    this.more = button("Show more", () => this.showRows(2 * this.rowsShown));
    this.body = html("tbody");
    this.head = html(
      "tr",
      {},
      this.summaryHeading(point),
      ...[...this.keys, ...this.figures].map((it) => this.heading(it)),
    );
    this.grid = html("table", {}, html("thead", {}, this.head), this.body);
    this.frame = html("div", { class: "scrolls", tabindex: 0, role: "region", "aria-label": table.file }, this.grid);
    this.printed = html("div", { class: "printed" });
    this.section = this.assemble();
    this.showRows(ROWS_AT_A_TIME);
    new ResizeObserver(() => this.pinKeys()).observe(this.section);
  }

  assemble() {
    const { isOfMeans, isWhole, file } = this.table;
    const filters = html(
      "div",
      { class: "controls" },
      html("label", {}, "Filter by words or tests", this.search),
      ...this.choices.map(({ column, select }) => html("label", {}, column.label, select)),
    );
    filters.addEventListener("input", () => this.filter());
    const intervals = "Brackets hold the 95% interval; one seed, or seeds that all agree, give none. ";
    const extent = `This page holds only the first ${this.rows.length.toLocaleString("en")} rows of ${file}. `;
    return html(
      "section",
      { id: isOfMeans ? "means" : "points", class: "table" },
      html("h2", {}, isOfMeans ? "Means over the seeds" : "Every point"),
      filters,
      html("p", { class: "note" }, isOfMeans ? intervals : "", isWhole ? "" : extent, this.count),
      this.frame,
      this.printed,
      html("div", { class: "controls" }, this.more, ...textButtons("CSV", file, () => this.csv())),
    );
  }

  /** @param {Placed} column */
  choiceOf(column) {
    if (column.role !== "key" && column.name !== "outcome") return [];
    const cells = [...new Set(this.rows.map((row) => row[column.place]))];
    if (cells.length < 2 || cells.length > MAX_CHOICES) return [];
    const options = ["All", ...cells].map((cell) => html("option", {}, cell));
    return [{ column, cells, select: html("select", { name: column.name }, ...options) }];
  }

  /** @param {Placed} column */
  heading(column) {
    const sorter = button("", () => this.sortBy(cell, column), { title: `Sort by ${column.name}` });
    sorter.append(...headingOf(column));
    const cell = html("th", { scope: "col", class: column.role, "data-name": column.name }, sorter);
    return cell;
  }

  /** @param {Placed} point It sorts by this, which is the order of the sweep. */
  summaryHeading(point) {
    const sorter = button(this.keys.map((it) => it.label).join(" · "), () => this.sortBy(cell, point));
    const cell = html("th", { scope: "col", class: "keys" }, sorter);
    return cell;
  }

  filter() {
    const query = this.search.value.toLowerCase().replace(/\s*([<>=]+)\s*/g, "$1");
    const conditions = query.split(/\s+/).map((word) => conditionOf(word, this.columns));
    for (const { column, cells, select } of this.choices) {
      if (select.selectedIndex > 0) conditions.push((row) => row[column.place] === cells[select.selectedIndex - 1]);
    }
    this.kept = this.rows.filter((row) => conditions.every((holds) => holds(row)));
    this.showRows(ROWS_AT_A_TIME);
    this.frame.scrollTop = 0;
  }

  /**
   * Empty cells go last, whichever way the column is sorted.
   * @param {HTMLElement} heading
   * @param {Placed} column
   */
  sortBy(heading, { place }) {
    const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    for (const other of this.head.children) other.removeAttribute("aria-sort");
    heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    this.rows.sort(({ [place]: a }, { [place]: b }) => Number(a === "") - Number(b === "") || sign * compare(a, b));
    this.filter();
  }

  /** @param {number} count */
  showRows(count) {
    this.rowsShown = count;
    const lines = this.kept.slice(0, count).map((row) => {
      const line = lineOf(row, [...this.keys, ...this.figures]);
      line.prepend(html("td", { class: "keys" }, this.keys.map((it) => row[it.place]).join(" · ")));
      return line;
    });
    this.body.replaceChildren(...lines);
    this.more.hidden = lines.length === this.kept.length;
    const [shown, kept, all] = [lines, this.kept, this.rows].map((it) => it.length.toLocaleString("en"));
    this.count.replaceChildren(
      kept === all ? `${all} ${all === "1" ? "row" : "rows"}.` : `The filter keeps ${kept} of ${all} rows.`,
      html("span", { class: "on-screen" }, shown === kept ? "" : ` The first ${shown} are shown.`, " A heading sorts."),
    );
    this.pinKeys();
  }

  // Where the keys' columns would leave no room for the results, one narrow column stands for them.
  pinKeys() {
    this.grid.classList.remove("compact");
    let left = 0;
    /** @type {string[]} */
    const rules = [];
    for (const [place, heading] of [...this.head.querySelectorAll(".key")].entries()) {
      heading.setAttribute("style", `left: ${left}px`);
      rules.push(`--left-${place}: ${left}px`);
      left += heading.getBoundingClientRect().width;
    }
    this.grid.style.cssText = rules.join(";");
    const overflows = this.frame.scrollWidth > this.frame.clientWidth;
    this.grid.classList.toggle("compact", overflows && left > MAX_SHARE_OF_KEYS * this.frame.clientWidth);
  }

  // Paper does not scroll, so the columns are dealt into tables that fit it, each with the keys.
  fillForPrint() {
    /** @param {Placed} column */
    const widthOf = (column) => {
      const texts = [...`${column.label} ${column.unit}`.split(" "), ...this.kept.map((row) => shownCell(row, column))];
      return 2 + texts.reduce((most, text) => Math.max(most, text.length), 0);
    };
    const taken = this.keys.reduce((sum, it) => sum + widthOf(it), 0);
    const room = Math.max(PRINTED_CHARACTERS - taken, PRINTED_CHARACTERS / 2);
    /** @type {Placed[][]} */
    const blocks = [];
    let used = room;
    for (const column of this.figures) {
      used += widthOf(column);
      if (used > room) {
        blocks.push([...this.keys]);
        used = widthOf(column);
      }
      blocks[blocks.length - 1].push(column);
    }
    const tables = blocks.map((columns) => {
      const headings = columns.map((it) => html("th", { scope: "col" }, ...headingOf(it)));
      const body = html("tbody", {}, ...this.kept.map((row) => lineOf(row, columns)));
      return html("table", {}, html("thead", {}, html("tr", {}, ...headings)), body);
    });
    this.printed.replaceChildren(...tables);
  }

  // The rows that the filter keeps, as the command writes them.
  csv() {
    const { columns } = this.table;
    const guarded = columns.map((it) => new Set(it.guarded));
    const quoted = (/** @type {string} */ cell) => (/[",\r\n]/.test(cell) ? `"${cell.replaceAll('"', '""')}"` : cell);
    const rows = this.kept.map((row) => guarded.map((cells, at) => (cells.has(row[at]) ? `'${row[at]}` : row[at])));
    return [columns.map((it) => it.name), ...rows].map((cells) => `${cells.map(quoted).join(",")}\n`).join("");
  }
}

/**
 * @param {string[]} row
 * @param {Placed[]} columns The keys come first.
 */
function lineOf(row, columns) {
  const cells = columns.map((column, place) => {
    const pinned = column.role === "key" ? `left: var(--left-${place})` : "";
    const text = shownCell(row, column);
    const wraps = column.role === "key" && text.length > LONG_KEY_CHARACTERS;
    return html("td", { class: `${column.role}${wraps ? " long" : ""}`, style: pinned }, text);
  });
  return html("tr", {}, ...cells);
}
