import { readdir } from "node:fs/promises";
import { extname } from "node:path";
import type { Tool } from "./tool.ts";

const FOLDER = new URL("tools/", import.meta.url);

/** Every tool in the folder, in the order of their names, so that the prompt is the same at each start. */
export async function loadTools(): Promise<Tool[]> {
  const files = (await readdir(FOLDER)).filter((file) => file.replace(/^[^.]+/, "") === extname(import.meta.url));
  const modules = files.toSorted().map((file) => import(new URL(file, FOLDER).href) as Promise<{ tool: Tool }>);
  return (await Promise.all(modules)).map(({ tool }) => tool);
}
