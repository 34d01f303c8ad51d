// The rules and the sentence model, wired as the guardian wires them, for a simulated person who answers back.
import { configSchema, settingsOf } from "../../device/home/config.ts";
import { invitationIn } from "../../language/dose.ts";
import { mayTellOfDose } from "../../language/gist.ts";
import { sentenceModel } from "../../models/sentence/model.ts";
import type { Effect } from "../../reflex-rules/effects.ts";
import type { Event } from "../../reflex-rules/events.ts";
import { initialState } from "../../reflex-rules/state.ts";
import { step } from "../../reflex-rules/step.ts";
import type { Line } from "./play.ts";

const SENSORS = ["door", "motion"].map((role) => ({
  id: role,
  kind: "zigbee2mqtt",
  role,
  url: "mqtt://127.0.0.1:9",
  topic: role,
}));

export class PillHome {
  state = initialState();
  settings!: ReturnType<typeof settingsOf>;
  ms = 0;
  wakeMs: number | null = null;
  onEffect: (effect: Effect) => void = () => undefined;

  constructor(
    readonly person: Line,
    readonly startWallMs: number,
    /** Whether the sentence model takes these words for talk of a dose. */
    readonly sensesDose: (words: string[]) => Promise<boolean>,
  ) {}

  configure(medicines: Line[]) {
    const config = {
      person: this.person,
      medicines,
      sensors: SENSORS,
      contacts: [{ name: "A", via: "webhook", url: "http://127.0.0.1:9/" }],
      routine: { check_ins: false },
    };
    this.settings = settingsOf(configSchema.parse(config));
  }

  /** Returns whether it went to the mind. */
  async send(event: Event) {
    const { state, effects, wakeMs } = step(this.settings, this.state, event, {
      ms: this.ms,
      wallMs: this.startWallMs + this.ms,
    });
    [this.state, this.wakeMs] = [JSON.parse(JSON.stringify(state)), wakeMs];
    for (const effect of effects) this.onEffect(effect);
    for (const effect of effects) {
      if (effect.type === "weigh" && !effect.isPlainDose && (await this.sensesDose(effect.words)))
        await this.send({ type: "dose_sensed", text: effect.text, source: effect.source });
    }
    return effects.some(({ type }) => type === "converse");
  }

  async reply(text: string) {
    const invitation = invitationIn(text, this.settings.vocabulary);
    if (invitation !== "none") await this.send({ type: "mind_asked", isOfMedicine: invitation === "medicine" });
  }
}

/** The sentence model, asked once for each wording. */
export async function doseSense() {
  const weigh = await sentenceModel();
  const known = new Map<string, boolean>();
  return async (words: string[]) => {
    if (!known.has(words.join(" "))) known.set(words.join(" "), mayTellOfDose(await weigh(words), "to_device"));
    return known.get(words.join(" "))!;
  };
}
