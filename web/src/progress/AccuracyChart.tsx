import type { ProgressPoint } from "../gen/kozel/v1/progress_pb";
import { formatDate } from "../messages/dates";
import { pageWords } from "../messages/language";
import { LineChart } from "../ui/LineChart";
import { plot } from "../ui/plot";
import { percent } from "./percent";
import "./AccuracyChart.css";
import "../ui/chart.css";

const TREND_MATCHES = 10;

/** The accuracy of the latest matches, and from the second match on its course. */
export function AccuracyChart({ points }: { points: ProgressPoint[] }) {
  const { progress: text } = pageWords();
  return (
    <section class="accuracy">
      <header>
        <h2>
          {text.accuracy}
          <small>{text.overLatest(Math.min(points.length, TREND_MATCHES))}</small>
        </h2>
        <b>{percent(points[points.length - 1]?.trend)}</b>
      </header>
      {points.length > 1 && <Course points={points} />}
    </section>
  );
}

function Course({ points }: { points: ProgressPoint[] }) {
  const { progress: text } = pageWords();
  const [first, last] = [points[0], points[points.length - 1]];
  // Scaled together, so that the dots and the line share their levels.
  const scaled = plot(points.flatMap((point) => [point.percent, point.trend]));
  const places = (offset: number) =>
    points.map((_, at) => {
      const x = (100 * at) / (points.length - 1);
      return `${x.toFixed(1)} ${scaled.points[2 * at + offset]?.y.toFixed(1)}`;
    });
  const { levels } = scaled;
  const line = places(1);
  const dates = [first, last].map((point) => formatDate(point?.finishedAt));
  return (
    <>
      <LineChart
        label={text.chart(percent(first?.trend), percent(last?.trend))}
        levels={levels}
        dates={dates}
      >
        <path class="match-dots" d={`M${places(0).join("h0M")}h0`} />
        <path d={`M${line.join("L")}`} />
        <path class="now" d={`M${line[line.length - 1]}h0`} />
      </LineChart>
      <small>{text.legend}</small>
    </>
  );
}
