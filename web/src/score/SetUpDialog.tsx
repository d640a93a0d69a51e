import { useState } from "preact/hooks";
import { houseRules, type Setting, settingsOf } from "../game/settings";
import { sides } from "../game/sides";
import type { Rules } from "../gen/kozel/v1/rules_pb";
import { pageWords, words } from "../messages/language";
import { RulesForm } from "../rules/RulesForm";
import { Dialog } from "../ui/Dialog";
import { Fold } from "../ui/Fold";
import type { Typed } from "../ui/Form";
import { Field, Form } from "../ui/Form";
import { conflictIn, nonScoringSettings, PRESETS } from "./usualRules";

const GAME: Setting[] = ["variant", "players", "pairs"];

interface Chosen {
  rules: Rules;
  names: string[];
}

interface Props extends Chosen {
  /** Once a round is written the game cannot be changed, since each game asks for different things. */
  hasBegun: boolean;
  onSave(chosen: Chosen): void;
  onClose(): void;
}

export function usualName(rules: Rules, side: number): string {
  const { us, them } = words().sheet;
  return rules.pairs ? (side ? them : us) : pageWords().score.player(side + 1);
}

export function SetUpDialog({ names, hasBegun, onSave, onClose, ...given }: Props) {
  const { settings } = words();
  const { score: text, people } = pageWords();
  const [rules, setRules] = useState(given.rules);
  const conflict = conflictIn(rules);
  const save = async (typed: Typed) => {
    onSave({ rules, names: sides(rules).map((_, side) => typed(`name${side}`).trim()) });
    onClose();
  };
  const form = (fixed: Setting[]) => (
    <RulesForm rules={rules} presets={PRESETS} fixed={fixed} onChange={setRules} />
  );
  return (
    <Dialog title={text.setUp} onClose={onClose}>
      <Form action={people.save} disabled={!!conflict} onSubmit={save}>
        {sides(rules).map((_, side) => (
          <Field
            key={side}
            name={`name${side}`}
            label={rules.pairs ? text.pair(side + 1) : text.player(side + 1)}
            maxLength={40}
            defaultValue={names[side]}
          />
        ))}
        {hasBegun ? (
          <p class="hint">{text.rulesApplyToAll}</p>
        ) : (
          form(settingsOf(rules).filter((setting) => !GAME.includes(setting)))
        )}
        <Fold title={text.houseRules(houseRules(rules, PRESETS).length)}>
          {form([...GAME, ...nonScoringSettings(rules)])}
        </Fold>
        {conflict && (
          <p class="note bad" role="alert">
            {conflict === "variant" ? settings.twoSidesOnly : settings.conflict(settings.labels[conflict])}
          </p>
        )}
      </Form>
    </Dialog>
  );
}
