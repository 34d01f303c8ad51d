import { contactsNamed, type Line, play, type Story } from "../../../support/play.ts";

export const TOM = { name: "Tom", language: "en", timezone: "Asia/Shanghai" };

export const act = (...steps: Line[]) => `<act>${JSON.stringify(steps.length === 1 ? steps[0] : steps)}</act>`;
/** A bare time is on the first day. */
export const remind = (at: string, what = "给儿子打电话", more: Line = {}) => ({
  tool: "remind",
  args: { at: at.length === 5 ? `2026-03-01T${at}` : at, what, ...more },
});
export const message = (to: string, text = "我很好") => ({ tool: "message", args: { to, text } });
export const finish = (activity: number) => ({ tool: "finish", args: { activity } });
export const cancel = (activity: number) => ({ tool: "cancel", args: { activity } });

/** From 10:00 on Sunday 2026-03-01 in Shanghai, with contacts 小王 and 小李. Each turn comes 30 s after the last. */
export function talk(turns: [he: string, reply?: string | Line][], scenario: Line = {}, homeDir?: string) {
  const said = turns.map(([say], index) => ({ at: `${10 + index * 30}s`, say }));
  const replies = turns.flatMap(([, reply]) => reply ?? []);
  return play(
    {
      start: "2026-03-01T10:00:00+08:00",
      run_for: "6h",
      ...(replies.length > 0 && { replies }),
      ...scenario,
      config: { contacts: contactsNamed("小王", "小李"), ...scenario.config },
      events: [...said, ...(scenario.events ?? [])],
    },
    { homeDir },
  );
}

/** Such as "1 remind open" and "- message refused ambiguous_contact". */
export const activities = (story: Story) =>
  story.of("activity").map(({ id, tool, state, reason }) => `${id ?? "-"} ${tool} ${state} ${reason ?? ""}`.trim());

/** Such as "03-01 15:00". */
export const remindedAt = (story: Story) =>
  story
    .of("speak", { by: "reflex" })
    .filter(({ text }) => /您让我|You asked me|you asked me/.test(text))
    .map(({ t }) => `${t.slice(5, 10)} ${t.slice(11, 16)}`);
