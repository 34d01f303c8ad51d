import {
  type Document,
  isAlias,
  isMap,
  isNode,
  isScalar,
  isSeq,
  LineCounter,
  parseDocument,
  stringify,
  visit,
} from "yaml";
import type { z } from "zod";
import { InputError, messageOf } from "../../platform/errors.ts";
import { decodeText, readUserFile } from "../../platform/user-files.ts";
import { checkShape, describePath, type Path } from "./problems.ts";

const MAX_NESTING = 32;
const MAX_ALIASES = 1000;
const MAX_REPORTED_PROBLEMS = 10;

/** A YAML (or JSON) file that can say on which line anything in it stands. */
export class YamlFile {
  readonly path: string;
  readonly text: string;
  readonly #lines = new LineCounter();
  readonly #document: Document;

  static read(path: string, maxBytes: number): YamlFile {
    return new YamlFile(path, decodeText(readUserFile(path, maxBytes), path));
  }

  constructor(path: string, text: string) {
    this.path = path;
    this.text = text;
    this.#refuseDeepNesting();
    this.#document = parseDocument(asTyped(text), {
      lineCounter: this.#lines,
      prettyErrors: false,
      merge: true,
      logLevel: "error",
    });
    const [error] = this.#document.errors;
    if (error) {
      const cause = error.code === "MULTIPLE_DOCS" ? "the file holds more than one document" : error.message;
      throw InputError.at(path, this.#lines.linePos(error.pos[0]).line, `not valid YAML: ${cause}`);
    }
    if (this.#document.contents === null) throw InputError.at(path, 1, "the file is empty");
    visit(this.#document, {
      // A key with nothing after it is as good as absent.
      Pair: (_, { value }) => (value === null || (isScalar(value) && value.value === null) ? visit.REMOVE : undefined),
      // 000 is Australia's emergency number, not zero.
      Scalar: (_, node) => {
        if (typeof node.value === "number" && /^[+0]\d/.test(node.source ?? "")) node.value = node.source;
      },
    });
  }

  /** The contents, in the schema's shape. Throws an InputError that lists what is wrong, and where. */
  parse<Schema extends z.ZodType>(schema: Schema): z.output<Schema> {
    const result = checkShape(schema, this.#value());
    if (result.ok) return result.value;
    const problems = result.problems.slice(0, MAX_REPORTED_PROBLEMS);
    throw new InputError(problems.map(({ path, cause }) => this.errorAt(path, cause).message).join("\n"));
  }

  errorAt(path: Path, cause: string): InputError {
    return InputError.at(this.path, this.lineOf(path), path.length > 0 ? `${describePath(path)}: ${cause}` : cause);
  }

  /** The line of the deepest part of the path that exists. */
  lineOf(path: Path): number {
    let node: unknown = this.#document.contents;
    let offset = this.#document.contents?.range?.[0] ?? 0;
    for (const part of path) {
      if (isAlias(node)) node = node.resolve(this.#document);
      const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && String(key.value) === part) : undefined;
      node = isSeq(node) ? node.items[Number(part)] : pair?.value;
      const start = pair?.key ?? node;
      if (isNode(start)) offset = start.range?.[0] ?? offset;
    }
    return this.#lines.linePos(offset).line;
  }

  /** The part of the file under one top-level key, as a file of its own. */
  textUnder(key: string): string {
    return stringify((this.#value() as Record<string, unknown>)[key]);
  }

  #value(): unknown {
    try {
      return this.#document.toJS({ maxAliasCount: MAX_ALIASES });
    } catch (error) {
      throw InputError.at(this.path, 1, `not valid YAML: ${messageOf(error)}`);
    }
  }

  /** Checked on the text, since the parser itself recurses. */
  #refuseDeepNesting(): void {
    const run = new RegExp(String.raw`(?:[[{]\s*|[-?] +){${MAX_NESTING}}`).exec(this.text);
    if (!run) return;
    const line = this.text.slice(0, run.index).split("\n").length;
    throw InputError.at(this.path, line, `nested more than ${MAX_NESTING} deep`);
  }
}

/** Undoes what pasting from a chat or a web page adds: a code fence, and spaces that only look like spaces. Lines keep their numbers. */
export function asTyped(text: string): string {
  const unfenced = /^\s*```/.test(text) ? text.replace(/^```\w* *$/gm, "") : text;
  return unfenced.replaceAll("\u00a0", " ").replace(/(?<=:)\u3000/g, " ");
}
