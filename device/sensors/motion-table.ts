import Papa from "papaparse";
import { InputError } from "../../platform/errors.ts";
import type { MotionSample } from "../../reflex-rules/falls/sample.ts";
import {
  type Column,
  type Columns,
  columnsNaming,
  isUnit,
  QUANTITIES,
  type Quantity,
  withUnit,
} from "./motion-header.ts";

/** The numbers of a recording, still in the file's own units. */
export interface MotionTable {
  columns: Columns;
  samples: MotionSample[];
  /** The line of each sample. */
  lines: number[];
}

interface Row {
  line: number;
  cells: string[];
}

interface Layout {
  delimiter: string;
  columns: Columns;
  width: number;
  firstDataLine: number;
}

/** Eight hours at 100 Hz. Bytes alone are no bound on memory: a sample can be written in eight. */
const MAX_LINES = 3_000_000;
const MAX_LINE_CHARACTERS = 65_536;
const DELIMITERS = [",", ";", "\t", "|", " "];
/** The header, or else the first sample, is looked for this far. */
const OPENING_LINES = 100;
const OPENING_CHARACTERS = 16_384;
const NUMBER = /^[+−-]?(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?$/i;
const EXPECTED = `expected the columns ${QUANTITIES.join(",")}`;

export function parseMotionTable(text: string, file: string): MotionTable {
  checkLines(text, file);
  const opening = text.slice(0, OPENING_CHARACTERS).split("\n", OPENING_LINES).join("\n");
  const { delimiter, columns, width, firstDataLine } = findLayout(opening, file);
  const table: MotionTable = { columns, samples: [], lines: [] };
  forEachRow(text, delimiter, ({ line, cells }, wellQuoted) => {
    if (line < firstDataLine || cells[0]?.startsWith("#")) return;
    if (!wellQuoted) throw InputError.at(file, line, "a quotation mark is not closed properly");
    if (cells.length > width) {
      const hint = delimiter === "," ? "; with decimal commas, separate the cells with semicolons" : "";
      throw InputError.at(file, line, `${cells.length} cells in a table of ${width} columns${hint}`);
    }
    const read = (quantity: Quantity): number => {
      const cell = cells[columns[quantity].index] ?? "";
      const value = numberIn(cell);
      if (value !== undefined) return value;
      const found = cell === "" ? "missing" : `${JSON.stringify(cell.slice(0, 40))}, which is not a plain number`;
      throw InputError.at(file, line, `${quantity} is ${found}`);
    };
    const [ms, previousMs] = [read("t_ms"), table.samples.at(-1)?.ms ?? -Infinity];
    if (ms < previousMs) {
      const hint = ms * 1000 >= previousMs && ms * 500 < previousMs ? "; write it without thousands separators" : "";
      throw InputError.at(file, line, `time runs backwards, from ${previousMs} to ${ms}${hint}`);
    }
    table.samples.push({ ms, x: read("ax"), y: read("ay"), z: read("az") });
    table.lines.push(line);
  });
  return table;
}

function checkLines(text: string, file: string): void {
  for (let line = 1, start = 0; start < text.length; line += 1) {
    const found = text.indexOf("\n", start);
    const end = found < 0 ? text.length : found;
    if (line > MAX_LINES) throw InputError.at(file, line, `too long: the limit is ${MAX_LINES} lines`);
    if (end - start > MAX_LINE_CHARACTERS)
      throw InputError.at(file, line, `too wide: the limit is ${MAX_LINE_CHARACTERS} characters a line`);
    start = end + 1;
  }
}

function findLayout(opening: string, file: string): Layout {
  const readings = DELIMITERS.map((delimiter) => {
    const rows: Row[] = [];
    forEachRow(opening, delimiter, (row) => rows.push(row));
    const firstData = rows.find(({ cells }) => cells.filter((cell) => numberIn(cell) !== undefined).length >= 4);
    return { delimiter, firstData, above: rows.filter(({ line }) => line < (firstData?.line ?? Infinity)) };
  });

  const [header] = readings
    .flatMap(({ delimiter, above }) =>
      above.map((row, index) => ({ ...row, delimiter, named: countNamed(row), next: above[index + 1] })),
    )
    .sort((a, b) => b.named - a.named);
  // One name alone may be a word of a title.
  if (header !== undefined && header.named > 1) {
    const whole = withUnits(header, header.next);
    const columns = headedColumns(whole, file);
    return { delimiter: header.delimiter, columns, width: header.cells.length, firstDataLine: whole.line + 1 };
  }

  for (const { delimiter, firstData, above } of readings) {
    if (firstData === undefined) continue;
    const unknown = above.find(({ cells }) => cells.length >= firstData.cells.length);
    if (unknown !== undefined) {
      throw InputError.at(file, unknown.line, `this is neither a sample nor a known header; ${EXPECTED}`);
    }
    if (firstData.cells.length !== QUANTITIES.length) continue;
    const at = (index: number): Column => ({ index, scale: undefined });
    const columns = { t_ms: at(0), ax: at(1), ay: at(2), az: at(3) };
    return { delimiter, columns, width: QUANTITIES.length, firstDataLine: firstData.line };
  }
  throw InputError.at(file, 1, `there is no header, and the rows are not four numbers each; ${EXPECTED}`);
}

function countNamed({ cells }: Row): number {
  const words = cells.filter((cell) => /\p{L}/u.test(cell));
  return QUANTITIES.filter((quantity) => columnsNaming(quantity, words).length > 0).length;
}

/** Loggers often put the units in a row of their own, under the names. */
function withUnits(header: Row, next: Row | undefined): Row {
  if (next === undefined || !next.cells.some(isUnit)) return header;
  const cells = header.cells.map((name, index) => withUnit(name, next.cells[index] ?? ""));
  return { line: next.line, cells };
}

function headedColumns({ line, cells }: Row, file: string): Columns {
  const find = (quantity: Quantity): Column => {
    const [column, rival] = columnsNaming(quantity, cells);
    if (column === undefined) {
      throw InputError.at(file, line, `no column is ${quantity} in a known unit; ${EXPECTED}, in ms and g`);
    }
    if (rival !== undefined) {
      throw InputError.at(file, line, `columns ${column.index + 1} and ${rival.index + 1} both name ${quantity}`);
    }
    return column;
  };
  return { t_ms: find("t_ms"), ax: find("ax"), ay: find("ay"), az: find("az") };
}

/** Visits each row that is not empty, with its cells trimmed and the empty ones at its end dropped. */
function forEachRow(text: string, delimiter: string, visit: (row: Row, wellQuoted: boolean) => void): void {
  let line = 1;
  Papa.parse<string[]>(text, {
    delimiter,
    newline: "\n",
    // The fast mode splits the whole text at once, which a file of empty lines turns into gigabytes.
    fastMode: false,
    step({ data, errors }) {
      const cells = (delimiter === " " ? data.filter((cell) => cell !== "") : data).map((cell) => cell.trim());
      while (cells.at(-1) === "") cells.pop();
      if (cells.length > 0) visit({ line, cells }, errors.length === 0);
      line += 1;
      for (const cell of data) if (cell.includes("\n")) line += cell.split("\n").length - 1;
    },
  });
}

/** A comma is a decimal mark. If it separates thousands instead, time runs backwards there, and that is refused. */
function numberIn(cell: string): number | undefined {
  if (!NUMBER.test(cell)) return undefined;
  const usual = Number(cell);
  const value = Number.isNaN(usual) ? Number(cell.replace("−", "-").replace(",", ".")) : usual;
  return Number.isFinite(value) ? value : undefined;
}
