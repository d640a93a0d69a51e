import type { voiding as english } from "../../en/reasons/voiding";

export const voiding: typeof english = {
  nothing_to_void: "Эти партии уже аннулированы. В журнале видно, кем.",
  own_matches: "Вы играли в этих партиях. Оставьте их другому модератору.",
  too_many_voidings: "Пересчёта ждёт слишком много решений. Повторите, когда часть будет готова.",
  voiding_too_large: "Слишком много партий за раз. Выберите срок покороче.",
  voiding_under_way: "Рейтинги ещё пересчитываются. Отмените, когда пересчёт закончится.",
};
