// The guardian's side of talk: hands turns to the mind, plays its answers, and tells it what he really heard.
import type { Hearing } from "../messages/judgement.ts";
import type { ToMind } from "../messages/mind.ts";
import type { Household } from "./household.ts";
import { isRunning, type Link } from "./link.ts";
import { isTalk, type Prepared, type Speaker, type Utterance } from "./speaker.ts";
import type { Trace } from "./trace.ts";
import type { Words } from "./voice.ts";

interface Turn {
  id: number;
  text: string;
  heard: string[];
  unplayedCount: number;
  isDone: boolean;
  /** A draft's answer, made ready but kept silent until his turn has ended. */
  held: Prepared[];
}

export interface ConversationOptions {
  mind: Link<ToMind>;
  speaker: Speaker;
  trace: Trace;
  household: Household;
}

export class Conversation {
  readonly #options: ConversationOptions;
  readonly #turns = new Map<number, Turn>();
  #draft: Turn | null = null;
  #turnCount = 0;
  #hearing: Hearing | undefined;
  #cutBy: "him" | "reflex" = "reflex";

  constructor(options: ConversationOptions) {
    this.#options = options;
  }

  /** A reply is being thought of, or played. */
  get isReplying(): boolean {
    return this.#turns.size > 0;
  }

  hear(text: string): void {
    const { mind, speaker } = this.#options;
    const draft = this.#draft;
    if (draft?.text !== text) {
      this.dropDraft();
      if (!isRunning(mind)) return this.apologise();
      const turn = this.#begin(text, false, this.#hearing);
      return void this.#turns.set(turn.id, turn);
    }
    this.#draft = null;
    this.#turns.set(draft.id, draft);
    mind.send({ type: "commit", turn: draft.id });
    for (const utterance of draft.held.splice(0)) speaker.say(utterance);
    this.#endIfPlayed(draft);
  }

  /** Runs the rules on words from the microphone. If they come back as talk, the mind learns how they sounded. */
  withHearing(hearing: Hearing, dispatch: () => void): void {
    this.#hearing = hearing;
    dispatch();
    this.#hearing = undefined;
  }

  /** Starts on an answer while he may yet go on. It counts only if `hear` follows with the same words. */
  draft(text: string, hearing?: Hearing): void {
    this.dropDraft();
    if (isRunning(this.#options.mind)) this.#draft = this.#begin(text, true, hearing);
  }

  dropDraft(): void {
    const draft = this.#draft;
    if (!draft) return;
    this.#draft = null;
    for (const { clip } of draft.held) clip.discard();
    this.#options.mind.send({ type: "drop", turn: draft.id });
    this.#options.trace({ type: "draft_dropped" });
  }

  /** Words for a turn that has been cut off are dropped. */
  say(id: number, words: Words): void {
    const turn = this.#find(id);
    if (!turn) return;
    turn.unplayedCount += 1;
    const onEnd: Utterance["onEnd"] = (played, ending) => {
      turn.unplayedCount -= 1;
      if (played !== "") turn.heard.push(played);
      if (ending === "whole") this.#endIfPlayed(turn);
      else this.#cutOff(turn);
    };
    const { speaker } = this.#options;
    if (turn === this.#draft) turn.held.push(speaker.prepare({ ...words, onEnd }));
    else speaker.say({ ...words, onEnd });
  }

  finish(id: number): void {
    const turn = this.#find(id);
    if (!turn) return;
    turn.isDone = true;
    this.#endIfPlayed(turn);
  }

  /** Stops every reply: playing, queued or still being thought of. */
  cutAll(by: "him" | "reflex"): void {
    this.#cutBy = by;
    this.#options.speaker.cut(isTalk);
    for (const turn of this.#turns.values()) this.#cutOff(turn);
    this.#cutBy = "reflex";
  }

  /** The mind has died or hung, and will never finish what it was asked. */
  abandon(): void {
    this.dropDraft();
    const unanswered = [...this.#turns.values()].filter((turn) => !turn.isDone);
    for (const { id } of unanswered) this.finish(id);
    if (unanswered.length > 0) this.apologise();
  }

  apologise(): void {
    this.#options.speaker.say({ text: this.#options.household.wording.phrases.talk.failed, by: "host", rate: 1 });
  }

  #begin(text: string, isDraft: boolean, hearing?: Hearing): Turn {
    const id = (this.#turnCount += 1);
    this.#options.mind.send({ type: "turn", turn: id, text, isDraft, hearing });
    return { id, text, heard: [], unplayedCount: 0, isDone: false, held: [] };
  }

  #find(id: number): Turn | undefined {
    return this.#draft?.id === id ? this.#draft : this.#turns.get(id);
  }

  #endIfPlayed(turn: Turn): void {
    if (turn.isDone && turn.unplayedCount === 0 && this.#turns.delete(turn.id))
      this.#options.mind.send({ type: "played", turn: turn.id });
  }

  #cutOff({ id, heard }: Turn): void {
    const { mind, household } = this.#options;
    const { space } = household.wording.phrases.alert;
    if (this.#turns.delete(id)) mind.send({ type: "cut", turn: id, heard: heard.join(space), by: this.#cutBy });
  }
}
