import type { VNode } from "preact";
import { useEffect, useRef } from "preact/hooks";
import uPlot from "uplot";
import "uplot/dist/uPlot.min.css";
import { language, t } from "../language.ts";
import { formatted } from "../time.ts";

const HEIGHT_PX = 200;
/** So that the lines differ by more than colour. */
const DASHES = [[], [9, 6], [2, 6], [14, 5, 2, 5]];
const DAY_MS = 86_400_000;
const TICKS_MS = [1 / 24, 1 / 4, 1, 2, 7, 14, 30, 90].map((days) => days * DAY_MS);

interface ChartProps {
  title: string;
  /** The home's local dates or instants, oldest first. */
  times: string[];
  series: { label: string; values: (number | null)[] }[];
  range: [number, number];
  format: (value: number) => string;
}

export function Chart(props: ChartProps): VNode {
  const { title, times, series, format } = props;
  const frame = useRef<HTMLDivElement>(null);
  useEffect(() => (frame.current ? draw(frame.current, props) : undefined), [JSON.stringify(props), language()]);
  const rows = times.map((time, index) => [
    formatted(faceMsOf(time), { month: "short", day: "numeric" }) + ` ${time.slice(11, 16)}`,
    ...series.map(({ values }) => values[index] ?? null).map((value) => (value === null ? "–" : format(value))),
  ]);
  return (
    <figure>
      <div ref={frame} class="plot" role="img" aria-label={title} />
      <figcaption>
        {series.map(({ label }, index) => (
          <span key={label}>
            <svg viewBox="0 0 32 4" aria-hidden="true" class={`series-${index}`}>
              <path d="M0 2h32" stroke-dasharray={DASHES[index]?.join(" ")} />
            </svg>
            {label}
          </span>
        ))}
      </figcaption>
      <details>
        <summary>{t("As a table", "看表格")}</summary>
        <Table title={title} heads={[t("When", "时间"), ...series.map(({ label }) => label)]} rows={rows.reverse()} />
      </details>
    </figure>
  );
}

export function Table({ title, heads, rows }: { title: string; heads: string[]; rows: string[][] }): VNode {
  return (
    <div class="table" tabIndex={0} role="group" aria-label={title}>
      <table>
        <thead>
          <tr>
            {heads.map((head) => (
              <th key={head}>{head}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map((row, index) => (
            <tr key={index}>
              {row.map((cell, column) => (
                <td key={column}>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function faceMsOf(time: string): number {
  return Date.parse(time.length > 10 ? `${time.slice(0, 19)}Z` : time);
}

/** Returns what takes it down again. */
function draw(frame: HTMLElement, { times, series, range, format }: ChartProps): () => void {
  const colour = (name: string) => (): string => getComputedStyle(frame).getPropertyValue(`--${name}`);
  const axis = { stroke: colour("soft"), font: "14px system-ui", gap: 8, ticks: { show: false } };
  const tick = (ms: number): string =>
    formatted(ms, ms % DAY_MS === 0 ? { month: "short", day: "numeric" } : { timeStyle: "short" });
  const xs = times.map(faceMsOf);
  const margin = xs.length > 1 ? 0 : DAY_MS;
  const plot = new uPlot(
    {
      width: frame.clientWidth,
      height: HEIGHT_PX,
      padding: [12, 28, 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: { x: { time: false, range: [Math.min(...xs) - margin, Math.max(...xs) + margin] }, y: { range } },
      axes: [
        {
          ...axis,
          size: 32,
          space: 70,
          grid: { show: false },
          incrs: TICKS_MS.filter((ms) => ms >= DAY_MS || xs.some((x) => x % DAY_MS !== 0)),
          values: (_, ticks) => ticks.map(tick),
        },
        {
          ...axis,
          size: 54,
          space: 36,
          grid: { stroke: colour("line"), width: 1 },
          values: (_, ticks) => ticks.map(format),
        },
      ],
      series: [
        {},
        ...series.map((_, index) => ({
          stroke: colour(`series-${index}`),
          width: 2.5,
          dash: DASHES[index]?.map((length) => length * devicePixelRatio),
          points: { size: 6, fill: colour(`series-${index}`) },
        })),
      ],
    },
    [xs, ...series.map(({ values }) => values)],
    frame,
  );
  const resizing = new ResizeObserver(() => plot.setSize({ width: frame.clientWidth, height: HEIGHT_PX }));
  resizing.observe(frame);
  const dark = matchMedia("(prefers-color-scheme: dark)");
  dark.onchange = () => plot.redraw();
  return () => {
    dark.onchange = null;
    resizing.disconnect();
    plot.destroy();
  };
}
