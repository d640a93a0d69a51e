import type { RatingChart } from "../gen/kozel/v1/rating_pb";
import { formatDate } from "../messages/dates";
import { pageWords, words } from "../messages/language";
import { describeValue } from "../rules/describe";
import { LineChart } from "../ui/LineChart";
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
  const dates = [history[0], history[history.length - 1]].map((point) => formatDate(point?.at));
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
      <LineChart
        label={text.chart(ratings[0] ?? 0, rating.points, Math.max(...ratings))}
        levels={levels}
        dates={dates}
      >
        <path class={rating.provisional ? "course provisional" : "course"} d={`M${line.join("L")}`} />
        <path class="now" d={`M${line[line.length - 1]}h0`} />
      </LineChart>
    </section>
  );
}
