import { TileBlock } from "../board/TileFace";
import { halves } from "../game/tile";
import type { Candidate } from "../gen/kozel/v1/review_pb";
import type { Action } from "../gen/kozel/v1/round_pb";
import { describeAction } from "../match/describe";
import { language, pageWords } from "../messages/language";
import { signed } from "../messages/signed";
import { MarkSign } from "./Marks";
import { candidateOf, lineIn, type Situation } from "./situation";
import "./verdict.css";

interface Props {
  /** Before the move. */
  situation: Situation;
  /** Best first. */
  candidates: readonly Candidate[];
  /** The move to label as played, if not the candidate whose `played` is set. */
  played?: Action;
}

/** Each move that could be made, and what it is worth. */
export function Candidates({ situation, candidates, played }: Props) {
  const { position: text } = pageWords();
  const line = lineIn(situation);
  const whole = (candidate?: Candidate) => Math.round(100 * (candidate?.chance ?? 0));
  // In a match that is all but decided, whole percentages would make a mistake look as good as the best.
  const close = candidates.some((one) => one.mistake && whole(one) === whole(candidates[0]));
  const format = new Intl.NumberFormat(language.value === "en" ? "en" : "ru", {
    minimumFractionDigits: close ? 1 : 0,
    maximumFractionDigits: close ? 1 : 0,
  });
  return (
    <section class="verdict-part">
      <h3>{text.candidates}</h3>
      <table class="candidates">
        <thead>
          <tr>
            <th scope="col">{text.move}</th>
            <th scope="col">{text.chance}</th>
            <th scope="col">{text.points}</th>
          </tr>
        </thead>
        <tbody>
          {candidates.map((candidate, place) => {
            const { action, chance, points, mistake } = candidate;
            if (!action) return null;
            const wasPlayed = played
              ? candidateOf(played, candidates, situation) === candidate
              : candidate.played;
            const notes = [place === 0 ? text.best : !mistake && text.asGood, wasPlayed && text.played];
            return (
              <tr key={place} data-played={wasPlayed} data-mistake={mistake}>
                <th scope="row">
                  <span>
                    <span class="candidate-tiles">
                      {action.placements.map(({ tile, faceDown }) => (
                        <TileBlock
                          key={tile}
                          inner={halves(tile)[0]}
                          outer={halves(tile)[1]}
                          angle={0}
                          faceDown={faceDown}
                        />
                      ))}
                    </span>
                    <span>
                      {describeAction(action, line)} <small>{notes.filter(Boolean).join(", ")}</small>
                    </span>
                    {(place === 0 || (wasPlayed && mistake)) && (
                      <MarkSign kind={place ? "played" : "better"} />
                    )}
                  </span>
                </th>
                <td>{format.format(100 * chance)}%</td>
                <td>{signed(Math.round(points))}</td>
              </tr>
            );
          })}
        </tbody>
      </table>
      <small>{text.valuesHint}</small>
    </section>
  );
}
