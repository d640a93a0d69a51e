import { shapesOf } from "../faces/Face";
import { describeDate } from "../messages/dates";
import { pageWords, words } from "../messages/language";
import { describeGame } from "../rules/describe";
import { PictureDialog } from "../share/PictureDialog";
import { drawPodium, type Podium } from "../share/picture/podium";
import { dateOf, describePair, describePlayers } from "./describe";
import type { TournamentModel } from "./model";

export function PodiumDialog({ model, onClose }: { model: TournamentModel; onClose(): void }) {
  const { tournament, settings } = model;
  const pairsAt = (wanted: number) =>
    tournament.standings
      .filter(({ place }) => place === wanted)
      .map(({ entry }) => model.entry(entry)?.pair)
      .map((pair) => ({
        name: describePair(pair),
        players: describePlayers(pair),
        portraits: pair?.players.map((player) => shapesOf({ player, among: pair.players })) ?? [],
      }));
  const podium: Podium = {
    title: settings.name,
    places: [1, 2, 3].map(pairsAt),
    footnotes: [
      tournament.clubName || describeGame(settings.rules, words().settings),
      describeDate(dateOf(tournament)),
    ],
  };
  const places = podium.places.flatMap((pairs, index) => pairs.map(({ name }) => `${index + 1}. ${name}`));
  return (
    <PictureDialog
      title={pageWords().share.sharePodium}
      caption={[settings.name, ...places].join("\n")}
      path={model.path}
      draw={(pen) => drawPodium(pen, podium)}
      onClose={onClose}
    />
  );
}
