import type { Progress } from "../gen/kozel/v1/progress_pb";
import { Theme } from "../gen/kozel/v1/review_pb";
import { pageWords } from "../messages/language";
import { PlayerLink } from "../players/Links";
import { puzzleLink } from "../puzzles/themes";
import { percent } from "./percent";
import "../ui/figures.css";

/** The accuracy by kind of position, each of which leads to its puzzles, and by partner. */
export function Breakdown({ progress: { themes, partners, weakest, points } }: { progress: Progress }) {
  const { progress: text, position } = pageWords();
  const among = <small>{text.overLatest(points.length)}</small>;
  return (
    <>
      <section>
        <h2>{text.byKind}</h2>
        {among}
        <table class="figures">
          <Head columns={[text.kind, text.choices, text.accuracy]} />
          <tbody>
            {themes.map(({ theme, accuracy }) => (
              <tr key={theme} class={theme === weakest ? "yours" : undefined}>
                <th scope="row">
                  {theme === Theme.OTHER ? (
                    position.themes[theme]
                  ) : (
                    <a href={puzzleLink(theme)}>{position.themes[theme]}</a>
                  )}
                </th>
                <td>{accuracy?.choices}</td>
                <td>{percent(accuracy?.percent)}</td>
              </tr>
            ))}
          </tbody>
        </table>
      </section>
      {partners.length > 0 && (
        <section>
          <h2>{text.byPartner}</h2>
          <small>{text.ownMoves}</small>
          <table class="figures">
            <Head columns={[text.partner, text.matches, text.accuracy]} />
            <tbody>
              {partners.map(({ partner, matches, accuracy }) => (
                <tr key={partner?.id}>
                  <th scope="row">
                    <PlayerLink player={partner} face />
                  </th>
                  <td>{matches}</td>
                  <td>{percent(accuracy?.percent)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </section>
      )}
    </>
  );
}

function Head({ columns: [name, ...figures] }: { columns: string[] }) {
  return (
    <thead>
      <tr>
        <th>{name}</th>
        {figures.map((figure) => (
          <th key={figure}>
            <span>{figure}</span>
          </th>
        ))}
      </tr>
    </thead>
  );
}
