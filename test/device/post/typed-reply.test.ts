// Model-labelled replies. A number is "coming", in so many minutes.
import { expect, test } from "vitest";
import { readTypedReply } from "../../../device/post/typed-reply.ts";

const REPLIES = {
  accept:
    "1|１。|On my way!|omw|ok, coming|I'm on it|leaving now|I'll go|coming in a few minutes|马上到|我马上过去|收到，在路上了|我来处理|快到了|我来了",
  arrived:
    "3|I'm here|here|I’m with him|with her now|I've arrived|arrived, he's ok|just got here|I'm with Dad, ambulance is on its way|I have arrived|到了|我到了|我已经到了，人没事|到啦|我在他身边|我到爸家了|已到",
  close: "2|2!|２。|It's over|处理完毕",
  5: "5 min|be there in five minutes|五分钟就到",
  10: "10 minutes away|I'm 10 mins out|There in 10 min|eta 10|再过十分钟到|running late, 10 more minutes",
  15: "be there in 15|a quarter of an hour|一刻钟到|on my way, about fifteen minutes",
  20: "on my way, 20 min|Coming, in 20 minutes.|20m|omw 20mins 👍|二十分钟到|20分钟到|二十分钟就到了|我在路上，大概20分钟|20分钟后到|二十分到",
  25: "coming 25|1 25|1, 25 min|I'll be there in twenty five minutes|on my way, 25|好的，二十五分钟左右到",
  30: "coming in half an hour|半小时到|半个小时能到|coming, 20-30 min",
  40: "stuck in traffic, be there in 40 minutes|堵车，还要四十分钟|running late, another 40 min",
  60: "coming in an hour|coming 1h|一个小时到",
  90: "coming in 1.5 hours|there in an hour and a half|一个半小时到",
  nothing:
    "|0|4|12|1?|1 hour away|120|25|ok|thanks|好的|1 hour away, can someone else go?|I'm 2 hours away|1小时后才能到|两个小时|can't come|I'm not coming|" +
    "not there yet|is anyone coming?|who is with him|coming tomorrow|on my way to work|I'm here in Paris|Sarah is coming|" +
    "the ambulance is coming|I was with him 20 minutes ago|coming at 4|coming in 20 hours|coming 0|coming ❌|I'm away|I'm out|there|" +
    "I'm here, coming|it's not over|it's over, coming|还没到|到不了|我过不去|到了吗|到了给我打电话|我到机场了|救护车到了|你到了没|" +
    "到了二十分钟了|明天到|打120|我不在家|他到了|10 min or 2 hours",
};

const meaningOf = (text: string) => {
  const choice = readTypedReply(text);
  return String(choice?.action === "coming" ? choice.minutes : (choice?.action ?? "nothing"));
};

test.each(Object.entries(REPLIES))("these mean %s", (meaning, texts) => {
  const read = texts.split("|").map((text) => `${text} → ${meaningOf(text)}`);
  expect(read.filter((line) => !line.endsWith(`→ ${meaning}`))).toEqual([]);
});
