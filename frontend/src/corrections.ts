/** From what a person does to a day's stretches to the labels that say so. */
import { type Day, type Label, newLabel, type Period, type Stretch } from "./api";

export const REVIEWED = "reviewed";
const SHORTEST = 5;

/** With no `label`, it is the model's guess. */
export interface Bar extends Stretch {
  label?: Label;
}

export interface Change {
  add: Label[];
  remove: Label[];
}

export const inverse = ({ add, remove }: Change): Change => ({ add: remove, remove: add });

export const applied = (labels: Label[], { add, remove }: Change) => [
  ...labels.filter((label) => !remove.some(({ id }) => id === label.id)),
  ...add,
];

function without<Whole extends Period>(whole: Whole, cuts: Period[]): Whole[] {
  return cuts.reduce(
    (parts, cut) =>
      parts
        .flatMap((part) => [
          { ...part, end: Math.min(part.end, cut.start) },
          { ...part, start: Math.max(part.start, cut.end) },
        ])
        .filter((part) => part.end - part.start >= SHORTEST),
    [whole],
  );
}

const reviews = (day: Day) => day.labels.filter((label) => label.activity === REVIEWED);

export const isReviewed = (day: Day) => !without({ start: day.start, end: day.until }, reviews(day)).length;

/** The labels, and the guesses of which nobody has said anything. */
export function barsOf(day: Day): Bar[] {
  const said = (activity: string) => day.labels.filter((label) => label.activity === activity);
  return [
    ...day.labels
      .filter((label) => label.happened && label.activity !== REVIEWED)
      .map((label) => ({ ...label, label })),
    ...day.shown.flatMap((guess) => without(guess, [...said(guess.activity), ...reviews(day)])),
  ].sort((one, other) => one.start - other.start);
}

/** What a stretch no longer covers is denied, or the model's guess would show there again. */
export function replaced(bar: Bar | undefined, stretches: Stretch[]): Change {
  const freed = bar
    ? without(
        bar,
        stretches.filter((one) => one.activity === bar.activity),
      )
    : [];
  return {
    add: [...stretches.map((one) => newLabel(one)), ...freed.map((one) => newLabel(one, false))],
    remove: bar?.label ? [bar.label] : [],
  };
}

export function halves(bar: Bar): Stretch[] {
  const middle = (bar.start + bar.end) / 2;
  const gap = Math.min(60, (bar.end - bar.start) / 6);
  return [
    { ...bar, end: middle - gap },
    { ...bar, start: middle + gap },
  ];
}

/** The guesses that are left become labels, and where there is no label, nothing happened. */
export function confirmed(day: Day): Change {
  const guesses = barsOf(day).filter((bar) => !bar.label);
  const unreviewed = without({ activity: REVIEWED, start: day.start, end: day.until }, reviews(day));
  return { add: [...guesses, ...unreviewed].map((one) => newLabel(one)), remove: [] };
}

export const unconfirmed = (day: Day): Change => ({
  add: reviews(day).flatMap((review) => without(review, [day]).map((rest) => newLabel(rest))),
  remove: reviews(day),
});
