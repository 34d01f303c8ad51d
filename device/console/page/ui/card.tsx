import type { ComponentChildren, VNode } from "preact";
import { useId } from "preact/hooks";
import type { Tone } from "../vocabulary.ts";

interface CardProps {
  title: string;
  about?: string;
  children: ComponentChildren;
}

export function Card({ title, about, children }: CardProps): VNode {
  const id = useId();
  return (
    <section class="card" aria-labelledby={id} tabIndex={-1}>
      <header>
        <h2 id={id}>{title}</h2>
        {about && <p class="soft">{about}</p>}
      </header>
      {children}
    </section>
  );
}

export function PageTitle({ children }: { children: string }): VNode {
  return (
    <h1 class="page-title" tabIndex={-1}>
      {children}
    </h1>
  );
}

export function Badge({ tone, children }: { tone: Tone; children: ComponentChildren }): VNode {
  return <span class={`badge ${tone}`}>{children}</span>;
}

/** A thing, with a line of small print under it. */
export function Named({ name, children }: { name: string; children?: ComponentChildren }): VNode {
  return (
    <div class="named">
      <b>{name}</b>
      {children && <div class="soft">{children}</div>}
    </div>
  );
}

/** A list, or a sentence if there is nothing in it. */
export function Rows({ empty, children }: { empty: string; children: VNode[] }): VNode {
  return children.length > 0 ? <ul class="rows">{children}</ul> : <p class="empty">{empty}</p>;
}
