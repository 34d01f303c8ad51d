import type { VNode } from "preact";
import { Refused } from "../client.ts";
import { Loaded, useLoading } from "../ui/loading.tsx";

/** The charts weigh as much as all the rest, and most visits never see them. */
export function LazyMind({ name }: { name: string }): VNode {
  const loading = useLoading(() => import("./mind.tsx").catch(() => Promise.reject(new Refused({ error: "lost" }))));
  // A browser does not fetch again a module that failed, and an upgrade renames it.
  const reload = async (): Promise<void> => location.reload();
  return <Loaded from={{ ...loading, reload }}>{({ MindView }) => <MindView name={name} />}</Loaded>;
}
