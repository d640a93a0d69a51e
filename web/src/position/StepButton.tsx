import type { Step } from "../match/position";
import { Icon } from "../ui/Icon";

interface Props {
  step: Step;
  label: string;
  disabled?: boolean;
  onClick(): void;
}

export function StepButton({ step, label, ...button }: Props) {
  return (
    <button type="button" class="button square" title={label} aria-label={label} {...button}>
      <Icon name={step} />
    </button>
  );
}
