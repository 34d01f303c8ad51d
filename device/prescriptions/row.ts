// One row of a table: each cell, read as its heading says.
import { clockFace } from "../home/catalogue/formats.ts";
import { durationMs } from "../home/fields.ts";
import { checkAmount, isSameAmount, measureOf, UNIT } from "./amounts.ts";
import { minuteOfFraction } from "./clock-times.ts";
import { type Column, type Role, scheduleIn } from "./columns.ts";
import { DATE, dateOfSerial, type DateSystem, readDate } from "./dates.ts";
import { Directions } from "./directions.ts";
import { touchesSchedule } from "./hazards.ts";
import { readPhrases } from "./phrases.ts";
import { isBlank, plain, tidy, Unclear } from "./spelling.ts";

export interface Order {
  name: string;
  directions: Directions;
  /** As written. */
  dose?: string;
  stock?: number;
  perDose?: number;
  /** Shown to the family, and not saved. */
  notes: string[];
}

interface Cell extends Column {
  text: string;
}

const MAX_CELL_CHARACTERS = 500;
const YES = /^(?:[✓✔√☑✅●○]\uFE0F?|是|有|y|yes|true)$/i;
const NO = /^(?:否|不吃|不服|n|no|false|0)$/i;
const IN_USE = /^(?:在服|在用|服用中|正在服用|长期|正常|active|current|ongoing|1)$/i;
const NO_END = /^(?:长期(?:服用)?|持续|至今|ongoing|long[- ]term|indefinite(?:ly)?)$/i;
/** Under a heading like these, even "1" or "yes" may change what he takes. */
const WEIGHTY_HEADING =
  /天数|次数|周|每[日天]|间隔|剂量|用量|^[一二三四五六日mtwfs]$|\b(?:days?|daily|dose|doses|interval)\b/i;
const SPEAKS_OF_A_DAY =
  /[每一1][日天]|\/ ?[日天d]|[早晚]|daily|\bday\b|morning|evening|night|^\d-\d-\d(?:-\d)?$|医嘱|directed/i;

/** A row gives one order or, with a column for each time of day, one for each that is filled in. */
export function readRow(columns: Column[], texts: string[], dateSystem: DateSystem): Order[] {
  if (texts.some((text) => text.length > MAX_CELL_CHARACTERS))
    throw new Unclear(`a cell is too long: the limit is ${MAX_CELL_CHARACTERS} characters`);
  const stray = texts.slice(columns.length).find((text) => tidy(text) !== "");
  if (stray) throw Unclear.about(stray, "stands under no heading; put quotes around a cell that holds a comma");
  const cells = columns
    .map((column, index) => ({ ...column, text: tidy(texts[index] ?? "") }))
    .filter(({ text }) => !isBlank(text));
  const slots = cells.filter(({ role, text }) => role === "slot" && !NO.test(plain(text)));
  if (slots.length === 0 && columns.some(({ role, heading }) => role === "slot" && scheduleIn(heading)?.weekdays.size))
    throw new Unclear("no day is marked; fill in each day on which he takes it, or delete the row");
  const others = cells.filter(({ role }) => role !== "slot");
  return slots.length > 0
    ? slots.map((slot) => readOrder(others, dateSystem, slot))
    : [readOrder(others, dateSystem, null)];
}

function readOrder(cells: Cell[], dateSystem: DateSystem, slot: Cell | null): Order {
  const under = (...roles: Role[]): Cell[] => cells.filter(({ role }) => roles.includes(role));
  const [name, rival] = under("name").map(({ text }) => text);
  if (name === undefined || /^(?:同上|〃|"|ditto)$/i.test(name))
    throw new Unclear("the row has no medicine's name; write the name on each of its rows");
  if (rival !== undefined && rival !== name) throw Unclear.about(rival, "is a second name; keep one column of names");
  if (/^[=#]|^[\d.,:\s]+$|\uFFFD/.test(name)) throw Unclear.about(name, "is not a medicine's name");

  const order: Order = { name, directions: new Directions(), notes: [] };
  const unit = under("unit")[0]?.text;
  for (const cell of under("dose")) readDose(cell.text, unit ?? cell.unit, order);
  for (const cell of cells) readCell(cell, order, dateSystem);
  if (slot) readSlot(slot, unit ?? slot.unit, order, dateSystem);
  // Last, so that a note is checked against the times and adds none.
  for (const cell of under("note", "unknown")) readNote(cell, order);
  return order;
}

function readCell({ role, heading, unit, text: written }: Cell, order: Order, dateSystem: DateSystem): void {
  const { directions } = order;
  const text = plain(written);
  const count = /^\d+(?:\.0+)? ?[次天]?$/.test(text) ? parseInt(text) : null;
  const source = `${heading}: ${written}`;
  switch (role) {
    case "time":
      return readTimes(text, directions, dateSystem);
    case "directions":
      // A bare 1 might be once a week, but a bare 2 beside two times is clear.
      if (count !== null && count > 1 && /次|频|freq|often/i.test(heading) && !text.endsWith("天"))
        return directions.state("timesPerDay", count, source);
      return readPhrases(text, directions);
    case "weekdays":
      return readPhrases(text.replace(/^(?=[一二三四五六日][一二三四五六日、, ]*$)/, "周"), directions);
    case "timesPerDay":
    case "everyDays":
    case "maxPerDay":
      if (count !== null) return directions.state(role, count, source);
      if (role === "maxPerDay") throw Unclear.about(source, "must be a number of doses, such as 3");
      return readPhrases(text.replace(/^(?=.次$)/, "每日"), directions);
    case "every":
      return readPhrases(/^\d/.test(text) ? `every ${text.replace(/(?<=\d)d$/, " days")}${unit}` : text, directions);
    case "asNeeded":
      if (YES.test(text)) return directions.state("asNeeded", true, source);
      return NO.test(text) ? undefined : readPhrases(text, directions);
    case "minGap": {
      const gapMs = durationMs.safeParse((count === null ? text : text + unit).replace(/个?小时|hours?/i, "h")).data;
      if (gapMs === undefined) throw Unclear.about(source, "is not a length of time; write one such as 6h or 6小时");
      return directions.state("minGapMinutes", gapMs / 60_000, source);
    }
    case "from":
    case "until":
      return NO_END.test(text) ? undefined : directions.state(role, readDate(text, dateSystem), source);
    case "stock":
    case "perDose": {
      const pieces = new RegExp(String.raw`^(\d+(?:\.\d\d?)?) ?${UNIT}?$`, "i").exec(text.replace(/,(?=\d{3}\b)/, ""));
      if (!pieces) throw Unclear.about(source, "is not a count; write how many tablets, such as 28");
      order[role] = Number(pieces[1]);
      return;
    }
    case "status":
      if (YES.test(text) || IN_USE.test(text)) return;
      throw Unclear.about(source, "may mean that he does not take it; delete the row, or empty this cell");
    case "unknown":
      if (NO.test(text) || !(touchesSchedule(plain(heading)) || WEIGHTY_HEADING.test(plain(heading)))) return;
      throw Unclear.about(
        heading,
        'is not a known heading, and may change the schedule; rename it "frequency", "dose" or "notes"',
      );
    default:
  }
}

/** Only under a heading of times is 0730 a time, or 0.5 noon. 0.50 may be ten to one, but 0.500 is not. */
function readTimes(text: string, into: Directions, dateSystem: DateSystem): void {
  const spelt = text
    .replace(/^(0|\d{5})[.,](\d*[1-9]|\d{3,})$/, (number, days: string, fraction: string) => {
      const minute = minuteOfFraction(Number(`0.${fraction}`));
      if (minute === null) return number;
      return `${days === "0" ? "" : `${dateOfSerial(Number(days), dateSystem)} `}${clockFace(minute)}`;
    })
    .replace(/^(?:1899-12-3[01]|1900-01-0[01])[ T]/, "")
    .replace(new RegExp(String.raw`^(${DATE})[ T](?=\d)`), "from $1 ")
    .replace(/(?<=^|[ ,;、/])([01]\d|2[0-3])([0-5]\d)(?=$|[ ,;、]|\/ ?\d{4}|\/ )/g, "$1:$2");
  readPhrases(spelt, into);
}

function readDose(written: string, unit: string, order: Order): void {
  const text = plain(written);
  if (touchesSchedule(text.replace(/^[一1] ?次/, "")) || SPEAKS_OF_A_DAY.test(text))
    return readPhrases(written, order.directions);
  checkAmount(written);
  const isBare = unit !== "" && measureOf(written)?.unit === "";
  const dose = isBare ? `${written}${/^[a-z]/i.test(unit) ? " " : ""}${unit}` : written;
  checkAmount(dose);
  if (order.dose === undefined || isSameAmount(order.dose, dose)) order.dose ??= dose;
  else
    throw Unclear.about(
      dose,
      `and "${order.dose}" are both amounts; keep one, and head the other "strength" or "规格"`,
    );
}

/** Under "08:00" stands an amount or a tick. Under "morning" stands the time. */
function readSlot({ heading, text }: Cell, unit: string, order: Order, dateSystem: DateSystem): void {
  const { directions } = order;
  const { times = [], partsOfDay = [], weekdays = [], conditions = [] } = scheduleIn(heading) ?? {};
  for (const part of partsOfDay) directions.partsOfDay.add(part);
  for (const weekday of weekdays) directions.weekdays.add(weekday);
  for (const condition of conditions) directions.conditions.add(condition);
  directions.times.push(...times);
  if (/\d:\d\d|点|\d ?[ap]m/i.test(plain(text))) return readTimes(plain(text), directions, dateSystem);
  if (directions.times.length === 0)
    throw Unclear.about(
      heading,
      'gives no clock time; put one in the heading, such as "早上 08:00" or "Morning 08:00"',
    );
  if (/^[x×✗✘]$/i.test(plain(text)))
    throw Unclear.about(text, "may mean yes or no; write the amount, or leave the cell empty");
  if (!YES.test(plain(text))) readDose(text, unit, order);
}

function readNote({ heading, text }: Cell, order: Order): void {
  const { directions } = order;
  order.notes.push(heading ? `${heading}: ${text}` : text);
  // A column of dates and times, such as when the row was last edited, says nothing about doses.
  if (new RegExp(String.raw`^${DATE}[ T]\d`).test(plain(text))) return;
  for (const clause of plain(text)
    .split(/[;。!]|,(?! ?\d)|\. /)
    .filter(touchesSchedule)) {
    const known = directions.times.map(({ minuteOfDay }) => minuteOfDay);
    try {
      readPhrases(clause, directions);
      if (directions.times.splice(known.length).every(({ minuteOfDay }) => known.includes(minuteOfDay))) continue;
    } catch (error) {
      if (!(error instanceof Unclear)) throw error;
    }
    throw Unclear.about(
      clause,
      "is a note that may change the schedule; say it in the time, frequency or date columns, or remove it",
    );
  }
}
