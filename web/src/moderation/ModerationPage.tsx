import { Page } from "../frame/Page";
import { pageWords, words } from "../messages/language";
import { useResource } from "../net/resource";
import { accountStatus, fetchMe, me, sessionFault } from "../net/session";
import { DeadEnd } from "../ui/DeadEnd";
import { Loading } from "../ui/Loading";
import { Tabs } from "../ui/Tabs";
import { Evidence } from "./Evidence";
import { Feeders } from "./Feeders";
import { FlaggedPairs } from "./FlaggedPairs";
import { Log } from "./Log";
import { Reports } from "./Reports";

/** The parts of the address after /moderation: a tab, and then "seen" or two partners' ids. */
interface Props {
  tab?: string;
  first?: string;
  second?: string;
}

/** No hint is sent when the role is given or taken away. */
const ROLE_MS = 30_000;

export function ModerationPage(props: Props) {
  useResource(fetchMe, [props.tab], { topics: ["reports", "voidings"], pollMs: ROLE_MS });
  const { site } = words();
  const { moderation: text } = pageWords();
  return (
    <Page title={site.moderation}>
      {me.value === undefined ? (
        <Loading fault={sessionFault.value} />
      ) : accountStatus.value.moderator ? (
        <ModerationTabs key={Object.values(props).join()} {...props} />
      ) : (
        <DeadEnd>{text.notForYou}</DeadEnd>
      )}
    </Page>
  );
}

function ModerationTabs({ tab, first = "", second = "" }: Props) {
  const { moderation: text, fairPlay } = pageWords();
  const seen = first === "seen";
  const shown = ["pairs", "partners", "feeding", "log"].find((known) => known === tab) ?? "reports";
  return (
    <>
      <h1>{words().site.moderation}</h1>
      <Tabs
        look="underlined"
        label={words().site.moderation}
        links={[
          ["/moderation", text.reports, shown === "reports"],
          ["/moderation/pairs", fairPlay.pairsTab, shown === "pairs" || shown === "partners"],
          ["/moderation/feeding", fairPlay.feedingTab, shown === "feeding"],
          ["/moderation/log", text.log, shown === "log"],
        ]}
      />
      {shown === "reports" && <Reports />}
      {shown === "pairs" && <FlaggedPairs seen={seen} />}
      {shown === "partners" && <Evidence playerId={first} partnerId={second} />}
      {shown === "feeding" && <Feeders seen={seen} />}
      {shown === "log" && <Log />}
    </>
  );
}
