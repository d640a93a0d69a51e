import type { Plan } from "../gen/kozel/v1/plan_pb";
import { pageWords } from "../messages/language";
import { pairName } from "../players/names";
import { Notice } from "../ui/Notice";
import { goTo } from "../ui/navigation";

/** Says that another pair proposes to play now, which cannot wait for a visit to the first page. */
export function PlayNow({ plan: { arrangementId, opponents } }: { plan: Plan }) {
  const { arranged: text } = pageWords();
  return (
    <Notice actions={[[text.answer, () => goTo(`/a/${arrangementId}`), "primary"]]}>
      {text.wantToPlayNow(pairName(opponents))}
    </Notice>
  );
}
