import { EXIT, print } from "./output.ts";
import send from "./send.ts";

interface Options {
  home: string;
  from: string;
}

export function rate({ home, from, stars, wish }: Options & { stars?: string; wish?: string }): Promise<number> {
  return tell(home, { rating: { from, stars, wish } }, "The rating is stored.");
}

export function mark(verdict: string, { home, from, episode }: Options & { episode?: string }): Promise<number> {
  return tell(home, { mark: { from, verdict, episode } }, "The mark is stored, for the next weekly refit.");
}

export function resume({ home, from }: Options): Promise<number> {
  return tell(home, { resume: from }, "Small talk is not paused now.");
}

async function tell(home: string, event: object, outcome: string): Promise<number> {
  const status = await send(JSON.stringify(event), { home });
  if (status === EXIT.done) print(outcome);
  return status;
}
