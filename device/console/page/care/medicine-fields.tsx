// A medicine's form. It only ever changes the keys that were touched, so the rest go back as they came.
import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { MedicineEntry } from "../../api.ts";
import { t } from "../language.ts";
import { today } from "../live.ts";
import { dateOf, weekdayOf } from "../time.ts";
import { Choices, Field, Group, Select } from "../ui/fields.tsx";
import { Icon } from "../ui/icon.tsx";
import { numberOrNothing, orNothing, replaced } from "./editing.ts";

const WEEKDAYS = ["mon", "tue", "wed", "thu", "fri", "sat", "sun"] as const;
const HOURS_IN: Record<string, number> = { d: 24, h: 1, m: 1 / 60, min: 1 / 60, s: 1 / 3600, ms: 1 / 3_600_000 };
const PATTERN_KEYS = ["weekdays", "every_days", "count_from", "every", "cycle", "as_needed", "max_per_day"];

type Pattern = "daily" | "weekdays" | "every_days" | "as_needed" | "special";

interface Props {
  draft: MedicineEntry;
  change: (changes: Partial<MedicineEntry>) => void;
}

export function MedicineFields({ draft, change }: Props): VNode {
  const [opened] = useState(draft);
  const [pattern, setPattern] = useState(patternOf(draft));
  const now = today.value?.now;
  const date = now ? dateOf(now) : undefined;
  const switchTo = (next: Pattern): void => {
    const keys = (from: Partial<MedicineEntry>): object =>
      Object.fromEntries(PATTERN_KEYS.map((key) => [key, from[key]]));
    const starts: Record<Pattern, Partial<MedicineEntry>> = {
      daily: {},
      weekdays: { weekdays: [] },
      every_days: { every_days: 2, from: draft.from ?? date },
      as_needed: { as_needed: true, at: undefined },
      special: keys(opened),
    };
    setPattern(next);
    change({ ...keys({}), at: draft.at ?? opened.at ?? [""], ...starts[next] });
  };
  const gap = (
    <Field
      name="min_gap"
      type="number"
      label={t("Least gap between doses, in hours", "两次至少隔几小时")}
      problem={t("Give a number of hours, such as 4.", "请填小时数，比如 4。")}
      value={hoursOf(draft.min_gap)}
      onInput={(hours) => change({ min_gap: orNothing(hours) && `${Number(hours)}h` })}
    />
  );
  return (
    <>
      <Field
        name="name"
        label={t("Name", "药名")}
        hint={t("As it is called at home", "按老人平时的叫法")}
        problem={t(
          "Give a name. This kind of schedule can't share one with another medicine.",
          "请填药名；这种吃法不能和别的药重名。",
        )}
        maxLength={80}
        value={draft.name}
        onInput={(name) => change({ name })}
      />
      {draft.taper ? (
        <p class="soft">
          {t("The amount steps down as it was set up. That stays.", "剂量按原来的设置逐步调整，这部分不变。")}
        </p>
      ) : (
        <Field
          name="dose"
          label={t("How much each time", "每次吃多少")}
          problem={t("Write an amount, such as 1 tablet.", "请写用量，比如 1片。")}
          maxLength={80}
          value={draft.dose}
          onInput={(dose) => change({ dose: orNothing(dose) })}
        />
      )}
      <Select<Pattern>
        name={draft.taper ? "taper" : "as_needed"}
        label={t("Which days", "哪几天吃")}
        problem={
          draft.taper
            ? t("An amount that steps down sets its own days and end.", "逐步调整剂量的药，不能另定吃法和结束日期。")
            : t("Give both the least gap and the most in a day.", "请把最短间隔和一天最多几次都填上。")
        }
        value={pattern}
        options={[
          ["daily", t("Every day", "每天")],
          ["weekdays", t("Some days of the week", "每周固定几天")],
          ["every_days", t("Every few days", "隔几天一次")],
          ["as_needed", t("Only when needed", "需要时才吃")],
          ...(patternOf(opened) === "special" ? [["special", t("As it was set up", "按原来的设置")] as const] : []),
        ]}
        onChange={switchTo}
      />
      {pattern === "weekdays" && (
        <Choices
          type="checkbox"
          name="weekdays"
          label={t("Days of the week", "星期几")}
          problem={t("Choose at least one day.", "请至少选一天。")}
          options={WEEKDAYS.map((day, index) => [day, weekdayOf(index + 1)])}
          chosen={draft.weekdays ?? []}
          onChange={(weekdays) => change({ weekdays })}
        />
      )}
      {pattern === "every_days" && (
        <Field
          name="every_days"
          type="number"
          label={t("Once in how many days", "几天吃一次")}
          problem={t(
            "Give a whole number up to 366, and a first day below.",
            "请填 366 以内的整数，并在下面填上开始日期。",
          )}
          value={draft.every_days || undefined}
          onInput={(days) => change({ every_days: Number(days) })}
        />
      )}
      {pattern === "as_needed" ? (
        <>
          {gap}
          <Field
            name="max_per_day"
            type="number"
            label={t("Most doses in a day", "一天最多几次")}
            problem={t("Give a whole number from 1 to 24.", "请填 1 到 24 的整数。")}
            value={draft.max_per_day}
            onInput={(count) => change({ max_per_day: numberOrNothing(count) })}
          />
        </>
      ) : (
        <Times draft={draft} change={change} />
      )}
      <details open={pattern === "every_days" || undefined}>
        <summary>{t("Dates, gap and stock", "日期、间隔和库存")}</summary>
        <div class="stack">
          <Dates draft={draft} change={change} />
          {pattern !== "as_needed" && gap}
          <Stock draft={draft} change={change} date={date} />
        </div>
      </details>
    </>
  );
}

function Times({ draft: { at = [] }, change }: Props): VNode {
  return (
    <Group name="times" label={t("At what times, by the clock at home", "几点吃（家里的时间）")}>
      {at.map((time, index) => (
        <div key={index} class="time-row">
          <Field
            // The device does not say which time is at fault.
            name={index === Math.max(0, at.indexOf("")) ? "at" : `at-${index}`}
            type="time"
            label={t(`Time ${index + 1}`, `第 ${index + 1} 次`)}
            problem={t(
              "Fill in each time, and list none twice for one medicine.",
              "请把时间填完整；同一种药的时间不能重复。",
            )}
            value={time}
            onInput={(value) => change({ at: replaced(at, index, value) })}
          />
          {at.length > 1 && (
            <button
              type="button"
              class="quiet"
              aria-label={t(`Remove time ${index + 1}`, `删除第 ${index + 1} 次`)}
              onClick={() => change({ at: at.filter((_, other) => other !== index) })}
            >
              {t("Remove", "删除")}
            </button>
          )}
        </div>
      ))}
      <button type="button" class="quiet" onClick={() => change({ at: [...at, ""] })}>
        <Icon name="add" />
        {t("Another time", "再加一次")}
      </button>
    </Group>
  );
}

function Dates({ draft, change }: Props): VNode {
  return (
    <div class="pair">
      <Field
        name="from"
        type="date"
        label={t("First day", "开始日期")}
        problem={t("Give a real date.", "请填一个正确的日期。")}
        value={draft.from}
        onInput={(from) => change({ from: orNothing(from) })}
      />
      <Field
        name="until"
        type="date"
        label={t("Last day", "结束日期")}
        problem={t("The last day can't come before the first.", "结束日期不能早于开始日期。")}
        value={draft.until}
        onInput={(until) => change({ until: orNothing(until) })}
      />
    </div>
  );
}

function Stock({ draft, change, date }: Props & { date: string | undefined }): VNode {
  return (
    <div class="pair">
      <Field
        name="stock"
        type="number"
        label={t("Last count of the box", "上次清点时有多少")}
        problem={t("Give the count, and how many one dose uses.", "请填数量，并写明每次用掉几个。")}
        value={draft.stock}
        // The date makes a new count of it, even if the number is the same as last time.
        onInput={(count) => change({ stock: numberOrNothing(count), stock_on: orNothing(count) && date })}
      />
      <Field
        name="per_dose"
        type="number"
        label={t("Used by one dose", "每次用掉几个")}
        problem={t("Give a number above 0.", "请填大于 0 的数。")}
        value={draft.per_dose as number | undefined}
        onInput={(count) => change({ per_dose: numberOrNothing(count) })}
      />
    </div>
  );
}

function patternOf({ as_needed, weekdays, every_days = 1, every, cycle }: MedicineEntry): Pattern {
  if (every || cycle) return "special";
  if (as_needed) return "as_needed";
  return weekdays ? "weekdays" : every_days > 1 ? "every_days" : "daily";
}

function hoursOf(duration: string | undefined): number | undefined {
  if (duration === undefined) return undefined;
  const parts = [...duration.toLowerCase().matchAll(/([\d.]+) *(ms|min|[dhms])/g)];
  const hours = parts.reduce((sum, [, count, unit = ""]) => sum + Number(count) * (HOURS_IN[unit] ?? 0), 0);
  return Number(hours.toFixed(2));
}
