// The wordings are model-labelled.
import { describe, expect, test } from "vitest";
import { wordsOf } from "../../language/normalise.ts";
import { findPlan } from "../../language/plans.ts";

/** "out 16:00" is a time on a twelve-hour face, "nap +30" is minutes, and "-" is no plan. */
function planIn(text: string): string {
  const plan = findPlan(wordsOf(text));
  const back = plan && "back" in plan ? plan.back : undefined;
  if (!plan || !back) return plan?.kind ?? "-";
  if (back.kind !== "at") return `${plan.kind} ${back.kind === "after" ? `+${back.ms / 60_000}` : "later"}`;
  const minute = back.minutesOfDay[0]! % 720;
  return `${plan.kind} ${Math.floor(minute / 60) || 12}:${String(minute % 60).padStart(2, "0")}`;
}

const rows = (table: string): string[][] =>
  table
    .trim()
    .split(/\n\s*/)
    .map((row) => row.split(" | "));

describe("a plan", () => {
  test.each(
    rows(`
      I'm off to the shops, back at four | out 4:00
      I'm going out | out
      Just popping out for some milk | out
      I'm going for a walk, I'll be back in an hour | out +60
      Off to the doctor's, should be home by half past eleven | out 11:30
      I'm going round to Jean's, back about 5 | out 5:00
      I'll be out until 3pm | out 3:00
      I think I'll take the dog out | out
      Right, I'm off now | out
      I'm going to church and I'll be back for lunch | out 1:00
      Going shopping, back at 4:30 | out 4:30
      I'll be back at quarter to five | out 4:45
      I'm going to my daughter's, back tomorrow | out later
      My son is taking me to the hospital, we'll be gone three hours | out +180
      I'm going out at two, back at five | out 5:00
      I'm heading into town for a couple of hours | out +120
      I'm having a nap | nap
      I'm going to lie down for half an hour | nap +30
      I'm a bit tired, I think I'll have a little snooze | nap
      Time for my afternoon nap | nap
      I'm going for a lie down until three | nap 3:00
      I'm going to have forty winks, don't disturb me | nap
      I'm feeling sleepy so I'm going to nap | nap
      We're going out for lunch | out
      I'm taking Rex for a walk | out
      I'm back | over
      我去买菜，四点回来 | out 4:00
      我出去一下 | out
      小暖，我出门了 | out
      我去公园遛弯儿，一个小时就回来 | out +60
      我上医院去，下午三点半左右回来 | out 3:30
      我去老李家下棋，晚饭前回来 | out 6:30
      我买菜去了 | out
      出去一趟，十一点回 | out 11:00
      我下楼倒垃圾 | out
      我五点回来 | out 5:00
      我去女儿家，明天回来 | out later
      我睡一会儿 | nap
      我去睡个午觉 | nap
      有点困了，我眯半个小时 | nap +30
      我躺一会儿，三点起来 | nap 3:00
      我睡到两点 | nap 2:00
      我回来了 | over
      I went to the shops yesterday | -
      I'm going to the shops tomorrow | -
      I'm not going out today because of the rain | -
      Should I go out? | -
      My daughter is going out | -
      I'm going to bed | -
      I'm going out of my mind | -
      I'm off my food | -
      I usually have a nap after lunch | -
      I'm going to the doctor at three | -
      I feel dizzy, I'm going to lie down | -
      I'm going to lie down because my head is spinning | -
      I'm going to the toilet | -
      I'm going to the kitchen for five minutes | -
      Sarah will be back at four | -
      我昨天去买菜了 | -
      我明天去医院 | -
      我每天都睡午觉 | -
      我不想出去 | -
      我儿子五点回来 | -
      我去厕所 | -
      我头晕，我躺一会儿 | -
      我躺一会儿就会没事了 | -
      I need to lie down | -
      我去买了一个大鱼缸 | -
      我能出去吗 | -
      我去过北京 | -
    `),
  )("%s: %s", (text, plan) => expect(planIn(text)).toBe(plan));
});
