import type { VNode } from "preact";
import { t } from "../language.ts";

const CUE = /\s*\{([^{}]*)\}\s*$/;

/** A line of the disposition, with its `{…}` cue put into words. */
export function Line({ text }: { text: string }): VNode {
  const cue = (CUE.exec(text)?.[1] ?? "").split(/[;；]/).flatMap((setting) => {
    const [key = "", value = ""] = setting.split(/[:：]/).map((part) => part.trim());
    return settingInWords(key, value) ?? [];
  });
  return (
    <span class="named">
      {text.replace(CUE, "")}
      {cue.length > 0 && <small>{cue.join(" · ")}</small>}
    </span>
  );
}

function settingInWords(key: string, value: string): string | null {
  const number = Number.parseFloat(value);
  const seconds = value.endsWith("ms") ? number / 1000 : number;
  switch (key) {
    case "when":
      return t(`On hearing “${value}”`, `听到“${value}”时`);
    case "wait":
      return t(`waits ${seconds}s`, `先等 ${seconds} 秒`);
    case "rate":
      return t(`speaks at ${Math.round(number * 100)}% pace`, `语速 ${Math.round(number * 100)}%`);
    case "sentences":
      return number === 1
        ? t("one sentence only", "只说一句")
        : t(`${number} sentences at most`, `最多说 ${number} 句`);
    default:
      return null;
  }
}
