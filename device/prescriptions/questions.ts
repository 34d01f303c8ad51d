// On a terminal, the family settles a table's unclear rows. An answer becomes a cell, and is read like any other.
import * as prompts from "@clack/prompts";
import { Temporal } from "temporal-polyfill";
import { clockFace } from "../home/catalogue/formats.ts";
import { minuteOfDay } from "../home/fields.ts";
import { answered, askChoice, askDay, askText } from "../setup/init/asking.ts";
import type { Cell, Problem } from "./directions.ts";
import { type Known, type MedicineTable, readMedicines, rowTitle } from "./medicine-table.ts";
import { type Missing, plain, tidy } from "./spelling.ts";
import type { Table, TableRow } from "./table.ts";

/** Standard output may hold JSON. */
const output = process.stderr;

const QUESTIONS: Record<Exclude<Missing, "day">, [heading: string, unit: string, question: string]> = {
  time: ["Time", "", "At what times? (such as 08:00, 20:00)"],
  weekdays: ["Days", "", "On which days of the week? (such as Mon, Thu)"],
  from: ["Start", "", "The date of the first dose?"],
  minGap: ["Min gap", "h", "At least how many hours between doses, as the doctor said?"],
  maxPerDay: ["Max per day", "", "At most how many doses in 24 hours, as the doctor said?"],
};

/** Changes `table` and `known.day` as it is told. `printable` makes a table's text safe to show. */
export async function askUntilClear(
  table: Table,
  known: Known,
  { timezone }: { timezone: string },
  printable: (text: string) => string,
): Promise<MedicineTable> {
  const today = Temporal.Now.plainDateISO(timezone).toString();
  prompts.intro("Some rows are unclear. Your answers do not change the table's file.", { output });
  for (;;) {
    const read = readMedicines(table, known);
    const [[number, problems] = [0, []]] = read.problems;
    if (problems.length === 0) return read;
    prompts.log.warn(
      [rowTitle(table, number), ...problems.map(({ cause }) => `- ${cause}`)].map(printable).join("\n"),
      { output },
    );
    const row = table.rows.find((each) => each.number === number);
    const isOnlyIncomplete = row && problems.every(({ missing }) => missing);
    if (isOnlyIncomplete && (await askForMissing(row, problems, known, today))) continue;
    const choices = row ? mendsOf(row, problems, table) : [skipAside(number, table)];
    const labels = Object.fromEntries(choices.map(([label], index) => [index, printable(label)]));
    const choice = await askChoice("What now?", { ...labels, stop: "Stop, and save nothing" }, undefined, output);
    if (choice === "stop") return read;
    await choices[Number(choice)]?.[1]();
  }
}

/** False if a question was left unanswered. */
async function askForMissing(row: TableRow, problems: Problem[], known: Known, today: string): Promise<boolean> {
  for (const role of new Set(problems.flatMap(({ missing }) => missing ?? []))) {
    if (role === "day") {
      const times = Object.entries(known.day).map(([key, minute]) => [key, clockFace(minute)]);
      const day = Object.entries(await askDay(Object.fromEntries(times), output));
      known.day = Object.fromEntries(day.map(([key, time]) => [key, minuteOfDay.parse(time)]));
      continue;
    }
    const [heading, unit, question] = QUESTIONS[role];
    const text = tidy(await askText(question, () => undefined, role === "from" ? today : "", output));
    if (text === "") return false;
    row.cells.push({ role, heading, unit, text });
  }
  return true;
}

type Mend = [label: string, apply: () => void | Promise<void>];

function mendsOf(row: TableRow, problems: Problem[], table: Table): Mend[] {
  const leaveOut: Mend = ["Leave this row out", () => void (table.rows = table.rows.filter((other) => other !== row))];
  if (row.flaw) return [leaveOut];
  // The cells that the problems quote come first.
  const quoted = problems.flatMap(({ cause }) => /^"([^"…]+)/.exec(cause)?.[1] ?? []);
  const isNamed = ({ text }: Cell): boolean => quoted.some((words) => plain(text).includes(words));
  const cells = row.cells.filter(({ text, role }) => text !== "" || role === "name");
  const retype = (cell: Cell): Mend => [
    `Change ${cell.heading}: ${cell.text}`,
    async () => {
      const asking = prompts.text({ message: "What should it say?", initialValue: cell.text, output });
      cell.text = tidy((await answered<string | undefined>(asking)) ?? "");
    },
  ];
  const keep = ({ cell, clause }: NonNullable<Problem["unread"]>): Mend => [
    `Keep "${clause.words}" as a note: it does not change when or how much he takes`,
    () => {
      cell.text = plain(cell.text)
        .replace(clause.words, "")
        .replace(/^[ ,;.。]+$/, "");
      row.cells.push({ role: "kept", heading: "Note", unit: "", text: clause.words });
    },
  ];
  const remarks = problems.flatMap(({ unread }) =>
    unread &&
    !unread.clause.has("stop single step month twoWay date") &&
    plain(unread.cell.text).includes(unread.clause.words)
      ? [unread]
      : [],
  );
  return [
    ...cells.toSorted((a, b) => Number(isNamed(b)) - Number(isNamed(a))).map(retype),
    ...remarks.map(keep),
    leaveOut,
  ];
}

function skipAside(number: number, table: Table): Mend {
  return [
    "Skip this line: it changes no medicine",
    () => void (table.asides = table.asides.filter(({ row }) => row !== number)),
  ];
}
