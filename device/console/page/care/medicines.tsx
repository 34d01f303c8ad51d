import type { VNode } from "preact";
import { useState } from "preact/hooks";
import type { MedicineEntry, Preview, ReadBack } from "../../api.ts";
import { language, listed, t } from "../language.ts";
import { Named, Rows } from "../ui/card.tsx";
import { Action, Form, Opener, Step } from "../ui/form.tsx";
import { Icon } from "../ui/icon.tsx";
import type { Editing } from "./editing.ts";
import { MedicineFields } from "./medicine-fields.tsx";

const NEW_MEDICINE: MedicineEntry = { name: "", at: [""] };

export function Medicines(editing: Editing): VNode {
  const add = t("Add a medicine", "添加一种药");
  return (
    <>
      <Rows empty={t("There are none yet.", "还没有添加。")}>
        {editing.settings.medicines.map(({ entry, readBack }, index) => (
          // Keyed by its contents, so that a form never outlives the entry that it was opened on.
          <li key={JSON.stringify(entry)}>
            <Named name={entry.name}>
              <Sentences of={readBack} under={entry.name} />
            </Named>
            <Opener button={t("Edit", "修改")} label={t(`Edit ${entry.name}`, `修改${entry.name}`)} look="quiet">
              {(close) => <Editor {...{ editing, index, close }} saved={entry} />}
            </Opener>
          </li>
        ))}
      </Rows>
      <Opener button={[<Icon name="add" />, add]} label={add}>
        {(close) => <Editor {...{ editing, close }} index={null} saved={NEW_MEDICINE} />}
      </Opener>
    </>
  );
}

interface EditorProps {
  editing: Editing;
  index: number | null;
  saved: MedicineEntry;
  close: () => void;
}

/** Nothing is saved until it has been read back. */
function Editor({ editing, index, saved, close }: EditorProps): VNode {
  const [draft, setDraft] = useState(saved);
  const [review, setReview] = useState<{ entry: MedicineEntry | null; preview: Preview; revision: string } | null>(
    null,
  );
  const { revision } = editing.settings;
  const readBack = async (entry: MedicineEntry | null): Promise<void> =>
    setReview({ entry, revision, preview: await editing.preview({ type: "medicine", index, entry }) });
  const isReviewing = review?.revision === revision;

  const remove = (
    <Action look="quiet" run={() => readBack(null)}>
      {t("Remove", "删除")}
    </Action>
  );
  return (
    <Step name={isReviewing ? "review" : "edit"}>
      {isReviewing ? (
        <Form
          run={() => editing.save({ type: "medicine", index, entry: review.entry }).then(close)}
          submit={review.entry ? t("Yes, save it", "没错，保存") : t("Yes, remove it", "确定删除")}
          look={review.entry ? "primary" : "danger"}
          extra={<Action run={() => setReview(null)}>{t("Go back", "回去改")}</Action>}
        >
          <Review preview={review.preview} isRemoval={!review.entry} />
        </Form>
      ) : (
        <Form
          run={() => readBack(draft)}
          submit={t("Read it back", "核对一遍")}
          cancel={close}
          extra={index !== null && remove}
        >
          <MedicineFields draft={draft} change={(changes) => setDraft({ ...draft, ...changes })} />
        </Form>
      )}
    </Step>
  );
}

function Review({ preview: { before, after, withheld }, isRemoval }: { preview: Preview; isRemoval: boolean }): VNode {
  const isSame = before.en.join() === after.en.join();
  return (
    <>
      <h3>{isRemoval ? t("Remove this?", "要删除吗？") : t("Does this match the prescription?", "和医嘱一致吗？")}</h3>
      {before.en.length > 0 && !isSame && (
        <div class="soft">
          <small>{t("Until now", "原来")}</small>
          <Sentences of={before} />
        </div>
      )}
      <div class="read-back">
        <small>{t("From now on", "今后")}</small>
        <Sentences of={after} />
        {after.en.length === 0 && (isSame ? t("Nothing changes.", "没有变化。") : t("No reminders.", "不再提醒。"))}
      </div>
      {withheld.length > 0 && (
        <p class="caution">
          {t(
            `The least gap is longer than the time between doses of ${listed(withheld)}, so some reminders would be held back.`,
            `${listed(withheld)}的最短间隔比两次吃药之间的时间还长，有的提醒会发不出来。`,
          )}
        </p>
      )}
    </>
  );
}

/** `under` is a name that stands above them, and need not begin each one. */
function Sentences({ of, under }: { of: ReadBack; under?: string }): VNode {
  const lead = under && under + t(": ", "：");
  return (
    <>
      {of[language()].map((sentence, index) => (
        <p key={index}>{lead && sentence.startsWith(lead) ? sentence.slice(lead.length) : sentence}</p>
      ))}
    </>
  );
}
