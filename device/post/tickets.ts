// The tokens that make a reply count. Each names one contact and one incident, and lasts the whole rescue.
// Each of its actions works once, except that a contact may say again and again how long they will be.
import { randomBytes } from "node:crypto";
import { rm } from "node:fs/promises";
import { z } from "zod";
import { ACTIONS } from "../../platform/channels/answers.ts";
import type { Action, Answer, Offer, Position } from "../../platform/channels/channel.ts";
import { readJson } from "../../platform/channels/http.ts";
import { MODEM_LINE } from "../../platform/channels/modem/modem.ts";
import { writeFileAtomic } from "../../platform/atomic-file.ts";
import { type Clock, within } from "../../platform/clock.ts";
import { MAX_RECORD_BYTES, readUserFile } from "../../platform/user-files.ts";

const TOKEN_BYTES = 16;
const MAX_TICKETS = 200;
const DISK_LIMIT_MS = 2000;
const MAX_HEARD = 50;

const ticketSchema = z
  .object({
    token: z.string(),
    contact: z.string(),
    incidentKey: z.string(),
    spent: z.array(z.enum(ACTIONS)),
    /** The ids of the presses and messages that have answered it. */
    heard: z.array(z.string()).default([]),
    /** Where it first went out, on each line that takes typed replies. */
    sent: z.record(z.string(), z.number()).default({}),
    /** The same, as a file from before `sent` has it for a modem. */
    textedWallMs: z.number().optional(),
  })
  .transform(({ textedWallMs, sent, ...ticket }) => ({
    ...ticket,
    sent: textedWallMs === undefined ? sent : { ...sent, [MODEM_LINE]: textedWallMs },
  }));
const fileSchema = z.object({ version: z.literal(1), tickets: z.array(ticketSchema) });

export type Ticket = z.output<typeof ticketSchema>;

/** Works from memory. The file only carries tickets across a restart, and no letter waits for it. */
export class Tickets {
  readonly #path: string;
  readonly #clock: Clock;
  /** From an earlier run, so known to be unspent only on the file's word. */
  readonly #inherited: ReadonlySet<Ticket>;
  /** The one most lately made or sent is last. */
  #tickets: Ticket[];
  #saving = Promise.resolve(true);

  constructor(path: string, clock: Clock) {
    this.#path = path;
    this.#clock = clock;
    this.#tickets = load(path);
    this.#inherited = new Set(this.#tickets);
  }

  /** Letters share a ticket until it is used. One that follows, as when an incident reopens, gets a new one. */
  offer(contact: string, incidentKey: string, actions: readonly Action[]): Offer {
    let ticket = this.#tickets.findLast(
      (other) =>
        other.contact === contact &&
        other.incidentKey === incidentKey &&
        !this.#inherited.has(other) &&
        other.spent.length === 0,
    );
    if (!ticket) {
      const token = randomBytes(TOKEN_BYTES).toString("base64url");
      ticket = { token, contact, incidentKey, spent: [], heard: [], sent: {} };
      this.#putLast(ticket);
    }
    const offered = ticket;
    const onSent = ({ line, place }: Position): void => {
      offered.sent[line] ??= place;
      this.#putLast(offered);
    };
    return { token: ticket.token, actions, onSent };
  }

  /** A typed "1" carries no token. It answers the last alert that had gone to its sender when it was sent. */
  tokenBefore({ line, place }: Position, contacts: readonly string[]): string | undefined {
    return this.#tickets.findLast(
      ({ contact, sent }) => contacts.includes(contact) && (sent[line] ?? Infinity) <= place,
    )?.token;
  }

  /** Whether its contact has since been sent anything about another incident. */
  isOvertaken(token: string): boolean {
    const ticket = this.#tickets.find((other) => other.token === token);
    return this.#tickets.findLast(({ contact }) => contact === ticket?.contact)?.incidentKey !== ticket?.incidentKey;
  }

  /** Resolves to the ticket if the answer counts. `contacts` are those from whom it may have come. */
  async redeem({ token, action, id }: Answer, contacts: readonly string[]): Promise<Ticket | undefined> {
    const ticket = this.#tickets.find((other) => other.token === token);
    if (!ticket || !contacts.includes(ticket.contact)) return undefined;
    // On any ticket: a typed reply that is heard again may by now seem to answer another.
    if (id !== undefined && this.#tickets.some(({ heard }) => heard.includes(id))) return undefined;
    const hasRoom = ticket.heard.length < MAX_HEARD;
    const counts = action === "coming" ? hasRoom : !ticket.spent.includes(action);
    if (!counts && (!hasRoom || id === undefined)) return undefined;
    if (id !== undefined) ticket.heard.push(id);
    if (!ticket.spent.includes(action)) ticket.spent.push(action);
    this.#save();
    // A file that can't be changed may have missed an earlier use. Alerts that go on are safer than a false "accepted".
    return counts && ((await this.flush()) || !this.#inherited.has(ticket)) ? ticket : undefined;
  }

  /** Resolves to whether the disk holds nothing out of date. */
  flush(): Promise<boolean> {
    return within(this.#clock, DISK_LIMIT_MS, this.#saving, false);
  }

  #putLast(ticket: Ticket): void {
    this.#tickets = [...this.#tickets.filter((other) => other !== ticket), ticket].slice(-MAX_TICKETS);
    this.#save();
  }

  #save(): void {
    const write = async (): Promise<boolean> => {
      try {
        await writeFileAtomic(this.#path, JSON.stringify({ version: 1, tickets: this.#tickets })).catch(() =>
          // A full disk still allows this.
          rm(this.#path, { force: true }),
        );
        return true;
      } catch {
        return false;
      }
    };
    this.#saving = this.#clock.hold(this.#saving.then(write));
  }
}

/** Without the file, old buttons do nothing, and the next round of alerts brings new ones. */
function load(path: string): Ticket[] {
  try {
    return readJson(readUserFile(path, MAX_RECORD_BYTES).toString(), fileSchema)?.tickets ?? [];
  } catch {
    return [];
  }
}
