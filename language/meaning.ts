import type { DoseForm } from "./dose-form.ts";
import type { When } from "./dose-time.ts";
import type { NamedMedicine } from "./medicine-names.ts";

/** He has taken medicine. */
export interface Report {
  kind: "taken";
  /** Those that he named as taken. None named means whatever was asked about. */
  medicines: string[];
  /** The words are about medicine even with no question in the air: "吃了" may be about lunch. */
  explicit: boolean;
  /** It was one more: "又吃了一片", "I took another". */
  isExtra?: true;
  /** Which dose, or when he took it. */
  when?: When;
  /** "Just now", or at more than one time, of which the last may be now. */
  isJust?: true;
  isAll?: true;
  /** He named only those that he did not take, and `medicines` are the rest of the home's. */
  isAllBut?: true;
  /** Beside those that he names, he tells of others: "my tablets and a paracetamol". */
  andMore?: true;
  /** Set when he names no medicine, but says "tablets", "drops", "打了". */
  forms?: DoseForm[];
  /** How many pills, and how many times. */
  count?: number;
  times?: number;
  /** "吃完了" also means "run out". Only the `bare` form can be trusted, and only as the answer to a prompt. */
  finished?: "bare" | "named";
}

/** What an utterance means to the rules. It is read from the words alone; the rules add the context. */
export type Meaning =
  /**
   * A call for help, now. It is not `isAboutHim` when all that it tells of is `hazards` in the home.
   * `isComplaint` says that it tells how he is: "胸口疼", "I can't get up". `isMedical`: it is more than a fall, or
   * being unable to get up.
   */
  | {
      kind: "cry";
      selfHarm: boolean;
      hazards: ("fire" | "gas")[];
      isAboutHim: boolean;
      isComplaint: boolean;
      isMedical: boolean;
    }
  /** The whole utterance is on the allow-list. */
  | { kind: "all_well" }
  | Report
  /** He tells of taking something, in words that the rules can't settle. `isUnplaced`: it is not clear which. */
  | { kind: "took_something"; medicines: string[]; isUnplaced: boolean }
  /**
   * `denied` says plainly that it is not taken, and `later` puts it off, by `snoozeMs` if he said. `open` is the rest,
   * after which he may well take it unannounced: "hang on", or, with `isIntent`, "I'm going to take it".
   */
  | {
      kind: "not_yet";
      medicines: string[];
      stance: "denied" | "later" | "open";
      isIntent?: true;
      snoozeMs?: number;
      when?: When;
    }
  /** A definite refusal of this dose. */
  | { kind: "skip"; medicines: string[]; when?: When }
  | { kind: "run_out"; medicines: string[] }
  /** What a medicine is for, how it is taken, or what he has yet to take. */
  | { kind: "about_medicine"; asks: "purpose" | "how" | "next"; medicines: string[]; explicit: boolean }
  /** He cannot say whether he took it: "好像吃了吧", "I can't remember". */
  | { kind: "unsure"; medicines: string[]; explicit: boolean }
  | { kind: "did_i_take"; medicines: string[]; explicit: boolean; when?: When }
  /** "Can I take another?", or any question of taking more. */
  | { kind: "take_another"; medicines: string[]; explicit: boolean }
  /** Talk of sending money, codes or card details to a caller. */
  | { kind: "scam" }
  /** A bare answer. `yes` affirms ("是的", "yes"); `okay` only acknowledges ("好", "嗯", "okay"). */
  | { kind: "yes" | "okay" | "no" }
  /** He did not catch it: "啊？", "what?". */
  | { kind: "pardon" }
  | { kind: "other" };

/** What a home adds to the built-in lists. */
export interface Vocabulary {
  /** `Meaning.medicines` gives back each `name` exactly. */
  medicines: readonly NamedMedicine[];
  /** Calls for help wherever they occur in an utterance. */
  help: readonly string[];
  /** The rest count only as whole clauses. */
  allWell: readonly string[];
  taken: readonly string[];
  notYet: readonly string[];
}
