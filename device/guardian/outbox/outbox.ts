// Decides when each parcel is tried. An open emergency goes on its own by every channel, so a dead one delays no other.
// A contact's notices queue behind it and go one at a time, so an outage costs one probe however many of them wait.
import { RetryLater } from "../../../platform/channels/channel.ts";
import type { Clock, Timer } from "../../../platform/clock.ts";
import { messageOf } from "../../../platform/errors.ts";
import { HOUR_MS, MINUTE_MS, SECOND_MS } from "../../../platform/time.ts";
import type { Emergency, IncidentState, Notice } from "../../../reflex-rules/effects.ts";
import { type Contact, rings, type Route } from "../../home/contacts-config.ts";
import type { PostOffice } from "../../post/post-office.ts";
import { Allowance } from "./allowance.ts";
import { bundle, toBundle } from "./bundle.ts";
import { untilHoursMs } from "./hours.ts";
import { type AlertEntry, alertEntry, cannotWait, incidentKeyOf, isDrill, letterOf, type Parcel } from "./parcel.ts";
import { Pile, type PileOptions } from "./pile.ts";

export interface OutboxOptions extends PileOptions {
  clock: Clock;
  post: () => PostOffice;
  textOf: (parcel: Parcel, route: Route) => string;
  /** The outbox has made these itself. Each must be stored, and then given to `send`. */
  onQueued: (parcels: Parcel[]) => void;
  onAttempt: (attempt: Attempt) => void;
}

export interface Attempt {
  parcel: Parcel;
  route: number;
  entry: AlertEntry;
  /** What was in the letter. */
  carried: Parcel[];
  /** After a failure, what waits behind it and so has failed too. */
  heldUp: Parcel[];
  /** It ran out of time, so the letter may have arrived all the same. */
  isUnanswered: boolean;
}

type Result = Pick<Attempt, "entry" | "isUnanswered"> & { pauseMs: number };

/** One contact's notices. */
interface Queue {
  failures: number;
  failingSinceMs: number;
  timer?: Timer;
  isBusy: boolean;
  /** The emergencies that were delivered while the present notice was on its way. */
  overtakenBy: Emergency[];
}

const FIRST_RETRY_MS = 2 * SECOND_MS;
/** For the first hour, and after it. An emergency's run from the start of one attempt to that of the next. */
const LONGEST_RETRY_MS = {
  emergency: { fresh: 15 * SECOND_MS, stale: 29 * SECOND_MS },
  notice: { fresh: 30 * SECOND_MS, stale: 5 * MINUTE_MS },
};
const FRESH_FOR_MS = HOUR_MS;
const REFUSED_LETTER = /^HTTP 4(00|13|22)|was refused/;

const backOffMs = (failures: number, longestMs: number): number =>
  Math.min(FIRST_RETRY_MS * 2 ** (failures - 1), longestMs);

export class Outbox {
  readonly #options: OutboxOptions;
  readonly #pile: Pile;
  readonly #allowance: Allowance;
  readonly #queues = new Map<string, Queue>();
  /** Of open emergencies. */
  readonly #retries = new Map<Parcel, Timer>();
  readonly #failures = new WeakMap<Parcel, number>();
  /** Not yet on disk, so not to be sent. */
  readonly #unstored = new WeakSet<Parcel>();
  readonly #onTheirWay = new Map<Parcel, AbortController>();
  #isStopped = false;

  constructor(options: OutboxOptions) {
    this.#options = options;
    this.#pile = new Pile(options);
    this.#allowance = new Allowance(options.clock);
  }

  get parcels(): Parcel[] {
    return this.#pile.parcels;
  }

  /** Takes up what a power cut left, and tries it at once, emergencies first. */
  resume(parcels: Parcel[]): void {
    this.#pile.resume(parcels);
    for (const parcel of parcels) if (parcel.route !== null) this.send(parcel);
    this.#serveAll();
  }

  /** Returns the new parcels. Each waits for `send`. */
  add(contacts: string[], message: Emergency | Notice): Parcel[] {
    const parcels =
      message.key === "emergency"
        ? contacts.flatMap((contact) => this.#pile.addEmergency(contact, message))
        : this.#pile.addNotice(contacts, message, (parcel) => this.#onTheirWay.has(parcel));
    for (const parcel of parcels) this.#unstored.add(parcel);
    this.#abortDroppedDrills();
    return parcels;
  }

  /** Tries until it is delivered, or moot. */
  send(parcel: Parcel): void {
    this.#unstored.delete(parcel);
    void (parcel.route === null ? this.#serve(parcel.contact) : this.#sendEmergency(parcel));
  }

  /** Stops trying one of his messages. */
  recall(promiseKey: string): void {
    this.#pile.recall(promiseKey);
  }

  noteIncident(id: number, state: IncidentState): void {
    this.#pile.noteIncident(id, state);
    this.#abortDroppedDrills();
  }

  /** Every one of this contact's channels has failed on this incident, and none has worked since. */
  isUnreachable(contact: string, incidentId: number): boolean {
    const failing = this.#pile
      .emergenciesOf(incidentId)
      .filter((parcel) => parcel.contact === contact && this.#failures.has(parcel));
    return new Set(failing.map(({ route }) => route)).size >= (this.#pile.contact(contact)?.routes.length ?? 0);
  }

  /** For when the contacts have changed, or the clock has: what was waiting may be able to go. */
  retryNow(): void {
    this.#pile.readdress();
    for (const parcel of this.parcels)
      if (parcel.route !== null && !this.#unstored.has(parcel)) void this.#sendEmergency(parcel);
    this.#serveAll();
  }

  stop(): void {
    this.#isStopped = true;
    for (const timer of this.#retries.values()) timer.cancel();
    for (const { timer } of this.#queues.values()) timer?.cancel();
    for (const attempt of this.#onTheirWay.values()) attempt.abort();
  }

  async #sendEmergency(parcel: Parcel): Promise<void> {
    const { clock, now, onAttempt } = this.#options;
    const { route, message } = parcel;
    const channel = route === null ? undefined : this.#pile.contact(parcel.contact)?.routes[route];
    this.#retries.get(parcel)?.cancel();
    this.#retries.delete(parcel);
    if (this.#isStopped || this.#onTheirWay.has(parcel) || message.key !== "emergency") return;
    // It has ended or been replaced, and no longer stands in the way of the notices.
    if (route === null || !channel || !this.parcels.includes(parcel)) return this.#serve(parcel.contact);

    const beganMs = now().ms;
    const { pauseMs, ...result } = await this.#post(parcel, [parcel], route, channel);
    if (this.#isStopped) return;
    const queue = this.#queueOf(parcel.contact);
    const isDelivered = result.entry.state === "delivered";
    if (isDelivered) {
      this.#pile.noteDelivered([parcel]);
      if (queue.isBusy && !message.isDrill) queue.overtakenBy.push(message);
    } else {
      const failures = (this.#failures.get(parcel) ?? 0) + 1;
      const { fresh, stale } = LONGEST_RETRY_MS.emergency;
      const longestMs = now().ms - parcel.queued.ms < FRESH_FOR_MS ? fresh : stale;
      const leftMs = Math.max(FIRST_RETRY_MS, beganMs + longestMs - now().ms);
      // An emergency can't wait out a service's pause, but a phone that rang out is left alone for a moment.
      const wantedMs = Math.min(Math.max(pauseMs, backOffMs(failures, longestMs)), leftMs);
      const waitMs = rings(channel) ? Math.max(wantedMs, Math.min(pauseMs, MINUTE_MS)) : wantedMs;
      this.#failures.set(parcel, failures);
      this.#retries.set(
        parcel,
        clock.after(waitMs, () => void this.#sendEmergency(parcel)),
      );
    }
    const isBlocked = !isDelivered && this.#isBlocked(parcel.contact);
    const heldUp = isBlocked ? this.#giveWay(parcel.contact) : [];
    onAttempt({ ...result, parcel, route, carried: [parcel], heldUp });
    if (isDelivered) await this.#serve(parcel.contact);
  }

  #serveAll(): void {
    for (const contact of new Set(this.parcels.map((parcel) => parcel.contact))) void this.#serve(contact);
  }

  /** Sends the next of a contact's notices, or sets the one timer that will. */
  async #serve(name: string): Promise<void> {
    const { now, config } = this.#options;
    const queue = this.#queueOf(name);
    const contact = this.#pile.contact(name);
    queue.timer?.cancel();
    if (this.#isStopped || queue.isBusy || !contact) return;
    this.#pile.dropMoot();
    const waiting = this.#waitingFor(name);
    if (waiting.length === 0) queue.failures = 0;
    // An emergency that ended on its way calls back when it lands.
    if (waiting.length === 0 || waiting.some((parcel) => this.#onTheirWay.has(parcel))) return;

    const closedMs = untilHoursMs(contact, now(), config().person.timezone);
    const isPressing = waiting.some(cannotWait);
    const next = closedMs > 0 ? waiting.find(cannotWait) : waiting[0];
    if (!next) return this.#serveIn(name, closedMs);
    const ways = this.#freeRoutes(contact).map((way) => ({
      ...way,
      ...this.#allowance.roomOn(way.channel, isPressing),
    }));
    const usable = ways.filter(({ waitMs }) => waitMs === 0);
    const way = usable[queue.failures % usable.length];
    if (!way) {
      // With no free route, the emergency that holds it is the probe.
      if (ways.length === 0) return;
      const waitMs = Math.min(...ways.map((each) => each.waitMs));
      if (waitMs > MINUTE_MS) this.#giveWay(name);
      return this.#serveIn(name, waitMs);
    }
    const bundled = toBundle(waiting, now(), way.count);
    await this.#sendNotices(contact, bundled.includes(next) ? bundled : [next], way.route, way.channel);
  }

  async #sendNotices(contact: Contact, carried: Parcel[], route: number, channel: Route): Promise<void> {
    const { now, isOpen, onAttempt } = this.#options;
    const { name } = contact;
    const queue = this.#queueOf(name);
    const parcel = carried.length === 1 && carried[0] ? carried[0] : bundle(carried);
    queue.isBusy = true;
    const { entry, isUnanswered } = await this.#post(parcel, carried, route, channel);
    queue.isBusy = false;
    if (this.#isStopped) return;
    // Its words were chosen before that emergency, and must not be the last that the contact reads.
    const overtakenBy = queue.overtakenBy.splice(0).filter(({ incidentKey }) => isOpen(incidentKey));
    if (entry.state === "delivered") {
      queue.failures = 0;
      this.#pile.noteDelivered(carried);
      this.#queue(overtakenBy.flatMap((message) => this.#pile.addEmergency(name, message)));
      onAttempt({ parcel, route, entry, carried, heldUp: [], isUnanswered });
      return this.#serve(name);
    }
    if (queue.failures === 0) queue.failingSinceMs = now().ms;
    queue.failures += 1;
    if (REFUSED_LETTER.test(entry.reason ?? "")) this.#pile.putLast(parcel);
    const heldUp = queue.failures >= this.#freeRoutes(contact).length ? this.#giveWay(name) : [];
    const pressing = this.#waitingFor(name).filter(cannotWait);
    const sinceMs = Math.max(queue.failingSinceMs, ...pressing.map((each) => (each.repeats?.last ?? each.queued).ms));
    const { fresh, stale } = LONGEST_RETRY_MS.notice;
    this.#serveIn(name, backOffMs(queue.failures, now().ms - sinceMs < FRESH_FOR_MS ? fresh : stale));
    onAttempt({ parcel, route, entry, carried, heldUp, isUnanswered });
  }

  #serveIn(name: string, waitMs: number): void {
    const queue = this.#queueOf(name);
    queue.timer?.cancel();
    queue.timer = this.#options.clock.after(waitMs, () => void this.#serve(name));
  }

  /** The contact can't be reached: what presses passes on, and the rest is packed. Returns all that was waiting. */
  #giveWay(name: string): Parcel[] {
    this.#queue(this.#pile.noteUnreachable(name));
    this.#pile.dropMoot();
    const waiting = this.#waitingFor(name).filter((parcel) => !this.#onTheirWay.has(parcel));
    this.#pile.compact(waiting, Infinity);
    return waiting;
  }

  async #post(parcel: Parcel, carried: Parcel[], route: number, channel: Route): Promise<Result> {
    const { clock, textOf, post, isOpen } = this.#options;
    const attempt = new AbortController();
    const limit = clock.after(post().attemptLimitMs(parcel.contact, route), () => attempt.abort());
    const { via } = channel;
    for (const each of carried) this.#onTheirWay.set(each, attempt);
    try {
      const text = textOf(parcel, channel);
      const letter = letterOf(parcel, text, parcel.route !== null || isOpen(incidentKeyOf(parcel) ?? ""));
      await post().deliver(letter, route, attempt.signal);
      this.#allowance.spend(channel, letter.urgency === "notice");
      return { entry: { ...alertEntry(parcel, "delivered"), text, via }, pauseMs: 0, isUnanswered: false };
    } catch (error) {
      const pauseMs = error instanceof RetryLater ? error.retryAfterMs : 0;
      if (pauseMs > 0) this.#allowance.pause(channel, pauseMs);
      const entry = { ...alertEntry(parcel, "failed"), reason: messageOf(error), via };
      return { entry, pauseMs, isUnanswered: attempt.signal.aborted };
    } finally {
      limit.cancel();
      for (const each of carried) this.#onTheirWay.delete(each);
    }
  }

  /** A notice rings a phone only if there is no other way, and takes no channel on which an emergency waits. */
  #freeRoutes({ name, routes }: Contact): { route: number; channel: Route }[] {
    const isHeld = (route: number): boolean =>
      this.parcels.some((parcel) => parcel.contact === name && parcel.route === route);
    return routes
      .map((channel, route) => ({ route, channel }))
      .filter(({ route, channel }) => (!rings(channel) || routes.every(rings)) && !isHeld(route));
  }

  #isBlocked(name: string): boolean {
    const contact = this.#pile.contact(name);
    return contact !== undefined && this.#freeRoutes(contact).length === 0;
  }

  #waitingFor(name: string): Parcel[] {
    return this.#pile.noticesTo(name).filter((parcel) => !this.#unstored.has(parcel));
  }

  #queue(parcels: Parcel[]): void {
    for (const parcel of parcels) this.#unstored.add(parcel);
    if (parcels.length > 0) this.#options.onQueued(parcels);
  }

  #abortDroppedDrills(): void {
    for (const [parcel, attempt] of this.#onTheirWay)
      if (isDrill(parcel) && !this.parcels.includes(parcel)) attempt.abort();
  }

  #queueOf(name: string): Queue {
    const queue = this.#queues.get(name) ?? { failures: 0, failingSinceMs: 0, isBusy: false, overtakenBy: [] };
    this.#queues.set(name, queue);
    return queue;
  }
}
