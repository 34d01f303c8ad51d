import type { VNode } from "preact";
import type { Mind, Night } from "../../api.ts";
import { ask } from "../client.ts";
import { type Both, t } from "../language.ts";
import { dayOf } from "../time.ts";
import { Badge, Card, Rows } from "../ui/card.tsx";
import { Paged } from "../ui/loading.tsx";
import { Line } from "./line.tsx";

const NIGHTS: Record<Night["rewrite"], Both> = {
  rewritten: ["Nothing changed", "没有变化"],
  failed: ["The rewrite failed, so nothing changed", "没整理成，保持原样"],
  no_model: ["No chat service, so nothing changed", "没有聊天服务，保持原样"],
  unreadable: ["This night's record is damaged", "这一晚的记录损坏了"],
};

export function Disposition({ mind: { disposition, since } }: { mind: Mind }): VNode {
  return (
    <Card
      title={t("What it has learnt", "学到的分寸")}
      about={t("Its disposition: a few lines, rewritten each night.", "短短几条，每晚重新整理一遍。")}
    >
      <Rows empty={t("Nothing yet. It learns as they talk.", "还没有，聊着聊着就有了。")}>
        {disposition.map((text) => (
          <li key={text}>
            <Line text={text} />
            {since.added.includes(text) && <Badge tone="good">{t("New today", "今天新学的")}</Badge>}
          </li>
        ))}
      </Rows>
      {since.removed.map((text) => (
        <Changed key={text} text={text} isAdded={false} />
      ))}
    </Card>
  );
}

export function Nights(): VNode {
  return (
    <Card title={t("Night by night", "每晚的变化")}>
      <Paged
        load={(paging) => ask("GET api/mind/nights", paging)}
        empty={t("No night has passed yet.", "还没有过夜。")}
      >
        {({ date, rewrite, lines, added, removed }) => (
          <div class="night whole">
            <b>{dayOf(date)}</b>
            {added.map((text) => (
              <Changed key={text} text={text} isAdded />
            ))}
            {removed.map((text) => (
              <Changed key={text} text={text} isAdded={false} />
            ))}
            {added.length + removed.length === 0 && <p class="soft">{t(...NIGHTS[rewrite])}</p>}
            {lines.length > added.length && (
              <details>
                <summary>{t("All of that night's lines", "那一晚的全部内容")}</summary>
                <ul class="rows">
                  {lines.map((text) => (
                    <li key={text}>
                      <Line text={text} />
                    </li>
                  ))}
                </ul>
              </details>
            )}
          </div>
        )}
      </Paged>
    </Card>
  );
}

function Changed({ text, isAdded }: { text: string; isAdded: boolean }): VNode {
  return (
    <p class="changed">
      <Badge tone={isAdded ? "good" : "plain"}>{isAdded ? t("New", "新增") : t("Dropped", "放下")}</Badge>
      <Line text={text} />
    </p>
  );
}
