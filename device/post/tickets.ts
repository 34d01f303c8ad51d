// The tokens that make a reply count. Each names one contact and one incident, and each of its actions works once.
import { randomBytes } from "node:crypto";
import { rm } from "node:fs/promises";
import { z } from "zod";
import type { Action, Answer, Offer } from "../../platform/channels/channel.ts";
import { readJson } from "../../platform/channels/http.ts";
import { writeFileAtomic } from "../../platform/atomic-file.ts";
import { type Clock, within } from "../../platform/clock.ts";
import { MAX_RECORD_BYTES, readUserFile } from "../../platform/user-files.ts";

const TOKEN_BYTES = 16;
const MAX_TICKETS = 200;
const DISK_LIMIT_MS = 2000;
/** How far ahead of the phone network's clock ours may be. */
const CLOCK_TOLERANCE_MS = 120_000;

const ticketSchema = z.object({
  token: z.string(),
  contact: z.string(),
  incidentKey: z.string(),
  spent: z.array(z.enum(["accept", "close"])),
  /** When it first went out in a text message. */
  textedWallMs: z.number().optional(),
});
const fileSchema = z.object({ version: z.literal(1), tickets: z.array(ticketSchema) });

export type Ticket = z.output<typeof ticketSchema>;

/** Works from memory. The file only carries tickets across a restart, and no letter waits for it. */
export class Tickets {
  readonly #path: string;
  readonly #clock: Clock;
  /** From an earlier run, so known to be unspent only on the file's word. */
  readonly #inherited: ReadonlySet<Ticket>;
  /** The one most lately made or texted is last. */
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
        !actions.some((action) => other.spent.includes(action)),
    );
    if (!ticket) {
      ticket = { token: randomBytes(TOKEN_BYTES).toString("base64url"), contact, incidentKey, spent: [] };
      this.#putLast(ticket);
    }
    return { token: ticket.token, actions };
  }

  noteTexted({ token }: Offer): void {
    const ticket = this.#tickets.find((other) => other.token === token);
    if (!ticket) return;
    ticket.textedWallMs ??= this.#clock.wallMs();
    this.#putLast(ticket);
  }

  /** A texted "1" carries no token. It answers the last alert that had been texted to its sender when it was sent. */
  tokenTexted(contacts: readonly string[], replyWallMs: number): string | undefined {
    return this.#tickets.findLast(
      ({ contact, textedWallMs = Infinity }) =>
        contacts.includes(contact) && textedWallMs <= replyWallMs + CLOCK_TOLERANCE_MS,
    )?.token;
  }

  /** Resolves to the ticket if the answer counts. `contacts` are those from whom it may have come. */
  async redeem({ token, action }: Answer, contacts: readonly string[]): Promise<Ticket | undefined> {
    const ticket = this.#tickets.find((other) => other.token === token);
    if (!ticket || !contacts.includes(ticket.contact) || ticket.spent.includes(action)) return undefined;
    ticket.spent.push(action);
    this.#save();
    // A file that can't be changed may have missed an earlier use. Alerts that go on are safer than a false "accepted".
    return (await this.flush()) || !this.#inherited.has(ticket) ? ticket : undefined;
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
