import type { voiding as english } from "../en/voiding";
import { russian } from "../plural";

const matches = (count: number) => russian(count, "партия", "партии", "партий");
/** After a verb. */
const ofMatches = (count: number) => russian(count, "партию", "партии", "партий");
const points = (count: number) => russian(count, "очко", "очка", "очков");

export const voiding: typeof english = {
  notCounted: "Не учитывается в рейтинге",
  open: "Аннулировать партии…",
  title: "Аннулировать партии",
  against: "Партии против",
  period: "Срок",
  allTime: "За всё время",
  dates: "Выбрать даты",
  firstDay: "Первый день",
  lastDay: "Последний день",
  chooseOpponent: "Отметьте хотя бы одного соперника.",
  daysReversed: "Первый день позже последнего.",
  counting: "Считаем партии…",
  none: "Таких партий на рейтинг нет.",
  found: (count) => `${matches(count)} на рейтинг`,
  already: (count) => `Из них уже аннулировано: ${count}.`,
  allVoided: "Все они уже аннулированы.",
  ownCase: "Вы играли в этих партиях. Оставьте их другому модератору.",
  effect: (others) =>
    `Все рейтинги будут пересчитаны без них. Остальные участники (не больше ${others}) узнают, как изменился их рейтинг, но не причину. Это можно отменить.`,
  reason: "Причина: её увидят только подозреваемые",
  confirm: (count) => `Аннулировать ${ofMatches(count)}`,
  states: {
    VOIDING: (count) => `Аннулируем ${ofMatches(count)}`,
    VOIDED: (count) => `Аннулировано: ${matches(count)}`,
    UNDOING: (count) => `Отменяем аннулирование: ${matches(count)}`,
    UNDONE: (count) => `Аннулирование отменено: ${matches(count)}`,
  },
  underWay: "Рейтинги пересчитываются. Это может занять несколько минут; страницу можно закрыть.",
  told: (others, gained) => `Сообщили другим игрокам: ${others}. Из них получили очки обратно: ${gained}.`,
  opponents: "Соперники",
  undo: "Отменить аннулирование",
  undoWarning:
    "Эти партии снова пойдут в счёт, кроме аннулированных другим решением. Рейтинги будут пересчитаны, игроки получат сообщение.",
  notice: {
    voided: (count) => `Модератор аннулировал ${ofMatches(count)} на рейтинг с вашим участием.`,
    restored: (count) => `Модератор вернул в рейтинг ${ofMatches(count)} с вашим участием.`,
    notAgainstYou: "Это не наказание.",
    recomputed: "Рейтинги пересчитаны.",
    winsToo: "Победы в аннулированных партиях тоже не считаются.",
    gotBack: (count) => `Вам вернули ${points(count)}`,
    pairGotBack: (count) => `Вашей паре вернули ${points(count)}`,
    up: (count) => `Выше на ${points(count)}`,
    down: (count) => `Ниже на ${points(count)}`,
    same: "Без изменений",
  },
};
