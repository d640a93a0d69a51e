import type { plans as english } from "../en/plans";

export const plans: typeof english = {
  next: "Жақын ойындар",
  later: "Кейінірек",
  days: ["бүгін", "ертең"],
  weekdays: ["жексенбі", "дүйсенбі", "сейсенбі", "сәрсенбі", "бейсенбі", "жұма", "сенбі"],
  at: (day, time) => `${day}, ${time}`,
  evening: "Домино кеші",
  onUntil: (time) => `Жүріп жатыр, соңы ${time}`,
  youWillCome: "Сізді күтеміз",
  coming: (count) => `Келетіндер:\u00a0${count}`,
  comingOf: (count, seats) => `Келетіндер: ${count} / ${seats}`,
  tournamentIsOn: "Турнир жүріп жатыр",
  notBegun: "Турнир әлі басталмады",
  bookForLater: "Уақыт белгілеу",
  booked: "Белгіленген ойындар",
  moved: "Жаңа уақыт",
  cancelled: "Ойын болмайды",
  tableWaits: "Уақыт келді: үстел сізді күтіп тұр.",
  ifKeptForYou: "Орын сізге сақталған ба?",
  toArrangement: "Ауыстыру не болдырмау",
  sitDown: "Үстелге отыру",
};
