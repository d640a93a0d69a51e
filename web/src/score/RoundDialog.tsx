import { create } from "@bufbuild/protobuf";
import { useState } from "preact/hooks";
import { TileFace } from "../board/TileFace";
import { type SheetRound, SheetRoundSchema } from "../gen/kozel/v1/score_sheet_pb";
import { pageWords, words } from "../messages/language";
import { Dialog } from "../ui/Dialog";
import { TickBox } from "../ui/TickBox";
import { Keypad } from "./Keypad";
import { afterKey, faultIn, type Key, pipsTyped, type RoundFault, sidesThatMayStake } from "./roundForm";
import type { Match } from "./Slate";
import { isSea, worthOf } from "./scoring";
import "./RoundDialog.css";
import "../ui/Form.css";

interface Props {
  match: Match;
  /** A side, or undefined for a fish. */
  wentOut: number | undefined;
  onWrite(round: SheetRound): void;
  onClose(): void;
}

const NOTHING = { typed: "", loneBlank: false, loneSix: false };
type Hands = typeof NOTHING;

/** Asks what is left in the hands of each side that has to count, one side after another. */
export function RoundDialog({ match: { rules, names, tally }, wentOut, onWrite, onClose }: Props) {
  const { score: text } = pageWords();
  const counting = [...names.keys()].filter((side) => side !== wentOut);
  const [hands, setHands] = useState(names.map(() => NOTHING));
  const [active, setActive] = useState(counting[0] ?? 0);
  const [sea, setSea] = useState<Pick<SheetRound, "outWithBlank" | "outWithSix" | "choseSix">>({
    outWithBlank: false,
    outWithSix: false,
  });
  const [fault, setFault] = useState<RoundFault>();
  const held = hands.map(({ typed, ...lone }) => ({ pips: pipsTyped(typed), ...lone }));
  const isBlank = (side: number) => !hands[side]?.typed && !held[side]?.loneBlank && !held[side]?.loneSix;
  const following = counting.find((side) => side !== active && isBlank(side));

  const change = (changed: (old: Hands) => Partial<Hands>) => {
    setFault(undefined);
    setHands((all) => all.map((old, side) => (side === active ? { ...old, ...changed(old) } : old)));
  };
  const press = (key: Key) => change(({ typed }) => ({ typed: afterKey(typed, key) }));
  const submit = (event: Event) => {
    event.preventDefault();
    if (following !== undefined && !isBlank(active)) return setActive(following);
    const round = create(SheetRoundSchema, { wentOut, held, ...sea });
    const found = faultIn(rules, round);
    setFault(found);
    if (found) return;
    onClose();
    onWrite(round);
  };
  const lone = (kind: "loneBlank" | "loneSix", tile: string) => (
    <button
      type="button"
      class="lone-tile"
      aria-pressed={hands[active]?.[kind]}
      onClick={() => change((old) => ({ [kind]: !old[kind] }))}
    >
      <TileFace tile={tile} lying />
      {text.alone(rules[kind] ?? 0)}
    </button>
  );
  const outWith = (kind: "outWithBlank" | "outWithSix", tile: string) => (
    <TickBox checked={sea[kind]} onChange={(checked) => setSea({ ...sea, [kind]: checked })}>
      {text.outWith(tile)}
    </TickBox>
  );

  return (
    <Dialog title={`${words().table.round(tally.lines.length + 1)}. ${text.whatIsLeft}`} onClose={onClose}>
      <form class="stack tight" onSubmit={submit}>
        <div class="counted-sides">
          {counting.map((side) => (
            <button
              key={side}
              type="button"
              class={`side-${side}`}
              aria-pressed={side === active}
              onClick={() => setActive(side)}
            >
              <span>
                <span class="two-lines">{names[side]}</span>
                {hands[side]?.typed.includes("+") && <small>{hands[side].typed}</small>}
              </span>
              <output>{isBlank(side) ? "?" : held[side] && worthOf(rules, held[side])}</output>
            </button>
          ))}
        </div>
        <Keypad onKey={press} onEnter={submit} />
        <div class="buttons">
          {lone("loneBlank", "0-0")}
          {lone("loneSix", "6-6")}
        </div>
        {isSea(rules) && wentOut !== undefined && (
          <div class="buttons">
            {outWith("outWithBlank", "0-0")}
            {outWith("outWithSix", "6-6")}
          </div>
        )}
        {sidesThatMayStake(rules, tally).map((side) => (
          <TickBox
            key={side}
            checked={sea.choseSix === side}
            onChange={(checked) => setSea({ ...sea, choseSix: checked ? side : undefined })}
          >
            {text.choseSix(names[side] ?? "")}
          </TickBox>
        ))}
        <div class="stack tight form-action">
          {fault && (
            <p class="note bad" role="alert">
              {text.faults[fault]}
            </p>
          )}
          <button type="submit" class="button primary large">
            {following === undefined ? text.write : text.nextSide}
          </button>
        </div>
      </form>
    </Dialog>
  );
}
