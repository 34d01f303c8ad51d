import type { VNode } from "preact";
import type { Done } from "../../api.ts";
import { t } from "../language.ts";
import { Store, useStore } from "../store.ts";

const SHOWN_MS = 6000;
const message = new Store("");
let timer: ReturnType<typeof setTimeout> | undefined;

export function toast(text: string): void {
  message.set(text);
  clearTimeout(timer);
  timer = setTimeout(() => message.set(""), SHOWN_MS);
}

/** Says that it is done, unless the disk did not keep it. */
export function confirmDone({ stored }: Done, text = ""): void {
  const unkept = t(
    "Done, but the device could not save it. A restart would undo it.",
    "已生效，但设备没能存下来，重启后会丢失。",
  );
  toast(stored ? text : unkept);
}

export function Toasts(): VNode {
  return (
    <p class="toast" role="status">
      {useStore(message)}
    </p>
  );
}
