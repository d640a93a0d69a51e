import type { RatingChart } from "../gen/kozel/v1/rating_pb";
import { formatDate } from "../messages/dates";
import { pageWords, words } from "../messages/language";
import { describeValue } from "../rules/describe";
import { plot } from "../ui/plot";
import "./Chart.css";
import "../ui/chart.css";

const FIRST_RATING = 1500;

/** Shows the rating in one variant, and a chart of its history. */
export function Chart({ chart: { rating, points: history } }: { chart: RatingChart }) {
  const { ratings: text } = pageWords();
  if (!rating) return null;
  const whole = history.length >= rating.matches;
  const ratings = [...(whole ? [FIRST_RATING] : []), ...history.map(({ points }) => points)];
  const { points, levels } = plot(ratings.length > 0 ? ratings : [rating.points]);
  const line = points.map(({ x, y }) => `${x.toFixed(1)} ${y.toFixed(1)}`);
  const dates = new Set([history[0], history[history.length - 1]].map((point) => formatDate(point?.at)));
  return (
    <section class="rating">
      <header>
        <h2>
          {describeValue("variant", rating.variant, words().settings)}
          <small>{text.ratedMatches(rating.matches)}</small>
        </h2>
        <p>
          <b>
            {rating.points}
            {rating.provisional && "?"}
          </b>
          {rating.provisional && <small>{text.provisional}</small>}
        </p>
      </header>
      <div
        class="chart"
        role="img"
        aria-label={text.chart(ratings[0] ?? 0, rating.points, Math.max(...ratings))}
      >
        <div class="levels">
          {levels.map((level) => (
            <small key={level}>{level}</small>
          ))}
        </div>
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <path
            class="ruling"
            d={levels.map((_, band) => `M0 ${(100 * band) / (levels.length - 1)}H100`).join("")}
          />
          <path class={rating.provisional ? "course provisional" : "course"} d={`M${line.join("L")}`} />
          <path class="now" d={`M${line[line.length - 1]}h0`} />
        </svg>
        <div class="dates">
          {[...dates].map((date) => (
            <small key={date}>{date}</small>
          ))}
        </div>
      </div>
    </section>
  );
}
