import { useEffect, useState } from "preact/hooks";
import { Regard } from "../gen/kozel/v1/people_pb";
import type { Player } from "../gen/kozel/v1/player_pb";
import { Phrase } from "../gen/kozel/v1/talk_pb";
import type { Messages } from "../messages/catalogue";
import { words } from "../messages/language";
import { myId } from "../net/session";
import { useMyPeople } from "../players/myPeople";
import { signedName } from "../players/names";
import { ErrorMessage } from "../ui/ErrorMessage";
import { Fold } from "../ui/Fold";
import { Icon } from "../ui/Icon";
import { Loading } from "../ui/Loading";
import { lazy } from "../ui/lazy";
import { useRequest } from "../ui/request";
import type { Conversation } from "./conversation";
import { Remarks } from "./Remarks";
import "./Talk.css";

const BlockAndReport = lazy(async () => (await import("../players/BlockAndReport")).BlockAndReport, {
  withPageWords: false,
});

type PhraseName = keyof Messages["talk"]["phrases"];

const IN_PLAY: PhraseName[] = [
  "HELLO",
  "GOOD_LUCK",
  "THANK_YOU",
  "POOR_CONNECTION",
  "I_AM_BACK",
  "GOOD_GAME",
];
const WHILE_GATHERING: PhraseName[] = [
  "HELLO",
  "THANK_YOU",
  "WAIT_FIVE_MINUTES",
  "I_WILL_WAIT",
  "BACK_IN_A_MINUTE",
  "I_AM_BACK",
  "CALLING_A_FRIEND",
  "I_MUST_GO",
];

interface Props {
  conversation: Conversation;
  seats: readonly { player?: Player }[];
  /** The table waits for players, and has phrases for that. */
  gathering?: boolean;
  onPhrase?(): void;
}

/** The table's chat: the remarks, the input and set phrases, and muting or reporting a player. */
export function Talk({ conversation, seats, gathering, onPhrase }: Props) {
  const { talk } = words();

  const others = seats.flatMap(({ player }) => (player?.name && player.id !== myId.value ? [player] : []));
  const remarks = conversation.remarks.value;
  useEffect(() => conversation.markRead(), [remarks]);
  return (
    <div class="stack talk">
      {conversation.closed.value && <p class="note">{talk.closed}</p>}
      {!conversation.closed.value && !remarks && <Loading fault={conversation.fault.value} />}
      {!conversation.closed.value && remarks && (
        <>
          <Remarks remarks={remarks} />
          <Composer conversation={conversation} gathering={gathering} onPhrase={onPhrase} />
        </>
      )}
      {others.length > 0 && (
        <Fold title={talk.blockOrReport} lazy>
          <OtherPlayers players={others} tableId={conversation.tableId} />
        </Fold>
      )}
    </div>
  );
}

function Composer({ conversation, gathering, onPhrase }: Omit<Props, "seats">) {
  const { talk } = words();
  const { busy, fault, run } = useRequest();
  const [text, setText] = useState("");
  const sayPhrase = async (name: PhraseName) => {
    await conversation.say({ case: "phrase", value: Phrase[name] });
    onPhrase?.();
  };
  const sayText = (event: SubmitEvent) => {
    event.preventDefault();
    if (!text.trim()) return;
    void run(async () => {
      await conversation.say({ case: "text", value: text.trim() });
      // The player may have gone on typing while it was on its way.
      setText((now) => (now.startsWith(text) ? now.slice(text.length) : now));
    });
  };
  return (
    <>
      <ErrorMessage fault={fault} />
      {conversation.freeText.value && (
        <form class="say" onSubmit={sayText}>
          <input
            aria-label={talk.message}
            placeholder={talk.message}
            maxLength={200}
            autocomplete="off"
            enterkeyhint="send"
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
          <button type="submit" class="button primary square" aria-label={talk.send} disabled={busy}>
            <Icon name="send" />
          </button>
        </form>
      )}
      <div class="phrases">
        {(gathering ? WHILE_GATHERING : IN_PLAY).map((name) => (
          <button
            key={name}
            type="button"
            class="button"
            disabled={busy}
            onClick={() => run(() => sayPhrase(name))}
          >
            {talk.phrases[name]}
          </button>
        ))}
      </div>
      {!conversation.freeText.value && <p class="hint">{talk.phrasesOnly}</p>}
    </>
  );
}

function OtherPlayers({ players, tableId }: { players: Player[]; tableId: string }) {
  const { value: mine, fault } = useMyPeople();
  if (!mine) return <Loading fault={fault} />;
  return (
    <div class="fields">
      {players.map((player) => (
        <section key={player.id} class="stack tight" aria-label={signedName(player)}>
          {/* In another tab, so that looking somebody up does not take the player away from the table. */}
          <a class="link" href={`/players/${player.id}`} target="_blank" rel="noopener">
            <b>{signedName(player)}</b>
          </a>
          <BlockAndReport
            player={player}
            regard={mine.people.find((known) => known.player?.id === player.id)?.regard ?? Regard.UNSPECIFIED}
            tableId={tableId}
          />
        </section>
      ))}
    </div>
  );
}
