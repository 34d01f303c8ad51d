// A simulated person whose true intake is known: forgetful, early, vague, chatty and out, in a home with edits and
// restarts. What he says is model-labelled.
import { isOpen } from "../../reflex-rules/doses/courses.ts";
import type { Effect, Speech } from "../../reflex-rules/effects.ts";
import { DAY_MS, HOUR_MS, MINUTE_MS, SECOND_MS } from "../../platform/time.ts";
import { seeded } from "./noises.ts";
import { PillHome } from "./pill-home.ts";
import type { Line } from "./play.ts";

export type Sayings = Record<string, string[]>;

const START_WALL_MS = Date.parse("2027-06-01T00:00:00Z");
const DAYS_IN_A_HOME = 10;
const TIMES = [["08:00", "20:00"], ["08:00"], ["07:30"], ["08:00", "13:00", "19:00"], ["21:30"]];
const WORDS = {
  en: {
    names: ["Apixaban", "Ramipril", "Levothyroxine", "Metformin", "Simvastatin"],
    painkiller: "Paracetamol",
    meal: "Have you had a bite to eat?",
  },
  zh: {
    names: ["利伐沙班", "氨氯地平", "优甲乐", "二甲双胍", "阿托伐他汀"],
    painkiller: "布洛芬",
    meal: "是啊。您吃饭了吗？",
  },
};

interface Intake {
  name: string;
  ms: number;
  /** Null for the painkiller. */
  dueMs: number | null;
  isTold: boolean;
  isRecorded: boolean;
}

interface Due {
  medicine: string;
  dueWallMs: number;
}

export interface Findings {
  faults: string[];
  counts: Record<string, number>;
}

export class PillTaker {
  readonly random;
  readonly home;
  readonly words;
  medicines: Line[];
  readonly intakes: Intake[] = [];
  readonly log: string[] = [];
  /** For each dose, its last state, and whether a notice has named it. */
  readonly fates = new Map<string, { state: string; isTold: boolean }>();
  readonly expected = new Map<string, number[]>();
  #plans: { ms: number; act: () => unknown }[] = [];
  #heard: Speech | null = null;
  #lastTold: Intake[] = [];
  #isOut = false;
  #offUntilMs = 0;

  constructor(
    readonly seed: number,
    language: "en" | "zh",
    readonly sayings: Sayings,
    sensesDose: PillHome["sensesDose"],
    readonly findings: Findings,
  ) {
    this.random = seeded(seed);
    this.words = WORDS[language];
    this.home = new PillHome({ name: "X", language, timezone: "UTC" }, START_WALL_MS, sensesDose);
    this.home.onEffect = (effect) => this.#see(effect);
    const scheduled = TIMES.map((at, index) => ({ name: this.words.names[index], at }));
    this.medicines = [
      ...scheduled.filter((_, index) => index === seed % TIMES.length || this.chance(0.35)),
      ...(this.chance(0.6) ? [{ name: this.words.painkiller, as_needed: true, min_gap: "4h", max_per_day: 4 }] : []),
    ];
    this.home.configure(this.medicines);
  }

  chance = (share: number) => this.random() < share;
  between = (least: number, most: number) => Math.round(least + this.random() * (most - least));
  pick = <Item>(items: readonly Item[]) => items[Math.floor(this.random() * items.length)]!;
  count = (what: string) => void (this.findings.counts[what] = (this.findings.counts[what] ?? 0) + 1);
  plan = (ms: number, act: () => unknown) => void this.#plans.push({ ms, act });
  gapOf = (name: string) => this.home.settings.medicines.find((each) => each.name === name)!.minGapMs;
  within = (name: string, ms: number) =>
    this.intakes.findLast((each) => each.name === name && this.home.ms - each.ms < ms);
  /** A dose that was already on record when its time was edited keeps its old time. */
  readonly #moved = new Map<string, number>();
  dueMsOf = ({ medicine, dueWallMs }: Due) => this.#moved.get(`${medicine} ${dueWallMs}`) ?? dueWallMs - START_WALL_MS;
  intakeOf = (dose: Due) =>
    this.intakes.find(({ name, dueMs }) => name === dose.medicine && dueMs === this.dueMsOf(dose));

  async live() {
    const { home } = this;
    await home.send({ type: "boot", isRecordLost: false });
    for (let day = 0; day < DAYS_IN_A_HOME; day++) this.plan(day * DAY_MS, () => this.#planDay(day * DAY_MS));
    // The last night is for what is still to be told.
    while (home.ms < DAYS_IN_A_HOME * DAY_MS + 6 * HOUR_MS) {
      const [next] = this.#plans.sort((a, b) => a.ms - b.ms);
      const wakeMs = home.ms < this.#offUntilMs ? Infinity : (home.wakeMs ?? Infinity);
      home.ms = Math.max(home.ms, Math.min(next?.ms ?? Infinity, wakeMs));
      await (next && next.ms < wakeMs ? this.#plans.shift()!.act() : home.send({ type: "tick" }));
    }
    this.#checkNothingLost();
  }

  #note(text: string) {
    this.log.push(`${new Date(START_WALL_MS + this.home.ms).toISOString().slice(8, 19)} ${text}`);
  }

  #fault(what: string) {
    this.findings.faults.push(`seed ${this.seed}: ${what}\n  ${this.log.slice(-14).join("\n  ")}`);
  }

  #see(effect: Effect) {
    const keyOf = ({ medicine, dueWallMs }: Due) => `${medicine} ${dueWallMs - START_WALL_MS}`;
    if (effect.type === "speak") {
      this.#note(`device: ${effect.speech.key}`);
      const speech = (this.#heard = effect.speech);
      this.plan(
        this.home.ms + this.between(8, 90) * SECOND_MS,
        () => this.#heard === speech && this.#canTalk && this.#answer(speech),
      );
    } else if (effect.type === "alert" && effect.message.key === "missed_dose") {
      for (const dose of effect.message.doses)
        this.fates.set(keyOf(dose), { state: "told", ...this.fates.get(keyOf(dose)), isTold: true });
    } else if (effect.type === "incident" && effect.state !== "closed") {
      this.plan(this.home.ms + MINUTE_MS, () => this.home.send({ type: "close", contact: "A", incidentKey: null }));
    } else if (effect.type === "dose") {
      const { medicine, state, form, dueWallMs } = effect;
      this.#note(`${medicine} ${new Date(dueWallMs).toISOString().slice(11, 16)} ${state} ${form ?? ""}`);
      this.count(form ?? state);
      this.fates.set(keyOf(effect), { isTold: false, ...this.fates.get(keyOf(effect)), state });
      const isTooSoon = this.intakes.some(
        (each) => each.name === medicine && each.isTold && this.home.ms - each.ms < this.gapOf(medicine),
      );
      if ((form === "order" || state === "allowed") && isTooSoon)
        this.#fault(`${medicine} ${form ?? state} inside its gap`);
      if (state !== "taken") return;
      const isPainkiller = medicine === this.words.painkiller;
      const intake = isPainkiller
        ? this.intakes.findLast(({ name, isRecorded }) => name === medicine && !isRecorded)
        : this.intakeOf(effect);
      if (intake && !intake.isRecorded) intake.isRecorded = true;
      else this.#fault(`${medicine} recorded, but not taken`);
    }
  }

  get #canTalk() {
    return !this.#isOut && this.home.ms >= this.#offUntilMs;
  }

  async #say(kind: string, told: Intake[] = [], name = "") {
    if (!this.#canTalk) return false;
    const text = this.pick(this.sayings[kind]!).replaceAll("{name}", name);
    for (const intake of told) intake.isTold = true;
    if (told.length > 0) this.#lastTold = told;
    if (told.length > 0) this.count("reports");
    this.#note(`he (${kind}): ${text}`);
    return this.home.send({ type: "said", text });
  }

  #take(name: string, dueMs: number | null) {
    const intake = { name, ms: this.home.ms, dueMs, isTold: false, isRecorded: false };
    this.#note(`he swallows ${name}`);
    this.count("swallowed");
    this.intakes.push(intake);
    return intake;
  }

  #takeAll(doses: Due[]) {
    return doses.map((dose) => this.intakeOf(dose) ?? this.#take(dose.medicine, this.dueMsOf(dose)));
  }

  async #answer(speech: Speech) {
    const truth = (isSo: boolean, told: Intake[] = []) =>
      this.chance(0.85) && this.#say(isSo ? "yes" : "no", isSo ? told : []);
    switch (speech.key) {
      case "dose_prompt":
      case "dose_question":
        return this.#answerPrompt(speech.doses, speech.key === "dose_question");
      case "dose_question_recent": {
        const had = speech.doses.flatMap(({ medicine }) => this.within(medicine, speech.hours * HOUR_MS) ?? []);
        return had.length > 0 ? truth(true, had) : this.chance(0.8) && this.#say(this.pick(["no", "not_yet"]));
      }
      case "which_dose": {
        const had = speech.doses.flatMap((dose) => this.intakeOf(dose) ?? []);
        return truth(had.length === speech.doses.length, had);
      }
      case "which_medicine": {
        const meant = this.#lastTold.filter(({ ms }) => this.home.ms - ms < 10 * MINUTE_MS);
        if (speech.medicines.length === 1) return truth(meant.some(({ name }) => name === speech.medicines[0]));
        return meant[0] && this.chance(0.7) && this.#say("took_named", [meant[0]], meant[0].name);
      }
      case "had_some":
      case "had_allowed": {
        const had = this.within(
          speech.medicine,
          speech.key === "had_some" ? speech.hours * HOUR_MS : this.home.ms - speech.at.ms + 1,
        );
        return truth(had !== undefined, had && [had]);
      }
      case "had_another":
        return truth(false);
      case "within_limits":
        if (this.chance(0.2)) return this.chance(0.6) && this.#say("did_not_after_all", [], speech.medicine);
        if (this.chance(0.3)) await this.home.send({ type: "said", text: "okay" });
        return this.#report([this.#take(speech.medicine, null)], this.chance(0.6));
      default:
    }
  }

  #report(intakes: Intake[], isTold = true) {
    const [only, second] = intakes;
    return (
      isTold &&
      (only && !second && this.chance(0.3)
        ? this.#say("took_named", intakes, only.name)
        : this.#say("took_answer", intakes))
    );
  }

  async #answerPrompt(doses: Due[], isQuestion: boolean) {
    const left = doses.filter((dose) => !this.intakeOf(dose));
    if (left.length === 0)
      return isQuestion && this.chance(0.4)
        ? this.#say("yes", this.#takeAll(doses))
        : this.#report(this.#takeAll(doses), this.chance(0.9));
    if (left.length < doses.length) {
      const had = this.intakeOf(doses.find((dose) => this.intakeOf(dose))!)!;
      return this.#say("took_named", [had], had.name);
    }
    const roll = this.random();
    if (roll < 0.45) return this.#report(this.#takeAll(doses));
    if (roll < 0.5) {
      for (const intake of this.#takeAll(doses)) intake.isTold = true;
      return this.home.send({ type: "button", button: "ok" });
    }
    if (roll < 0.55) return this.#takeAll(doses);
    if (roll < 0.62 && doses.length > 1) {
      const one = this.#takeAll([this.pick(doses)]);
      return this.#say(this.pick(["took_named", "took_unknown_name"]), one, one[0]!.name);
    }
    if (roll < 0.7) {
      const isChat = await this.#say("chat");
      if (!isChat || this.#heard?.key !== (isQuestion ? "dose_question" : "dose_prompt")) return undefined;
      this.#note("reply asks about a meal");
      await this.home.reply(this.words.meal);
      return this.#say("meal_answer");
    }
    return (
      roll < 0.92 &&
      this.#say(
        this.pick([
          "not_yet",
          "not_yet",
          "will_take",
          "past_only",
          "unsure",
          "run_out",
          ...(isQuestion ? ["no", "no"] : []),
        ]),
      )
    );
  }

  #dosesOn(dayMs: number): Due[] {
    return this.home.settings.medicines.flatMap(({ name, slots }) =>
      slots.map(({ minuteOfDay }) => ({ medicine: name, dueWallMs: START_WALL_MS + dayMs + minuteOfDay * MINUTE_MS })),
    );
  }

  #planDay(dayMs: number) {
    const { home } = this;
    const at = (fromHour: number, untilHour: number) => dayMs + this.between(fromHour * HOUR_MS, untilHour * HOUR_MS);
    const sense = (sensor: string, state: "open" | "motion") =>
      home.ms >= this.#offUntilMs && home.send({ type: "sensor", sensor, state });
    this.#expect();
    for (let hour = 6; hour < 23; hour++)
      this.plan(at(hour, hour + 1), () => !this.#isOut && sense("motion", "motion"));
    for (let turn = this.between(0, 4); turn > 0; turn--)
      this.plan(at(7, 22), () => this.#say(this.pick(["chat", "chat", "ask_record", "ask_next"])));
    for (const dueWallMs of new Set(this.#dosesOn(dayMs).map((dose) => dose.dueWallMs))) {
      const dueMs = dueWallMs - START_WALL_MS;
      if (this.chance(0.15))
        this.plan(dueMs - this.between(3, 80) * MINUTE_MS, () => this.#takeUnasked(dayMs, dueWallMs));
      if (this.chance(0.3))
        this.plan(dueMs + this.between(65, 170) * MINUTE_MS, () => this.#takeUnasked(dayMs, dueWallMs));
    }
    if (this.chance(0.3)) this.plan(this.pick([at(12, 19), at(20, 20.1)]), () => this.#tellOfMorning(dayMs));
    const { painkiller } = this.words;
    for (let turn = this.medicines.at(-1)!.as_needed ? this.between(0, 4) : 0; turn > 0; turn--) {
      const takesUnasked = () =>
        !this.within(painkiller, 4 * HOUR_MS) && this.#say("took_named", [this.#take(painkiller, null)], painkiller);
      this.plan(
        at(9, 17),
        () => this.#canTalk && (this.chance(0.8) ? this.#say("may_i", [], painkiller) : takesUnasked()),
      );
    }
    if (this.chance(0.25)) {
      const leavesMs = at(7, 18);
      const backMs = leavesMs + this.between(1, 6) * HOUR_MS;
      for (const ms of [leavesMs, backMs])
        this.plan(ms, () => ((this.#isOut = ms === leavesMs), sense("door", "open")));
      this.plan(backMs + 5 * MINUTE_MS, () => sense("motion", "motion"));
    }
    if (this.chance(0.2))
      this.plan(at(6, 22), () => this.#cutPower(this.pick([20 * SECOND_MS, 10 * MINUTE_MS, 2 * HOUR_MS])));
    if (this.chance(0.1)) this.plan(at(9, 18), () => home.ms >= this.#offUntilMs && this.#edit(dayMs));
  }

  /** He takes them in order, so any that are due sooner go down with these. */
  #takeUnasked(dayMs: number, dueWallMs: number) {
    const nowWallMs = START_WALL_MS + this.home.ms;
    const today = this.#dosesOn(dayMs);
    const doses = today.filter(
      (dose) =>
        dose.dueWallMs === dueWallMs || Math.abs(dose.dueWallMs - Math.min(nowWallMs, dueWallMs)) <= 90 * MINUTE_MS,
    );
    const isFresh = (dose: Due) => !this.intakeOf(dose) && !this.within(dose.medicine, this.gapOf(dose.medicine));
    const isPrompted = this.home.state.courses.some((course) =>
      course.doses.some((dose) => isOpen(dose) && !this.intakeOf(dose)),
    );
    if (!this.#canTalk || isPrompted || doses.length === 0 || !doses.every(isFresh)) return undefined;
    const intakes = this.#takeAll(doses);
    const [only, second] = intakes;
    if (!second && this.chance(0.3)) return this.#say("took_named", intakes, only!.name);
    const isAllMorning = today.every(
      (dose) => doses.includes(dose) === dose.dueWallMs - START_WALL_MS - dayMs < 12 * HOUR_MS,
    );
    return this.#say(isAllMorning && this.chance(0.5) ? "took_morning" : "took_unasked", intakes);
  }

  #tellOfMorning(dayMs: number) {
    const morning = this.#dosesOn(dayMs).filter(({ dueWallMs }) => dueWallMs - START_WALL_MS - dayMs < 12 * HOUR_MS);
    const had = morning.flatMap((dose) => this.intakeOf(dose) ?? []);
    return had.length > 0 && had.length === morning.length && this.#say("took_morning", had);
  }

  #cutPower(forMs: number) {
    this.#note("power cut");
    this.#offUntilMs = this.home.ms + forMs;
    this.plan(this.#offUntilMs, () => this.home.send({ type: "boot", isRecordLost: false }));
  }

  /** All of one medicine's times move together, so what he took follows its slot. */
  async #edit(dayMs: number) {
    const medicine = this.pick(this.medicines.filter(({ at }) => at));
    const base = TIMES[this.words.names.indexOf(medicine.name)]!;
    const shiftMs = this.pick([-1, 0, 0.5, 1.5]) * HOUR_MS;
    const before = this.#dosesOn(dayMs).filter((dose) => dose.medicine === medicine.name);
    medicine.at = base.map((time) => new Date(Date.parse(`1970-01-01T${time}Z`) + shiftMs).toISOString().slice(11, 16));
    this.#note(`edit: ${JSON.stringify(medicine)}`);
    await this.home.send({ type: "tick" });
    this.home.configure(this.medicines);
    const after = this.#dosesOn(dayMs).filter((dose) => dose.medicine === medicine.name);
    for (const [slot, dose] of before.entries()) {
      const [intake, isKnown] = [
        this.intakeOf(dose),
        this.fates.has(`${dose.medicine} ${dose.dueWallMs - START_WALL_MS}`),
      ];
      if (isKnown) this.#moved.set(`${dose.medicine} ${after[slot]!.dueWallMs}`, this.dueMsOf(dose));
      else if (intake) intake.dueMs = after[slot]!.dueWallMs - START_WALL_MS;
    }
    await this.home.send({ type: "reconfigured" });
  }

  #expect() {
    for (const { name, slots } of this.home.settings.medicines)
      this.expected.set(name, [...(this.expected.get(name) ?? []), slots.length]);
    this.count("days");
  }

  #checkNothingLost() {
    for (const [name, counts] of this.expected) {
      for (const [day, count] of counts.entries()) {
        const fates = [...this.fates].filter(
          ([key]) => key.startsWith(`${name} `) && Math.floor(Number(key.split(" ")[1]) / DAY_MS) === day,
        );
        const settledCount = fates.filter(([, { state, isTold }]) => state === "taken" || isTold).length;
        if (count > 0 && (fates.length !== count || settledCount !== count))
          this.findings.faults.push(
            `seed ${this.seed}: ${name} on day ${day + 1} has ${count} doses: ${JSON.stringify(fates)}`,
          );
      }
    }
  }
}
