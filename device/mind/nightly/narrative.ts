// The narrative is kept for good, and a small model will fill it with the day's chat. Only turning points get in.
import { coverage, keysOf, tellingTerms } from "../memory/terms.ts";

/** The words of a turning point, sad or glad. */
export const MOMENTOUS = new RegExp(
  [
    "去世|过世|离世|病逝|死了|走了(?![一两几半\\d])|没了|不在了|葬礼|丧|追悼|吵|争执|闹翻|翻脸|和好|住院|出院|确诊|查出|手术|癌|中风|病危|急救|摔|跌|骗|被偷|着火|车祸|出事",
    "离婚|结婚|出生|生了|怀孕|搬家|搬[去到走]|养老院|求助|警报",
    String.raw`\b(?:die[ds]|dead|death|passed|lost (?:his|her|their|my)|funeral|quarrel|argu|a row|fight|fought|falling out|reconcil|fell\b|fall|hospital|diagnos|operation|surgery|cancer|stroke|ambulance|accident|scam|robbed|burgl|divorc|wedding|married|born|baby|pregnan|mov(?:ed|ing) (?:house|to|away|in)|care home|put (?:down|to sleep)|called for help)`,
  ].join("|"),
  "i",
);
const RETOLD_SHARE = 0.5;

/** A story stays if it names a turning point, or if the day had one and the story is not other talk retold. */
export function turningPoints(stories: string[], events: { text: string; isMomentous: boolean }[]): string[] {
  const retells = (story: string, { text }: { text: string }): boolean =>
    coverage(tellingTerms(story), keysOf(tellingTerms(text))) >= RETOLD_SHARE;
  return stories.filter((story) => {
    if (MOMENTOUS.test(story)) return true;
    const retold = events.filter((event) => retells(story, event));
    return (retold.length > 0 ? retold : events).some(({ isMomentous }) => isMomentous);
  });
}
